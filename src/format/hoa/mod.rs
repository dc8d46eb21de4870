//! The Hanoi Omega-Automata format, version 1, without alternation.

pub(super) mod acceptance;
mod body;
mod header;
mod labels;
mod token;
mod write;

use super::scanner::Scanner;
use crate::Result;
use crate::automata::{Document, Model};

pub(super) use token::{automata, uncomment};
pub(super) use write::write;

/// Reads the automaton that starts at byte `offset`.
pub(super) fn read(text: &str, offset: usize) -> Result<Document> {
    let mut scanner = Scanner::new(text, offset, uncomment);
    let header = header::read(&mut scanner)?;
    let model = Model::from(body::read(&mut scanner, &header)?);
    Ok(Document { comment: header.name.clone(), unfinished: header.unfinished, ..model.into() })
}

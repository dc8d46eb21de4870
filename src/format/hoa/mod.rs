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

pub(super) use token::uncomment;
pub(super) use write::write;

/// Reads the automaton that starts at byte `offset`.
pub(super) fn read(text: &str, offset: usize) -> Result<Document> {
    let mut scanner = Scanner::new(text, offset, uncomment);
    let header = header::read(&mut scanner)?;
    let model = Model::from(body::read(&mut scanner, &header)?);
    let (comment, unfinished) = (header.items.name.clone(), header.items.unfinished);
    Ok(Document { comment, unfinished, ..model.into() })
}

/// Where each automaton that is not aborted starts.
pub(super) fn automata(text: &str) -> Result<Vec<usize>> {
    Scanner::new(text, 0, uncomment).models(token::skip_automaton, |start| {
        read(text, start.offset()).err().unwrap_or_else(|| start.expected("`--END--`"))
    })
}

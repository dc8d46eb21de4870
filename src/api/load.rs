//! Loading a model, with its requirements kept apart until their conjunction is asked for.

use std::sync::OnceLock;

use super::input::{Input, image_is_no_model};
use super::pair::read_both;
use crate::automata::Document;
use crate::format::{self, ReadOptions};
use crate::monitor::Image;
use crate::spec::Specification;
use crate::{Error, Result};

/// An automaton, requirements or a monitor image, as the other jobs take it.
#[derive(Clone, Debug)]
pub struct LoadedModel {
    name: Option<String>,
    pub(super) contents: Contents,
}

#[derive(Clone, Debug)]
pub(super) enum Contents {
    Automaton(Document),
    /// The conjunction is made when it is first needed, and then kept.
    Formulas {
        parsed: Box<Specification>,
        conjunction: OnceLock<Document>,
    },
    Image(Vec<u8>),
}

/// Reads a model in any format, which is known from the content unless the file's name ends in
/// `.ltl`. Formulas are only parsed, as the automaton of them all together may be far larger than
/// any job needs.
///
/// # Errors
/// If the input is malformed, passes a limit, or does not fit the options.
pub fn load(input: &Input, options: &ReadOptions<'_>) -> Result<LoadedModel> {
    let contents = read(input, options).map_err(|error| input.blame(error))?;
    Ok(LoadedModel { name: input.name.clone(), contents })
}

/// As [`load`], for what can only be formulas.
///
/// # Errors
/// The same.
pub fn load_formulas(input: &Input, options: &ReadOptions<'_>) -> Result<LoadedModel> {
    let contents = read_formulas(input.text()?, options).map_err(|error| input.blame(error))?;
    Ok(LoadedModel { name: input.name.clone(), contents })
}

fn read_formulas(text: &str, options: &ReadOptions<'_>) -> Result<Contents> {
    let parsed = Box::new(format::read_formulas(text, options)?);
    Ok(Contents::Formulas { parsed, conjunction: OnceLock::new() })
}

fn read(input: &Input, options: &ReadOptions<'_>) -> Result<Contents> {
    if Image::is_image(&input.bytes) {
        if options.alphabet.is_some() {
            return Err(Error::input("the letters of an image were fixed when it was compiled"));
        }
        return Ok(Contents::Image(input.bytes.clone()));
    }
    let text = input.text()?;
    if input.holds_formulas() {
        read_formulas(text, options)
    } else {
        format::read(text, options).map(Contents::Automaton)
    }
}

/// As [`load()`] on two inputs. If both are large, they are read at the same time.
///
/// # Errors
/// That of the first input that has one.
pub fn load_pair(inputs: [(&Input, ReadOptions<'_>); 2]) -> Result<[LoadedModel; 2]> {
    let sizes = inputs.each_ref().map(|(input, _)| input.bytes.len());
    read_both(sizes, |side| load(inputs[side].0, &inputs[side].1))
}

impl LoadedModel {
    /// The model as one automaton: for requirements, their conjunction.
    ///
    /// # Errors
    /// If it is an image or a graph that shows no acceptance, or the conjunction passes a limit.
    pub fn document(&self) -> Result<&Document> {
        let document = self.graph()?;
        document.require_acceptance().map_err(|error| self.blame(error))?;
        Ok(document)
    }

    /// Whether it was read as formulas.
    pub(super) fn is_formulas(&self) -> bool {
        matches!(self.contents, Contents::Formulas { .. })
    }

    /// As [`document`](Self::document), for a job that needs only its states and transitions.
    ///
    /// # Errors
    /// If it is an image, or the conjunction passes a limit.
    pub fn graph(&self) -> Result<&Document> {
        match &self.contents {
            Contents::Automaton(document) => Ok(document),
            Contents::Formulas { parsed, conjunction } => {
                cached(conjunction, || parsed.conjunction())
            }
            Contents::Image(_) => Err(image_is_no_model()),
        }
        .map_err(|error| self.blame(error))
    }

    /// As [`document`](Self::document), without a copy.
    ///
    /// # Errors
    /// The same.
    pub fn into_document(self) -> Result<Document> {
        self.document()?;
        Ok(match self.contents {
            Contents::Automaton(document) => document,
            Contents::Formulas { conjunction, .. } => {
                conjunction.into_inner().expect("it was just built")
            }
            Contents::Image(_) => unreachable!("an image was just refused"),
        })
    }

    /// The name of its file.
    pub(super) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Names its file in `error`.
    pub(super) fn blame(&self, error: Error) -> Error {
        self.name.iter().fold(error, Error::in_file)
    }
}

impl From<Document> for LoadedModel {
    fn from(document: Document) -> Self {
        Self { name: None, contents: Contents::Automaton(document) }
    }
}

/// A failure is not kept, as it may have been a cancellation.
fn cached<T>(cell: &OnceLock<T>, build: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get().map_or_else(|| build().map(|built| cell.get_or_init(|| built)), Ok)
}

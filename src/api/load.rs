//! Loading a model, with its requirements kept apart until their conjunction is asked for.

use std::sync::OnceLock;

use serde_json::{Map, Value};

use super::input::{Input, image_is_no_model};
use crate::automata::{Document, Requirement};
use crate::compile::{self, Names};
use crate::format::{self, ReadOptions};
use crate::monitor::{Image, Kind};
use crate::spec::Specification;
use crate::{Error, ErrorKind, Result};

/// An automaton, requirements or a monitor image, as the other jobs take it.
#[derive(Clone, Debug)]
pub struct LoadedModel {
    name: Option<String>,
    pub(super) contents: Contents,
}

#[derive(Clone, Debug)]
pub(super) enum Contents {
    Automaton(Document),
    /// Either translation is made when it is first needed, and then kept.
    Formulas {
        parsed: Box<Specification>,
        apart: OnceLock<Vec<Requirement>>,
        conjunction: OnceLock<Document>,
    },
    Image(Vec<u8>),
}

/// Reads a model in any format, which is known from the content. Formulas are only parsed, as the
/// automaton of them all together may be far larger than any job needs.
///
/// # Errors
/// If the input is malformed, passes a limit, or does not fit the options.
pub fn load(input: &Input, options: &ReadOptions<'_>) -> Result<LoadedModel> {
    let contents = read(input, options).map_err(|error| input.blame(error))?;
    Ok(LoadedModel { name: input.name.clone(), contents })
}

fn read(input: &Input, options: &ReadOptions<'_>) -> Result<Contents> {
    if Image::is_image(&input.bytes) {
        if options.alphabet.is_some() {
            return Err(Error::input("the letters of an image were fixed when it was compiled"));
        }
        return Ok(Contents::Image(input.bytes.clone()));
    }
    let text = input.text()?;
    let Some(parsed) = format::read_specification(text, options)?.map(Box::new) else {
        return format::read(text, options).map(Contents::Automaton);
    };
    Ok(Contents::Formulas { parsed, apart: OnceLock::new(), conjunction: OnceLock::new() })
}

impl LoadedModel {
    /// The model as one automaton: for requirements, their conjunction.
    ///
    /// # Errors
    /// If it is an image, or the conjunction passes a limit.
    pub fn document(&self) -> Result<&Document> {
        match &self.contents {
            Contents::Automaton(document) => Ok(document),
            Contents::Formulas { parsed, conjunction, .. } => {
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

    /// Its kind, size and letters, and more by kind.
    ///
    /// # Errors
    /// If it is a damaged image, or a conjunction that passes a limit.
    pub fn describe(&self) -> Result<Map<String, Value>> {
        match &self.contents {
            Contents::Image(bytes) => describe_image(bytes).map_err(|error| self.blame(error)),
            _ => self.document().map(format::describe),
        }
    }

    /// Each of its requirements alone, if it has several.
    pub(super) fn requirements(&self) -> Result<&[Requirement]> {
        match &self.contents {
            Contents::Automaton(document) => Ok(&document.requirements),
            Contents::Formulas { parsed, apart, .. } if parsed.requirement_count() > 1 => {
                Ok(cached(apart, || parsed.requirements()).map_err(|error| self.blame(error))?)
            }
            _ => Ok(&[]),
        }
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

fn describe_image(bytes: &[u8]) -> Result<Map<String, Value>> {
    let image = Image::open(bytes)?;
    let mut facts = Map::new();
    let mut add = |key: &str, value: Value| facts.insert(key.to_owned(), value);
    add("kind", "image".into());
    add("monitor", monitor_name(image.kind()).into());
    add("states", compile::total_states(&image).into());
    match Names::read(&image) {
        Ok(Names { alphabet, outputs, .. }) => {
            let key = if alphabet.has_events() { "alphabet" } else { "propositions" };
            add(key, alphabet.names().collect());
            outputs.map(|outputs| add("outputs", outputs.names().collect()));
        }
        // An image taken from a device has no names.
        Err(error) if error.kind() == ErrorKind::Unsupported => {
            add("letters", image.letter_count().into());
        }
        Err(error) => return Err(error),
    }
    add("bytes", bytes.len().into());
    add("fingerprint", image.fingerprint().into());
    Ok(facts)
}

/// Which family of entry points runs an image.
pub(super) fn monitor_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Table => "table",
        Kind::Wide => "wide",
        Kind::Counter => "counter",
        Kind::Mealy => "mealy",
        Kind::Set => "set",
        Kind::WideSet => "wide set",
    }
}

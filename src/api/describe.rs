//! The facts of a model or an image.

use serde_json::{Map, Value};

use super::conclusion::Conclusion;
use super::load::{Contents, LoadedModel};
use super::monitors::{POINTER_BYTES, monitor_name};
use crate::compile::set::SetDescription;
use crate::compile::{self, Names};
use crate::monitor::{ANY_ALPHABET, Image, SetModel};
use crate::spec::Specification;
use crate::{ErrorKind, Result, format};

/// The facts that [`LoadedModel::describe`] gives, with a line of text for each.
///
/// # Errors
/// The same.
pub fn info(model: &LoadedModel) -> Result<Conclusion<()>> {
    let facts = model.describe()?;
    let lines =
        Vec::from_iter(facts.iter().map(|(key, value)| format!("{key:14}{}", plain(value))));
    Ok(Conclusion::new(Some(true), (), lines.join("\n"), facts.into()))
}

/// A fact for people. A name is quoted only if it could be misread.
fn plain(value: &Value) -> String {
    let item = |item: &Value| match item.as_str() {
        Some(name) if name.is_empty() || name.contains(',') => item.to_string(),
        _ => plain(item),
    };
    match value {
        Value::Null => "unknown".to_owned(),
        Value::Bool(holds) => if *holds { "yes" } else { "no" }.to_owned(),
        Value::Array(items) => items.iter().map(item).collect::<Vec<_>>().join(", "),
        Value::String(text) if !text.contains(char::is_control) => text.clone(),
        _ => value.to_string(),
    }
}

impl LoadedModel {
    /// Its kind, size and letters, and more by kind.
    ///
    /// # Errors
    /// If it is a damaged image, or a conjunction that passes a limit.
    pub fn describe(&self) -> Result<Map<String, Value>> {
        match &self.contents {
            Contents::Formulas { .. } => self.describe_formulas(),
            Contents::Image(bytes) if SetModel::is_set(bytes) => {
                describe_set(bytes).map_err(|error| self.blame(error))
            }
            Contents::Image(bytes) => describe_image(bytes).map_err(|error| self.blame(error)),
            _ => self.graph().map(format::describe),
        }
    }

    /// The facts of its automaton or, where requirements have none that fits, of their set.
    fn describe_formulas(&self) -> Result<Map<String, Value>> {
        let is_set = |it: &Specification| it.speaks_of_time() || it.is_plainly_too_large();
        if !self.specification().is_some_and(is_set) {
            match self.document() {
                Err(error) if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Unsupported) => {
                }
                document => return document.map(format::describe),
            }
        }
        let set = self.compile_set()?;
        let mut facts = describe_set(&set.bytes)?;
        facts["kind"] = "requirements".into();
        facts["bytes"] = set.without_names().len().into();
        Ok(facts)
    }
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

/// The facts of a set's image. One from a device has no names.
fn describe_set(bytes: &[u8]) -> Result<Map<String, Value>> {
    let memory_words = SetModel::load(bytes, ANY_ALPHABET)?.memory_words();
    let header = Image::view(bytes);
    let mut facts = Map::new();
    let mut add = |key: &str, value: Value| _ = facts.insert(key.to_owned(), value);
    add("kind", "image".into());
    add("monitor", monitor_name(header.kind()).into());
    match SetDescription::read(bytes) {
        Ok(set) => {
            add("requirements", set.requirements.iter().map(|it| &*it.name).collect());
            add(
                "signals",
                set.signals.iter().map(|it| format!("{}: {}", it.name, it.kind)).collect(),
            );
            set.tick_nanoseconds.into_iter().for_each(|tick| add("tick_ns", tick.into()));
        }
        Err(error) if error.kind() == ErrorKind::Unsupported => {}
        Err(error) => return Err(error),
    }
    add("bytes", bytes.len().into());
    add("memory_bytes", (POINTER_BYTES + 4 * memory_words).into());
    add("fingerprint", header.fingerprint().into());
    Ok(facts)
}

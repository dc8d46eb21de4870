//! `lariat info`.

use std::path::PathBuf;

use lariat::compile::{self, Names};
use lariat::monitor::{Image, Kind};
use lariat::{ErrorKind, Result, format};
use serde_json::{Map, Value};

use crate::input::Input;
use crate::output::{Printer, Status};

/// Describe a model or an image: its kind, size and letters
#[derive(clap::Args)]
pub struct Arguments {
    /// The model or image, or `-` for standard input
    model: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

pub fn run(Arguments { model, input }: &Arguments, printer: Printer) -> Result<Status> {
    let source = input.source(model.as_deref())?;
    let facts = if Image::is_image(&source.bytes) {
        describe_image(&source.bytes).map_err(|error| source.blame(error))?
    } else {
        format::describe(&input.parse(&source)?)
    };
    let lines: Vec<_> =
        facts.iter().map(|(key, value)| format!("{key:14}{}", plain(value))).collect();
    printer.result(lines.join("\n"), &facts.into())?;
    Ok(Status::Yes)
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
pub fn monitor_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Table => "table",
        Kind::Wide => "wide",
        Kind::Counter => "counter",
        Kind::Mealy => "mealy",
    }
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

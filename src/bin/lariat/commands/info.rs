//! `lariat info`.

use std::path::PathBuf;

use lariat::Result;
use serde_json::Value;

use crate::input::ModelFlags;
use crate::output::{Printer, Status};

/// Describe a model or an image: its kind, size and letters
#[derive(clap::Args)]
pub struct Arguments {
    /// The model or image, or `-` for standard input
    model: Option<PathBuf>,
    #[command(flatten)]
    input: ModelFlags,
}

pub fn run(Arguments { model, input }: &Arguments, printer: Printer) -> Result<Status> {
    let facts = input.load(model.as_deref())?.describe()?;
    let lines: Vec<_> =
        facts.iter().map(|(key, value)| format!("{key:14}{}", plain(value))).collect();
    printer.result(lines.join("\n"), &facts.into())?;
    Ok(Status::Yes)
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

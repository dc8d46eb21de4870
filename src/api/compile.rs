//! Compiling a model to a monitor, in a form that a build can use.

use std::path::Path;

use serde_json::json;

use super::conclusion::{Conclusion, counted};
use super::load::{LoadedModel, monitor_name};
use crate::format::{self, source};
use crate::{Result, compile};

/// How a monitor is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MonitorFormat {
    /// An image, with its names: `.lar`.
    Image,
    /// A header for C or C++: `.h`.
    CHeader,
    /// A Rust module: `.rs`.
    RustModule,
}

impl MonitorFormat {
    /// The format with this extension, in any case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match &*extension.to_ascii_lowercase() {
            "lar" => Some(Self::Image),
            "h" => Some(Self::CHeader),
            "rs" => Some(Self::RustModule),
            _ => None,
        }
    }
}

/// Compiles `model`, and saves it whole or not at all if there is an `output`. The value is the
/// file's content. Generated identifiers start with `name`, or else with the file's own.
///
/// # Errors
/// If the model is unfinished or passes a limit, or the file cannot be written.
pub fn compile(
    model: &LoadedModel,
    format: MonitorFormat,
    name: Option<&str>,
    output: Option<&Path>,
) -> Result<Conclusion<Vec<u8>>> {
    let stem = output.and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
    let name = name.or(stem.as_deref()).unwrap_or("model");
    let compiled = compile::image(model.document()?).map_err(|error| model.blame(error))?;
    let bare = || compiled.without_names().len();
    let (contents, bytes) = match format {
        MonitorFormat::Image => (compiled.bytes.clone(), compiled.bytes.len()),
        MonitorFormat::CHeader => (source::c_header(&compiled, name).into(), bare()),
        MonitorFormat::RustModule => (source::rust_module(&compiled, name).into(), bare()),
    };
    let states = compiled.total_states();
    let mut text = format!("{} in an image of {bytes} bytes", counted(states as u64, "state"));
    if let Some(path) = output {
        format::save(path, &contents)?;
        text = format!("wrote {}: {text}", path.display());
    }
    let json = json!({
        "output": output.map(Path::to_string_lossy),
        "monitor": monitor_name(compiled.kind),
        "states": states,
        "bytes": bytes,
        "fingerprint": compiled.fingerprint,
        "remarks": compiled.remarks,
    });
    let warnings = compiled.remarks;
    Ok(Conclusion { warnings, ..Conclusion::new(Some(true), contents, text, json) })
}

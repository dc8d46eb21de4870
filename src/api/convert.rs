//! Writing a model in another format, or drawing it.

use std::path::Path;

use serde_json::json;

use super::conclusion::Conclusion;
use super::load::LoadedModel;
use crate::automata::Model;
use crate::format::dialects::{self, Misreading, Role};
use crate::format::{self, Format, svg};
use crate::{Error, Remedy, Result, verify};

/// What [`convert()`] does to a model, and how it writes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConvertOptions {
    /// By default, the format of the model's kind.
    pub format: Option<Format>,
    /// Whether to write the minimal automaton.
    pub minimize: bool,
    /// Unfolds a one-counter automaton into a DFA of what words of up to so many letters reach.
    pub depth: Option<usize>,
    /// How much a picture draws.
    pub detail: svg::Detail,
    /// Whether to write DOT even if an input has a name that AALpy and AutomataLib cannot read.
    pub escape: bool,
}

/// Writes `model`, and saves it whole or not at all if there is an `output`. The value is the text.
///
/// # Errors
/// If the options or the format do not fit the model, or the file cannot be written.
pub fn convert(
    model: LoadedModel,
    ConvertOptions { format, minimize, depth, detail, escape }: ConvertOptions,
    output: Option<&Path>,
) -> Result<Conclusion<String>> {
    let is_formulas = model.is_formulas();
    let needs_acceptance = format != Some(Format::Svg) || minimize;
    let mut document =
        if needs_acceptance { model.into_document()? } else { model.graph()?.clone() };
    if let Some(depth) = depth {
        let Model::Counter(automaton) = &document.model else {
            let kind = document.model.description();
            return Err(Error::input(format!(
                "a depth unfolds a one-counter automaton, not {kind}"
            )));
        };
        document.model = Model::Finite(automaton.unfold(depth)?);
    }
    if minimize {
        document.model = verify::minimize(&document.model)?;
    } else if is_formulas {
        document.model = tidied(document.model)?;
    }
    let format = format.unwrap_or(Format::native(&document.model));
    let warnings =
        if format == Format::Dot { misreadings(&document.model, escape)? } else { Vec::new() };
    let contents = match format {
        Format::Svg => svg::draw_with(&document, None, detail)?,
        _ => format::write(&document, format)?,
    };
    output.map(|path| format::save(path, contents.as_bytes())).transpose()?;
    let (file, states) = (output.map(Path::to_string_lossy), format::state_count(&document.model));
    let json = json!({ "output": file, "format": format.extension(), "states": states });
    let text = format!("wrote {}", file.as_deref().unwrap_or(format.extension()));
    Ok(Conclusion { warnings, ..Conclusion::new(Some(true), contents, text, json) })
}

/// A formula's minimal automaton if its language is weak, and else one with no useless state.
fn tidied(model: Model) -> Result<Model> {
    let Model::Omega(property) = &model else { return Ok(model) };
    property.minimal_weak().or_else(|_| property.automaton.trimmed()).map(Model::from)
}

/// A Mealy machine is only ever read from DOT, so it is converted to DOT for another tool's sake.
fn misreadings(model: &Model, escape: bool) -> Result<Vec<String>> {
    let misreadings = dialects::misreadings(model);
    let is_useless = |it: &&Misreading| it.role == Role::Input && it.aalpy && it.automatalib;
    match misreadings.iter().find(is_useless).filter(|_| !escape) {
        Some(misreading) => Err(Error::unsupported(misreading.to_string()).with_remedy(
            Remedy::Escape,
            "rename it, or write a file in which they see another name",
        )),
        None => Ok(misreadings.iter().map(Misreading::to_string).collect()),
    }
}

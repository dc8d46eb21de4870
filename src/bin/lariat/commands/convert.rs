//! `lariat convert`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lariat::api::Input;
use lariat::automata::Model;
use lariat::format::dialects::{self, Misreading, Role};
use lariat::format::{self, Format, svg};
use lariat::{Error, Result};
use serde_json::json;

use crate::input::ModelFlags;
use crate::output::{self, Printer, Status};
use crate::overwrite;

/// Write a model in another format, or draw it
#[derive(clap::Args)]
pub struct Arguments {
    /// The model, or `-` for standard input
    model: Option<PathBuf>,
    /// Where to write: .hoa, .ba, .dot, .roca or .svg, or `-` for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format to write, whatever the file is called
    #[arg(long, visible_alias = "format", value_name = "FORMAT", value_parser = formats())]
    to: Option<Format>,
    /// Write the minimal automaton
    #[arg(long, alias = "minimise")]
    minimize: bool,
    /// Unfold a one-counter automaton into a DFA of what words of up to N letters reach
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// In a picture, draw every transition as an arrow, with none folded into a note
    #[arg(long, alias = "all-edges")]
    all: bool,
    /// Write DOT even if an input has a name that AALpy and AutomataLib cannot read
    #[arg(long)]
    escape: bool,
    #[command(flatten)]
    input: ModelFlags,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let names = PossibleValuesParser::new(Format::WRITTEN.map(Format::extension));
    names.try_map(|name| Format::of_extension(&name).ok_or("unknown format"))
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let Arguments { model, output, to, minimize, depth, all, escape, input } = arguments;
    let (format, piped) = (to.or(Format::of_path(output)), output == Path::new("-"));
    if format.is_none() && !piped {
        return Err(output::unknown_format(output, ".hoa, .ba, .dot, .roca or .svg"));
    }
    let loaded = input.load(model.as_deref())?;
    let is_picture = format == Some(Format::Svg) && !minimize;
    let is_formulas = loaded.is_formulas();
    let mut document = if is_picture { loaded.graph()?.clone() } else { loaded.into_document()? };
    if let Some(depth) = *depth {
        let Model::Counter(automaton) = &document.model else {
            let kind = document.model.description();
            return Err(Error::input(format!(
                "--depth unfolds a one-counter automaton, not {kind}"
            )));
        };
        document.model = Model::Finite(automaton.unfold(depth)?);
    }
    if *minimize {
        document.model = lariat::verify::minimize(&document.model)?;
    } else if is_formulas {
        document.model = tidied(document.model)?;
    }
    let format = format.unwrap_or(Format::native(&document.model));
    if let Some(model) = model.as_deref().filter(|model| overwrite::is_same_file(output, model))
        && (depth.is_some() || !is_only_model(model, format)?)
    {
        return Err(overwrite::refusal("output", output, "model"));
    }
    if format == Format::Dot {
        report_misreadings(&document.model, *escape)?;
    }
    let text = match (format, all) {
        (_, false) => format::write(&document, format)?,
        (Format::Svg, true) => svg::draw_with(&document, None, svg::Detail::All)?,
        _ => return Err(Error::input("--all is only for a picture")),
    };
    output::save(output, text.as_bytes())?;
    if !piped && output != Path::new("/dev/stdout") {
        let (file, states) = (output.display().to_string(), format::state_count(&document.model));
        let facts = json!({ "output": file, "format": format.extension(), "states": states });
        printer.result(format_args!("wrote {file}"), &facts)?;
    }
    Ok(Status::Yes)
}

/// A formula's minimal automaton if its language is weak, and else one with no useless state.
fn tidied(model: Model) -> Result<Model> {
    let Model::Omega(property) = &model else { return Ok(model) };
    property.minimal_weak().or_else(|_| property.automaton.trimmed()).map(Model::from)
}

/// Whether the file is one model in `format`, so that writing it again loses no other.
fn is_only_model(path: &Path, format: Format) -> Result<bool> {
    let input = Input::read(path)?;
    Ok(Format::of_text(input.text()?) == format && input.model_count()? == 1)
}

/// A Mealy machine is only ever read from DOT, so it is converted to DOT for another tool's sake.
fn report_misreadings(model: &Model, escape: bool) -> Result<()> {
    let misreadings = dialects::misreadings(model);
    let is_useless = |m: &&Misreading| m.role == Role::Input && m.aalpy && m.automatalib;
    if let Some(misreading) = misreadings.iter().find(is_useless).filter(|_| !escape) {
        return Err(Error::unsupported(misreading.to_string())
            .with_help("rename it, or pass --escape for a file in which they see another name"));
    }
    output::warn(&misreadings.iter().map(Misreading::to_string).collect::<Vec<_>>());
    Ok(())
}

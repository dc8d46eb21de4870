//! `lariat convert`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lariat::api::{self, ConvertOptions, Input};
use lariat::format::Format;
use lariat::format::svg::Detail;
use lariat::{Error, Result};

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
    let &Arguments { ref model, ref output, to, minimize, depth, all, escape, ref input } =
        arguments;
    let (format, file) = (to.or(Format::of_path(output)), output::file(output));
    if format.is_none() && file.is_some() {
        return Err(output::unknown_format(output, ".hoa, .ba, .dot, .roca or .svg"));
    } else if all && format != Some(Format::Svg) {
        return Err(Error::input("--all is only for a picture"));
    }
    let loaded = input.load(model.as_deref())?;
    if let Some(model) = model.as_deref().filter(|model| overwrite::is_same_file(output, model))
        && (depth.is_some() || !is_only_model(model, format)?)
    {
        return Err(overwrite::refusal("output", output, "model"));
    }
    let detail = if all { Detail::All } else { Detail::Folded };
    let options = ConvertOptions { format, minimize, depth, detail, escape };
    let file = file.filter(|&path| path != Path::new("/dev/stdout"));
    printer.deliver(&api::convert(loaded, options, file)?, file)
}

/// Whether the file is one model in `format`, so that writing it again loses no other.
fn is_only_model(path: &Path, format: Option<Format>) -> Result<bool> {
    let input = Input::read(path)?;
    Ok(Some(Format::of_text(input.text()?)) == format && input.model_count()? == 1)
}

//! `lariat convert`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lariat::automata::Model;
use lariat::format::{self, Format};
use lariat::{Error, Result};
use serde_json::json;

use crate::input::ModelFlags;
use crate::output::{self, Printer, Status};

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
    #[command(flatten)]
    input: ModelFlags,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let names = PossibleValuesParser::new(Format::WRITTEN.map(Format::extension));
    names.try_map(|name| Format::of_extension(&name).ok_or("unknown format"))
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let Arguments { model, output, to, minimize, depth, input } = arguments;
    let (format, piped) = (to.or(Format::of_path(output)), output == Path::new("-"));
    if format.is_none() && !piped {
        return Err(output::unknown_format(output, ".hoa, .ba, .dot, .roca or .svg"));
    }
    let mut document = input.load(model.as_deref())?.into_document()?;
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
    }
    let format = format.unwrap_or(Format::native(&document.model));
    output::save(output, format::write(&document, format)?.as_bytes())?;
    if !piped {
        let (file, states) = (output.display().to_string(), format::state_count(&document.model));
        let facts = json!({ "output": file, "format": format.extension(), "states": states });
        printer.result(format_args!("wrote {file}"), &facts)?;
    }
    Ok(Status::Yes)
}

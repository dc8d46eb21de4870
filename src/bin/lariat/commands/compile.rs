//! `lariat compile`.

use std::path::PathBuf;

use clap::ValueEnum;
use lariat::Result;
use lariat::api::{self, MonitorFormat};

use crate::input::ModelFlags;
use crate::output::{self, Printer, Status};

/// Compile a model to a monitor: an image, C or a Rust module
#[derive(clap::Args)]
pub struct Arguments {
    /// The model, or `-` for standard input
    model: Option<PathBuf>,
    /// Where to write: .lar, .h, .c (with its .h) or .rs, or `-` for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format to write, whatever the file is called
    #[arg(long, visible_alias = "format", value_name = "FORMAT")]
    to: Option<FormatName>,
    /// What the generated identifiers start with [default: the output file's name]
    #[arg(long)]
    name: Option<String>,
    /// Make a set of requirements even where one table would fit: it says which of them failed
    #[arg(long)]
    set: bool,
    #[command(flatten)]
    input: ModelFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// An image, with its names
    Lar,
    /// A header for C or C++
    H,
    /// A file of C with the one copy of the image, and its header
    C,
    /// A Rust module
    Rs,
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let Arguments { model, output, to, name, set, input } = arguments;
    let chosen = to.map(|to| match to {
        FormatName::Lar => MonitorFormat::Image,
        FormatName::H => MonitorFormat::CHeader,
        FormatName::C => MonitorFormat::CSource,
        FormatName::Rs => MonitorFormat::RustModule,
    });
    let by_extension = || MonitorFormat::of_extension(output.extension()?.to_str()?);
    let unknown = || output::unknown_format(output, ".lar, .h, .c or .rs");
    let format = chosen.or_else(by_extension).ok_or_else(unknown)?;
    let file = output::file(output);
    let compile = if *set { api::compile_set } else { api::compile };
    printer.deliver(&compile(&input.load(model.as_deref())?, format, name.as_deref(), file)?, file)
}

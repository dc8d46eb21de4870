//! `lariat compile`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use lariat::format::source;
use lariat::{Error, Result, compile};
use serde_json::json;

use crate::input::Input;
use crate::output::{self, Printer, Status};

/// Compile a model to a monitor: an image, a C header or a Rust module
#[derive(clap::Args)]
pub struct Arguments {
    /// The model, or `-` for standard input
    model: Option<PathBuf>,
    /// Where to write: .lar, .h or .rs, or `-` for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format to write, whatever the file is called
    #[arg(long, visible_alias = "format", value_name = "FORMAT")]
    to: Option<Target>,
    /// What the generated identifiers start with [default: the output file's name]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// An image, with its names
    Lar,
    /// A header for C or C++
    H,
    /// A Rust module
    Rs,
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let Arguments { model, output, to, name, input } = arguments;
    let by_extension = || Target::from_str(output.extension()?.to_str()?, true).ok();
    let target = to.or_else(by_extension).ok_or_else(|| {
        let error = Error::input("the name does not say which format to write");
        error.in_file(output.display()).with_help("end it in .lar, .h or .rs, or give --to")
    })?;
    let piped = output == Path::new("-");
    let stem = output.file_stem().filter(|_| !piped).map(|stem| stem.to_string_lossy());
    let name = name.as_deref().or(stem.as_deref()).unwrap_or("model");

    let source = input.source(model.as_deref())?;
    let compiled = compile::image(&input.parse(&source)?).map_err(|error| source.blame(error))?;
    let (contents, bytes) = match target {
        Target::Lar => (compiled.bytes.clone(), compiled.bytes.len()),
        Target::H => (source::c_header(&compiled, name).into(), compiled.without_names().len()),
        Target::Rs => (source::rust_module(&compiled, name).into(), compiled.without_names().len()),
    };
    output::save(output, &contents)?;
    compiled.remarks.iter().for_each(|remark| output::note(format_args!("warning: {remark}")));
    if !piped {
        let (file, states) = (output.display().to_string(), compiled.total_states());
        let facts = json!({
            "output": file,
            "monitor": super::info::monitor_name(compiled.kind),
            "states": states,
            "bytes": bytes,
            "fingerprint": compiled.fingerprint,
            "remarks": compiled.remarks,
        });
        let plural = if states == 1 { "" } else { "s" };
        let text =
            format_args!("wrote {file}: {states} state{plural} in an image of {bytes} bytes");
        printer.result(text, &facts)?;
    }
    Ok(Status::Yes)
}

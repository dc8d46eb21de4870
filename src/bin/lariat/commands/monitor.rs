//! `lariat monitor`.

use std::path::{Path, PathBuf};

use lariat::api::{self, WatchOptions};
use lariat::model::Letter;
use lariat::trace::TraceFormat;
use lariat::{Error, Result};

use super::report::ReportFlags;
use crate::input::ModelFlags;
use crate::output::{Printer, Status, note};

/// Judge a trace as it arrives: violated, satisfied, holding or pending
#[derive(clap::Args)]
pub struct Arguments {
    /// An automaton, a .ltl file or a .lar image
    model: Option<PathBuf>,
    /// Event names one a line, CSV with a header, or JSON Lines [default: standard input]
    trace: Option<PathBuf>,
    #[command(flatten)]
    input: ModelFlags,
    /// The trace has one byte a letter
    #[arg(long, conflicts_with = "format")]
    raw: bool,
    /// The trace's format, where its content leaves that open
    #[arg(long, value_parser = ["lines", "csv"])]
    format: Option<String>,
    /// Pass over events that the model does not know
    #[arg(long)]
    ignore_unknown: bool,
    /// Start in this state of the monitor, by number or name
    #[arg(long, value_name = "STATE")]
    from: Option<String>,
    /// Start with this value of the counter
    #[arg(long, value_name = "N", requires = "from", default_value_t = 0)]
    counter: u32,
    /// Read no trace, and explain this one letter, as a device reported it
    #[arg(long, value_name = "N", conflicts_with = "trace")]
    letter: Option<u32>,
    /// The output that came with --letter, for a Mealy machine
    #[arg(long, value_name = "N", requires = "letter")]
    output: Option<u32>,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let Arguments { model, trace, input, letter, .. } = arguments;
    let (model, trace) = input.shift(model.as_deref(), trace.as_deref());
    if let Some(failed) = arguments.report.requirements(trace)? {
        return printer.conclude(&api::explain_failures(&input.load(model)?, &failed)?);
    }
    let stdin = Path::new("-");
    let trace = trace.unwrap_or(stdin);
    if model == Some(stdin) && trace == stdin && letter.is_none() {
        return Err(Error::input("standard input cannot give both the model and the trace"));
    }
    let options = WatchOptions {
        format: match arguments.format.as_deref() {
            Some("csv") => Some(TraceFormat::Csv),
            Some(_) => Some(TraceFormat::Lines),
            None => arguments.raw.then_some(TraceFormat::Raw),
        },
        ignore_unknown: arguments.ignore_unknown,
        start: arguments.from.clone().map(|state| (state, arguments.counter)),
        step: letter.map(|letter| (Letter(letter), arguments.output.map(Letter))),
    };
    let mut tell = |remark: &str| note(format_args!("note: {remark}"));
    printer.conclude(&api::watch(&input.load(model)?, trace, &options, &mut tell)?)
}

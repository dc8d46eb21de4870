//! `lariat monitor`.

use std::num::ParseIntError;
use std::path::{Path, PathBuf};

use lariat::api::{self, Remark, WatchOptions};
use lariat::model::Letter;
use lariat::trace::{LogOptions, TimeUnit, TraceFormat};
use lariat::{Error, Result};

use crate::input::ModelFlags;
use crate::output::{Printer, Status, note, print};

/// Judge a trace as it arrives: violated, satisfied, holding or pending
#[derive(clap::Args)]
pub struct Arguments {
    /// An automaton, a .ltl file or a .lar image
    model: Option<PathBuf>,
    /// Event names one a line, CSV with a header, JSON Lines or VCD [default: standard input]
    trace: Option<PathBuf>,
    #[command(flatten)]
    input: ModelFlags,
    /// The trace has one byte a letter
    #[arg(long, conflicts_with_all = ["format", "Log", "all", "junit", "draw"])]
    raw: bool,
    /// The trace's format, where its content leaves that open
    #[arg(long, value_parser = ["lines", "csv"])]
    format: Option<String>,
    /// Pass over events that the model does not know
    #[arg(long)]
    ignore_unknown: bool,
    #[command(flatten)]
    log: Log,
    /// Read to the end, and report every violation and a line for each requirement
    #[arg(long)]
    all: bool,
    /// Exit with status 3 if a deadline is still open at the end
    #[arg(long)]
    strict: bool,
    /// Write a JUnit report, with a test case for each requirement; implies --all
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Draw the signals around the first violation as a timing diagram
    #[arg(long, value_name = "FILE.svg")]
    draw: Option<PathBuf>,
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
    /// Name the requirements in a device's mask of failures; of several words, the lowest first
    #[arg(long, value_name = "MASK", value_delimiter = ',', value_parser = word)]
    #[arg(conflicts_with_all = ["letter", "from"])]
    failed: Vec<u32>,
    /// Name the requirements with these numbers, as a device logs them
    #[arg(long, value_name = "N", value_delimiter = ',', conflicts_with_all = ["letter", "from"])]
    requirement: Vec<u32>,
}

/// Where a log keeps its stamps, signals and keys.
#[derive(clap::Args)]
struct Log {
    /// The column of stamps, if it is not called time or timestamp
    #[arg(long, value_name = "COLUMN")]
    time: Option<String>,
    /// The unit of the stamps, if neither their name nor their form says: s, ms, us or ns
    #[arg(long, value_name = "UNIT")]
    time_unit: Option<TimeUnit>,
    /// Read free text. The named groups are the columns: time, event, signals
    #[arg(
        long = "match",
        value_name = "REGEX",
        conflicts_with = "format",
        allow_hyphen_values = true
    )]
    pattern: Option<String>,
    /// Read a name from a column, key, event or VCD variable of another name; may be repeated
    #[arg(long, value_name = "NAME=COLUMN", value_parser = mapping)]
    map: Vec<(String, String)>,
    /// Keep one monitor for each value of this column, such as a task's id
    #[arg(long, value_name = "COLUMN")]
    per: Option<String>,
    /// In a VCD file, take a step at each rising edge, with the values from just before it
    #[arg(long, value_name = "SIGNAL")]
    clock: Option<String>,
}

fn word(text: &str) -> Result<u32, ParseIntError> {
    let hexadecimal = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    hexadecimal.map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16))
}

fn mapping(text: &str) -> Result<(String, String), &'static str> {
    let (name, column) = text.split_once('=').ok_or("expected NAME=COLUMN")?;
    Ok((name.trim().to_owned(), column.trim().to_owned()))
}

impl Log {
    fn options(&self) -> LogOptions {
        LogOptions {
            time: self.time.clone(),
            time_unit: self.time_unit,
            pattern: self.pattern.clone(),
            map: self.map.clone(),
            per: self.per.clone(),
            clock: self.clock.clone(),
        }
    }
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let Arguments { model, trace, input, letter, failed, requirement, .. } = arguments;
    let (model, trace) = input.shift(model.as_deref(), trace.as_deref());
    if !failed.is_empty() || !requirement.is_empty() {
        if trace.is_some() {
            return Err(Error::input("a device's report is explained without a trace"));
        }
        let is_set = |&bit: &u32| failed[bit as usize / 32] >> (bit % 32) & 1 == 1;
        let masked = (0..32 * failed.len() as u32).filter(is_set);
        let failed = Vec::from_iter(masked.chain(requirement.iter().copied()));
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
        log: arguments.log.options(),
        all: arguments.all,
        strict: arguments.strict,
        junit: arguments.junit.clone(),
        draw: arguments.draw.clone(),
        start: arguments.from.clone().map(|state| (state, arguments.counter)),
        step: letter.map(|letter| (Letter(letter), arguments.output.map(Letter))),
    };
    let mut tell = |remark: Remark<'_>| match remark {
        Remark::Note(text) => note(format_args!("note: {text}")),
        // If standard output has failed, printing the result says so.
        Remark::Violation(line) if !printer.json => _ = print(format!("{line}\n").as_bytes()),
        Remark::Violation(_) => {}
    };
    printer.conclude(&api::watch(&input.load(model)?, trace, &options, &mut tell)?)
}

//! `lariat monitor`.

use std::fmt::Write;
use std::fs::File;
use std::path::{Path, PathBuf};

use lariat::automata::{AnyWord, Document, Model, Requirement};
use lariat::compile::{self, Names};
use lariat::format::word::{self, letter_to_json};
use lariat::ltl::Specification;
use lariat::model::{Configuration, Letter, State};
use lariat::monitor::{Image, Verdict};
use lariat::trace::{Options, Report, TraceFormat, Watcher};
use lariat::{Error, ErrorKind, Result};
use serde_json::{Value, json};

use crate::input::{Input, Source};
use crate::output::{Printer, Status, note};

/// Judge a trace as it arrives: violated, satisfied, holding or pending
#[derive(clap::Args)]
pub struct Arguments {
    /// An automaton, a .ltl file or a .lar image
    model: Option<PathBuf>,
    /// Event names one a line, CSV with a header, or JSON Lines [default: standard input]
    trace: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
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
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let (model, trace) =
        arguments.input.shift(arguments.model.as_deref(), arguments.trace.as_deref());
    let trace = trace.filter(|&path| path != Path::new("-"));
    if model == Some(Path::new("-")) && trace.is_none() && arguments.letter.is_none() {
        return Err(Error::input("standard input cannot give both the model and the trace"));
    }
    let source = arguments.input.source(model)?;
    let Images { whole, parts } =
        Images::new(&source, &arguments.input).map_err(|e| source.blame(e))?;
    let watcher = Watcher::with_parts(whole.as_deref(), parts.iter().map(|(_, image)| &image[..]))
        .map_err(|error| source.blame(error))?;

    let report = judge(&watcher, trace, arguments)?;
    if report.events == 0 && report.ignored > 0 {
        note(format_args!("note: all {} events of the trace are unknown", report.ignored));
    }
    let failed: Vec<_> = report.failed.iter().map(|&part| &parts[part].0).collect();
    let conflict = report.verdict == Verdict::Violated
        && failed.is_empty()
        && !parts.is_empty()
        && arguments.from.is_none();
    let mut text = describe(&report, &failed, conflict);
    if let (Some(image), Some(_)) = (&whole, arguments.letter) {
        let state =
            describe_state(report.configuration.state, &Image::open(image)?, watcher.names());
        text.extend(state.map(|state| format!("\n  state: {state}")));
    }
    printer.result(text, &to_json(&report, &failed, watcher.names()))?;
    Ok(match report.verdict {
        Verdict::Satisfied | Verdict::Holding => Status::Yes,
        Verdict::Pending => Status::Undecided,
        Verdict::Violated => Status::No,
    })
}

/// The model's image, and one for each of its requirements.
struct Images {
    whole: Option<Vec<u8>>,
    parts: Vec<(Requirement, Vec<u8>)>,
}

impl Images {
    fn new(source: &Source, input: &Input) -> Result<Self> {
        if Image::is_image(&source.bytes) {
            if input.letters.get()?.is_some() {
                return Err(Error::input(
                    "the letters of an image were fixed when it was compiled",
                ));
            }
            return Ok(Self { whole: Some(source.bytes.clone()), parts: Vec::new() });
        }
        let compiled = input
            .parse(source)
            .and_then(|document| Ok((compile::image(&document)?.bytes, document.requirements)));
        let (whole, requirements) = match compiled {
            Ok((whole, requirements)) => (Some(whole), requirements),
            Err(error) if error.kind() == ErrorKind::Limit => {
                let apart = Specification::parse(source.text()?, input.letters.get()?.as_ref());
                let several =
                    apart.ok().filter(|apart| apart.requirement_count() > 1).ok_or(error)?;
                let requirements = several.requirements_over_all_names()?;
                note(
                    "note: the requirements are too large together, so each is watched alone; \
                     a conflict between them shows only when one is violated",
                );
                (None, requirements)
            }
            Err(error) => return Err(error),
        };
        let parts = requirements.into_iter().map(|requirement| {
            let model = Model::Omega(Box::new(requirement.property.clone()));
            Ok((requirement, compile::image(&Document::from(model))?.bytes))
        });
        Ok(Self { whole, parts: parts.collect::<Result<_>>()? })
    }
}

fn judge(watcher: &Watcher<'_>, trace: Option<&Path>, arguments: &Arguments) -> Result<Report> {
    let state =
        arguments.from.as_deref().map(|name| state_called(name, watcher.names())).transpose()?;
    let start = state.map(|state| Configuration { state, counter: arguments.counter });
    if let Some(letter) = arguments.letter {
        if arguments.output.is_some() != watcher.names().outputs.is_some() {
            return Err(Error::input("--letter needs --output for a Mealy machine, and only then"));
        }
        return watcher.explain(start, Letter(letter), Letter(arguments.output.unwrap_or(0)));
    }
    let format = match arguments.format.as_deref() {
        Some("csv") => Some(TraceFormat::Csv),
        Some(_) => Some(TraceFormat::Lines),
        None => arguments.raw.then_some(TraceFormat::Raw),
    };
    let options =
        Options { format, ignore_unknown: arguments.ignore_unknown, start, ..Options::default() };
    match trace {
        Some(path) => File::open(path)
            .map_err(Error::from)
            .and_then(|file| watcher.watch(file, &options.for_file(path)))
            .map_err(|error| error.in_file(path.display())),
        None => watcher
            .watch(std::io::stdin().lock(), &options)
            .map_err(|error| error.in_file("standard input")),
    }
}

/// A number wins over a name, as a number is what a device reports.
fn state_called(name: &str, names: &Names) -> Result<State> {
    let named = || names.states.iter().find(|(known, _)| known == name).map(|&(_, state)| state);
    name.parse()
        .ok()
        .map(State)
        .or_else(named)
        .ok_or_else(|| Error::input(format!("no state is called {name:?}")))
}

/// Its name, or else a shortest trace that leads to it.
fn describe_state(state: State, image: &Image<'_>, names: &Names) -> Option<String> {
    if let Some((name, _)) = names.states.iter().find(|&&(_, known)| known == state) {
        return Some(name.clone());
    }
    Some(match compile::trace_to(image, state)? {
        trace if trace.is_empty() => "as at the start".to_owned(),
        trace => format!("as after {}", word::display(&AnyWord::Finite(trace), &names.alphabet)),
    })
}

fn describe(report: &Report, failed: &[&Requirement], conflict: bool) -> String {
    let Report { verdict, events, recent, allowed, .. } = report;
    let mut text = match recent.last() {
        _ if !verdict.is_final() => format!(
            "{} after {events} event{}",
            verdict.name(),
            if *events == 1 { "" } else { "s" }
        ),
        None => format!("{} before any event", verdict.name()),
        Some(last) => {
            let line = last.line.map(|line| format!(", line {line}")).unwrap_or_default();
            format!("{} at event {events}{line}: {}", verdict.name(), last.text)
        }
    };
    let mut add =
        |label: &str, value: &dyn std::fmt::Display| _ = write!(text, "\n  {label}: {value}");
    for Requirement { line, text, .. } in failed {
        add(&format!("failed requirement, line {line}"), text);
    }
    if conflict {
        add("failed", &"no one requirement yet, but they can no longer all be met");
    }
    if *verdict == Verdict::Violated && recent.len() > 1 {
        add("last events", &recent.iter().map(|event| &*event.text).collect::<Vec<_>>().join("; "));
    }
    if !allowed.is_empty() {
        add("allowed instead", &allowed.join(", "));
    }
    text
}

fn to_json(report: &Report, failed: &[&Requirement], names: &Names) -> Value {
    let recent = report.recent.iter().map(|event| {
        let letter = letter_to_json(event.letter, &names.alphabet);
        json!({"event": event.number, "line": event.line, "letter": letter, "text": event.text})
    });
    let failed = failed.iter().map(|it| json!({"line": it.line, "formula": it.text}));
    json!({
        "verdict": report.verdict.name(),
        "events": report.events,
        "line": report.recent.last().and_then(|event| event.line),
        "ignored": report.ignored,
        "state": report.configuration.state.0,
        "counter": report.configuration.counter,
        "recent": recent.collect::<Value>(),
        "allowed": report.allowed,
        "failed": failed.collect::<Value>(),
    })
}

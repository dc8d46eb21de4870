//! Judging a trace against a model, and saying which requirements it breaks.

use std::fmt::Write;
use std::path::Path;

use serde_json::{Value, json};

use super::conclusion::{Conclusion, counted};
use super::input::read_with;
use super::load::{Contents, LoadedModel};
use crate::automata::{AnyWord, Document, Model, Requirement};
use crate::compile::{self, Names};
use crate::format::word::{self, letter_to_json};
use crate::model::{Configuration, Letter, State};
use crate::monitor::{Image, Verdict};
use crate::trace::{Options, Report, TraceFormat, Watcher};
use crate::{Error, ErrorKind, Remedy, Result};

/// How [`watch`] reads a trace, and where its monitor starts.
#[derive(Clone, Debug, Default)]
pub struct WatchOptions {
    /// The trace's format, where its content leaves that open.
    pub format: Option<TraceFormat>,
    /// Whether an event that the model does not know is passed over, rather than an error.
    pub ignore_unknown: bool,
    /// The state to start in, by number or name, and the counter's value there.
    pub start: Option<(String, u32)>,
    /// One step to explain in place of the trace: the letter that a device reported, and for a
    /// Mealy machine the output.
    pub step: Option<(Letter, Option<Letter>)>,
}

/// Reads `trace` until it ends or the verdict is final, and answers whether it meets `model`.
/// Pending is undecided. The path `-` is standard input.
///
/// A trace may never end, so what the user should know meanwhile goes to `note` at once.
///
/// # Errors
/// If the model cannot be compiled, the options do not fit it, or the trace cannot be read.
pub fn watch(
    model: &LoadedModel,
    trace: &Path,
    options: &WatchOptions,
    note: &mut dyn FnMut(&str),
) -> Result<Conclusion<Report>> {
    let Images { whole, parts } = Images::new(model).map_err(|error| model.blame(error))?;
    if whole.is_none() {
        note(
            "the requirements are too large together, so each is watched alone; \
             a conflict between them shows only when one is violated",
        );
    }
    let watcher = Watcher::with_parts(whole.as_deref(), parts.iter().map(|(_, image)| &image[..]))
        .map_err(|error| model.blame(error))?;

    let report = judge(&watcher, trace, options)?;
    if report.events == 0 && report.ignored > 0 {
        note(&format!("all {} events of the trace are unknown", report.ignored));
    }
    let failed: Vec<_> = report.failed.iter().map(|&part| &parts[part].0).collect();
    let conflict = report.verdict == Verdict::Violated
        && failed.is_empty()
        && !parts.is_empty()
        && options.start.is_none();
    let mut text = describe(&report, &failed, conflict);
    if let (Some(image), Some(_)) = (&whole, options.step) {
        let state =
            describe_state(report.configuration.state, &Image::open(image)?, watcher.names());
        text.extend(state.map(|state| format!("\n  state: {state}")));
    }
    let json = to_json(&report, &failed, watcher.names());
    let answer = match report.verdict {
        Verdict::Satisfied | Verdict::Holding => Some(true),
        Verdict::Pending => None,
        Verdict::Violated => Some(false),
    };
    Ok(Conclusion::new(answer, report, text, json))
}

/// The model's image, unless that is too large, and one for each of its requirements.
struct Images {
    whole: Option<Vec<u8>>,
    parts: Vec<(Requirement, Vec<u8>)>,
}

impl Images {
    fn new(model: &LoadedModel) -> Result<Self> {
        if let Contents::Image(bytes) = &model.contents {
            return Ok(Self { whole: Some(bytes.clone()), parts: Vec::new() });
        }
        let compiled = model.document().and_then(|all| Ok((compile::image(all)?.bytes, all)));
        let (whole, requirements) = match (compiled, &model.contents) {
            (Ok((whole, document)), _) => (Some(whole), document.requirements.clone()),
            (Err(error), Contents::Formulas { parsed, .. })
                if error.kind() == ErrorKind::Limit && parsed.requirement_count() > 1 =>
            {
                (None, parsed.requirements_over_all_names()?)
            }
            (Err(error), _) => return Err(error),
        };
        let parts = requirements.into_iter().map(|requirement| {
            let model = Model::Omega(Box::new(requirement.property.clone()));
            Ok((requirement, compile::image(&Document::from(model))?.bytes))
        });
        Ok(Self { whole, parts: parts.collect::<Result<_>>()? })
    }
}

fn judge(watcher: &Watcher<'_>, trace: &Path, options: &WatchOptions) -> Result<Report> {
    let names = watcher.names();
    let start = match options.start {
        Some((ref name, counter)) => {
            Some(Configuration { state: state_called(name, names)?, counter })
        }
        None => None,
    };
    if let Some((letter, output)) = options.step {
        if output.is_some() != names.outputs.is_some() {
            return Err(Error::input("a step has an output for a Mealy machine, and only then")
                .with_remedy(Remedy::StepOutput, "give the output, or leave it out"));
        }
        return watcher.explain(start, letter, output.unwrap_or_default());
    }
    let WatchOptions { format, ignore_unknown, .. } = *options;
    let options = Options { format, ignore_unknown, start, ..Options::default() }.for_file(trace);
    read_with(trace, |reader, _| watcher.watch(reader, &options))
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
        _ if !verdict.is_final() => {
            format!("{} after {}", verdict.name(), counted(*events, "event"))
        }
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

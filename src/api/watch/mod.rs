//! Judging a trace against a model, and saying which requirements it breaks.

mod describe;
mod junit;
mod tables;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::conclusion::Conclusion;
use super::input::read_with;
use super::load::{Contents, LoadedModel};
use crate::model::Letter;
use crate::monitor::{SetModel, Verdict};
use crate::trace::set::Plan;
use crate::trace::{Job, LogOptions, Options, Outcome, Report, TraceFormat, Violation};
use crate::{Error, ErrorKind, Result, format};
use tables::Images;

/// How [`watch`] reads a trace, where its monitor starts, and what it reports.
#[derive(Clone, Debug, Default)]
pub struct WatchOptions {
    /// The trace's format, where its content leaves that open.
    pub format: Option<TraceFormat>,
    /// Whether an event that the model does not know is passed over, rather than an error.
    pub ignore_unknown: bool,
    /// Where the trace has its stamps, signals and keys.
    pub log: LogOptions,
    /// Whether to read to the end, and report every violation.
    pub all: bool,
    /// Whether a deadline that is running at the end leaves the answer undecided.
    pub strict: bool,
    /// Where to write a JUnit report. This implies `all`.
    pub junit: Option<PathBuf>,
    /// Where to write a timing diagram of the first violation, in SVG.
    pub draw: Option<PathBuf>,
    /// The state to start in, by number or name, and the counter's value there.
    pub start: Option<(String, u32)>,
    /// One step to explain in place of the trace: the letter that a device reported, and for a
    /// Mealy machine the output.
    pub step: Option<(Letter, Option<Letter>)>,
}

/// What [`watch`] has to say before the trace ends, which may be never.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "it only lends text")]
pub enum Remark<'a> {
    /// Something to know about the monitor, or about how the trace was read.
    Note(&'a str),
    /// One line on a violation, if all are reported.
    Violation(&'a dyn Display),
}

enum Monitors {
    Tables(Images),
    Set(Box<Plan>),
}

/// What is said of a [`Report`].
struct Account {
    report: Report,
    text: String,
    json: serde_json::Value,
}

/// Reads `trace` until it ends or the verdict is final, and answers whether it meets `model`.
/// Pending is undecided, and so is a trace in which no step was understood. The path `-` is
/// standard input.
///
/// # Errors
/// If the model cannot be compiled, the options do not fit it, the trace cannot be read, or the
/// monitor faults.
pub fn watch(
    model: &LoadedModel,
    trace: &Path,
    options: &WatchOptions,
    remark: &mut dyn FnMut(Remark<'_>),
) -> Result<Conclusion<Report>> {
    let monitors = Monitors::new(model, options).map_err(|error| model.blame(error))?;
    monitors.notes().iter().for_each(|note| remark(Remark::Note(note)));
    let mut observe = |outcome: &Outcome, violation: &Violation| {
        remark(Remark::Violation(&describe::Brief(outcome, violation)));
    };
    let WatchOptions { format, ignore_unknown, .. } = *options;
    let job = Job {
        options: Options { format, ignore_unknown, ..Options::default() }.for_file(trace),
        log: &options.log,
        all: if options.reads_all() { Some(&mut observe) } else { None },
        draws: options.draw.is_some(),
    };
    let Account { report, mut text, mut json } = match monitors {
        Monitors::Tables(images) => images.watch(model, trace, options, job)?,
        Monitors::Set(plan) => {
            let report = read_with(trace, |log, _| plan.watch(log, job))?;
            Account { text: describe::first(&report), json: describe::json(&report), report }
        }
    };
    report.notes.iter().for_each(|note| remark(Remark::Note(note)));

    let undecided = Undecided::of(&report, options.strict);
    if options.reads_all() && report.events > 0 {
        text = describe::summary(&report);
    }
    if let Some(reason) = undecided {
        (text, json["verdict"]) = (reason.restate(&report, &text), reason.verdict().into());
    }
    if let Some(path) = &options.junit {
        format::save(path, junit::write(&report, trace, undecided, options.strict).as_bytes())?;
    }
    match (&options.draw, &report.picture) {
        (Some(path), Some(picture)) => format::save(path, picture.as_bytes())?,
        (Some(_), None) => remark(Remark::Note("no requirement failed, so nothing was drawn")),
        (None, _) => {}
    }
    let answer = match report.verdict {
        _ if undecided.is_some() => None,
        Verdict::Satisfied | Verdict::Holding => Some(true),
        Verdict::Pending => None,
        Verdict::Violated => Some(false),
    };
    Ok(Conclusion::new(answer, report, text, json))
}

impl WatchOptions {
    fn reads_all(&self) -> bool {
        self.all || self.junit.is_some()
    }

    /// Whether they speak of a table's letters or states.
    fn needs_table(&self) -> bool {
        self.start.is_some() || self.step.is_some() || self.format == Some(TraceFormat::Raw)
    }
}

impl Monitors {
    /// Tables give the earliest verdicts, so they serve where they can. Only a set goes on exactly
    /// after a violation.
    fn new(model: &LoadedModel, options: &WatchOptions) -> Result<Self> {
        let tables = || Images::new(model, options).map(Self::Tables);
        let set = |plan: Result<Plan>| match options.needs_table() {
            true => {
                Err(Error::unsupported("a set of requirements has no numbered letters or states"))
            }
            false => plan.map(|plan| Self::Set(plan.into())),
        };
        let parsed = match &model.contents {
            Contents::Formulas { parsed, .. } => parsed,
            Contents::Image(bytes) if SetModel::is_set(bytes) => return set(Plan::of_image(bytes)),
            _ if options.strict => {
                return Err(Error::unsupported(
                    "an automaton does not say which states have a deadline",
                )
                .with_help("give the requirements themselves"));
            }
            _ => return tables(),
        };
        let compiled = || set(Plan::new(parsed, options.log.per.is_some()));
        let gives_way =
            |error: &Error| matches!(error.kind(), ErrorKind::Limit | ErrorKind::Unsupported);
        let either = |first: Result<Self>, second: &dyn Fn() -> Result<Self>| match first {
            Err(error) if gives_way(&error) => second().map_err(|_| error),
            first => first,
        };
        if parsed.is_plain() && !options.reads_all() {
            either(tables(), &compiled)
        } else if parsed.speaks_of_time() {
            compiled()
        } else {
            either(compiled(), &tables)
        }
    }

    fn notes(&self) -> &[String] {
        match self {
            Self::Tables(images) => &images.notes,
            Self::Set(plan) => &plan.notes,
        }
    }
}

/// Why a trace that broke nothing still does not pass.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Undecided {
    NothingUnderstood,
    UnknownStep,
    OpenDeadline,
}

impl Undecided {
    fn of(report: &Report, strict: bool) -> Option<Self> {
        match report.verdict {
            _ if report.is_unknown => Some(Self::UnknownStep),
            Verdict::Violated | Verdict::Satisfied => None,
            _ if !report.is_understood => Some(Self::NothingUnderstood),
            _ => (strict && report.requirements.iter().any(|it| it.open))
                .then_some(Self::OpenDeadline),
        }
    }

    fn verdict(self) -> &'static str {
        if self == Self::UnknownStep { "unknown" } else { Verdict::Pending.name() }
    }

    /// `text`, which is about the monitor's own verdict, with this one in its place.
    fn restate(self, report: &Report, text: &str) -> String {
        match self {
            Self::NothingUnderstood => "pending: no step of the trace was understood".to_owned(),
            Self::UnknownStep => {
                let line = report.line.map(|line| format!(" at line {line}")).unwrap_or_default();
                format!("unknown{line}: no log that the model was learned from showed this step")
            }
            Self::OpenDeadline => {
                let mut text = text.replacen(Verdict::Holding.name(), self.verdict(), 1);
                if !text.contains('\n') {
                    text += &describe::open_deadlines(report);
                }
                text
            }
        }
    }
}

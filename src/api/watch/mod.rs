//! Judging a trace against a model, and saying which requirements it breaks.

mod describe;
mod junit;
mod options;
mod tables;
mod undecided;

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::conclusion::Conclusion;
use super::input::read_with;
use super::load::{Contents, LoadedModel};
use super::monitors::AnyCompiled;
use crate::monitor::{SetModel, Verdict};
use crate::trace::set::Plan;
use crate::trace::{Job, Options, Report, RequirementReport, TraceFormat, Violation};
use crate::{Error, ErrorKind, Remedy, Result, format};
use describe::Account;
pub use options::WatchOptions;
use tables::Images;
use undecided::Undecided;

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
    /// With the tables of plain requirements, if they fit.
    Set(Box<Plan>, Option<Images>),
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
    [&options.junit, &options.draw].into_iter().flatten().try_for_each(|path| may_replace(path))?;
    let outcome = judge(model, trace, options, remark);
    if let (Err(error), Some(path)) = (&outcome, &options.junit) {
        // An earlier run's report must not stand for this one.
        _ = format::save(path, junit::write_error(error, trace).as_bytes());
    }
    outcome
}

/// Reports are XML. Any other file is likely a log, named where the report's name was forgotten.
fn may_replace(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)
            .and_then(|file| file.take(5).read_to_end(&mut start))
            .map_err(|error| Error::from(error).in_file(path.display()))?;
    }
    if start.is_empty() || [&b"<?xml"[..], b"<svg"].iter().any(|tag| start.starts_with(tag)) {
        return Ok(());
    }
    let error = Error::input("the report would overwrite a file that is not one");
    Err(error.in_file(path.display()).with_help("write to another file"))
}

fn judge(
    model: &LoadedModel,
    trace: &Path,
    options: &WatchOptions,
    remark: &mut dyn FnMut(Remark<'_>),
) -> Result<Conclusion<Report>> {
    let monitors = Monitors::new(model, options).map_err(|error| model.blame(error))?;
    monitors.notes().iter().for_each(|note| remark(Remark::Note(note)));
    let mut observe = |outcome: &RequirementReport, violation: &Violation| {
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
        Monitors::Set(plan, tables) => {
            let tables = tables.as_ref().map(Images::watcher).transpose()?;
            let report = read_with(trace, |log, _| plan.watch(log, tables.as_ref(), job))?;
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
        (Some(_), None) => remark(Remark::Note("no one requirement failed, so nothing was drawn")),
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

impl Monitors {
    /// Tables give the earliest verdicts, so they serve where they can. Only a set goes on exactly
    /// after a violation.
    fn new(model: &LoadedModel, options: &WatchOptions) -> Result<Self> {
        let tables = || Images::new(model, options.reads_all()).map(Self::Tables);
        let set = |plan: Result<Plan>| match options.needs_table() {
            true => Err(needs_table(options)),
            false => plan.map(|plan| Self::Set(plan.into(), None)),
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
        // A state's number means something only in the image that `compile` writes.
        let is_set =
            || !parsed.is_plain() || matches!(model.compile_any(), Ok(AnyCompiled::Set(_)));
        if options.start.is_some() && is_set() {
            return Err(needs_table(options));
        }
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
            Ok(match either(compiled(), &tables)? {
                Self::Set(plan, _) if parsed.is_plain() => match Images::new(model, false) {
                    Err(error) if gives_way(&error) => Self::Set(plan, None),
                    tables => Self::Set(plan, Some(tables?)),
                },
                monitors => monitors,
            })
        }
    }

    fn notes(&self) -> &[String] {
        match self {
            Self::Tables(images) => &images.notes,
            Self::Set(plan, _) => &plan.notes,
        }
    }
}

/// The error for `options` that speak of a table's states or letters, where the monitor is a set.
fn needs_table(options: &WatchOptions) -> Error {
    let lack = match options.start {
        Some(_) => "always starts at the beginning of a trace, and has no state to start in",
        None => "has no numbered letters",
    };
    let error = Error::unsupported(format!("these requirements are a set, which {lack}"));
    match options.format {
        Some(TraceFormat::Raw) => error.with_help("give a log that names its signals"),
        _ => error
            .with_remedy(Remedy::Failures, "a device that runs a set reports a mask of failures"),
    }
}

//! How requirements fared, in words and as JSON.

use std::fmt::{self, Display, Write};

use serde_json::{Value, json};

use crate::api::conclusion::counted;
use crate::trace::{Moment, Report, RequirementReport, Violation};

/// A report with its text and its JSON.
pub(super) struct Account {
    pub report: Report,
    pub text: String,
    pub json: Value,
}

/// A violation on one line.
pub(super) struct Brief<'a>(pub &'a RequirementReport, pub &'a Violation);

impl Display for Brief<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(outcome, violation) = self;
        write!(f, "{}: violated at {}{}", outcome.name, violation.at, key(violation))?;
        violation.began.map_or(Ok(()), |began| write!(f, " (began at {began})"))?;
        write!(f, ": {}", signals(violation))
    }
}

pub(super) fn key(violation: &Violation) -> String {
    violation.key.as_ref().map(|key| format!(", for {}", key.escape_debug())).unwrap_or_default()
}

fn signals(violation: &Violation) -> String {
    let values = violation.signals.iter().map(|(name, value)| format!("{name}={value}"));
    values.collect::<Vec<_>>().join(" ")
}

/// A line that names a failed requirement.
pub(super) fn failed(RequirementReport { name, line, text, .. }: &RequirementReport) -> String {
    let name = if *name == format!("line {line}") { String::new() } else { format!(" {name}") };
    format!("\n  failed requirement{name}, line {line}: {text}")
}

/// All that is known of the first violation of `outcome`, as indented lines.
pub(super) fn details(outcome: &RequirementReport) -> String {
    let Some(violation) = &outcome.first else { return String::new() };
    let began = violation.began.map(|began| format!("\n  obligation began: {began}"));
    let named = if outcome.text.is_empty() { String::new() } else { failed(outcome) };
    format!("{named}{}\n  signals: {}", began.unwrap_or_default(), signals(violation))
}

pub(super) fn open_deadlines(report: &Report) -> String {
    let open = report.requirements.iter().filter(|it| it.open);
    open.map(|it| format!("\n  deadline still open: {}", it.name)).collect()
}

fn heading(report: &Report) -> String {
    format!("{} after {}", report.verdict.name(), counted(report.events, "event"))
}

/// The report on a set that was stopped by its first violation, if any.
pub(super) fn first(report: &Report) -> String {
    let failed = report.requirements.iter().filter(|it| it.violations > 0);
    match failed.clone().find_map(|it| it.first.as_ref()) {
        Some(first) => {
            format!("violated at {}{}", first.at, key(first))
                + &failed.map(details).collect::<String>()
        }
        None => heading(report) + &open_deadlines(report),
    }
}

/// How one requirement fared, in a few words.
pub(super) fn status(outcome: &RequirementReport) -> String {
    let times = counted(outcome.violations, "time");
    let status = match &outcome.first {
        Some(first) => format!("violated {times}, first at {}{}", first.at, key(first)),
        None if outcome.violations > 0 => "violated".to_owned(),
        None if outcome.triggered == Some(false) => "never triggered".to_owned(),
        None if outcome.pending => "pending".to_owned(),
        None => "holding".to_owned(),
    };
    if outcome.open { status + "; a deadline is still open" } else { status }
}

/// The verdict, and a line for each requirement.
pub(super) fn summary(report: &Report) -> String {
    let width = report.requirements.iter().map(|it| it.name.chars().count()).max().unwrap_or(0);
    let mut text = heading(report);
    for outcome in &report.requirements {
        _ = write!(text, "\n  {:width$}  {}", outcome.name, status(outcome));
    }
    text
}

/// The keys that every monitor has.
pub(super) fn json(report: &Report) -> Value {
    let failed = report.requirements.iter().filter(|it| it.violations > 0 && !it.text.is_empty());
    let failed = failed.map(|it| json!({"line": it.line, "formula": it.text, "name": it.name}));
    let requirements = report.requirements.iter().map(|it| {
        json!({
            "name": it.name,
            "violations": it.violations,
            "first": it.first.as_ref().map(violation_json),
            "open": it.open,
            "pending": it.pending,
            "triggered": it.triggered,
        })
    });
    json!({
        "verdict": report.verdict.name(),
        "events": report.events,
        "line": report.line,
        "ignored": report.ignored,
        "failed": failed.collect::<Value>(),
        "requirements": requirements.collect::<Value>(),
        "notes": report.notes,
    })
}

fn violation_json(violation: &Violation) -> Value {
    let moment = |at: Moment| json!({"line": at.line, "time": at.time.map(|time| time.seconds())});
    let mut json = moment(violation.at);
    if let Some(key) = &violation.key {
        json["key"] = key.as_str().into();
    }
    json["began"] = violation.began.map(moment).into();
    json["signals"] = violation.signals.iter().cloned().collect();
    json
}

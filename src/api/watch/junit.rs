//! A report for CI servers: a test case for each requirement.

use std::path::Path;

use super::describe;
use super::undecided::Undecided;
use crate::format::svg::escape;
use crate::monitor::Verdict;
use crate::trace::{Outcome, Report};

pub(super) fn write(
    report: &Report,
    trace: &Path,
    undecided: Option<Undecided>,
    strict: bool,
) -> String {
    let attribute = |text: &str| escape(text).replace('"', "&quot;");
    let suite = attribute(&trace.to_string_lossy());
    let unread = undecided.filter(|&reason| reason != Undecided::OpenDeadline);
    // Whatever keeps the trace from passing is a failure or an error, as a skipped case passes.
    let element = |outcome: &Outcome| match unread {
        _ if outcome.violations > 0 => Some("failure"),
        Some(_) => Some("error"),
        None if outcome.pending || strict && outcome.open => Some("error"),
        None if report.verdict == Verdict::Violated && report.events == 0 => Some("error"),
        None => (outcome.triggered == Some(false)).then_some("skipped"),
    };
    let case = |outcome: &Outcome| {
        let start =
            format!("    <testcase classname=\"{suite}\" name=\"{}\"", attribute(&outcome.name));
        let Some(element) = element(outcome) else { return start + "/>\n" };
        let status = unread.map_or_else(|| describe::status(outcome), |it| it.restate(report, ""));
        let (message, details) = (attribute(&status), escape(&describe::details(outcome)));
        format!(
            "{start}>\n      <{element} message=\"{message}\">{details}</{element}>\n    </testcase>\n"
        )
    };
    let all = &report.requirements;
    let count = |wanted| all.iter().filter(|outcome| element(outcome) == Some(wanted)).count();
    let (tests, [failures, errors, skipped]) =
        (all.len(), ["failure", "error", "skipped"].map(count));
    let counts = format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"");
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"lariat\" {counts}>\n  \
         <testsuite name=\"{suite}\" {counts} skipped=\"{skipped}\">\n{}  </testsuite>\n</testsuites>\n",
        all.iter().map(case).collect::<String>()
    )
}

//! A report for CI servers: a test case for each requirement.

use std::path::Path;

use super::describe;
use super::undecided::Undecided;
use crate::Error;
use crate::format::svg::escape;
use crate::monitor::Verdict;
use crate::trace::{Report, RequirementReport};

/// A test case: its name and, unless it passed, its element with a message and details.
type Case<'a> = (&'a str, Option<(&'static str, String, String)>);

pub(super) fn write(
    report: &Report,
    trace: &Path,
    undecided: Option<Undecided>,
    strict: bool,
) -> String {
    let unread = undecided.filter(|&reason| reason != Undecided::OpenDeadline);
    // Whatever keeps the trace from passing is a failure or an error, as a skipped case passes.
    let element = |outcome: &RequirementReport| match unread {
        _ if outcome.violations > 0 => Some("failure"),
        Some(_) => Some("error"),
        None if outcome.pending || strict && outcome.open => Some("error"),
        None => (outcome.triggered == Some(false)).then_some("skipped"),
    };
    let all = &report.requirements;
    let cases = all.iter().map(|outcome| {
        let status = unread.map_or_else(|| describe::status(outcome), |it| it.restate(report, ""));
        (&*outcome.name, element(outcome).map(|it| (it, status, describe::details(outcome))))
    });
    let is_conflict =
        report.verdict == Verdict::Violated && all.iter().all(|it| it.violations == 0);
    let conflict = ("failure", "they can no longer all be met".to_owned(), String::new());
    suite(trace, &Vec::from_iter(cases.chain(is_conflict.then_some(("together", Some(conflict))))))
}

/// The report of a run that came to no verdict.
pub(super) fn write_error(error: &Error, trace: &Path) -> String {
    suite(trace, &[("monitor", Some(("error", error.cause().to_owned(), error.to_string())))])
}

fn suite(trace: &Path, cases: &[Case<'_>]) -> String {
    let attribute = |text: &str| escape(text).replace('"', "&quot;");
    let suite = attribute(&trace.to_string_lossy());
    let case = |(name, fault): &Case<'_>| {
        let start = format!("    <testcase classname=\"{suite}\" name=\"{}\"", attribute(name));
        let Some((element, message, details)) = fault else { return start + "/>\n" };
        let (message, details) = (attribute(message), escape(details));
        format!(
            "{start}>\n      <{element} message=\"{message}\">{details}</{element}>\n    </testcase>\n"
        )
    };
    let faults = cases.iter().filter_map(|(_, fault)| fault.as_ref());
    let count = |wanted| faults.clone().filter(|fault| fault.0 == wanted).count();
    let (tests, [failures, errors, skipped]) =
        (cases.len(), ["failure", "error", "skipped"].map(count));
    let counts = format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"");
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"lariat\" {counts}>\n  \
         <testsuite name=\"{suite}\" {counts} skipped=\"{skipped}\">\n{}  </testsuite>\n</testsuites>\n",
        cases.iter().map(case).collect::<String>()
    )
}

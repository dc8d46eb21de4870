//! When a trace neither passes nor fails, and how that is said.

use super::describe;
use crate::monitor::Verdict;
use crate::trace::Report;

/// Why a trace that broke nothing still does not pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Undecided {
    NothingUnderstood,
    UnknownStep,
    OpenDeadline,
}

impl Undecided {
    pub fn of(report: &Report, strict: bool) -> Option<Self> {
        match report.verdict {
            _ if report.is_unknown => Some(Self::UnknownStep),
            Verdict::Violated | Verdict::Satisfied => None,
            _ if !report.is_understood => Some(Self::NothingUnderstood),
            _ => (strict && report.requirements.iter().any(|it| it.open))
                .then_some(Self::OpenDeadline),
        }
    }

    pub fn verdict(self) -> &'static str {
        if self == Self::UnknownStep { "unknown" } else { Verdict::Pending.name() }
    }

    /// `text`, which is about the monitor's own verdict, with this one in its place.
    pub fn restate(self, report: &Report, text: &str) -> String {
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

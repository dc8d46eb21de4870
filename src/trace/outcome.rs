//! How each requirement fared.

use std::fmt;

use super::time::Time;

/// A point in a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// The number of its step, from 1. It is missing where stamps decide the verdict.
    pub step: Option<u64>,
    /// Its line. For a violation between two rows, that of the later one.
    pub line: Option<u64>,
    /// Its time, if the log or the tick tells.
    pub time: Option<Time>,
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.time, self.step) {
            (Some(time), _) => write!(f, "{time}")?,
            (None, Some(step)) => write!(f, "event {step}")?,
            (None, None) => return write!(f, "line {}", self.line.unwrap_or_default()),
        }
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))
    }
}

/// The start of a stretch of steps at which a requirement fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The requirement's place among them all.
    pub requirement: usize,
    /// When it failed.
    pub at: Moment,
    /// When the broken obligation began, if that is known.
    pub began: Option<Moment>,
    /// The value whose monitor failed, if there is one for each.
    pub key: Option<String>,
    /// The signals that the requirement reads, with their values then.
    pub signals: Vec<(String, String)>,
}

/// What a log did to one requirement.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RequirementReport {
    /// Its name, or else its line.
    pub name: String,
    /// Its line in its file, or 0 for an automaton.
    pub line: u64,
    /// Its formula.
    pub text: String,
    /// The stretches of steps at which it failed.
    pub violations: u64,
    /// The first of them.
    pub first: Option<Violation>,
    /// Whether a deadline is running at the end.
    pub open: bool,
    /// Whether an obligation with no deadline is waiting at the end.
    pub pending: bool,
    /// Whether its premise ever held, if it is `G(premise -> …)` and that was watched.
    pub triggered: Option<bool>,
}

impl RequirementReport {
    pub(super) fn record(&mut self, violation: Violation) {
        self.violations += 1;
        self.first.get_or_insert(violation);
    }
}

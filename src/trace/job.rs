//! All that is asked of one reading of a log.

use super::options::{LogOptions, Options};
use super::outcome::{RequirementReport, Violation};

/// Is told of each violation as it is found.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(&RequirementReport, &Violation);

pub(crate) struct Job<'a> {
    pub options: Options,
    pub log: &'a LogOptions,
    /// Where violations go, if the log is read past the first.
    pub all: Option<Observer<'a>>,
    /// Whether the first violation is drawn.
    pub draws: bool,
}

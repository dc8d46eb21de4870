//! The options of watching a trace.

use std::path::PathBuf;

use crate::model::Letter;
use crate::trace::{LogOptions, TraceFormat};

/// How [`watch`](super::watch) reads a trace, where its monitor starts, and what it reports.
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

impl WatchOptions {
    pub(super) fn reads_all(&self) -> bool {
        self.all || self.junit.is_some()
    }

    /// Whether they speak of a table's letters or states.
    pub(super) fn needs_table(&self) -> bool {
        self.start.is_some() || self.step.is_some() || self.format == Some(TraceFormat::Raw)
    }
}

//! What the caller says about a trace.

use crate::model::Configuration;

/// How the steps of a trace are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceFormat {
    /// One a line: a name, `input/output`, or JSON.
    Lines,
    /// Rows under a header.
    Csv,
    /// One a byte.
    Raw,
}

/// How a trace is read and judged.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The format, or `None` to tell a table from lines by their content.
    pub format: Option<TraceFormat>,
    /// Whether the file's name ends in `.csv`. This only settles what the content leaves open: the
    /// name of a model's lone proposition could be a header or an event.
    pub named_csv: bool,
    /// Whether an event that the model does not know is passed over, rather than an error.
    pub ignore_unknown: bool,
    /// Where the monitor starts, if not in the initial state. The parts then do not run.
    pub start: Option<Configuration>,
}

impl Options {
    /// The same options, with the hint that the name of the trace's file gives.
    #[must_use]
    pub fn for_file(self, path: &std::path::Path) -> Self {
        Self {
            named_csv: path.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv")),
            ..self
        }
    }
}

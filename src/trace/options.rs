//! What the caller says about a trace.

use std::str::FromStr;

use crate::model::Configuration;
use crate::{Error, Result};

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

/// Where a log keeps its stamps, signals and keys. A *column* is also a key of a JSON object, a
/// named group of the pattern, or a variable of a VCD file.
#[derive(Clone, Debug, Default)]
pub struct LogOptions {
    /// The column of stamps, if it is not called `time` or `timestamp`.
    pub time: Option<String>,
    /// The unit of stamps that are bare numbers, if their column's name does not say.
    pub time_unit: Option<TimeUnit>,
    /// A regular expression that finds the steps in free text.
    pub pattern: Option<String>,
    /// Names of the model, each with what the log calls it.
    pub map: Vec<(String, String)>,
    /// A column, each value of which has a monitor of its own.
    pub per: Option<String>,
    /// In a VCD file, the signal whose rising edges are the steps.
    pub clock: Option<String>,
}

/// A unit of stamps. Its number is the power of ten that gives nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    /// `s`
    Seconds = 9,
    /// `ms`
    Milliseconds = 6,
    /// `us`
    Microseconds = 3,
    /// `ns`
    Nanoseconds = 0,
}

impl FromStr for TimeUnit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*text.to_lowercase() {
            "s" | "sec" | "secs" | "seconds" => Ok(Self::Seconds),
            "ms" | "msec" | "millis" | "milliseconds" => Ok(Self::Milliseconds),
            "us" | "µs" | "μs" | "usec" | "micros" | "microseconds" => Ok(Self::Microseconds),
            "ns" | "nsec" | "nanos" | "nanoseconds" => Ok(Self::Nanoseconds),
            _ => Err(Error::input(format!("{text:?} is not s, ms, us or ns"))),
        }
    }
}

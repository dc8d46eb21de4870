//! The error of the `std` layer: a cause, where it lies, and the way out.

use std::{fmt, io};

/// The result of a call in the `std` layer.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An input is malformed, or inputs do not fit together.
    Input,
    /// An input is well formed, but cannot serve in the role that it was given.
    Unsupported,
    /// An input, or something built from it, passes a documented limit.
    Limit,
    /// The black box failed, replied nonsense or contradicted itself.
    Oracle,
    /// A budget ran out or the run was interrupted, so the question is undecided.
    Budget,
    /// The operating system refused something.
    Io(io::ErrorKind),
}

/// The setting or job that an error's help speaks of. The library has no flags, so each interface
/// says how its own users reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Pick one automaton of a file that holds several.
    Index,
    /// Give the letters as named events.
    Events,
    /// Give the letters, as events or as propositions.
    Letters,
    /// Give the propositions in another order.
    PropositionOrder,
    /// Let a proposition match nothing.
    Absent,
    /// Let a system idle at a dead end.
    Stutter,
    /// Unfold a counter to some depth.
    Unfold,
    /// Read a trace as one byte a letter.
    RawTrace,
    /// Pass over events that the model does not know.
    IgnoreUnknown,
    /// Name the column that has a log's stamps.
    TimeColumn,
    /// Give the unit of a log's stamps.
    TimeUnit,
    /// Read free text with a regular expression.
    Pattern,
    /// Read a name from a column of another name.
    Map,
    /// Sample a waveform at the edges of a clock.
    Clock,
    /// Change how much is tested.
    Effort,
    /// Change the learner's algorithm.
    Algorithm,
    /// Wait longer for a reply.
    Timeout,
    /// Change the speed of the serial port.
    Baud,
    /// Keep the answers between runs.
    Journal,
    /// Give a known model in place of an oracle.
    Target,
    /// Check one model against the other.
    Check,
    /// Compare the models for equivalence.
    Equiv,
    /// Run a monitor.
    Monitor,
    /// Compile the model.
    Compile,
    /// Write the model in another format.
    Convert,
    /// Learn the kind of model that has this name, such as `mealy`.
    Learn(&'static str),
    /// Give the output of a Mealy machine's step.
    StepOutput,
    /// Give the mask of the requirements that failed on a device.
    Failures,
    /// Write names that other tools will misread.
    Escape,
}

/// A place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: usize,
    excerpt: String,
    caret: usize,
}

impl Place {
    /// Characters shown on each side of the place, as a file may be one endless line.
    const CONTEXT: usize = 60;

    /// The place of byte `offset` in `text`, whose first line has the number `first_line`.
    pub fn new(text: &str, offset: usize, first_line: u64) -> Self {
        let offset = (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let (before, after) = text.split_at(offset.unwrap_or(0));
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let rest = after.lines().next().unwrap_or_default();
        let column = lead.chars().count();
        let caret = column.min(Self::CONTEXT);
        let shown = lead.chars().skip(column - caret).chain(rest.chars().take(Self::CONTEXT));
        Self {
            line: first_line + before.matches('\n').count() as u64,
            column: column + 1,
            excerpt: shown.map(|c| if c.is_control() { ' ' } else { c }).collect(),
            caret,
        }
    }
}

/// A failure, displayed as `file:line:column: cause`, then the offending text and any help.
///
/// ```
/// let error = lariat::Error::input("expected a number").at("States: x", 8).in_file("m.hoa");
/// assert!(error.to_string().starts_with("m.hoa:1:9: expected a number"));
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    help: Option<String>,
    remedy: Option<Remedy>,
    file: Option<String>,
    place: Option<Place>,
    /// The name that is at fault, for a caller that knows where it is written.
    subject: Option<String>,
}

impl Error {
    /// An error of any kind.
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            cause: cause.into(),
            help: None,
            remedy: None,
            file: None,
            place: None,
            subject: None,
        }))
    }

    /// An [`ErrorKind::Input`].
    pub fn input(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    /// An [`ErrorKind::Unsupported`].
    pub fn unsupported(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, cause)
    }

    /// An [`ErrorKind::Limit`]. The cause should name the limit.
    pub fn limit(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, cause)
    }

    /// An [`ErrorKind::Oracle`].
    pub fn oracle(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Oracle, cause)
    }

    /// An [`ErrorKind::Budget`].
    pub fn budget(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Budget, cause)
    }

    /// Appends `detail` to the cause.
    #[must_use]
    pub(crate) fn with_detail(mut self, detail: &str) -> Self {
        self.0.cause += detail;
        self
    }

    /// Says that the name `subject` is at fault.
    #[must_use]
    pub(crate) fn about(mut self, subject: &str) -> Self {
        self.0.subject = Some(subject.to_owned());
        self
    }

    pub(crate) fn subject(&self) -> Option<&str> {
        self.0.subject.as_deref()
    }

    /// Names the way out.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        (self.0.help, self.0.remedy) = (Some(help.into()), None);
        self
    }

    /// Names the way out, which is to use `remedy`.
    #[must_use]
    pub fn with_remedy(mut self, remedy: Remedy, help: impl Into<String>) -> Self {
        (self.0.help, self.0.remedy) = (Some(help.into()), Some(remedy));
        self
    }

    /// Points at byte `offset` of `text`, unless the error already has a place.
    #[must_use]
    pub fn at(self, text: &str, offset: usize) -> Self {
        self.at_place(Place::new(text, offset, 1))
    }

    /// Points at `place`, unless the error already has one.
    #[must_use]
    pub fn at_place(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    /// Names the file, unless the error already has one.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause alone, without place or help.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The setting or job that the help, which is displayed last, speaks of.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// Where in its text the input is at fault.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, help, file, place, .. } = &*self.0;
        match (file, place) {
            (Some(file), Some(at)) => write!(f, "{file}:{}:{}: ", at.line, at.column)?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(at)) => write!(f, "line {}, column {}: ", at.line, at.column)?,
            (None, None) => {}
        }
        f.write_str(cause)?;
        if let Some(Place { excerpt, caret, .. }) = place {
            write!(f, "\n  | {excerpt}\n  | {:caret$}^", "")?;
        }
        help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error.to_string())
    }
}

impl From<crate::model::ShapeError> for Error {
    fn from(error: crate::model::ShapeError) -> Self {
        Self::input(error.to_string())
    }
}

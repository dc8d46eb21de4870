//! Reading and writing models and words.
//!
//! ```
//! use lariat::format::{self, Format, ReadOptions};
//!
//! let text = r#"HOA: v1 Start: 0 AP: 1 "ok" Acceptance: 0 t --BODY-- State: 0 [0] 0 --END--"#;
//! let document = format::read(text, &ReadOptions::default())?;
//! assert!(document.model.alphabet().names().eq(["ok"]));
//! assert!(format::write(&document, Format::Hoa)?.contains("States: 1"));
//! # Ok::<(), lariat::Error>(())
//! ```

/// Appends a line to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($argument:tt)*) => {{
        use std::fmt::Write;
        let _ = writeln!($text, $($argument)*);
    }};
}

mod ba;
mod boolean;
mod cover;
mod detect;
mod diagram;
mod dot;
mod hoa;
mod label;
pub mod limits;
mod names;
mod recast;
pub mod roca;
mod save;
mod scanner;
pub mod source;
mod summary;
pub mod svg;
pub mod word;

use std::fmt;
use std::path::Path;

use crate::automata::{Alphabet, Document, Model, Requirement};
use crate::{Error, Remedy, Result, spec};

pub use save::save;
pub use summary::{describe, state_count};

/// The name of the state that stands for the several start states of a DOT acceptor.
const JOINT_START: &str = "__start";

/// A file format for models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Hanoi Omega-Automata, version 1.
    Hoa,
    /// The Büchi automata of RABIT and ROLL.
    Ba,
    /// Graphviz, with the conventions of AALpy, LearnLib and the Linux kernel's monitors.
    Dot,
    /// One-counter automata.
    Roca,
    /// A picture. It is only written.
    Svg,
    /// Formulas, one a line. They are only read.
    Ltl,
}

impl Format {
    /// The formats that [`write()`] produces.
    pub const WRITTEN: [Self; 5] = [Self::Hoa, Self::Ba, Self::Dot, Self::Roca, Self::Svg];

    /// The format of a file with this content. Whatever is no automaton is taken for formulas.
    pub fn of_text(text: &str) -> Self {
        detect::format_of(without_byte_order_mark(text))
    }

    /// The written format that the extension of `path` names.
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::of_extension(path.extension()?.to_str()?)
    }

    /// The written format with this extension, in any case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        let extension = if extension.eq_ignore_ascii_case("gv") { "dot" } else { extension };
        Self::WRITTEN.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// The usual format for a model of this kind.
    pub fn native(model: &Model) -> Self {
        match model {
            Model::Omega(_) => Self::Hoa,
            Model::Finite(_) | Model::Mealy(_) => Self::Dot,
            Model::Counter(_) => Self::Roca,
        }
    }

    /// Its file extension, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Hoa => "hoa",
            Self::Ba => "ba",
            Self::Dot => "dot",
            Self::Roca => "roca",
            Self::Svg => "svg",
            Self::Ltl => "ltl",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ".{}", self.extension())
    }
}

/// What [`read`] needs to know besides the text.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions<'a> {
    /// Which automaton of several, from 0 and not counting aborted ones.
    pub index: Option<usize>,
    /// Letters to use in place of the file's own, which they must include.
    pub alphabet: Option<&'a Alphabet>,
}

/// Reads a model in any format, which is known from the content.
pub fn read(text: &str, options: &ReadOptions<'_>) -> Result<Document> {
    let (text, format, starts) = survey(text)?;
    let start = select(&starts, options.index)?;
    let mut document = match format {
        Format::Hoa => hoa::read(text, start)?,
        Format::Ba => ba::read(text)?,
        Format::Dot => dot::read(text, start)?,
        Format::Roca => roca::read(text)?,
        Format::Ltl => return spec::read(text, options.alphabet),
        Format::Svg => return Err(Error::unsupported("a picture cannot be read as a model")),
    };
    if let Some(alphabet) = options.alphabet {
        document.model = recast::over(&document.model, alphabet)?;
    }
    Ok(document)
}

/// Reads a file of several formulas without building their conjunction, which may be far larger
/// than they are. Any other file gives an empty list.
///
/// ```
/// use lariat::format::{ReadOptions, read_requirements};
///
/// let requirements = read_requirements("G !jam\nG(req -> F ack)", &ReadOptions::default())?;
/// assert_eq!(requirements[1].text, "G(req -> F ack)");
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If a formula is malformed, or its automaton passes a limit.
pub fn read_requirements(text: &str, options: &ReadOptions<'_>) -> Result<Vec<Requirement>> {
    let several = read_specification(text, options)?.filter(|it| it.requirement_count() > 1);
    several.map_or(Ok(Vec::new()), |specification| specification.requirements())
}

/// Parses a file of formulas, and translates none. An automaton gives `None`.
pub fn read_specification(
    text: &str,
    options: &ReadOptions<'_>,
) -> Result<Option<spec::Specification>> {
    if Format::of_text(text) != Format::Ltl {
        return Ok(None);
    }
    let (text, _, starts) = survey(text)?;
    select(&starts, options.index)?;
    spec::Specification::parse(text, options.alphabet).map(Some)
}

/// The number of models in a text. Only HOA and DOT files can hold several.
pub fn count(text: &str) -> Result<usize> {
    survey(text).map(|(_, _, starts)| starts.len())
}

/// Writes a model, or refuses if the format cannot keep its meaning.
pub fn write(document: &Document, format: Format) -> Result<String> {
    let model = &document.model;
    match format {
        Format::Hoa => Ok(hoa::write(&*recast::omega(model, format)?, document)),
        Format::Ba => ba::write(&*recast::omega(model, format)?, document.unfinished),
        Format::Dot => dot::write(document),
        Format::Roca => roca::write(&Document {
            model: Model::Counter(recast::counter(model)?),
            ..document.clone()
        }),
        Format::Svg => svg::draw(document, None),
        Format::Ltl => Err(Error::unsupported("an automaton cannot be written as a formula")),
    }
}

fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// The text proper, its format, and where each model in it starts.
fn survey(text: &str) -> Result<(&str, Format, Vec<usize>)> {
    limits::check(text.len(), limits::MAX_BYTES, "bytes")?;
    let text = without_byte_order_mark(text);
    let format = detect::format_of(text);
    let starts = match format {
        _ if text.trim_start().is_empty() => Vec::new(),
        Format::Hoa => hoa::automata(text)?,
        Format::Dot => dot::graphs(text)?,
        Format::Ltl => {
            let things = "bytes for formulas, and is in no format for automata";
            limits::check(text.len(), limits::MAX_FORMULA_BYTES, things)?;
            vec![0]
        }
        _ => vec![0],
    };
    Ok((text, format, starts))
}

fn select(starts: &[usize], index: Option<usize>) -> Result<usize> {
    let count = starts.len();
    let error = match (starts, index) {
        ([], _) => return Err(Error::input("the file holds no automaton")),
        ([only], None) => return Ok(*only),
        (_, Some(index)) if index < count => return Ok(starts[index]),
        (_, Some(index)) => format!("there is no automaton {index}: the file holds {count}"),
        (_, None) => format!("the file holds {count} automata"),
    };
    Err(Error::input(error)
        .with_remedy(Remedy::Index, format!("choose one by its index, from 0 to {}", count - 1)))
}

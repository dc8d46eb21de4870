//! The file formats, and telling them apart by content or by extension.

use std::fmt;
use std::path::Path;

use super::scanner::Scanner;
use super::{ba, dot, hoa, roca};
use crate::automata::Model;

/// How far into a text the searches by line go: a judgement, which keeps detection quick.
const OPENING_BYTES: usize = 1 << 20;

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
    /// The formats that [`write()`](super::write()) produces.
    pub const WRITTEN: [Self; 5] = [Self::Hoa, Self::Ba, Self::Dot, Self::Roca, Self::Svg];

    /// The format of a file with this content. Whatever is no automaton is taken for formulas.
    pub fn of_text(text: &str) -> Self {
        let text = without_byte_order_mark(text);
        let end = (0..=text.len().min(OPENING_BYTES)).rfind(|&end| text.is_char_boundary(end));
        let opening = &text[..end.unwrap_or(0)];
        // Under a title, the format's own reader says best what is wrong.
        let has_line = |start| opening.lines().any(|line| line.trim_start().starts_with(start));
        if Scanner::new(text, 0, hoa::uncomment).eat("HOA:") {
            Self::Hoa
        } else if dot::recognizes(text) {
            Self::Dot
        } else if opening.starts_with("<?xml") || opening.starts_with("<svg") {
            Self::Svg
        } else if ba::starts_with_state(opening) {
            Self::Ba
        } else if roca::recognizes(opening) || has_line("roca v") {
            Self::Roca
        } else if has_line("HOA:") {
            Self::Hoa
        } else if has_line("digraph ") {
            Self::Dot
        } else if ba::starts_with_transition(opening) {
            Self::Ba
        } else {
            Self::Ltl
        }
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
            Model::Counter(_) | Model::CounterMealy(_) => Self::Roca,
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

pub(super) fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

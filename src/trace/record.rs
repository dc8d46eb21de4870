//! A row of a log in any format, as stretches of its bytes.

use std::borrow::Cow;

use super::text::{readable, trim, without_colour};
use crate::{Error, Place};

/// A stretch of a [`Record`]'s buffer.
pub(super) type Cell = [u32; 2];

/// The cell of a column that a row does not have. It reads as empty.
pub(super) const ABSENT: Cell = [1, 0];

/// How the cells of a record are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    /// One cell, which is the whole line.
    Line,
    Csv,
    /// JSON values.
    Json,
    /// Text with no quoting, and only for what has changed.
    Bare,
}

/// One line, or several if a quoted cell holds line breaks.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub buffer: &'a [u8],
    /// The text to show in an error.
    pub whole: Cell,
    pub cells: &'a [Cell],
    pub line: u64,
    pub syntax: Syntax,
}

impl<'a> Record<'a> {
    #[inline]
    pub fn bytes(&self, [start, end]: Cell) -> &'a [u8] {
        self.buffer.get(start as usize..end as usize).unwrap_or_default()
    }

    #[inline]
    pub fn starts_with_hash(&self) -> bool {
        self.buffer.get(self.whole[0] as usize) == Some(&b'#')
    }

    /// A cell without its padding, quotes or colour.
    pub fn text(&self, cell: Cell) -> Cow<'a, str> {
        let bytes = self.bytes(cell);
        let is_bare = |byte: &u8| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\');
        match (self.syntax, bytes) {
            (Syntax::Line, _) => readable(bytes),
            (Syntax::Json, b"null") => "".into(),
            _ if bytes.iter().all(is_bare) => String::from_utf8_lossy(bytes),
            (Syntax::Json | Syntax::Csv, [b'"', inner @ .., b'"']) if inner.iter().all(is_bare) => {
                String::from_utf8_lossy(inner)
            }
            _ => self.unquote(trim(&String::from_utf8_lossy(&without_colour(bytes)))).into(),
        }
    }

    fn unquote(&self, text: &str) -> String {
        match (self.syntax, text.strip_prefix('"').and_then(|text| text.strip_suffix('"'))) {
            (Syntax::Csv, Some(quoted)) => quoted.replace("\"\"", "\"").trim().to_owned(),
            (Syntax::Json, Some(quoted)) => {
                serde_json::from_str(text).unwrap_or_else(|_| quoted.to_owned())
            }
            _ => text.to_owned(),
        }
    }

    /// Whether it repeats `header`, as a row of logs that were joined does.
    pub fn repeats(&self, header: &[String]) -> bool {
        let texts = self.cells.iter().map(|&cell| self.text(cell));
        self.syntax == Syntax::Csv && texts.eq(header.iter().map(String::as_str))
    }

    pub fn texts(&self) -> Vec<String> {
        self.cells.iter().map(|&cell| self.text(cell).into_owned()).collect()
    }

    /// Points `error` at `cell`, or at the start if that is not part of the text.
    #[cold]
    pub fn blame(&self, [start, _]: Cell, error: Error) -> Error {
        let lossy = |cell| String::from_utf8_lossy(self.bytes(cell));
        let offset = if start > self.whole[1] { 0 } else { lossy([self.whole[0], start]).len() };
        error.at_place(Place::new(&lossy(self.whole), offset, self.line))
    }
}

/// A line with nothing in it that is not text, for formats that look at whole lines.
#[derive(Default)]
pub(super) struct CleanLine(Vec<u8>);

impl CleanLine {
    #[inline]
    pub fn of<'a>(&'a mut self, record: Record<'a>) -> Record<'a> {
        let bytes = record.bytes(record.whole);
        // No early exit, so that this becomes vector code.
        if bytes.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\t')) {
            return record;
        }
        self.0 = readable(bytes).into_owned().into_bytes();
        Record { buffer: &self.0, whole: [0, self.0.len() as u32], cells: &[], ..record }
    }
}

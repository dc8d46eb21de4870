//! Lines that are JSON objects, as rows.
//!
//! A log repeats a few shapes of object, which differ only in their values. `serde_json` reads the
//! first line of each shape; later ones are compared with the text between its values.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::header::position;
use super::record::{ABSENT, Cell, Record, Syntax};
use super::stamps::time_column;
use super::text::not_json;
use crate::{Error, Remedy, Result};

/// How many shapes are remembered, and how deeply objects are opened: judgements.
const MAX_SHAPES: usize = 32;
const MAX_DEPTH: usize = 8;

/// The text of an object without its values.
#[derive(Default)]
struct Shape {
    /// The text before each value, and the value's column if it is read.
    members: Vec<(Box<[u8]>, Option<usize>)>,
    end: Box<[u8]>,
}

pub(super) struct Objects {
    header: Vec<String>,
    /// The column that takes a stamp of any name, as the first object had none.
    any_stamp: Option<usize>,
    /// The most recently used first.
    shapes: Vec<Shape>,
    cells: Vec<Cell>,
}

impl Objects {
    /// A reader of these keys. `a.b` is the key `b` in the object `a`.
    pub fn new(header: Vec<String>, any_stamp: Option<usize>) -> Self {
        Self { cells: vec![ABSENT; header.len()], header, any_stamp, shapes: Vec::new() }
    }

    #[inline]
    pub fn row<'a>(&'a mut self, line: Record<'a>) -> Result<Record<'a>> {
        match self.shapes.iter().position(|shape| shape.fill(&line, &mut self.cells).is_some()) {
            Some(0) => {}
            Some(found) => self.shapes[..=found].rotate_right(1),
            None => self.learn(&line)?,
        }
        Ok(Record { cells: &self.cells, syntax: Syntax::Json, ..line })
    }

    fn learn(&mut self, line: &Record<'_>) -> Result<()> {
        let (keys, values): (Vec<_>, Vec<_>) = members(line)?.into_iter().unzip();
        let mut columns = vec![None; keys.len()];
        for (column, name) in self.header.iter().enumerate() {
            let is_taken = |key: &str| self.header.iter().any(|other| other == key);
            let found = position(name, &keys, is_taken).map_err(|it| line.blame(line.whole, it))?;
            let stamp = || keys.iter().position(|key| time_column(key).is_some() && !is_taken(key));
            let found = found.or_else(|| stamp().filter(|_| self.any_stamp == Some(column)));
            let is_inside = |key: &&String| {
                key.strip_prefix(name).is_some_and(|it| it.starts_with('.')) && !is_taken(key)
            };
            if let (None, Some(key)) = (found, keys.iter().find(is_inside))
                && self.any_stamp != Some(column)
            {
                let error = Error::input(format!("{name:?} is an object, with the key {key:?}"));
                return Err(
                    line.blame(line.whole, error.with_remedy(Remedy::Map, "name the key to read"))
                );
            }
            self.cells[column] = found.map_or(ABSENT, |at| values[at]);
            found.into_iter().for_each(|at| columns[at] = Some(column));
        }
        let (mut shape, [mut at, end]) = (Shape::default(), line.whole);
        for ([start, after], column) in values.into_iter().zip(columns) {
            shape.members.push((line.bytes([at, start]).into(), column));
            at = after;
        }
        shape.end = line.bytes([at, end]).into();
        self.shapes.truncate(MAX_SHAPES - 1);
        self.shapes.insert(0, shape);
        Ok(())
    }
}

impl Shape {
    /// Finds the cells of `line`, if it has this shape and simple values.
    #[inline]
    fn fill(&self, line: &Record<'_>, cells: &mut [Cell]) -> Option<()> {
        let mut rest = line.bytes(line.whole);
        cells.fill(ABSENT);
        for (before, column) in &self.members {
            rest = rest.strip_prefix(&**before)?;
            let (start, length) = (line.whole[1] - rest.len() as u32, simple_value(rest)?);
            if let Some(column) = *column {
                cells[column] = [start, start + length as u32];
            }
            rest = &rest[length..];
        }
        (*rest == *self.end).then_some(())
    }
}

/// The length of the number, word or string without escapes that `text` starts with.
#[inline]
fn simple_value(text: &[u8]) -> Option<usize> {
    match text {
        [b'0'..=b'9', b',' | b'}', ..] => Some(1),
        [b'0'..=b'9' | b'-', ..] => {
            text.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+' | b'e'))
        }
        [b'"', inner @ ..] => {
            let end = inner.iter().position(|byte| matches!(byte, b'"' | b'\\'))?;
            (inner[end] == b'"').then_some(end + 2)
        }
        [b't', b'r', b'u', b'e', ..] | [b'n', b'u', b'l', b'l', ..] => Some(4),
        [b'f', b'a', b'l', b's', b'e', ..] => Some(5),
        _ => None,
    }
}

/// The keys and values of the object that is `line`, in order, with inner objects opened.
pub(super) fn members(line: &Record<'_>) -> Result<Vec<(String, Cell)>> {
    // Only places are taken from this copy. In it, stray bytes and the words that Python writes
    // for special floats become JSON of the same length.
    let ascii = |&byte: &u8| if byte.is_ascii() { char::from(byte) } else { '?' };
    let copy: String = line.bytes(line.whole).iter().map(ascii).collect();
    let copy = copy.replace("NaN", "0.0").replace("Infinity", "0.000000");
    let cell = |raw: &RawValue| {
        let start = line.whole[0] + (raw.get().as_ptr().addr() - copy.as_ptr().addr()) as u32;
        [start, start + raw.get().len() as u32]
    };
    let json = Record { syntax: Syntax::Json, ..*line };
    let (mut found, mut open) = (Vec::new(), vec![(String::new(), &*copy, 0)]);
    while let Some((prefix, object, depth)) = open.pop() {
        let mut parser = serde_json::Deserializer::from_str(object);
        let pairs = parser.deserialize_map(Pairs).and_then(|pairs| parser.end().map(|()| pairs));
        for (key, value) in pairs.map_err(|error| malformed(line, &error))? {
            let key = format!("{prefix}{}", json.text(cell(key)));
            if value.get().starts_with('{') && depth < MAX_DEPTH && key.len() < 256 {
                open.push((key + ".", value.get(), depth + 1));
            } else {
                found.push((key, cell(value)));
            }
        }
    }
    found.sort_by_key(|&(_, cell)| cell);
    Ok(found)
}

fn malformed(line: &Record<'_>, error: &serde_json::Error) -> Error {
    let at = line.whole[0] + error.column().saturating_sub(1) as u32;
    line.blame([at; 2], not_json(error))
}

struct Pairs;

impl<'de> Visitor<'de> for Pairs {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

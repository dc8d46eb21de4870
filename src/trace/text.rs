//! Bytes into text, as terminals and serial lines leave it.

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind, Read};

use super::extended;
use crate::{Error, Result};

/// `source` as UTF-8. UTF-16 is known by its byte-order mark.
pub(super) fn as_utf8<'a>(mut source: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
    // A live log may have only a byte or two so far.
    let mut start = Vec::new();
    source.by_ref().take(1).read_to_end(&mut start)?;
    if matches!(start[..], [0xFE | 0xFF]) {
        source.by_ref().take(3).read_to_end(&mut start)?;
    }
    // The same two bytes are what a serial line often gives at power-up.
    let is_ascii = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_utf16 = matches!(start[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
        && !start[2..].iter().all(is_ascii);
    let whole = Cursor::new(start).chain(source);
    if is_utf16 { extended::from_utf16(whole) } else { Ok(Box::new(whole)) }
}

pub(super) fn read_some(source: &mut impl Read, buffer: &mut [u8]) -> Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return Ok(outcome?),
        }
    }
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// `text` without the padding and the stray bytes at its ends.
pub(super) fn trim_noise(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | char::REPLACEMENT_CHARACTER)
    })
}

pub(super) fn without_colour(bytes: &[u8]) -> Cow<'_, [u8]> {
    if bytes.contains(&0x1B) { extended::without_escapes(bytes) } else { bytes.into() }
}

/// A line without its colour codes, or the noise at its ends.
pub(super) fn readable(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) if !bytes.contains(&0x1B) => trim_noise(text).into(),
        _ => trim_noise(&String::from_utf8_lossy(&without_colour(bytes))).to_owned().into(),
    }
}

/// Whether a line that cannot be read was not meant as a step.
pub(super) fn is_blank_or_comment(line: &str) -> bool {
    trim(line).starts_with('#') && !starts_with_spreadsheet_error(trim(line))
        || trim(line).chars().all(|c| c.is_whitespace() || ",;|\"".contains(c))
}

fn starts_with_spreadsheet_error(line: &str) -> bool {
    let errors = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    errors.iter().any(|error| line.starts_with(error))
}

/// The start of `text` in quotes, for a message.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(80).collect::<String>())
}

pub(super) fn not_json(error: &serde_json::Error) -> Error {
    let reason = error.to_string();
    let reason = reason.split(" at line ").next().unwrap_or_default();
    Error::input(format!("this line is not JSON: {reason}"))
}

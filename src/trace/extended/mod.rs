//! All that needs the libraries of the feature `logs`.

mod pattern;
mod probe;
mod variables;
mod waveform;

use std::borrow::Cow;
use std::io::Read;
use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use regex::bytes::Regex;

use crate::Result;
pub(super) use pattern::Pattern;
pub(super) use waveform::Waveform;

pub(super) fn from_utf16<'a>(source: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
    Ok(Box::new(encoding_rs_io::DecodeReaderBytes::new(source)))
}

/// Removes only complete control sequences (ECMA-48, 5.4), so that a stray escape hides no text.
pub(super) fn without_escapes(bytes: &[u8]) -> Cow<'_, [u8]> {
    static SEQUENCE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1B\[[0-?]*[ -/]*[@-~]").expect("the pattern is valid"));
    SEQUENCE.replace_all(bytes, b"")
}

/// The nanoseconds from 1970 to a date and time in ISO 8601. With no offset, it counts as UTC.
pub(super) fn parse_date(text: &str) -> Result<Option<i64>> {
    let nanoseconds = Pieces::parse(text).ok().and_then(|pieces| {
        let offset = pieces.to_numeric_offset().unwrap_or(Offset::UTC);
        let instant = offset.to_timestamp(pieces.date().to_datetime(pieces.time()?)).ok()?;
        instant.as_nanosecond().try_into().ok()
    });
    Ok(nanoseconds)
}

pub(super) fn show_date(nanoseconds: i64) -> Option<String> {
    Timestamp::from_nanosecond(nanoseconds.into()).ok().map(|instant| instant.to_string())
}

//! What stands for `extended` without the feature `logs`: it refuses each such log.

use std::borrow::Cow;
use std::io::Read;

use super::options::LogOptions;
use super::record::Record;
use super::records::Records;
use super::vocabulary::Vocabulary;
use crate::{Error, Result};

fn refuse<T>(what: &str) -> Result<T> {
    Err(Error::unsupported(format!("this build cannot read {what}"))
        .with_help("build Lariat with the feature `logs`"))
}

pub(super) fn from_utf16<'a>(_: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
    refuse("UTF-16")
}

pub(super) fn without_escapes(bytes: &[u8]) -> Cow<'_, [u8]> {
    bytes.into()
}

pub(super) fn parse_date(_: &str) -> Result<Option<i64>> {
    refuse("dates")
}

pub(super) fn show_date(_: i64) -> Option<String> {
    None
}

pub(super) enum Pattern {}

impl Pattern {
    pub fn new(_: &str) -> Result<(Self, Vec<String>)> {
        refuse("free text")
    }

    pub fn row<'a>(&'a mut self, _: Record<'a>) -> Option<Record<'a>> {
        match *self {}
    }
}

pub(super) enum Waveform {}

impl Waveform {
    pub fn open(
        _: &mut Records<impl Read>,
        _: &Vocabulary,
        _: &LogOptions,
    ) -> Result<(Self, Vec<String>)> {
        refuse("VCD")
    }

    pub fn read(&mut self, _: Record<'_>, _: impl FnMut(&Record<'_>) -> Result<()>) -> Result<()> {
        match *self {}
    }

    pub fn finish(&mut self, _: impl FnMut(&Record<'_>) -> Result<()>) -> Result<Vec<String>> {
        match *self {}
    }
}

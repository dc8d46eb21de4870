//! Every format of log as rows under one header.

use std::io::Read;
use std::ops::ControlFlow::{Break, Continue};

use super::detect::{Detected, detect};
use super::extended::{Pattern, Waveform};
use super::header::{Layout, Wanted};
use super::json::Objects;
use super::options::Options;
use super::record::{CleanLine, Record};
use super::records::Records;
use super::text::{as_utf8, is_blank_or_comment, readable};
use crate::{Error, Remedy, Result};

enum Format {
    Table(u8),
    /// Names, or JSON. Only an object has cells; any other line is one [`Syntax::Line`].
    ///
    /// [`Syntax::Line`]: super::record::Syntax::Line
    Lines {
        objects: Objects,
        is_json: bool,
    },
    Pattern(Box<Pattern>),
    Waveform(Box<Waveform>),
}

pub(super) struct Rows<'a> {
    records: Records<Box<dyn Read + 'a>>,
    format: Format,
    /// Whether the lines are `input/output`.
    pub has_pairs: bool,
    /// The lines that were no rows: titles above JSON, and text that the pattern did not match.
    pub unmatched: u64,
    /// What there is to know of a waveform, once it has ended.
    pub remarks: Vec<String>,
    is_finished: bool,
}

impl<'a> Rows<'a> {
    /// Reads up to the first row.
    pub fn open(
        source: impl Read + 'a,
        wanted: Wanted,
        options: Options,
    ) -> Result<(Self, Layout)> {
        let mut records =
            Records::new(as_utf8(source)?).with_steps_of(wanted.vocabulary.input_words);
        let chosen = |header| {
            let mut layout = wanted.find(header)?;
            wanted.complete(&mut layout, true).map(|()| layout)
        };
        let (mut has_pairs, mut unmatched) = (false, 0);
        let (format, layout) = if let Some(pattern) = &wanted.options.pattern {
            let (pattern, groups) = Pattern::new(pattern)?;
            let help = "each named group of the pattern is a column, as in `(?<event>\\w+)`";
            let layout = chosen(groups).map_err(|error: Error| error.with_help(help))?;
            (Format::Pattern(pattern.into()), layout)
        } else {
            match detect(&mut records, wanted, options)? {
                Detected::Table(layout, delimiter) => (Format::Table(delimiter), layout),
                Detected::Waveform => {
                    let (waveform, header) =
                        Waveform::open(&mut records, wanted.vocabulary, wanted.options)?;
                    (Format::Waveform(waveform.into()), chosen(header)?)
                }
                Detected::Lines { has_pairs: found } => {
                    has_pairs = found;
                    lines(wanted, None, false)?
                }
                Detected::Objects(time, titles) => {
                    unmatched = titles;
                    lines(wanted, time, true)?
                }
            }
        };
        if wanted.options.clock.is_some() && !matches!(format, Format::Waveform(_)) {
            return Err(Error::input("only a VCD file has a clock"));
        }
        Ok((
            Self { records, format, has_pairs, unmatched, remarks: Vec::new(), is_finished: false },
            layout,
        ))
    }

    /// Shows `visit` the rows that have arrived.
    #[inline]
    pub fn each(&mut self, mut visit: impl FnMut(&Record<'_>) -> Result<()>) -> Result<()> {
        let flow = |outcome: Result<()>| outcome.map_or_else(Break, Continue);
        let (records, mut clean) = (&mut self.records, CleanLine::default());
        let fault = match &mut self.format {
            Format::Table(delimiter) => records.cut(Some(*delimiter), |row| flow(visit(row)))?,
            Format::Lines { objects, is_json } => records.cut(None, |line| {
                flow(match line.bytes(line.whole) {
                    [b'{', .., b'}'] => objects.row(*line).and_then(|row| visit(&row)),
                    [b'0'..=b'z' | b'"', ..] if !*is_json => visit(line),
                    _ => irregular(clean.of(*line), objects, *is_json)
                        .and_then(|row| visit(row.as_ref().unwrap_or(line))),
                })
            })?,
            Format::Pattern(pattern) => records.cut(None, |line| {
                let row = pattern.row(clean.of(*line));
                self.unmatched += u64::from(row.is_none());
                flow(row.as_ref().map_or(Ok(()), &mut visit))
            })?,
            Format::Waveform(waveform) => {
                let fault = records.cut(None, |line| flow(waveform.read(*line, &mut visit)))?;
                if fault.is_none() && records.is_done() && !self.is_finished {
                    self.is_finished = true;
                    self.remarks = waveform.finish(visit)?;
                }
                fault
            }
        };
        fault.map_or(Ok(()), Err)
    }

    /// Waits for more of the log. Gives `false` at its end.
    pub fn wait(&mut self) -> Result<bool> {
        if self.records.is_done() {
            return Ok(false);
        }
        self.records.fill().map(|()| true)
    }

    /// The reader of JSON objects, unless the log is of another kind.
    pub fn objects(&mut self) -> Option<&mut Objects> {
        if let Format::Lines { objects, .. } = &mut self.format { Some(objects) } else { None }
    }

    /// Whether rows have columns or keys, of which some may go unread.
    pub fn has_columns(&self) -> bool {
        matches!(self.format, Format::Table(_) | Format::Lines { is_json: true, .. })
    }

    pub fn is_waveform(&self) -> bool {
        matches!(self.format, Format::Waveform(_))
    }
}

/// The row in a line that may be an object with something around it.
fn irregular<'a>(
    line: Record<'a>,
    objects: &'a mut Objects,
    is_json: bool,
) -> Result<Option<Record<'a>>> {
    let text = readable(line.bytes(line.whole));
    if text.starts_with('{') {
        return objects.row(line).map(Some);
    }
    if is_json
        && !is_blank_or_comment(&text)
        && serde_json::from_str::<serde::de::IgnoredAny>(&text).is_err()
    {
        let help = "a log that mixes JSON with other text can be read with a pattern";
        let error = Error::input("this line is not JSON").with_remedy(Remedy::Pattern, help);
        return Err(line.blame(line.whole, error));
    }
    Ok(None)
}

/// An object may have any of the keys that are wanted.
fn lines(wanted: Wanted<'_>, time: Option<String>, is_json: bool) -> Result<(Format, Layout)> {
    let Wanted { vocabulary, options, .. } = wanted;
    let mut keys = indexmap::IndexSet::new();
    keys.extend(vocabulary.signals().map(|field| field.column.clone()));
    keys.extend(vocabulary.name_columns().into_iter().map(|(name, _)| name.clone()));
    keys.extend(options.per.clone());
    let name = options.time.clone().or(time);
    let is_unstamped = name.is_none();
    let (time, _) = keys.insert_full(name.unwrap_or("time".into()));
    let layout = Layout { time: Some(time), ..wanted.find(keys.into_iter().collect())? };
    let objects = Objects::new(layout.header.clone(), is_unstamped.then_some(time));
    Ok((Format::Lines { objects, is_json }, layout))
}

//! Telling a log's format from its first lines.
//!
//! Lines are read until one is a header that names the model's columns, or a step. Those before it
//! are titles: harmless above a header, and unknown events above an event.

use std::io::Read;

use super::header::{Header, Layout, Wanted, cells};
use super::json;
use super::options::{Options, TraceFormat};
use super::record::{CleanLine, Record};
use super::records::Records;
use super::text::{is_blank_or_comment, readable, trim, without_colour};
use super::values::truth;
use super::vocabulary::{Role, is_json_fragment};
use crate::{Error, Place, Remedy, Result};

/// The most lines of title above a header: a judgement, which bounds the wait for one.
const MAX_TITLE_LINES: usize = 200;

const VCD_WORDS: [&str; 6] = ["$date", "$version", "$timescale", "$comment", "$scope", "$var"];

pub(super) enum Detected {
    /// With its delimiter.
    Table(Layout, u8),
    Lines {
        has_pairs: bool,
    },
    /// JSON objects, with the key of their stamps and the number of titles above them.
    Objects(Option<String>, u64),
    Waveform,
}

/// What one of the first lines is.
enum Line {
    Start(Detected),
    /// The name of the only signal, which could be a header or an event.
    HeaderOrEvent(Detected),
    /// A header after a `#`, unless a better one follows.
    CommentedHeader(Detected),
    Title(Title),
    Blank,
}

struct Title {
    line: u64,
    text: String,
    /// What it lacks as a header, and whether it is like one at all.
    lack: Error,
    is_tabular: bool,
}

/// Leaves `records` before the first step.
pub(super) fn detect(
    records: &mut Records<impl Read>,
    wanted: Wanted<'_>,
    Options { format, named_csv, .. }: Options,
) -> Result<Detected> {
    let vocabulary = wanted.vocabulary;
    let is_table =
        format == Some(TraceFormat::Csv) || named_csv && vocabulary.signals().count() == 1;
    let table = format.map(|format| format == TraceFormat::Csv).or(is_table.then_some(true));
    let (mut titles, mut commented) = (Vec::<Title>::new(), None);
    while titles.len() < MAX_TITLE_LINES
        && let Some(line) = records.peek(|record| classify(record, wanted, table))?
    {
        // Once events have been ignored this is likely a live log, whose next line may never come.
        let wait = titles.is_empty() || !vocabulary.ignore_unknown;
        match (line?, commented.take()) {
            (Line::Title(_), Some(table)) => return Ok(table),
            (Line::HeaderOrEvent(_), _) if !is_table && !next_line_is_a_truth(records, wait)? => {
                records.rewind();
                return Ok(Detected::Lines { has_pairs: false });
            }
            (Line::Start(found) | Line::HeaderOrEvent(found), _) => {
                return begin(found, records, &titles, wanted);
            }
            (Line::CommentedHeader(table), _) if titles.is_empty() => commented = Some(table),
            (Line::CommentedHeader(table), _) => return begin(table, records, &titles, wanted),
            (Line::Title(title), None) => {
                records.mark();
                titles.push(title);
            }
            (Line::Blank, kept) => commented = kept,
        }
        records.skip();
    }
    // Rows that lack a column must not pass as a log of events that are all ignored.
    match titles.iter().find(|title| title.is_tabular).or(titles.first().filter(|_| is_table)) {
        Some(title) => Err(title.blame(title.lack.clone())),
        None => {
            records.rewind();
            Ok(commented.unwrap_or(Detected::Lines { has_pairs: false }))
        }
    }
}

/// Moves from the line that showed the format to the first step.
fn begin(
    mut found: Detected,
    records: &mut Records<impl Read>,
    titles: &[Title],
    wanted: Wanted<'_>,
) -> Result<Detected> {
    match &mut found {
        Detected::Table(layout, delimiter) => {
            if let Some(row) = titles.iter().find(|it| it.is_step(layout, *delimiter, wanted)) {
                let error = Error::input("this row could be a step, but is above the header");
                return Err(row.blame(error.with_help("remove it, or move the header up")));
            }
            records.skip();
        }
        Detected::Objects(_, skipped) if !titles.iter().any(|it| is_json_fragment(&it.text)) => {
            *skipped = titles.len() as u64;
        }
        Detected::Objects(..) | Detected::Lines { .. } => records.rewind(),
        Detected::Waveform => {}
    }
    records.unmark();
    Ok(found)
}

impl Title {
    fn blame(&self, error: Error) -> Error {
        error.at_place(Place::new(&self.text, 0, self.line))
    }

    fn is_step(&self, layout: &Layout, delimiter: u8, Wanted { vocabulary, .. }: Wanted) -> bool {
        let cells = cells(&self.text, delimiter);
        let cell = |at: usize| cells.get(at).filter(|cell| !cell.is_empty());
        let is_value = |&(at, field): &(usize, usize)| {
            cell(at).is_some_and(|text| vocabulary.fields[field].parse(text, true).is_ok())
        };
        let is_name =
            |&(at, _): &(usize, Role)| cell(at).and_then(|it| vocabulary.position(it)).is_some();
        layout.names.iter().any(is_name)
            || cells.len() >= layout.header.len()
                && !layout.values.is_empty()
                && layout.values.iter().all(|value| is_value(value) || cell(value.0).is_none())
                && layout.values.iter().any(is_value)
    }
}

fn next_line_is_a_truth(records: &mut Records<impl Read>, wait: bool) -> Result<bool> {
    loop {
        let pending = String::from_utf8_lossy(records.pending());
        let lines =
            pending.split_inclusive(['\n', '\r']).filter(|line| line.ends_with(['\n', '\r']));
        if let Some(next) = lines.map(trim).filter(|line| !line.is_empty()).nth(1) {
            return Ok(truth(next.trim_matches('"')).is_some());
        }
        if !wait || records.has_ended() {
            return Ok(false);
        }
        records.fill()?;
    }
}

/// `is_table` is what the caller said, if anything.
fn classify(record: Record<'_>, wanted: Wanted<'_>, is_table: Option<bool>) -> Result<Line> {
    let (vocabulary, line) = (wanted.vocabulary, readable(record.bytes(record.whole)));
    let blame = |error| record.blame(record.whole, error);
    if line.contains('\0') && !vocabulary.ignore_unknown {
        let help = "save it as UTF-8, or read it raw, one byte a letter";
        let error = Error::input("this is not UTF-8 text").with_remedy(Remedy::RawTrace, help);
        return Err(blame(error));
    }
    let first_word = line.split_whitespace().next().unwrap_or_default();
    if is_table.is_none() && VCD_WORDS.contains(&first_word) {
        return Ok(Line::Start(Detected::Waveform));
    }
    if line.starts_with('{') && is_table != Some(true) && vocabulary.position(&line).is_none() {
        let members = json::members(&CleanLine::default().of(record))?;
        let layout =
            wanted.find(members.into_iter().map(|(key, _)| key).collect()).map_err(blame)?;
        if layout.positions().chain(layout.time).next().is_some() || vocabulary.is_dense {
            return Ok(Line::Start(Detected::Objects(
                layout.time.map(|at| layout.header[at].clone()),
                0,
            )));
        }
    }
    let has_pairs = vocabulary.is_known_pair(&line);
    let is_step = has_pairs
        || (!vocabulary.has_pairs || line.contains('/') || line.starts_with('['))
            && vocabulary.read(Role::Line, &line, &mut vocabulary.initial_step()).unwrap_or(false);
    let lines = Line::Start(Detected::Lines { has_pairs });
    if is_table == Some(false) {
        return Ok(if is_blank_or_comment(&line) && !is_step { Line::Blank } else { lines });
    }
    // Cells at the line's ends may be empty.
    let row = String::from_utf8_lossy(&without_colour(record.bytes(record.whole))).into_owned();
    let header = wanted.recognise(&row);
    if is_table.is_none() && is_step {
        return Ok(match header {
            Ok(Header::Complete(layout, delimiter)) if layout.is_one_signal() => {
                Line::HeaderOrEvent(Detected::Table(layout, delimiter))
            }
            _ => lines,
        });
    }
    let title = |lack, is_tabular| Title { line: record.line, text: row.clone(), lack, is_tabular };
    Ok(match header.map_err(blame)? {
        Header::Complete(layout, delimiter) => Line::Start(Detected::Table(layout, delimiter)),
        _ if is_blank_or_comment(&line) => match wanted.recognise(line.trim_start_matches('#')) {
            Ok(Header::Complete(layout, delimiter))
                if layout.header.len() > 1 || !layout.values.is_empty() =>
            {
                Line::CommentedHeader(Detected::Table(layout, delimiter))
            }
            _ => Line::Blank,
        },
        Header::Lacks(lack) => Line::Title(title(lack, !line.starts_with('{'))),
        Header::Absent(lack) => Line::Title(title(lack, false)),
    })
}

//! Line out from its first lines whether a trace is a table or one event a line.
//!
//! Lines are read until one is a header that names the model's columns, or an event. Those before
//! it are titles: harmless above a header, and unknown events above an event.

use std::io::Read;

use super::header::{self, Header, Layout};
use super::options::{Options, TraceFormat};
use super::records::{Record, Records, trim};
use super::vocabulary::{Role, Step, Vocabulary, truth};
use crate::{Error, Remedy, Result};

/// The most lines of title or comment above a header: a judgement, which bounds the wait for one.
const MAX_TITLE_LINES: usize = 200;

/// What one of the first lines is.
enum Line {
    Header(Layout),
    Event,
    /// The name of the only proposition, which could be either.
    HeaderOrEvent(Layout),
    /// What to report if no header follows, and whether it is more than an unknown event.
    Title(Error, bool),
    Blank,
}

/// Reads up to the first step. Gives the layout and the number of unknown events passed over.
pub(super) fn detect(
    records: &mut Records<impl Read>,
    vocabulary: &Vocabulary<'_>,
    Options { format, named_csv, .. }: Options,
) -> Result<(Layout, u64)> {
    if format == Some(TraceFormat::Lines) {
        return Ok((Layout::lines(), 0));
    }
    let letters = vocabulary.letters;
    let has_one_proposition = !letters.has_events() && letters.names().len() == 1;
    let is_table = format == Some(TraceFormat::Csv) || named_csv && has_one_proposition;
    let mut titles = Vec::new();
    while titles.len() < MAX_TITLE_LINES
        && let Some(line) = records.peek(|record| classify(record, vocabulary, is_table))?
    {
        // Once events have been ignored this is likely a live log, whose next line may never come.
        let wait = titles.is_empty() || !vocabulary.ignore_unknown;
        match line? {
            Line::Event => return lines_after(titles, vocabulary),
            Line::HeaderOrEvent(_) if !is_table && !next_line_is_a_truth(records, wait)? => {
                return lines_after(titles, vocabulary);
            }
            Line::Header(layout) | Line::HeaderOrEvent(layout) => {
                records.skip();
                return Ok((layout, 0));
            }
            Line::Title(error, is_malformed) => titles.push((error, is_malformed)),
            Line::Blank => {}
        }
        records.skip();
    }
    // Rows or objects that lack a name must not pass as a log of events that are all ignored.
    let malformed = titles.iter().find(|(_, is_malformed)| *is_malformed);
    match malformed.or(titles.first().filter(|_| is_table)) {
        Some((error, _)) => Err(error.clone()),
        None => lines_after(titles, vocabulary),
    }
}

fn lines_after(titles: Vec<(Error, bool)>, vocabulary: &Vocabulary<'_>) -> Result<(Layout, u64)> {
    let ignored = titles.len() as u64;
    match titles.into_iter().next() {
        Some((error, _)) if !vocabulary.ignore_unknown => Err(error),
        _ => Ok((Layout::lines(), ignored)),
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

fn classify(record: Record<'_>, vocabulary: &Vocabulary<'_>, is_table: bool) -> Result<Line> {
    let line = String::from_utf8_lossy(record.bytes(record.whole()));
    let blame = |error| record.blame(record.whole(), error);
    if line.contains('\0') {
        let error = Error::input("this is not UTF-8 text");
        return Err(blame(error.with_remedy(
            Remedy::RawTrace,
            "save it as UTF-8, or read it raw, one byte a letter",
        )));
    }
    let step = vocabulary.read(Role::Line, &line);
    let header = header::recognise(&line, vocabulary);
    if !is_table && step.as_ref().is_ok_and(|&step| step != Step::IGNORED) {
        return Ok(match header {
            Ok(Header::Complete(layout)) if layout.is_one_proposition() => {
                Line::HeaderOrEvent(layout)
            }
            _ => Line::Event,
        });
    }
    Ok(match (header.map_err(blame)?, step) {
        (Header::Complete(layout), _) => Line::Header(layout),
        _ if is_blank_or_comment(&line) => Line::Blank,
        (Header::Lacks(name), _) => Line::Title(blame(no_column(name)), true),
        (Header::Absent(_), Err(error)) => Line::Title(blame(error), vocabulary.ignore_unknown),
        (Header::Absent(name), Ok(_)) => Line::Title(blame(no_column(name)), false),
    })
}

fn no_column(name: &str) -> Error {
    Error::input(format!("no header has a column called {name:?}"))
        .with_help("a table needs a header that names each column that the model reads")
}

/// Whether a line that cannot be read was not meant as a step.
pub(super) fn is_blank_or_comment(line: &str) -> bool {
    trim(line).starts_with('#')
        || trim(line).chars().all(|c| c.is_whitespace() || ",;|\"".contains(c))
}

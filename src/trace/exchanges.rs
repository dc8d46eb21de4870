//! Logs of inputs and outputs, read with no model.

use std::io::Read;

use super::header::{Wanted, position};
use super::json::Objects;
use super::options::{LogOptions, Options};
use super::record::{ABSENT, Record, Syntax};
use super::rows::Rows;
use super::text::{is_blank_or_comment, readable};
use super::vocabulary::Vocabulary;
use crate::automata::Alphabet;
use crate::{Cancellation, Error, Result};

/// The usual names for the column of sessions, the best first.
const SESSION_COLUMNS: [&str; 4] = ["session", "session_id", "sessionid", "session id"];

/// Shows `visit` the session, input, output and line of each step of a log in CSV, JSON Lines or
/// `input/output` lines. The session is empty if the log has no such column.
pub(super) fn exchanges(
    log: impl Read,
    visit: &mut dyn FnMut(&str, &str, &str, u64) -> Result<()>,
) -> Result<()> {
    let none = Alphabet::events([""; 0])?;
    let mut vocabulary = Vocabulary::of_alphabet(&none, Some(&none));
    vocabulary.ignore_unknown = true;
    let options = LogOptions::default();
    let wanted = Wanted { vocabulary: &vocabulary, options: &options, is_timed: false };
    let (mut rows, layout) = Rows::open(log, wanted, Options::default())?;
    let mut header = layout.header.clone();
    if let Some(objects) = rows.objects() {
        header.extend(SESSION_COLUMNS.map(str::to_owned));
        *objects = Objects::new(header.clone(), None);
    }
    let sessions = SESSION_COLUMNS.iter().map(|name| position(name, &header, |_| false));
    let sessions: Vec<_> = sessions.filter_map(Result::transpose).collect::<Result<_>>()?;
    let may_be_session = |name: &&String| name.to_lowercase().contains("session");
    if let Some(name) = header.iter().find(may_be_session).filter(|_| sessions.is_empty()) {
        let error = Error::input(format!("the sessions could be in {name:?}"));
        return Err(error.with_help("call the column of sessions `session`"));
    }
    let mut has_sessions = None;
    let columns = [layout.names[0].0, layout.names[1].0];
    let mut take = |row: &Record<'_>| {
        let text = readable(row.bytes(row.whole));
        let blame = |error| row.blame(row.whole, error);
        let cell = |at: usize| {
            row.cells.get(at).filter(|&&cell| cell != ABSENT).map(|&cell| row.text(cell))
        };
        let is_hash_data =
            text.starts_with('#') && row.syntax == Syntax::Csv && row.cells.len() == header.len();
        if is_blank_or_comment(&text) && !is_hash_data || row.repeats(&header) {
            return Ok(());
        }
        if row.syntax == Syntax::Line {
            let split = || text.split_once('/').map(|(a, b)| (a.trim().into(), b.trim().into()));
            let pair =
                if text.starts_with('[') { serde_json::from_str(&text).ok() } else { split() };
            let (input, output): (String, String) = pair.ok_or_else(|| blame(no_step()))?;
            return visit("", &input, &output, row.line).map_err(blame);
        }
        let has_extra =
            (header.len()..row.cells.len()).any(|at| cell(at).is_some_and(|it| !it.is_empty()));
        let ([Some(input), Some(output)], false) = (columns.map(cell), has_extra) else {
            return Err(blame(no_step()));
        };
        let session = sessions.iter().find_map(|&at| cell(at)).unwrap_or_default();
        if *has_sessions.get_or_insert(!session.is_empty()) == session.is_empty() {
            let error = Error::input("some steps have a session, and others none");
            return Err(blame(error.with_help("fill in the session of every row")));
        }
        visit(&session, &input, &output, row.line).map_err(blame)
    };
    loop {
        Cancellation::current().check()?;
        rows.each(&mut take)?;
        if !rows.wait()? {
            return Ok(());
        }
    }
}

fn no_step() -> Error {
    Error::input("expected `input/output`, or a row with the columns `input` and `output`")
}

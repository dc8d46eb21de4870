//! Recorded sessions of inputs and outputs, to learn from.

use std::io::{BufRead, BufReader, Read};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::exchanges::exchanges;
use super::text::is_blank_or_comment;
use crate::automata::Alphabet;
use crate::memory::check_memory;
use crate::model::Letter;
use crate::{Cancellation, Error, Place, Result};

/// The most steps, which take about 2 GB to learn from.
const MAX_STEPS: usize = 50_000_000;
/// Memory is checked for so many steps at a time.
const CHECKED_STEPS: usize = 1 << 16;
/// The most different inputs and outputs, and the longest name. Judgements: more is data, not names.
const MAX_INPUTS: usize = 1024;
const MAX_OUTPUTS: usize = 65_536;
const MAX_NAME_BYTES: usize = 4096;
/// The longest session in FlexFringe's format, which is one line.
const MAX_LINE_BYTES: u64 = 1 << 28;

type Names = IndexSet<String, FxBuildHasher>;

/// One step of a session.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exchange {
    pub input: Letter,
    pub output: Letter,
    pub line: u32,
}

/// The steps of a system from its initial state.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub steps: Vec<Exchange>,
    file: usize,
}

/// The sessions of some logs.
///
/// A log is a table with the columns `input` and `output`, JSON Lines with those keys, lines of
/// `input/output`, or FlexFringe's format. It is one session, unless a column or key `session` tells
/// several apart, whose steps may then be interleaved.
#[derive(Clone, Debug, Default)]
pub struct Sessions {
    inputs: Names,
    /// Whether a log may have no other inputs than those.
    is_closed: bool,
    outputs: Names,
    sessions: Vec<Session>,
    files: Vec<Option<String>>,
    step_count: usize,
}

impl Sessions {
    /// For logs whose inputs are all among the events `inputs`.
    pub fn over(inputs: &Alphabet) -> Self {
        Self {
            inputs: inputs.names().map(String::from).collect(),
            is_closed: true,
            ..Self::default()
        }
    }

    /// Adds the sessions of one log, which messages call `name`. No session goes on in another log.
    ///
    /// # Errors
    /// If the log is malformed, has no step, or passes a limit.
    pub fn read(&mut self, log: impl Read, name: Option<&str>) -> Result<()> {
        self.files.push(name.map(String::from));
        let (mut log, before) = (BufReader::with_capacity(1 << 16, log), self.step_count);
        let mut first = Vec::new();
        log.by_ref().take(64).read_until(b'\n', &mut first)?;
        let outcome = match flexfringe_header(&first) {
            Some(count) => self.read_flexfringe(log, count),
            None => self.read_steps(first.chain(log)),
        };
        let outcome = outcome.and_then(|()| match self.step_count - before {
            0 => Err(Error::input("the log has no step")),
            _ => Ok(()),
        });
        outcome.map_err(|error| name.iter().fold(error, Error::in_file))
    }

    /// The number of sessions.
    pub fn session_count(&self) -> usize {
        self.sessions.len()
    }

    /// The number of steps in them all.
    pub fn step_count(&self) -> usize {
        self.step_count
    }

    /// Whether `text` starts as a log does.
    pub(crate) fn is_log(text: &str) -> bool {
        let first = text.lines().find(|line| !is_blank_or_comment(line)).unwrap_or_default();
        let names = |column| first.to_lowercase().contains(column);
        flexfringe_header(first.as_bytes()).is_some()
            || first.contains(['/', '['])
            || names("input") && names("output")
    }

    pub(crate) fn sessions(&self) -> &[Session] {
        &self.sessions
    }

    pub(crate) fn inputs(&self) -> Result<Alphabet> {
        Alphabet::events(&self.inputs)
    }

    pub(crate) fn outputs(&self) -> Result<Alphabet> {
        Alphabet::events(&self.outputs)
    }

    /// Where a step of `session` is written.
    pub(crate) fn place(&self, session: &Session, line: u32) -> String {
        let file = self.files[session.file].as_ref();
        file.map_or_else(|| format!("line {line}"), |file| format!("{file}:{line}"))
    }

    fn read_steps(&mut self, log: impl Read) -> Result<()> {
        let mut known = FxHashMap::<String, usize>::default();
        exchanges(log, &mut |key, input, output, line| {
            let session = known.get(key).copied().unwrap_or_else(|| {
                known.insert(key.into(), self.sessions.len());
                self.start_session()
            });
            self.add(session, [input, output], line)
        })
    }

    /// Each line is a session: a label, its length, and then its `input/output` pairs.
    fn read_flexfringe(&mut self, mut log: impl BufRead, announced: usize) -> Result<()> {
        let (mut bytes, before) = (Vec::new(), self.sessions.len());
        for number in 2.. {
            Cancellation::current().check()?;
            bytes.clear();
            if log.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
                break;
            }
            let line = String::from_utf8_lossy(&bytes);
            let at =
                |word: &str| Place::new(&line, word.as_ptr().addr() - line.as_ptr().addr(), number);
            if bytes.len() as u64 == MAX_LINE_BYTES {
                return Err(Error::limit(format!(
                    "line {number} passes the limit of {MAX_LINE_BYTES} bytes"
                )));
            } else if let Err(fault) = str::from_utf8(&bytes) {
                return Err(Error::input("this is not UTF-8 text")
                    .at_place(at(&line[fault.valid_up_to()..])));
            }
            let mut words = line.split_ascii_whitespace();
            let Some(label) = words.next() else { continue };
            let length = words.next().unwrap_or(label);
            let found = words.clone().count();
            if length.parse() != Ok(found) || length.as_ptr() == label.as_ptr() {
                let cause =
                    format!("expected a label and then the number of steps, which is {found}");
                return Err(Error::input(cause).at_place(at(length)));
            }
            let session = self.start_session();
            for word in words {
                let pair =
                    word.split_once('/').ok_or_else(|| Error::input("expected `input/output`"));
                let added = pair.and_then(|pair| self.add(session, pair.into(), number));
                added.map_err(|error| error.at_place(at(word)))?;
            }
        }
        match self.sessions.len() - before {
            found if found == announced => Ok(()),
            found => Err(Error::input(format!(
                "the first line announces {announced} sessions, and the log has {found}"
            ))),
        }
    }

    fn start_session(&mut self) -> usize {
        self.sessions.push(Session { steps: Vec::new(), file: self.files.len() - 1 });
        self.sessions.len() - 1
    }

    fn add(&mut self, session: usize, [input, output]: [&str; 2], line: u64) -> Result<()> {
        if self.step_count.max(self.sessions.len()) >= MAX_STEPS {
            return Err(Error::limit(format!("the logs pass the limit of {MAX_STEPS} steps")));
        } else if (self.step_count + 1).is_multiple_of(CHECKED_STEPS) {
            // Room for the tables to double, and for the next steps with their names.
            let tables = self.step_count * size_of::<Exchange>() + self.sessions.len() * 128;
            check_memory(tables + CHECKED_STEPS * 512)?;
        }
        let input = match self.inputs.get_index_of(input) {
            Some(index) => Letter::at(index),
            None if self.is_closed => {
                return Err(Error::input(format!("the input {input:?} is not among the letters")));
            }
            None if input.is_empty() => return Err(Error::input("the step has no input")),
            None => number(&mut self.inputs, input, MAX_INPUTS, "inputs")?,
        };
        let output = number(&mut self.outputs, output, MAX_OUTPUTS, "outputs")?;
        let line = u32::try_from(line).unwrap_or(u32::MAX);
        self.sessions[session].steps.push(Exchange { input, output, line });
        self.step_count += 1;
        Ok(())
    }
}

fn number(names: &mut Names, name: &str, limit: usize, sort: &str) -> Result<Letter> {
    match names.get_index_of(name) {
        Some(index) => Ok(Letter::at(index)),
        None if names.len() < limit && name.len() <= MAX_NAME_BYTES => {
            Ok(Letter::at(names.insert_full(name.into()).0))
        }
        None => Err(Error::limit(format!(
            "the logs pass the limit of {limit} different {sort} of {MAX_NAME_BYTES} bytes"
        ))
        .with_help("take counters, clocks and other data out of them")),
    }
}

/// The number of sessions, if `line` has just that and the size of the alphabet.
fn flexfringe_header(line: &[u8]) -> Option<usize> {
    let words = str::from_utf8(line).ok()?.trim_start_matches('\u{feff}').split_ascii_whitespace();
    match words.map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(sessions), Ok(_)] => Some(sessions),
        _ => None,
    }
}

//! The text of a journal: a header, then a line `[request, reply]` for each answer.

use std::collections::VecDeque;
use std::hash::Hash;
use std::io::{BufRead, Read};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::connection::Connection;
use super::protocol::{Codec, Protocol, excerpt};
use crate::automata::Alphabet;
use crate::learn::{Comparison, Query};
use crate::memory::check_memory;
use crate::model::Letter;
use crate::{Cancellation, Error, Place, Result};

const VERSION: u64 = 1;
const VERSION_KEY: &str = "lariat-journal";

/// The longest line, in bytes: room for a request, its reply, and their escapes.
const MAX_LINE: u64 = 4 * Connection::MAX_REPLY as u64;
/// The memory that a byte of a line may take once it is parsed.
const BYTES_PER_BYTE: usize = 48;
/// The memory that must be left for each entry, as the table doubles and a run copies the queries.
const BYTES_PER_ENTRY: usize = 160;
/// Memory is checked for so many bytes of text at a time.
const CHECKED_BYTES: u64 = 1 << 20;

/// The answers in a journal, each to be given once, in the order in which they came.
///
/// ```
/// use lariat::{automata::Alphabet, learn::Dfa, model::Letter, teach::{Codec, Replay}};
///
/// let text = r#"{"lariat-journal":1,"kind":"dfa","alphabet":["a"]}
/// [{"ask":"member","word":["a"]},true]
/// [{"ask":"member","wo"#;
/// let codec = Codec::<Dfa>::new(Alphabet::events(["a"])?)?;
/// let mut replay = Replay::read(text.as_bytes(), &codec)?;
/// assert_eq!(replay.take_answer(&vec![Letter(0)]), Some(true));
/// assert_eq!(replay.take_answer(&vec![Letter(0)]), None);
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Debug)]
pub struct Replay<K: Protocol> {
    answers: Queues<K::Query, K::Answer>,
    comparisons: Queues<String, Comparison<K::Query>>,
    /// The length of the text without a torn last line, in bytes.
    pub(super) intact: u64,
    pub(super) entries: u64,
    /// The letters in all the queries.
    symbols: usize,
}

type Queues<Q, A> = FxHashMap<Q, VecDeque<A>>;

impl<K: Protocol> Replay<K> {
    /// Reads a journal, which must be for the kind of `codec` and share a letter with it. A query
    /// with other letters is passed over, or for a Mealy machine cut before the first of them. A last
    /// line with no end was cut short by a crash, and is ignored.
    ///
    /// # Errors
    /// If the text is damaged, is no journal for `codec`, or needs more memory than the process may have.
    pub fn read(mut text: impl BufRead, codec: &Codec<K>) -> Result<Self> {
        let (answers, comparisons) = Default::default();
        let mut replay = Self { answers, comparisons, intact: 0, entries: 0, symbols: 0 };
        let (mut line, cancellation) = (Vec::new(), Cancellation::current());
        for number in 1.. {
            cancellation.check()?;
            line.clear();
            let length = (&mut text).take(MAX_LINE).read_until(b'\n', &mut line)? as u64;
            if replay.intact % CHECKED_BYTES + length >= CHECKED_BYTES {
                replay.check_room(&line)?;
            }
            let is_torn = !line.ends_with(b"\n") && length < MAX_LINE;
            // A torn first line is dropped only if it begins this run's header. Anything else
            // may be some other file, which must not be emptied.
            if is_torn && (number > 1 || header(codec).to_string().as_bytes().starts_with(&line)) {
                break;
            } else if is_torn {
                // A whole header with no line end would be emptied too, so it must be this run's.
                check_header(&line, &header(codec), true)?;
            } else if number == 1 {
                check_header(&line, &header(codec), false)?;
            } else if !line.trim_ascii().is_empty() {
                replay.add(&line, codec).map_err(|error| damaged(&error, &line, number))?;
            }
            if !is_torn {
                replay.intact += length;
            }
        }
        Ok(replay)
    }

    /// The earliest answer to `query` that has not been taken.
    pub fn take_answer(&mut self, query: &K::Query) -> Option<K::Answer> {
        take(&mut self.answers, query)
    }

    pub(super) fn has_answer(&self, query: &K::Query) -> bool {
        self.answers.contains_key(query)
    }

    /// Each query with the answers that have not been taken.
    pub(super) fn answers(&self) -> impl Iterator<Item = (&K::Query, &VecDeque<K::Answer>)> {
        self.answers.iter()
    }

    /// The earliest reply to an `equal` request for `model` that has not been taken.
    pub(super) fn take_comparison(&mut self, model: &String) -> Option<Comparison<K::Query>> {
        take(&mut self.comparisons, model)
    }

    /// Fails unless there is memory for `line` and the text up to the next check, and then to resume a run.
    fn check_room(&self, line: &[u8]) -> Result<()> {
        let to_resume =
            self.entries as usize * BYTES_PER_ENTRY + self.symbols * size_of::<Letter>();
        check_memory((line.len() + CHECKED_BYTES as usize) * BYTES_PER_BYTE + to_resume)
    }

    fn add(&mut self, line: &[u8], codec: &Codec<K>) -> Result<()> {
        let (mut request, mut reply): (Value, Value) = serde_json::from_slice(line)
            .map_err(|_| Error::input("expected JSON for [request, reply]"))?;
        let alphabet = codec.alphabet();
        if let (Some(word), Some(outputs)) =
            (request.get_mut("word").and_then(Value::as_array_mut), reply.as_array_mut())
            && word.len() == outputs.len()
            && let Some(known @ 1..) = word.iter().position(|letter| is_foreign(letter, alphabet))
        {
            word.truncate(known);
            outputs.truncate(known);
        }
        let has_foreign = |fields: &Value| {
            ["word", "cycle", "tree"].iter().any(|key| is_foreign(&fields[key], alphabet))
        };
        if has_foreign(&request) || has_foreign(&reply) {
            return Ok(());
        }
        let reply = reply.to_string().into_bytes();
        match (request["ask"].as_str(), request["model"].as_str()) {
            (Some("equal"), Some(model)) => {
                put(&mut self.comparisons, model.into(), codec.read_comparison(&reply)?);
            }
            (Some(ask), _) if ask == K::ASK => {
                let query = codec.read_query(&request)?;
                let answer = Codec::<K>::read_answer(&query, &reply)?;
                self.symbols += query.symbols();
                put(&mut self.answers, query, answer);
            }
            _ => return Err(Error::input(format!("expected a request for {:?}", K::ASK))),
        }
        self.entries += 1;
        Ok(())
    }
}

/// Whether `letters` hold a name that is not in `alphabet`.
fn is_foreign(letters: &Value, alphabet: &Alphabet) -> bool {
    match letters {
        Value::String(name) => alphabet.position(name).is_none(),
        Value::Array(parts) => parts.iter().any(|part| is_foreign(part, alphabet)),
        _ => false,
    }
}

/// The first line of a journal.
pub(super) fn header<K: Protocol>(codec: &Codec<K>) -> Value {
    let mut header = json!({ VERSION_KEY: VERSION, "kind": K::NAME });
    let key = if codec.alphabet().has_events() { "alphabet" } else { "propositions" };
    header[key] = codec.alphabet().names().collect();
    if codec.arity() > 1 {
        header["arity"] = codec.arity().into();
    }
    header
}

fn check_header(line: &[u8], expected: &Value, exactly: bool) -> Result<()> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let found: Value = serde_json::from_slice(line).unwrap_or_default();
    let Some(version) = found[VERSION_KEY].as_u64() else {
        return Err(Error::input("this file is not a journal")
            .with_help("name a journal of an earlier run, or a file that does not exist yet"));
    };
    if version != VERSION {
        let cause = format!("the journal has version {version}, and this release reads {VERSION}");
        return Err(Error::unsupported(cause).with_help("resume with the release that wrote it"));
    }
    let subjects = [
        ("kind", "kind"),
        ("alphabet", "alphabet"),
        ("propositions", "alphabet"),
        ("arity", "arity"),
    ];
    let fits = |key| match (found[key].as_array(), expected[key].as_array()) {
        (Some(old), Some(new)) if !exactly && !old.is_empty() => {
            let old: FxHashSet<_> = old.iter().map(Value::as_str).collect();
            new.iter().any(|name| old.contains(&name.as_str()))
        }
        _ => found[key] == expected[key],
    };
    let Some((_, subject)) = subjects.iter().find(|(key, _)| !fits(*key)) else {
        return Ok(());
    };
    let (found, expected) = (excerpt(line), excerpt(expected.to_string().as_bytes()));
    Err(Error::input(format!(
        "the journal is for another {subject}\n  journal:  {found}\n  this run: {expected}"
    ))
    .with_help("repeat the arguments of the run that wrote it, or name another file"))
}

fn damaged(error: &Error, line: &[u8], number: u64) -> Error {
    Error::input(format!("the journal is damaged: {}", error.cause()))
        .at_place(Place::new(&excerpt(line), 0, number))
        .with_help("delete this line, and its query will be asked again")
}

fn put<Q: Eq + Hash, A>(queues: &mut Queues<Q, A>, query: Q, answer: A) {
    // Few queries are asked twice.
    queues.entry(query).or_insert_with(|| VecDeque::with_capacity(1)).push_back(answer);
}

/// Frees an entry with its last answer, as the learner now keeps its own copy.
fn take<Q: Eq + Hash, A>(queues: &mut Queues<Q, A>, query: &Q) -> Option<A> {
    let queue = queues.get_mut(query)?;
    let answer = queue.pop_front();
    if queue.is_empty() {
        queues.remove(query);
    }
    answer
}

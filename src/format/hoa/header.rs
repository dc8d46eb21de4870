//! Everything before `--BODY--`.

use rustc_hash::FxHashSet;
use winnow::combinator::{alt, not, terminated};
use winnow::{Parser, ascii::digit1};

use super::acceptance::Condition;
use super::token::{alias, identifier};
use crate::automata::Alphabet;
use crate::format::limits::{self, MAX_HOA_STATES, MAX_NAMES};
use crate::format::scanner::{Scanner, quoted};
use crate::model::State;
use crate::{Error, Result};

pub struct Header<'a> {
    pub alphabet: Alphabet,
    pub condition: Condition,
    pub items: Items<'a>,
}

/// The items of a header, which may come in any order.
#[derive(Default)]
pub struct Items<'a> {
    names: Vec<String>,
    names_place: usize,
    events: bool,
    condition: Option<Condition>,
    /// The number of states and its place, if it is declared.
    pub states: Option<(usize, usize)>,
    /// Each start state, and its place.
    pub starts: Vec<(State, usize)>,
    /// Each alias's definition. They are read last, as `AP:` may follow them.
    pub aliases: Vec<Scanner<'a>>,
    pub name: Option<String>,
    pub unfinished: bool,
}

pub fn read<'a>(scanner: &mut Scanner<'a>) -> Result<Header<'a>> {
    scanner.expect("HOA:")?;
    let version = *scanner;
    if !scanner.take(identifier).is_some_and(|name| name == "v1" || name.starts_with("v1.")) {
        return Err(version.expected("the version `v1`"));
    }
    let mut items = Items::default();
    let mut seen = FxHashSet::default();
    while !scanner.rest().starts_with("--BODY--") {
        let start = scanner.offset();
        let key = scanner.take(terminated(identifier, ':'));
        let key = key.ok_or_else(|| scanner.expected("a header item or `--BODY--`"))?;
        if ["States", "AP", "Acceptance"].contains(&key) && !seen.insert(key) {
            return Err(scanner.fault(start, format!("`{key}:` appears twice")));
        }
        items.read(key, scanner).map_err(|error| scanner.locate(error, start))?;
    }
    let (names, events) = (std::mem::take(&mut items.names), items.events);
    let condition =
        items.condition.take().ok_or_else(|| scanner.expected("an `Acceptance:` item"))?;
    let alphabet = if events { Alphabet::events(names) } else { Alphabet::propositions(names) };
    let alphabet = alphabet.map_err(|error| scanner.locate(error, items.names_place))?;
    scanner.expect("--BODY--")?;
    Ok(Header { alphabet, condition, items })
}

impl<'a> Items<'a> {
    fn read(&mut self, key: &str, scanner: &mut Scanner<'a>) -> Result<()> {
        let start = scanner.offset();
        match key {
            "States" => {
                let count = scanner.number().ok_or_else(|| scanner.expected("a number"))?;
                limits::check(count, MAX_HOA_STATES, "states")?;
                self.states = Some((count, start));
            }
            "Start" => {
                self.starts.push((read_state(scanner)?, start));
                limits::check(self.starts.len(), MAX_HOA_STATES, "start states")?;
            }
            "AP" => self.read_names(scanner)?,
            "Acceptance" => self.condition = Some(Condition::read(scanner)?),
            "Alias" => {
                self.aliases.push(*scanner);
                limits::check(self.aliases.len(), MAX_NAMES, "aliases")?;
                skip_values(scanner);
            }
            "name" => {
                self.name = scanner.string();
                skip_values(scanner);
            }
            "HOA" | "State" => return Err(Error::input("expected `--BODY--` before this")),
            _ if key.starts_with(char::is_uppercase) => {
                let error = Error::unsupported(format!("the header item `{key}:` is unknown"));
                return Err(error.with_help(
                    "its capital says that it changes the automaton's meaning; \
                     if it does not, remove it or write it in lower case",
                ));
            }
            _ => {
                self.events |= key == "lariat-events";
                self.unfinished |= key == "lariat-unfinished";
                skip_values(scanner);
            }
        }
        Ok(())
    }

    fn read_names(&mut self, scanner: &mut Scanner<'a>) -> Result<()> {
        self.names_place = scanner.offset();
        let count = scanner.number().ok_or_else(|| scanner.expected("a number"))?;
        limits::check(count, MAX_NAMES, "names")?;
        self.names = std::iter::from_fn(|| scanner.string()).take(count).collect();
        let listed = self.names.len() + std::iter::from_fn(|| scanner.take(quoted)).count();
        if listed != count {
            return Err(Error::input(format!("`AP:` declares {count} names, but lists {listed}")));
        }
        Ok(())
    }
}

/// Moves to the next item.
fn skip_values(scanner: &mut Scanner<'_>) {
    let word = || terminated(identifier, not(':'));
    let operator = || alt(("!", "&", "|", "(", ")"));
    while scanner.take(alt((quoted, digit1, alias, word(), operator())).void()).is_some() {}
}

/// Reads a start state or an edge's target.
#[inline(always)]
pub fn read_state(scanner: &mut Scanner<'_>) -> Result<State> {
    let start = scanner.offset();
    let number = scanner.number().ok_or_else(|| scanner.expected("the number of a state"))?;
    if scanner.peek() == Some(b'&') {
        return Err(alternation(scanner));
    }
    limits::check(number.saturating_add(1), MAX_HOA_STATES, "states")
        .map_err(|error| scanner.locate(error, start))?;
    Ok(State::at(number))
}

#[cold]
fn alternation(scanner: &Scanner<'_>) -> Error {
    let error = Error::unsupported("alternating automata are not supported")
        .with_help("convert it with Spot's `autfilt --remove-alternation`");
    scanner.locate(error, scanner.offset())
}

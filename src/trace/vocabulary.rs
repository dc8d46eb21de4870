//! The names that a log may use, and what each says about a step.
//!
//! A step is a few words. Over an alphabet of events they are the letter and a Mealy machine's
//! output. Otherwise they hold a bit for each Boolean and a word or two for each number.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::text::{not_json, quoted, trim_noise};
use super::values::Field;
use crate::automata::{Alphabet, AnyWord};
use crate::compile::set::SetDescription;
use crate::format::word;
use crate::spec::rules::SignalKind;
use crate::{Error, Remedy, Result};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The whole step, as a name or as JSON.
    Line,
    Event,
    Input,
    Output,
}

#[derive(Clone, Debug)]
pub(super) struct Vocabulary {
    pub fields: Vec<Field>,
    /// Whether a step is exactly one of the fields.
    pub has_letters: bool,
    /// A Mealy machine's outputs.
    pub outputs: Option<Alphabet>,
    /// The words of a monitor's inputs.
    pub input_words: usize,
    /// Whether each row of a table must give every signal.
    pub is_dense: bool,
    pub ignore_unknown: bool,
    /// Whether lines are `input/output`.
    pub has_pairs: bool,
    /// What the log calls the columns `event`, `input` and `output`.
    columns: [String; 3],
    /// The Booleans, by what the log calls them.
    exact: FxHashMap<String, usize>,
    /// The same in lower case, with `None` where that makes two the same.
    folded: FxHashMap<String, Option<usize>>,
}

impl Vocabulary {
    pub fn of_alphabet(letters: &Alphabet, outputs: Option<&Alphabet>) -> Self {
        let field = |(name, offset): (&str, _)| Field::new(name, SignalKind::Bool, offset);
        let plain = Self::new(letters.names().zip(0..).map(field).collect(), 2, true);
        Self { has_letters: letters.has_events(), outputs: outputs.cloned(), ..plain }
    }

    pub fn of_set(set: &SetDescription, is_dense: bool) -> Self {
        let placed = set.signals.iter().zip(set.positions());
        let fields = placed.map(|(it, offset)| Field::new(&it.name, it.kind.clone(), offset));
        Self::new(fields.collect(), set.input_words(), is_dense)
    }

    fn new(fields: Vec<Field>, input_words: usize, is_dense: bool) -> Self {
        let mut vocabulary = Self {
            has_pairs: fields.iter().any(|field| side_of(&field.name).is_some()),
            fields,
            has_letters: false,
            outputs: None,
            input_words,
            is_dense,
            ignore_unknown: false,
            columns: ["event", "input", "output"].map(String::from),
            exact: FxHashMap::default(),
            folded: FxHashMap::default(),
        };
        vocabulary.index();
        vocabulary
    }

    fn index(&mut self) {
        (self.exact, self.folded) = Default::default();
        for (index, field) in self.fields.iter().enumerate().filter(|(_, it)| it.is_boolean()) {
            self.exact.insert(field.column.clone(), index);
            let twins = self.folded.entry(field.column.to_lowercase());
            let is_same = |other: &usize| self.fields[*other].column == field.column;
            twins.and_modify(|twin| *twin = twin.filter(is_same)).or_insert(Some(index));
        }
    }

    /// Reads each name of `map` from the column or event that goes with it.
    pub fn rename(&mut self, map: &[(String, String)]) -> Result<()> {
        for (at, (name, column)) in map.iter().enumerate() {
            let clashes = |(other, read): &&(String, String)| {
                if other == name { read != column } else { read == column && self.has_letters }
            };
            if let Some((other, read)) = map[..at].iter().find(clashes) {
                let cause = format!("{name}={column} and {other}={read} cannot both be read");
                return Err(Error::input(cause)
                    .with_help("give each its own name, and join them with `let`"));
            }
            let own = self.fields.iter_mut().find(|field| field.name == *name);
            let shared = ["event", "input", "output"].iter().position(|role| role == name);
            let target = own.map(|field| &mut field.column);
            let Some(target) = target.or(shared.map(|role| &mut self.columns[role])) else {
                let cause = format!("the model has no name {name:?} to read from {column:?}");
                return Err(
                    Error::input(cause).with_remedy(Remedy::Map, "its own name comes first")
                );
            };
            target.clone_from(column);
        }
        self.index();
        Ok(())
    }

    /// The words of a step: the inputs, and then a bit for each number that has no value yet.
    pub fn step_words(&self) -> usize {
        (self.input_words + self.numbers().count().div_ceil(32)).max(2)
    }

    /// The places of the fields that are numbers.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(|&index| !self.fields[index].is_boolean())
    }

    /// The word and mask of the bit that says that `field` has no value yet.
    pub fn unknown_bit(&self, field: usize) -> Option<(usize, u32)> {
        let place = self.numbers().position(|number| number == field)?;
        Some((self.input_words + place / 32, 1 << (place % 32)))
    }

    /// The step before the first. Numbers are 1, and marked as having no value.
    pub fn initial_step(&self) -> Vec<u32> {
        let mut words = vec![0; self.step_words()];
        for (place, index) in self.numbers().enumerate() {
            let field = &self.fields[index];
            field.store(field.integer_bits(1).unwrap_or(0), &mut words);
            words[self.input_words + place / 32] |= 1 << (place % 32);
        }
        words
    }

    /// The bits of a step that are declared to be events.
    pub fn event_mask(&self) -> Vec<u32> {
        let mut words = vec![0; self.step_words()];
        let events = self.fields.iter().filter(|field| field.kind == SignalKind::Event);
        events.for_each(|field| field.store(1, &mut words));
        words
    }

    pub fn has_signals(&self) -> bool {
        !self.has_letters
    }

    /// The fields that can have a column of their own.
    pub fn signals(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().take(if self.has_letters { 0 } else { usize::MAX })
    }

    /// The columns that hold names.
    pub fn name_columns(&self) -> Vec<(&String, Role)> {
        let all = self.columns.iter().zip([Role::Event, Role::Input, Role::Output]);
        let serves = |&(column, role): &(&String, Role)| match self.has_letters {
            true => (role == Role::Event) == self.outputs.is_none(),
            false => self.signals().all(|field| field.column != *column),
        };
        all.filter(serves).collect()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.exact.get(name).copied().or_else(|| *self.folded.get(&name.to_lowercase())?)
    }

    pub fn is_unknown_output(&self, words: &[u32]) -> bool {
        self.outputs.as_ref().is_some_and(|outputs| words[1] as usize == outputs.names().len())
    }

    /// Whether `line` is an `input/output` of which a signal names a side.
    pub fn is_known_pair(&self, line: &str) -> bool {
        let is_known = |name: &str| self.position(name.trim()).is_some();
        self.has_signals()
            && !is_known(line)
            && line
                .split_once('/')
                .is_some_and(|(input, output)| is_known(input) || is_known(output))
    }

    /// Adds what `text` names to `words`. Gives `false` for an unknown event that is passed over.
    pub fn read(&self, role: Role, text: &str, words: &mut [u32]) -> Result<bool> {
        match (role, &self.outputs) {
            (Role::Line, _) => self.line(text, words),
            // An output that the machine never gives is wrong, not unreadable.
            (Role::Output, Some(outputs)) => {
                words[1] = outputs.position(text).unwrap_or(outputs.names().len()) as u32;
                Ok(true)
            }
            (Role::Input | Role::Output, None) => self.side(role, text, words).map(|()| true),
            _ => self.event(trim_noise(text), words).or_else(|_| self.event(text, words)),
        }
    }

    fn event(&self, name: &str, words: &mut [u32]) -> Result<bool> {
        let own = self.position(name).map(|index| &self.fields[index]);
        let mut is_known = own.is_some();
        if self.has_letters {
            own.iter().for_each(|field| words[0] = field.offset);
        } else {
            // An event counts as both the input and the output of its step.
            let mut searches_text = self.has_pairs;
            for field in self.booleans() {
                let holds = match side_of(&field.column) {
                    Some(("has", part)) => name.contains(part),
                    Some((_, exact)) => name == exact,
                    None => false,
                };
                if holds || own.is_some_and(|own| own.column == field.column) {
                    field.store(1, words);
                    is_known = true;
                }
                searches_text &= field.column.starts_with("has:");
            }
            is_known |= searches_text;
        }
        if is_known || self.ignore_unknown { Ok(is_known) } else { Err(self.unknown(name)) }
    }

    fn booleans(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_boolean())
    }

    /// Sets the signals that an input or an output makes true, by the rules of `check`.
    fn side(&self, role: Role, text: &str, words: &mut [u32]) -> Result<()> {
        let is_output = role == Role::Output;
        // As in a Mealy machine's log, an input may be in another letter case.
        let spellings = [text.to_owned(), format!("in:{text}")].map(|name| self.position(&name));
        let inputs = spellings.map(|index| index.map(|index| &self.fields[index].column));
        for field in self.booleans() {
            let name = &field.column;
            let holds = match side_of(name) {
                Some(("has", part)) => is_output && text.contains(part),
                Some(("out", exact)) => is_output && text == exact,
                _ if !is_output => inputs.contains(&Some(name)),
                Some(_) => false,
                None if text != name && text.contains(name) => {
                    let cause = format!("the name {name:?} also occurs inside {}", quoted(text));
                    let help = format!("write \"has:{name}\", \"out:{name}\" or \"in:{name}\"");
                    return Err(Error::input(cause).with_help(help));
                }
                None => text == name,
            };
            if holds {
                field.store(1, words);
            }
        }
        Ok(())
    }

    fn unknown(&self, name: &str) -> Error {
        let typo: String = name.to_lowercase().chars().take(200).collect();
        let names = self.booleans().map(|it| &it.column);
        let nearest = names.min_by_key(|name| strsim::osa_distance(&name.to_lowercase(), &typo));
        let nearest = nearest.map(|name| format!("the nearest name is {name:?}; "));
        let help = nearest.unwrap_or_default() + "other events can be ignored";
        Error::input(format!("unknown event {}", quoted(name)))
            .with_remedy(Remedy::IgnoreUnknown, help)
    }

    fn exchange(&self, input: &str, output: &str, words: &mut [u32]) -> Result<bool> {
        Ok(self.read(Role::Input, input, words)? && self.read(Role::Output, output, words)?)
    }

    fn line(&self, text: &str, words: &mut [u32]) -> Result<bool> {
        if self.outputs.is_none() && self.position(text).is_some() {
            return self.event(text, words);
        }
        if text.starts_with(['"', '[', '{']) || is_json_fragment(text) {
            match serde_json::from_str(text) {
                Ok(value) => return self.json(&value, words),
                Err(error) if is_json_fragment(text) => return Err(not_json(&error)),
                Err(_) => {}
            }
        }
        if self.outputs.is_some() || self.has_pairs && self.has_signals() && text.contains('/') {
            // Either name may hold a slash.
            let split = |(at, _): (usize, _)| (text[..at].trim(), text[at + 1..].trim());
            let mut splits = text.match_indices('/').map(split);
            let is_known =
                |input: &str| self.position(input).or(self.position(&format!("in:{input}")));
            let known = splits.clone().take(64).find(|(input, _)| is_known(input).is_some());
            return match known.or(splits.next()) {
                Some((input, output)) => self.exchange(input, output, words),
                None if self.ignore_unknown && self.position(text).is_none() => Ok(false),
                None => {
                    Err(Error::input("expected `input/output`, or a header with these two columns"))
                }
            };
        }
        match self.valuation(text) {
            Some(names) => names.iter().try_fold(true, |_, name| self.event(name, words)),
            None => self.event(text, words),
        }
    }

    /// The names that hold in a letter as Lariat prints it, such as `p&!q`.
    fn valuation(&self, text: &str) -> Option<Vec<String>> {
        if self.has_letters || !text.contains(['&', '!']) {
            return None;
        }
        let alphabet = Alphabet::propositions(self.booleans().map(|field| &field.column)).ok()?;
        let AnyWord::Finite(letters) = word::parse(text, &alphabet).ok()? else { return None };
        let [letter] = letters[..] else { return None };
        Some(alphabet.names_in(letter).map(str::to_owned).collect())
    }

    fn json(&self, value: &Value, words: &mut [u32]) -> Result<bool> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let has_pairs = self.outputs.is_some() || self.has_pairs && self.has_signals();
        match value {
            Value::String(line) if has_pairs && !line.starts_with(['"', '[', '{']) => {
                self.line(line, words)
            }
            Value::String(name) if !has_pairs => self.event(name, words),
            Value::Array(pair) if has_pairs && pair.len() == 2 => {
                self.exchange(&text(&pair[0]), &text(&pair[1]), words)
            }
            _ if self.outputs.is_some() => Err(Error::input("expected a pair [input, output]")),
            Value::Array(names) if self.has_signals() => {
                names.iter().try_fold(true, |_, name| self.event(&text(name), words).map(|_| true))
            }
            Value::Array(names) if names.len() == 1 => self.event(&text(&names[0]), words),
            _ => Err(Error::input("expected the name of one event")),
        }
    }
}

/// The parts of `in:x`, `out:x` or `has:x`.
fn side_of(name: &str) -> Option<(&str, &str)> {
    name.split_once(':').filter(|(side, _)| matches!(*side, "in" | "out" | "has"))
}

/// Whether a line that is not JSON was meant to be.
pub(super) fn is_json_fragment(line: &str) -> bool {
    line.starts_with(['{', '"'])
        || line.starts_with("[\"")
        || line.contains("\":") && line.ends_with('}')
}

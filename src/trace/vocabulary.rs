//! What the text of a line or a cell says about a step.

use std::ops::BitOr;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::records::trim;
use crate::automata::{Alphabet, AnyWord};
use crate::format::word;
use crate::model::Letter;
use crate::{Error, Remedy, Result};

/// A step of a trace, or one cell's part of it. The cells of a row are combined with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Step {
    pub letter: u32,
    pub output: u32,
}

impl Step {
    /// The row is no step. This absorbs whatever its other cells say.
    pub const IGNORED: Self = Self { letter: u32::MAX, output: u32::MAX };

    fn letter(Letter(letter): Letter) -> Self {
        Self { letter, output: 0 }
    }
}

impl BitOr for Step {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self { letter: self.letter | other.letter, output: self.output | other.output }
    }
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The whole step, as a name or as JSON.
    Line,
    /// The name of an event or an input.
    Event,
    /// The name of a Mealy machine's output.
    Output,
    /// The truth of this proposition.
    Proposition(usize),
}

/// The names that a trace may use.
#[derive(Debug)]
pub(super) struct Vocabulary<'a> {
    pub letters: &'a Alphabet,
    pub outputs: Option<&'a Alphabet>,
    pub ignore_unknown: bool,
    /// Each name in lower case, with `None` where that makes two the same.
    folded: FxHashMap<String, Option<usize>>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(letters: &'a Alphabet, outputs: Option<&'a Alphabet>, ignore_unknown: bool) -> Self {
        let mut folded = FxHashMap::default();
        for (index, name) in letters.names().enumerate() {
            folded
                .entry(name.to_lowercase())
                .and_modify(|twin| *twin = None)
                .or_insert(Some(index));
        }
        Self { letters, outputs, ignore_unknown, folded }
    }

    /// The sets of named columns that can each give a whole step, the most usual first.
    pub fn column_sets(&self) -> Vec<Vec<(&'a str, Role)>> {
        let propositions = self.letters.names().zip((0..).map(Role::Proposition));
        match self.outputs {
            Some(_) => vec![vec![("input", Role::Event), ("output", Role::Output)]],
            None if self.letters.has_events() => vec![vec![("event", Role::Event)]],
            None => vec![propositions.collect(), vec![("event", Role::Event)]],
        }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.letters.position(name).or_else(|| *self.folded.get(&name.to_lowercase())?)
    }

    pub fn is_unknown_output(&self, step: Step) -> bool {
        self.outputs.is_some_and(|outputs| step.output as usize == outputs.names().len())
    }

    pub fn read(&self, role: Role, text: &str) -> Result<Step> {
        match (role, self.outputs) {
            (Role::Line, _) => self.line(trim(text)),
            // An output that the machine never gives is wrong, not unreadable.
            (Role::Output, Some(outputs)) => {
                let output = outputs.position(text).unwrap_or(outputs.names().len());
                Ok(Step { letter: 0, output: output as u32 })
            }
            (Role::Proposition(bit), _) => match truth(text) {
                Some(holds) => Ok(Step::letter(Letter(u32::from(holds) << bit))),
                None => Err(Error::input(format!(
                    "{:?} is {text:?}, which is not 0, 1, true or false",
                    self.letters.name(bit)
                ))),
            },
            _ => self.event(text),
        }
    }

    fn event(&self, name: &str) -> Result<Step> {
        match self.position(name) {
            Some(index) => Ok(Step::letter(self.letters.only(index))),
            None if self.ignore_unknown => Ok(Step::IGNORED),
            None => Err(self.unknown(name)),
        }
    }

    fn unknown(&self, name: &str) -> Error {
        let nearest =
            self.letters.nearest(name).map(|name| format!("the nearest name is {name:?}; "));
        let help = nearest.unwrap_or_default() + "other events can be ignored";
        let shown: String = name.chars().take(80).collect();
        Error::input(format!("unknown event {shown:?}")).with_remedy(Remedy::IgnoreUnknown, help)
    }

    fn exchange(&self, input: &str, output: &str) -> Result<Step> {
        Ok(self.event(input)? | self.read(Role::Output, output)?)
    }

    fn line(&self, text: &str) -> Result<Step> {
        if self.outputs.is_none() && self.position(text).is_some() {
            return self.event(text);
        }
        if text.starts_with(['"', '[', '{'])
            && let Ok(value) = serde_json::from_str(text)
        {
            return self.json(&value);
        }
        if self.outputs.is_some() {
            // Either name may hold a slash.
            let split = |(at, _): (usize, _)| (text[..at].trim(), text[at + 1..].trim());
            let mut splits = text.match_indices('/').map(split);
            let known = splits.clone().find(|(input, _)| self.position(input).is_some());
            return match known.or(splits.next()) {
                Some((input, output)) => self.exchange(input, output),
                None if self.ignore_unknown && self.position(text).is_none() => Ok(Step::IGNORED),
                None => {
                    Err(Error::input("expected `input/output`, or a header with these two columns"))
                }
            };
        }
        // A letter as Lariat prints it, such as `p&!q`.
        if text.contains(['&', '!'])
            && let Ok(AnyWord::Finite(letters)) = word::parse(text, self.letters)
            && let [letter] = letters[..]
        {
            return Ok(Step::letter(letter));
        }
        self.event(text)
    }

    fn json(&self, value: &Value) -> Result<Step> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match (value, self.outputs) {
            (Value::String(line), Some(_)) if !line.starts_with(['"', '[', '{']) => self.line(line),
            (Value::String(name), None) => self.event(name),
            (Value::Array(pair), Some(_)) if pair.len() == 2 => {
                self.exchange(&text(&pair[0]), &text(&pair[1]))
            }
            (Value::Array(names), None) if self.letters.has_events() && names.len() == 1 => {
                self.event(&text(&names[0]))
            }
            (Value::Array(names), None) if !self.letters.has_events() => {
                names.iter().try_fold(Step::default(), |step, name| {
                    let meaning = self.event(&text(name))?;
                    Ok(if meaning == Step::IGNORED { step } else { step | meaning })
                })
            }
            (Value::Object(fields), _) => {
                let sets = self.column_sets();
                let Some(set) =
                    sets.iter().find(|set| set.iter().all(|(key, _)| fields.contains_key(*key)))
                else {
                    let keys: Vec<_> = sets[0].iter().map(|&(key, _)| key).collect();
                    return Err(Error::input(format!("this object needs the keys {keys:?}")));
                };
                set.iter().try_fold(Step::default(), |step, &(key, role)| {
                    Ok(step | self.read(role, &text(&fields[key]))?)
                })
            }
            (_, Some(_)) => Err(Error::input("expected a pair [input, output]")),
            (_, None) => Err(Error::input("expected the name of one event")),
        }
    }
}

pub(super) fn truth(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "1.0" | "true" | "t" | "yes" => Some(true),
        "0" | "0.0" | "false" | "f" | "no" => Some(false),
        _ => None,
    }
}

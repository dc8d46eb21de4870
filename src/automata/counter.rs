//! Owned one-counter automata.

use super::Alphabet;
use crate::Result;
use crate::model::{OneCounter, Rule, State};

/// An owned [`OneCounter`] automaton.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OneCounterBuf {
    letters: usize,
    initial: State,
    rules: Vec<Rule>,
    accepting: Vec<bool>,
}

impl OneCounterBuf {
    /// From tables laid out as for [`OneCounter::new`].
    pub fn from_tables(
        letters: usize,
        initial: State,
        rules: Vec<Rule>,
        accepting: Vec<bool>,
    ) -> Result<Self> {
        OneCounter::new(letters, initial, &rules, &accepting)?;
        Ok(Self { letters, initial, rules, accepting })
    }

    /// The borrowed form.
    #[inline]
    pub fn view(&self) -> OneCounter<'_> {
        let Self { letters, initial, rules, accepting } = self;
        OneCounter { letters: *letters, initial: *initial, rules, accepting }
    }
}

/// A one-counter automaton with names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CounterAutomaton {
    /// The events.
    pub alphabet: Alphabet,
    /// A name for each control state.
    pub state_names: Vec<String>,
    /// The control structure.
    pub table: OneCounterBuf,
}

impl CounterAutomaton {
    /// Names the states `q0`, `q1`, ….
    pub fn new(alphabet: Alphabet, table: OneCounterBuf) -> Self {
        let state_names = (0..table.accepting.len()).map(|q| format!("q{q}")).collect();
        Self { alphabet, state_names, table }
    }
}

//! The minimal automaton of a weak language.

use rustc_hash::FxHashMap;

use super::residuals::{Condition, Residuals};
use super::{DeterministicBuf, Marks, OmegaAutomaton, Property};
use crate::model::State;
use crate::{Error, Result};

impl Property {
    /// The most entries in a table with a column for each letter.
    pub const MAX_TABLE_ENTRIES: u64 = 1 << 26;

    /// The minimal complete deterministic automaton, with Büchi marks on states.
    ///
    /// Fails with [`Unsupported`](crate::ErrorKind::Unsupported) if the language is not weak, or
    /// the automaton cannot be determinised.
    pub fn minimal_weak(&self) -> Result<OmegaAutomaton> {
        let residuals = Residuals::of(self)?;
        residuals.minimal_weak()?.ok_or_else(|| match residuals.condition {
            Condition::Partial => cannot_determinize(),
            Condition::Exact | Condition::Negation(_) => Error::unsupported(
                "the language is not weak: a run can keep switching between a cycle that accepts \
                 and one that rejects, as in `G(req -> F ack)`",
            )
            .with_help("a deadline makes a response weak: `G(req -> F[0:10] ack)`"),
        })
    }

    /// [`minimal_weak`](Self::minimal_weak) as a table with a column for each letter.
    ///
    /// ```
    /// use lariat::automata::{Alphabet, DeterministicBuf, OmegaAutomaton, Property};
    /// use lariat::model::State;
    ///
    /// // In the end `done` holds, with a spare copy of the accepting sink.
    /// let next = [0, 1, 2, 2, 1, 1].map(State).to_vec();
    /// let table = DeterministicBuf::from_tables(2, next, vec![false, true, true])?;
    /// let automaton = OmegaAutomaton::from_table(Alphabet::propositions(["done"])?, &table)?;
    /// assert_eq!(Property::from(automaton).weak_table()?.state_count(), 2);
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn weak_table(&self) -> Result<DeterministicBuf> {
        let minimal = self.minimal_weak()?;
        minimal.table(|state| minimal.state_marks(state) == Marks::BUCHI)
    }
}

pub(super) fn cannot_determinize() -> Error {
    Error::unsupported(
        "the automaton is nondeterministic and has a component with both accepting and rejecting \
         cycles, so it cannot be determinised here",
    )
    .with_help(
        "give the property as a formula, or convert it with `autfilt --deterministic --generic`",
    )
}

impl OmegaAutomaton {
    /// This complete deterministic automaton, which starts in state 0, with a column a letter.
    pub(super) fn table(&self, accepts: impl Fn(State) -> bool) -> Result<DeterministicBuf> {
        let (states, letters) = (self.state_count(), self.alphabet.letter_count());
        let limit = Property::MAX_TABLE_ENTRIES;
        if states as u64 * letters > limit {
            return Err(Error::limit(format!(
                "a table of {states} states and {letters} letters passes the limit of {limit} entries"
            )));
        }
        let letters = letters as usize;
        let (mut next, mut columns) = (vec![State(0); states * letters], FxHashMap::default());
        for (state, row) in State::range(states).zip(next.chunks_mut(letters.max(1))) {
            for t in self.transitions(state) {
                let read = columns.entry(t.guard).or_insert_with(|| self.guards.letters(t.guard));
                read.iter().for_each(|letter| row[letter.index()] = t.target);
            }
        }
        DeterministicBuf::from_tables(letters, next, State::range(states).map(accepts).collect())
    }
}

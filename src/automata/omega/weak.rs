//! The minimal automaton of a weak language.

use super::acceptance::Marks;
use super::automaton::{OmegaAutomaton, Property};
use super::residuals::{Condition, Residuals};
use super::safra::cannot_determinize;
use crate::automata::tables::DeterministicBuf;
use crate::{Error, Remedy, Result};

impl Property {
    /// The minimal complete deterministic automaton, with Büchi marks on states.
    ///
    /// # Errors
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if the language is not weak, or
    /// the automaton cannot be determinised.
    pub fn minimal_weak(&self) -> Result<OmegaAutomaton> {
        let residuals = Residuals::of(&self.automaton, self.negation.as_ref())?;
        residuals.minimal_weak()?.ok_or_else(|| match residuals.condition {
            Condition::Partial => cannot_determinize(),
            Condition::Exact | Condition::Negation(_) => Error::unsupported(
                "the language is not weak: a run can keep switching between a cycle that accepts \
                 and one that rejects, as in `G(req -> F ack)`",
            )
            .with_remedy(Remedy::Learn("omega"), "it takes the learner of all ω-regular languages"),
        })
    }

    /// [`minimal_weak`](Self::minimal_weak) as a table with a column for each letter.
    ///
    /// # Errors
    /// As `minimal_weak`, or if the table passes its limit.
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

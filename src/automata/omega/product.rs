//! The product of two automata with symbolic labels. Only its reachable part is built.

use super::acceptance::{Acceptance, Marks};
use super::automaton::OmegaAutomaton;
use super::explore::Explored;
use crate::Result;
use crate::automata::labels::Guard;
use crate::model::State;

impl OmegaAutomaton {
    /// An automaton for the words that both accept.
    ///
    /// # Errors
    /// If it passes the limit on transitions or on acceptance sets.
    ///
    /// # Panics
    /// If the alphabets differ: [`relabel`](Self::relabel) one first.
    pub fn intersection(&self, other: &Self) -> Result<Self> {
        Ok(self.product(other)?.automaton)
    }

    /// The intersection, with the pair behind each state. All marks are on transitions: those of
    /// `self` keep their numbers, and those of `other` follow them.
    pub(super) fn product(&self, other: &Self) -> Result<Explored<(State, State)>> {
        assert_eq!(self.alphabet, other.alphabet, "the alphabets differ");
        let (ours, theirs) = (self.acceptance.sets(), other.acceptance.sets());
        let shift = self.acceptance.fresh_sets(theirs.span())?;
        let both = vec![self.acceptance.clone(), other.acceptance.shifted(shift)];
        Self::check_size(self.starts.len() * other.starts.len())?;
        let starts = self.starts.iter().flat_map(|&p| other.starts.iter().map(move |&q| (p, q)));
        let mut imported: Vec<Option<Guard>> = vec![None; other.guards.count()];
        self.blank(Acceptance::All(both)).explore(starts, |(p, q), state| {
            for right in other.transitions(q) {
                let guard = *imported[right.guard.index()]
                    .get_or_insert_with(|| state.guards.import(&other.guards, right.guard));
                let shifted = Marks((other.marks_of(right) & theirs).0.unbounded_shl(shift));
                for left in self.transitions(p) {
                    let guard = state.guards.and(left.guard, guard)?;
                    state.add(
                        guard,
                        self.marks_of(left) & ours | shifted,
                        (left.target, right.target),
                    );
                }
                state.check_size()?;
            }
            Ok(())
        })
    }
}

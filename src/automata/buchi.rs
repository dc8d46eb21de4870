//! From any acceptance condition to Büchi marks on states, which is what the core searches.

use std::rc::Rc;

use super::cycles::{Cycles, Loop};
use super::explore::Explored;
use super::{Acceptance, Marks, OmegaAutomaton};
use crate::Result;
use crate::model::State;

/// A state, and once the run has chosen where to stay: that loop's place in the list, and the
/// sets that are still awaited in this round.
type Progress = (State, Option<(usize, Marks)>);

impl OmegaAutomaton {
    /// An automaton for the same language with Büchi marks on states. One that is deterministic
    /// and generalised Büchi stays deterministic.
    pub fn to_buchi(&self) -> Result<Self> {
        if self.acceptance.is_generalized_buchi() {
            return self.degeneralized();
        }
        Ok(self.buchi_through(&Cycles::new(self).meeting(&self.acceptance)?)?.automaton)
    }

    fn degeneralized(&self) -> Result<Self> {
        let sets = self.acceptance.sets();
        let on_states = self.all_transitions().iter().all(|t| t.marks & sets == Marks::NONE);
        if on_states && sets.sets().count() <= 1 {
            return Ok(self.with_buchi_states(|state| self.state_marks(state) & sets == sets));
        }
        let starts = self.starts.iter().map(|&q| (q, awaited(sets, sets, self.state_marks(q))));
        let blank = self.blank(Acceptance::BUCHI);
        let explored = blank.explore(starts, |(source, waiting), state| {
            state.marks = Marks::buchi(waiting == Marks::NONE);
            for t in self.transitions(source) {
                let waiting = awaited(sets, waiting, self.marks_of(t));
                state.add(t.guard, Marks::NONE, (t.target, waiting));
            }
            Ok(())
        })?;
        Ok(explored.automaton)
    }

    /// A Büchi automaton for the accepting runs that end up in one of `loops`. It guesses the
    /// moment from which a run stays there.
    pub(super) fn buchi_through(&self, loops: &[Rc<Loop>]) -> Result<Explored<Progress>> {
        let mut entries: Vec<_> = (0..loops.len())
            .flat_map(|index| loops[index].states.iter().map(move |&state| (state, index)))
            .collect();
        entries.sort_unstable();
        let phases = |state: State| {
            let from = entries.partition_point(|entry| entry.0 < state);
            let entered = entries[from..].iter().take_while(move |entry| entry.0 == state);
            entered
                .map(|entry| Some((entry.1, Marks::NONE)))
                .chain([None])
                .map(move |at| (state, at))
        };
        // A run that shuns the sets which the loop avoids, and visits all others, accepts.
        let wanted: Vec<_> = loops.iter().map(|part| part.seen & self.acceptance.sets()).collect();
        let starts = self.starts.iter().flat_map(|&start| phases(start));
        self.blank(Acceptance::BUCHI).explore(starts, |(source, phase), state| {
            state.marks = Marks::buchi(matches!(phase, Some((_, Marks::NONE))));
            for t in self.transitions(source) {
                match phase {
                    None => phases(t.target).for_each(|to| state.add(t.guard, Marks::NONE, to)),
                    Some((index, waiting)) if loops[index].allows(t.target, self.marks_of(t)) => {
                        let waiting = awaited(wanted[index], waiting, self.marks_of(t));
                        state.add(t.guard, Marks::NONE, (t.target, Some((index, waiting))));
                    }
                    Some(_) => {}
                }
            }
            Ok(())
        })
    }
}

/// The `sets` that are awaited after a step that visits `marks`, where `waiting` were before it.
/// Sets are collected in rising order, so only one more outcome is possible than there are sets.
fn awaited(sets: Marks, waiting: Marks, marks: Marks) -> Marks {
    let waiting = if waiting == Marks::NONE { sets } else { waiting };
    let first_missed = waiting.without(marks).0.trailing_zeros();
    waiting & Marks(u64::MAX.unbounded_shl(first_missed))
}

//! Building the reachable part of an automaton that is given by a successor function.

use std::hash::Hash;

use super::acceptance::Marks;
use super::automaton::{OmegaAutomaton, Transition};
use crate::Result;
use crate::automata::labels::{Guard, Guards};
use crate::automata::tables::MAX_TRANSITIONS;
use crate::budget::Cancellation;
use crate::graph::{Numbering, check_transitions};
use crate::memory::{BytesPer, Growth, check_memory};
use crate::model::State;

/// The state that is being expanded.
pub(crate) struct Expansion<'a, K> {
    /// The guards of the automaton under construction.
    pub(crate) guards: &'a mut Guards,
    /// The state's own acceptance sets.
    pub(crate) marks: Marks,
    found: &'a mut Numbering<K>,
    row: &'a mut Vec<Transition>,
    /// The transitions of earlier states.
    earlier: usize,
    growth: &'a mut Growth,
}

impl<K: Hash + Eq + Clone> Expansion<'_, K> {
    /// Adds a transition, unless it reads no letter.
    #[inline]
    pub(crate) fn add(&mut self, guard: Guard, marks: Marks, target: K) {
        if guard != Guard::NEVER {
            self.row.push(Transition { target: self.found.number(target), marks, guard });
        }
    }

    /// Joins the transitions so far that have the same target and marks.
    pub(super) fn merge_parallel(&mut self) -> Result<()> {
        Transition::merge_parallel(self.row, self.guards)
    }

    /// How many transitions this state has been given.
    pub(crate) fn transitions_found(&self) -> usize {
        self.row.len()
    }

    /// Fails if the automaton so far passes the limit on transitions, or has no room to go on.
    #[inline]
    pub(super) fn check_size(&mut self) -> Result<()> {
        let transitions = self.earlier + self.row.len();
        OmegaAutomaton::check_size(transitions)?;
        self.growth.check(BytesPer::BUILDING.of(self.found.len(), transitions))
    }

    /// How many states have been met.
    pub(super) fn states_found(&self) -> usize {
        self.found.len()
    }
}

/// An automaton, and what each of its states stands for.
pub(crate) struct Explored<K> {
    pub(crate) automaton: OmegaAutomaton,
    pub(crate) keys: Vec<K>,
}

impl OmegaAutomaton {
    /// Fills this automaton, which has no states yet, breadth first from `starts`.
    pub(crate) fn explore<K: Hash + Eq + Clone>(
        mut self,
        starts: impl IntoIterator<Item = K>,
        mut expand: impl FnMut(K, &mut Expansion<'_, K>) -> Result<()>,
    ) -> Result<Explored<K>> {
        check_memory(self.guards.bytes_to_change())?;
        let (mut found, mut row) = (Numbering::new(), Vec::new());
        let (cancellation, mut growth) = (Cancellation::current(), Growth::default());
        for key in starts {
            found.number(key);
            growth.check(BytesPer::BUILDING.of(found.len(), 0))?;
        }
        self.starts = State::range(found.len()).collect();
        while let Some(key) = found.next_unexpanded() {
            cancellation.check()?;
            let earlier = self.all_transitions().len();
            let (guards, found, growth) = (&mut self.guards, &mut found, &mut growth);
            let mut state =
                Expansion { guards, marks: Marks::NONE, found, row: &mut row, earlier, growth };
            expand(key, &mut state)?;
            state.check_size()?;
            let marks = state.marks;
            self.add_state(marks, row.drain(..));
        }
        Ok(Explored { automaton: self, keys: found.into_keys() })
    }

    pub(crate) fn check_size(transitions: usize) -> Result<()> {
        check_transitions(transitions, MAX_TRANSITIONS)
    }

    /// The part that is reachable once each state is replaced by its `image`, or dropped, with
    /// parallel transitions joined.
    pub(super) fn mapped(&self, image: impl Fn(State) -> Option<State>) -> Result<Explored<State>> {
        let starts = self.starts.iter().filter_map(|&start| image(start));
        self.blank(self.acceptance.clone()).explore(starts, |source, state| {
            state.marks = self.state_marks(source);
            for transition in self.transitions(source) {
                if let Some(target) = image(transition.target) {
                    state.add(transition.guard, transition.marks, target);
                }
            }
            state.merge_parallel()
        })
    }
}

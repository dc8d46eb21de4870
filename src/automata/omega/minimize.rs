//! Minimal deterministic automata for weak languages.
//!
//! A state on no cycle may accept or reject without changing the language. The normal form of
//! Löding's "Efficient minimization of deterministic weak ω-automata" settles that choice, after
//! which the automaton is minimised as if it read finite words.

use std::hash::Hash;

use super::acceptance::Marks;
use super::automaton::{OmegaAutomaton, Transition};
use super::explore::Explored;
use crate::Result;
use crate::automata::tables::DeterministicBuf;
use crate::budget::Cancellation;
use crate::graph::{Components, Partition};
use crate::memory::BytesPer;
use crate::model::State;

/// For each state of a weak automaton, whether it accepts in Löding's normal form. `accepting`
/// tells that for the components that have a cycle.
pub(super) fn normal_form<I: IntoIterator<Item = State>>(
    components: &Components,
    successors: impl Fn(State) -> I,
    accepting: impl Fn(usize) -> bool,
) -> impl Fn(State) -> bool {
    // The least ranks that never rise along an edge and are even on just the accepting cycles.
    let mut ranks = vec![0_u32; components.count()];
    for component in 0..components.count() {
        let targets = components.members(component).iter().flat_map(|&state| successors(state));
        let floor = targets.map(|target| ranks[components.of(target)]).max().unwrap_or(0);
        let misfit =
            components.has_cycle(component) && accepting(component) != floor.is_multiple_of(2);
        ranks[component] = floor + u32::from(misfit);
    }
    move |state| ranks[components.of(state)].is_multiple_of(2)
}

impl DeterministicBuf {
    /// The minimal automaton for the same infinite words. This one must be weak: the states of a
    /// component all accept or all reject.
    #[must_use]
    pub fn minimize_weak(&self) -> Self {
        let successors = |state| self.row(state).iter().copied();
        let components = self.components();
        let accepting = |component| self.is_accepting(components.members(component)[0]);
        self.quotient(normal_form(&components, successors, accepting))
    }
}

impl OmegaAutomaton {
    /// Merges the states of this deterministic automaton from which every word leads to the same
    /// `colour`. Marks on transitions are not compared.
    pub(super) fn quotient<C: Hash + Eq>(
        mut self,
        colour: impl Fn(State) -> C,
    ) -> Result<Explored<State>> {
        self.check_room(BytesPer { state: 128, transition: 72 })?;
        let mut seed = 0;
        loop {
            let partition = self.refined_by_weight(&colour, seed)?;
            if self.is_stable(&partition)? {
                return self.mapped(|state| Some(partition.representative(state)));
            }
            seed += 1;
        }
    }

    /// Compares the weights of the letters that enter a block, as their unions are slow to build.
    /// Equal states stay together. Unequal ones do only if weights collide, which the caller checks.
    fn refined_by_weight<C: Hash + Eq>(
        &self,
        colour: impl Fn(State) -> C,
        seed: u64,
    ) -> Result<Partition> {
        let (states, weight) = (State::range(self.state_count()), &self.guards.weights(seed));
        let mut partition = Partition::new(states.clone().map(colour));
        let edges = states.flat_map(|source| {
            self.transitions(source).iter().map(move |t| (source, weight(t.guard), t.target))
        });
        let (cancellation, mut sums) = (Cancellation::current(), vec![None; self.state_count()]);
        partition.refine(edges, |arrivals| {
            arrivals.retain(|&(weight, source)| {
                let sum = &mut sums[source.index()];
                sum.replace(sum.map_or(weight, |earlier| earlier + weight)).is_none()
            });
            for (weight, source) in arrivals {
                *weight = sums[source.index()].take().unwrap_or(*weight);
            }
            cancellation.check()
        })?;
        Ok(partition)
    }

    /// Whether the states of each block enter every block on the same letters.
    fn is_stable(&mut self, partition: &Partition) -> Result<bool> {
        let pairs = State::range(self.state_count()).map(|it| (partition.representative(it), it));
        let mut merged = Vec::from_iter(pairs.filter(|(first, other)| first != other));
        merged.sort_unstable();
        let mut row_of = |state| -> Result<_> {
            let mut row = Vec::from_iter(self.transitions(state).iter().map(|t| Transition {
                target: partition.representative(t.target),
                marks: Marks::NONE,
                guard: t.guard,
            }));
            Transition::merge_parallel(&mut row, &mut self.guards).map(|()| row)
        };
        for block in merged.chunk_by(|a, b| a.0 == b.0) {
            let first = row_of(block[0].0)?;
            for &(_, other) in block {
                if row_of(other)? != first {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automata::labels::Alphabet;

    #[test]
    fn a_partition_is_stable_only_if_merged_states_read_the_same_letters_into_each_block() {
        let next = [0, 2, 1, 2, 2, 0].map(State).into();
        let table = DeterministicBuf::from_tables(2, next, vec![false; 3]).unwrap();
        let mut automaton =
            OmegaAutomaton::from_table(Alphabet::events(["a", "b"]).unwrap(), &table).unwrap();
        assert!(automaton.is_stable(&Partition::new([0, 0, 1])).unwrap());
        assert!(!automaton.is_stable(&Partition::new([0, 1, 1])).unwrap());
    }

    #[test]
    fn a_state_on_no_cycle_takes_the_highest_rank_after_it() {
        // 0 → 1 → 2 → 3, where 1 and 3 loop, and only 1 accepts.
        let edges: [&[u32]; 4] = [&[1], &[1, 2], &[3], &[3]];
        let successors = |state: State| edges[state.index()].iter().copied().map(State);
        let components = Components::new(4, successors);
        let accepts = normal_form(&components, successors, |c| c == components.of(State(1)));
        assert_eq!([0, 1, 2, 3].map(State).map(accepts), [true, true, false, false]);
    }
}

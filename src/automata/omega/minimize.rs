//! Minimal deterministic automata for weak languages.
//!
//! A state on no cycle may accept or reject without changing the language. The normal form of
//! Löding's "Efficient minimization of deterministic weak ω-automata" settles that choice, after
//! which the automaton is minimised as if it read finite words.

use std::hash::Hash;

use super::automaton::OmegaAutomaton;
use super::explore::Explored;
use crate::Result;
use crate::automata::labels::Guard;
use crate::automata::tables::DeterministicBuf;
use crate::budget::Cancellation;
use crate::graph::{Components, Partition};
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
        let states = State::range(self.state_count());
        let mut partition = Partition::new(states.clone().map(colour));
        let edges = states.flat_map(|source| {
            self.transitions(source).iter().map(move |t| (source, t.guard, t.target))
        });
        let edges: Vec<_> = edges.collect();
        let cancellation = Cancellation::current();
        partition.refine(edges.into_iter(), |arrivals: &mut Vec<(Guard, State)>| {
            cancellation.check()?;
            arrivals.sort_unstable_by_key(|&(_, source)| source);
            let merged = arrivals.chunk_by(|a, b| a.1 == b.1).map(|edges| {
                Ok((self.guards.any(edges.iter().map(|&(guard, _)| guard))?, edges[0].1))
            });
            *arrivals = merged.collect::<Result<_>>()?;
            Ok(())
        })?;
        self.mapped(|state| Some(partition.representative(state)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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

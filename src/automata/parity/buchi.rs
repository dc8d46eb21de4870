//! From a parity automaton to a deterministic Büchi automaton, or to the reason that it has none.
//!
//! By Landweber's theorem it has one just if no rejecting cycle contains an accepting one.

use super::ParityBuf;
use super::cycles::{Demand, edges_on_cycles, shortest_cycle};
use crate::Result;
use crate::automata::{DeterministicBuf, Word};
use crate::graph::Numbering;
use crate::model::{Letter, State};

/// Two loops of the state after `stem`. Repeating `inner` is accepted, but not if `outer` also
/// comes again and again.
#[derive(Debug)]
pub(crate) struct NestedLoops {
    pub stem: Word,
    pub inner: Word,
    pub outer: Word,
}

impl ParityBuf {
    /// A table for the same language whose accepting states must recur, or the loops that rule one
    /// out. All states must be reachable.
    pub(crate) fn to_buchi(&self) -> Result<Result<DeterministicBuf, NestedLoops>> {
        let (graph, priorities, letters) = (self.graph(), &*self.priorities, self.letter_count());
        let cycles =
            |allowed, accepts| edges_on_cycles(graph, allowed, &[Demand { priorities, accepts }]);
        let rejecting = cycles(vec![true; priorities.len()], false)?;
        let nested = cycles(rejecting.clone(), true)?;
        let Some(edge) = nested.iter().position(|&is_nested| is_nested) else {
            return self.with_accepting_states(&rejecting).map(Ok);
        };
        let state = State::at(edge / letters);
        let cycle = |allowed: &[bool], wanted: &dyn Fn(u32) -> bool| {
            let allows = |edge: usize, _| allowed[edge];
            let found =
                shortest_cycle(graph, [priorities], state, usize::MAX, allows, |[p]| wanted(p));
            found.0.expect("the state lies on such a cycle")
        };
        let inner = cycle(&nested, &|least| least.is_multiple_of(2));
        let step = |(at, least): (State, u32), &letter| {
            (self.next(at, letter), least.min(self.priority(at, letter)))
        };
        let (_, inner_least) = inner.iter().fold((state, u32::MAX), step);
        let outer = cycle(&rejecting, &|least| !least.is_multiple_of(2) && least < inner_least);
        let stem = graph.access_words()(state).expect("every state is reachable");
        Ok(Err(NestedLoops { stem, inner, outer }))
    }

    /// The Büchi table whose runs accept if they do not in the end keep to `rejecting` edges.
    fn with_accepting_states(&self, rejecting: &[bool]) -> Result<DeterministicBuf> {
        let letters = self.letter_count();
        let row = |state: State| &rejecting[state.index() * letters..][..letters];
        let is_safe: Vec<_> =
            State::range(self.state_count()).map(|q| !row(q).contains(&true)).collect();
        // A state that is on a rejecting cycle needs an accepting copy, but only for an edge that
        // can recur and does not come from an accepting state.
        let components = self.graph().components();
        let mut found = Numbering::starting_at((State(0), is_safe[0]));
        let (mut next, mut accepting) = (Vec::new(), Vec::new());
        while let Some((state, accepts)) = found.next_unexpanded() {
            accepting.push(accepts);
            next.extend(Letter::range(letters).map(|letter| {
                let target = self.next(state, letter);
                let is_unseen = !row(state)[letter.index()]
                    && !is_safe[state.index()]
                    && components.of(state) == components.of(target);
                found.number((target, is_safe[target.index()] || is_unseen))
            }));
        }
        let table = DeterministicBuf::from_tables(letters, next, accepting)?;
        Ok(table.quotient(|state| table.is_accepting(state)))
    }
}

//! A proof of equivalence for two automata that treat their counters alike, such as a model and a
//! copy with other names.
//!
//! Their counters are always equal. So it is enough to compare them as finite machines that read a
//! letter with the result of the zero test, and write an instruction. Unlike the search of
//! `invariant`, this costs the same however long the periods are.

use super::automaton::OneCounterBuf;
use crate::graph::{self, Equivalence, unlinked_states};
use crate::model::{Letter, State};

/// Whether the same letters and tests always give the same instructions and the same acceptance.
pub(super) fn prove(automata: [&OneCounterBuf; 2]) -> bool {
    let [one, other] = automata.map(OneCounterBuf::view);
    let agreeing = |p, q| (one.is_accepting(p) == other.is_accepting(q)).then_some([p, q]);
    let step = |[p, q]: [State; 2], cell: Letter| {
        let (letter, nonzero) = (Letter(cell.0 / 2), cell.0 % 2 == 1);
        match (one.rule(p, letter, nonzero).action(), other.rule(q, letter, nonzero).action()) {
            (None, None) => Some([p, q]),
            (Some(a), Some(b)) if a.instruction == b.instruction => agreeing(a.target, b.target),
            _ => None,
        }
    };
    let start = agreeing(one.start().state, other.start().state);
    let cells = 2 * one.letter_count().max(other.letter_count());
    let is_new = unlinked_states(automata.map(OneCounterBuf::state_count));
    graph::shortest_difference(start, cells, step, is_new, |_| false) == Equivalence::Proved
}

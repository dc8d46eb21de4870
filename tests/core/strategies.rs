//! Automata for property tests, which shrink towards fewer states and edges.

use std::ops::Range;

use lariat::automata::{DeterministicBuf, NondeterministicBuf, TreeBuf};
use lariat::model::{Edge, State};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::core::reference::edge;

/// Targets are drawn below this and then folded onto the states, so that dropping a state leaves a
/// valid automaton. Every size up to 10 divides it, so their states are drawn evenly.
const TARGETS: u32 = 2520;

fn edges(letters: usize, count: Range<usize>) -> impl Strategy<Value = Vec<(u32, u32)>> {
    vec((0..letters as u32, 0..TARGETS), count)
}

fn fold(row: &[(u32, u32)], states: usize) -> Vec<Edge> {
    row.iter().map(|&(letter, target)| edge(letter, target % states as u32)).collect()
}

/// A complete deterministic automaton, of whose states about a share `accepting` accept.
pub fn specs(
    letters: usize,
    states: Range<usize>,
    accepting: f64,
) -> BoxedStrategy<DeterministicBuf> {
    let rows = vec((weighted(accepting), vec(0..TARGETS, letters)), states);
    rows.prop_map(move |rows| {
        let next = rows.iter().flat_map(|row| &row.1).map(|to| State(to % rows.len() as u32));
        let accepting = rows.iter().map(|row| row.0).collect();
        DeterministicBuf::from_tables(letters, next.collect(), accepting).unwrap()
    })
    .boxed()
}

pub fn trees(letters: usize, nodes: Range<usize>, arity: usize) -> BoxedStrategy<TreeBuf> {
    let rows = vec(edges(letters, arity..arity + 1), nodes);
    rows.prop_map(move |rows| {
        TreeBuf::new(letters, arity, fold(&rows.concat(), rows.len())).unwrap()
    })
    .boxed()
}

/// An automaton over two letters, with up to three edges a state.
pub fn systems(states: Range<usize>) -> BoxedStrategy<NondeterministicBuf> {
    let parts = (0..TARGETS, vec((weighted(0.3), edges(2, 0..4)), states));
    parts
        .prop_map(|(initial, rows)| {
            let folded = rows.iter().map(|(accepting, row)| (*accepting, fold(row, rows.len())));
            NondeterministicBuf::from_rows(2, State(initial % rows.len() as u32), folded).unwrap()
        })
        .boxed()
}

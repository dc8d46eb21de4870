//! Random automata, and answers found the slow and obvious way.

use std::collections::BTreeSet;

use lariat::automata::{DeterministicBuf, NondeterministicBuf, TreeBuf};
use lariat::model::{Automaton, Edge, Lasso, Letter, State};
use rand::RngExt;

use crate::common::Rng;

pub fn edge(letter: u32, target: u32) -> Edge {
    Edge { letter: Letter(letter), target: State(target) }
}

fn random_edge(rng: &mut Rng, letters: usize, states: usize) -> Edge {
    edge(rng.random_range(0..letters as u32), rng.random_range(0..states as u32))
}

pub fn random_spec(
    rng: &mut Rng,
    letters: usize,
    states: usize,
    accepting: f64,
) -> DeterministicBuf {
    let next = (0..states * letters).map(|_| State::at(rng.random_range(0..states))).collect();
    let accepting = (0..states).map(|_| rng.random_bool(accepting)).collect();
    DeterministicBuf::from_tables(letters, next, accepting).unwrap()
}

pub fn random_tree(rng: &mut Rng, letters: usize, nodes: usize, arity: usize) -> TreeBuf {
    let children = (0..nodes * arity).map(|_| random_edge(rng, letters, nodes)).collect();
    TreeBuf::new(letters, arity, children).unwrap()
}

pub fn random_system(rng: &mut Rng, letters: usize, states: usize) -> NondeterministicBuf {
    let initial = State::at(rng.random_range(0..states));
    let rows = (0..states).map(|_| {
        let degree = rng.random_range(0..4);
        let edges: Vec<_> = (0..degree).map(|_| random_edge(rng, letters, states)).collect();
        (rng.random_bool(0.3), edges)
    });
    NondeterministicBuf::from_rows(letters, initial, rows).unwrap()
}

/// The nodes reached from `from` in one step or more.
fn beyond<N: Ord + Copy>(from: N, next: impl Fn(N) -> Vec<N>) -> BTreeSet<N> {
    let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
    while let Some(node) = open.pop() {
        open.extend(next(node).into_iter().filter(|&child| seen.insert(child)));
    }
    seen
}

pub fn is_included(system: &impl Automaton, spec: &DeterministicBuf) -> bool {
    let next = |(s, q): (State, State)| -> Vec<_> {
        system.edges(s).map(|edge| (edge.target, spec.next(q, edge.letter))).collect()
    };
    let rejecting = |pair| next(pair).into_iter().filter(|&(_, q)| !spec.is_accepting(q)).collect();
    let reachable = beyond((system.initial(), State(0)), next);
    !reachable
        .iter()
        .any(|&pair| system.is_accepting(pair.0) && beyond(pair, rejecting).contains(&pair))
}

pub fn accepts(automaton: &impl Automaton, word: Lasso<'_>) -> bool {
    let letters = [word.stem(), word.cycle()].concat();
    let next = |(state, at): (State, usize)| -> Vec<_> {
        let after = if at + 1 == letters.len() { word.stem().len() } else { at + 1 };
        let edges = automaton.edges(state).filter(|edge| edge.letter == letters[at]);
        edges.map(|edge| (edge.target, after)).collect()
    };
    let reachable = beyond((automaton.initial(), 0), next);
    reachable.iter().any(|&at| automaton.is_accepting(at.0) && beyond(at, next).contains(&at))
}

pub fn accepts_finite(automaton: &impl Automaton, word: &[Letter]) -> bool {
    let end = word.iter().fold(BTreeSet::from([automaton.initial()]), |states, &letter| {
        let edges = states.into_iter().flat_map(|state| automaton.edges(state));
        edges.filter(|edge| edge.letter == letter).map(|edge| edge.target).collect()
    });
    end.into_iter().any(|state| automaton.is_accepting(state))
}

/// Every word over two letters of up to `length` letters, shortest first.
pub fn binary_words(length: u32) -> impl Iterator<Item = Vec<Letter>> + Clone {
    (0..=length).flat_map(|n| {
        (0..1_u32 << n).map(move |bits| (0..n).map(|i| Letter(bits >> i & 1)).collect())
    })
}

/// A workspace full of rubbish, as a caller's may be.
pub fn dirty(words: usize) -> Vec<u32> {
    (0..words as u32).map(|i| (i + 1).wrapping_mul(0x9E37_79B9)).collect()
}

//! Targets to learn: seeded random automata, and those of the corpus.

#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use std::path::Path;

use lariat::automata::{Alphabet, DeterministicBuf, Model};
use lariat::format::{self, ReadOptions};
use lariat::model::{Letter, State};
use rand::RngExt;

use crate::common::Rng;

/// The events `e0`, `e1`, ….
pub fn events(count: usize) -> Alphabet {
    Alphabet::events((0..count).map(|event| format!("e{event}"))).unwrap()
}

/// The propositions `p0`, `p1`, ….
pub fn propositions(count: usize) -> Alphabet {
    Alphabet::propositions((0..count).map(|bit| format!("p{bit}"))).unwrap()
}

/// An automaton whose states are all reachable. `target` draws the other edges of a state.
fn random_graph(
    rng: &mut Rng,
    states: usize,
    letters: usize,
    mut target: impl FnMut(&mut Rng, usize) -> usize,
) -> Vec<State> {
    let mut next: Vec<_> = (0..states * letters).map(|edge| target(rng, edge / letters)).collect();
    let mut free = Vec::from_iter(0..letters);
    for state in 1..states {
        next[free.swap_remove(rng.random_range(0..free.len()))] = state;
        free.extend(state * letters..(state + 1) * letters);
    }
    next.into_iter().map(State::at).collect()
}

/// A minimal DFA of at most `states` states: a random spanning tree, and uniform other edges.
pub fn random_dfa(rng: &mut Rng, states: usize, letters: usize) -> DeterministicBuf {
    let next = random_graph(rng, states, letters, |rng, _| rng.random_range(0..states));
    let accepting = (0..states).map(|_| rng.random()).collect();
    DeterministicBuf::from_tables(letters, next, accepting).unwrap().minimize_finite()
}

/// A minimal weak automaton of about `states` states, in `layers` layers that accept and reject
/// in turn. Most edges stay in their layer, and the others lead on, at last to one of two sinks.
pub fn random_weak(rng: &mut Rng, states: usize, letters: usize, layers: usize) -> DeterministicBuf {
    let width = states.saturating_sub(2).div_ceil(layers).max(1);
    let inner = width * layers;
    let next = random_graph(rng, inner, letters, |rng, source| {
        let start = source / width * width;
        match rng.random_range(0..10) {
            0 => rng.random_range(inner..inner + 2),
            1 => rng.random_range(start..inner),
            _ => rng.random_range(start..start + width),
        }
    });
    let sinks = [inner, inner + 1].into_iter().flat_map(|sink| vec![State::at(sink); letters]);
    let layers = (0..inner).map(|state| (state / width).is_multiple_of(2));
    let (next, accepting) = (next.into_iter().chain(sinks), layers.chain([false, true]));
    DeterministicBuf::from_tables(letters, next.collect(), accepting.collect()).unwrap().minimize_weak()
}

/// "Letter 1 comes within `steps` steps": a chain, which is the worst case for query length.
pub fn deadline(steps: usize) -> DeterministicBuf {
    let mut chain = DeterministicBuf::new(2, false);
    (0..steps).for_each(|_| _ = chain.add_state(false));
    let met = chain.add_state(true);
    for state in State::range(steps) {
        chain.set_next(state, Letter(0), State(state.0 + 1));
        chain.set_next(state, Letter(1), met);
    }
    chain
}

/// The alphabet and minimal table of a DFA or a weak automaton in a file.
pub fn load(path: &Path) -> (Alphabet, DeterministicBuf) {
    let text = std::fs::read_to_string(path).unwrap();
    let model = format::read(&text, &ReadOptions::default()).unwrap().model;
    let table = match &model {
        Model::Omega(property) => property.weak_table(),
        Model::Finite(acceptor) => acceptor.determinize(),
        other => panic!("{} is {}", path.display(), other.description()),
    };
    (model.alphabet().clone(), table.unwrap())
}

//! Targets to learn: seeded random automata and specifications, and those of the corpus.

#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use std::ops::Range;
use std::path::Path;

use lariat::automata::{Alphabet, DeterministicBuf, Model};
use lariat::format::{self, ReadOptions};
use lariat::learn::Counts;
use lariat::model::{Letter, State};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::common::{Rng, spot};

/// The events `e0`, `e1`, ….
pub fn events(count: usize) -> Alphabet {
    Alphabet::events((0..count).map(|event| format!("e{event}"))).unwrap()
}

/// The propositions `p0`, `p1`, ….
pub fn propositions(count: usize) -> Alphabet {
    Alphabet::propositions((0..count).map(|bit| format!("p{bit}"))).unwrap()
}

/// The rows of `states`, all reachable from the first: a random spanning tree, and other edges
/// drawn by `target`. With them comes the position of an edge outside the tree.
fn random_rows(
    rng: &mut Rng,
    states: Range<usize>,
    letters: usize,
    mut target: impl FnMut(&mut Rng) -> usize,
) -> (Vec<State>, usize) {
    let mut next: Vec<_> = (0..states.len() * letters).map(|_| target(rng)).collect();
    let mut free = Vec::from_iter(0..letters);
    for (row, state) in states.enumerate().skip(1) {
        next[free.swap_remove(rng.random_range(0..free.len()))] = state;
        free.extend(row * letters..(row + 1) * letters);
    }
    (next.into_iter().map(State::at).collect(), free[rng.random_range(0..free.len())])
}

/// A minimal DFA of at most `states` states, with uniform edges and acceptance.
pub fn random_dfa(rng: &mut Rng, states: usize, letters: usize) -> DeterministicBuf {
    let (next, _) = random_rows(rng, 0..states, letters, |rng| rng.random_range(0..states));
    let accepting = (0..states).map(|_| rng.random()).collect();
    DeterministicBuf::from_tables(letters, next, accepting).unwrap().minimize_finite()
}

/// A minimal weak automaton of about `states` states, in `layers` layers that accept and reject
/// in turn. Most edges stay in their layer, and the others lead on, or to one of two sinks.
pub fn random_weak(
    rng: &mut Rng,
    states: usize,
    letters: usize,
    layers: usize,
) -> DeterministicBuf {
    let width = states.saturating_sub(2).div_ceil(layers).max(1);
    let sinks = width * layers..width * layers + 2;
    let (mut next, mut accepting) = (Vec::new(), Vec::new());
    for layer in 0..layers {
        let inside = layer * width..(layer + 1) * width;
        let (mut rows, exit) =
            random_rows(rng, inside.clone(), letters, |rng| match rng.random_range(0..20) {
                0 => rng.random_range(sinks.clone()),
                1 | 2 => rng.random_range(inside.end..sinks.end),
                _ => rng.random_range(inside.clone()),
            });
        rows[exit] = State::at(inside.end);
        next.extend(rows);
        accepting.resize(inside.end, layer.is_multiple_of(2));
    }
    next.extend(sinks.flat_map(|sink| vec![State::at(sink); letters]));
    accepting.extend([false, true]);
    DeterministicBuf::from_tables(letters, next, accepting).unwrap().minimize_weak()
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
    chain.minimize_weak()
}

/// Weak conjunctions of two published patterns, each relabelled at random over five
/// [`propositions`]. None is trivial. It needs Spot.
pub fn conjunctions(rng: &mut Rng, count: usize) -> Vec<DeterministicBuf> {
    let lists =
        ["--dac-patterns", "--eh-patterns", "--hkrss-patterns", "--p-patterns", "--sb-patterns"];
    let filters = ["--relabel=pnn", "--ap=1..5", "--unique"];
    let patterns = spot("ltlfilt", &filters, &spot("genltl", &lists, ""));
    let patterns: Vec<_> = patterns.lines().collect();
    let mut pattern = || {
        let mut digits = ['0', '1', '2', '3', '4'];
        digits.shuffle(rng);
        let mut parts = patterns.choose(rng).unwrap().split('p');
        let start = parts.next().unwrap().to_owned();
        parts.fold(start, |text, part| {
            let (digit, rest) = part.split_at(1);
            format!("{text}p{}{rest}", digits[digit.parse::<usize>().unwrap()])
        })
    };
    let drawn: String =
        (0..5 * count).map(|_| format!("({}) & ({})\n", pattern(), pattern())).collect();
    let table = |formula| match lariat::ltl::read(formula, Some(&propositions(5))).unwrap().model {
        Model::Omega(property) => property.weak_table().unwrap().minimize_weak(),
        other => panic!("{formula} is {}", other.description()),
    };
    let weak = spot("ltlfilt", &["--obligation"], &drawn);
    let tables = weak.lines().map(table).filter(|table| table.state_count() > 1);
    let tables: Vec<_> = tables.take(count).collect();
    assert_eq!(tables.len(), count);
    tables
}

/// The membership queries of a proved run as peers count them. They ask for the answer to each
/// counterexample, which Lariat takes from an exact teacher for free.
pub fn words_with_counterexamples(counts: Counts) -> u64 {
    counts.membership_queries + counts.equivalence_queries - 1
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

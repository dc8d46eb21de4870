//! Guessing a counter that shows only when it is full, as one of failed logins does.
//!
//! Below its capacity such a system looks finite, so no segment repeats and nothing decomposes. The
//! sign is a counterexample that goes round a loop of the segment many times. One edge of that loop
//! is made to count, and [repairs](super::repair) find what the other edges do.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::capacity::{climbs, find};
use super::heights::Heights;
use crate::Result;
use crate::automata::{DeterministicBuf, OneCounterBuf};
use crate::graph::Numbering;
use crate::learn::testing::is_sink;
use crate::learn::{Roca, Session};
use crate::model::{Configuration, Instruction, Letter, Rule, State};

/// Fewer turns of a loop are spelled out in states; a judgement, as is the number of edges tried.
const LEAST_TURNS: u32 = 16;
const EDGES_TRIED: usize = 4;

/// An edge that a word crosses again and again.
pub(super) struct Crossing {
    state: State,
    letter: Letter,
    pub turns: u32,
    /// The letters up to and including the last crossing.
    end: usize,
}

fn is_dead(segment: &DeterministicBuf, state: State) -> bool {
    state != State(0) && !segment.is_accepting(state) && is_sink(segment, state)
}

/// The edges that `word` crosses too often for the segment to be merely too shallow. The commonest
/// come first, and of those the latest, which is likeliest to be the one that counts.
pub(super) fn crossings(segment: &DeterministicBuf, word: &[Letter]) -> Vec<Crossing> {
    let least = LEAST_TURNS.max(2 * segment.state_count() as u32);
    if word.len() < least as usize {
        return Vec::new();
    }
    let (mut edges, mut state) = (FxHashMap::default(), State(0));
    for (end, &letter) in (1..).zip(word) {
        let edge =
            edges.entry((state, letter)).or_insert(Crossing { state, letter, turns: 0, end });
        (edge.turns, edge.end) = (edge.turns + 1, end);
        state = segment.next(state, letter);
    }
    let is_looping = |edge: &Crossing| edge.turns >= least / 4 && !is_dead(segment, edge.state);
    let mut edges: Vec<_> = edges.into_values().filter(is_looping).collect();
    // Several edges may count together.
    if edges.iter().map(|edge| edge.turns).sum::<u32>() < least {
        return Vec::new();
    }
    edges.sort_by_key(|edge| Reverse((edge.turns, edge.end)));
    edges
}

/// `segment` with a counter on one edge and a capacity, if that explains its fault on `word`.
pub(super) fn guess(
    segment: &DeterministicBuf,
    word: &[Letter],
    session: &mut Session<Roca>,
) -> Result<Option<OneCounterBuf>> {
    for edge in crossings(segment, word).iter().take(EDGES_TRIED) {
        let (endless, state) = counting(segment, edge);
        let (least, ceiling) = (LEAST_TURNS - 2, word.len() as u32 + 2);
        let mut capacity = find(&endless, least, ceiling, climbs, session)?;
        // Where the climb itself goes well, only the end of the word shows that the counter is full.
        for ending in [&[], &word[word.len() - 1..], &word[edge.end..]] {
            let tests = |heights: &Heights<'_>, counter| {
                let way = heights.way_to(Configuration { state, counter });
                Vec::from_iter(way.map(|way| [&way[..], ending].concat()))
            };
            if capacity.is_none() {
                capacity = find(&endless, least, ceiling, tests, session)?;
            }
        }
        if capacity.is_some() {
            return Ok(Some(endless.with_capacity(capacity)));
        }
    }
    Ok(None)
}

/// The live part of `segment`, in which `edge` counts up, and the state that this leads to.
fn counting(segment: &DeterministicBuf, edge: &Crossing) -> (OneCounterBuf, State) {
    let mut automaton = OneCounterBuf::without_states(segment.letter_count());
    let mut live = Numbering::new();
    for state in State::range(segment.state_count()).filter(|&it| !is_dead(segment, it)) {
        live.number(state);
        automaton.add_state(segment.is_accepting(state));
    }
    for state in State::range(segment.state_count()) {
        for (letter, target) in Letter::range(segment.letter_count()).zip(segment.row(state)) {
            if let (Some(source), Some(target)) = (live.position(&state), live.position(target)) {
                let counts = (state, letter) == (edge.state, edge.letter);
                let rule =
                    Rule::new(target, if counts { Instruction::Inc } else { Instruction::Nop });
                automaton.set_rule(source, letter, false, rule);
                automaton.set_rule(source, letter, true, rule);
            }
        }
    }
    (automaton, live.number(segment.next(edge.state, edge.letter)))
}

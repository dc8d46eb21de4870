//! Whether a loop automaton judges all spellings of an infinite word alike.
//!
//! It does if, for all cycles x and y, it judges xy as yx, and x as each of its powers. The first
//! is a search through pairs of states. Given that, cycles that reach the same state have powers
//! that are judged alike, so the second need only be tried on access words.

use rustc_hash::FxHashMap;

use super::loops::LoopAutomaton;
use super::work::Work;
use crate::Result;
use crate::automata::Word;
use crate::graph::ShortestPaths;
use crate::model::{Letter, State};

pub(super) enum Saturation {
    /// It does. For each state: whether some cycle leads both to it, and from it back to it.
    Saturated(Vec<bool>),
    /// This cycle is not judged as its power with this exponent.
    Power(Word, usize),
    /// The two cycles are judged differently in the other order.
    Rotation(Word, Word),
}

/// Following a pair of edges costs about this many steps, as the pair is hashed.
const STEPS_PER_PAIR: usize = 2;

pub(super) fn saturation(automaton: &LoopAutomaton, work: &mut Work) -> Result<Saturation> {
    let states = State::range(automaton.state_count());
    let ends: Vec<_> = states.clone().filter(|&state| automaton.ends_cycle(state)).collect();
    if ends.len() <= 1 {
        return Ok(Saturation::Saturated(states.map(|it| automaton.ends_cycle(it)).collect()));
    }
    for &end in &ends {
        let (cycle, mut reached) = (automaton.access(end), end);
        work.spend(cycle.len() * ends.len())?;
        for exponent in 2..=ends.len() {
            reached = automaton.run_from(reached, cycle);
            if automaton.is_accepting(reached) != automaton.is_accepting(end) {
                return Ok(Saturation::Power(cycle.to_vec(), exponent));
            }
        }
    }
    // For states s and t and a verdict: where a cycle that leads to t can lead from s.
    let mut sequels = FxHashMap::default();
    let mut idempotent = vec![false; automaton.state_count()];
    for &first in &ends {
        let pairs = pairs_from(automaton, first, work)?;
        idempotent[first.index()] = pairs.position((first, first)).is_some();
        for (second, both) in pairs.reached().filter(|pair| automaton.ends_cycle(pair.0)) {
            let verdict = automaton.is_accepting(both);
            sequels.entry((first, second, verdict)).or_insert(both);
            if let Some(&swapped) = sequels.get(&(second, first, !verdict)) {
                let x = pairs_from(automaton, second, work)?.path_to((first, swapped));
                let (x, y) = x.zip(pairs.path_to((second, both))).expect("both were reached");
                return Ok(Saturation::Rotation(x, y));
            }
        }
    }
    Ok(Saturation::Saturated(idempotent))
}

/// The pairs of states to which a word leads from the start and from `state`.
fn pairs_from(
    automaton: &LoopAutomaton,
    state: State,
    work: &mut Work,
) -> Result<ShortestPaths<(State, State)>> {
    let successors = |(one, other)| {
        let edges = (0..).map(Letter).zip(automaton.row(one).iter().zip(automaton.row(other)));
        edges.filter_map(|(letter, (one, other))| Some((letter, one.zip(*other)?)))
    };
    let (mut pairs, mut spent) = (ShortestPaths::hashed(), Ok(()));
    pairs.search([(State(0), state)], successors, |_| {
        spent = work.spend(STEPS_PER_PAIR * automaton.letter_count());
        spent.is_err()
    });
    spent.map(|()| pairs)
}

//! Tests for a counter that the hypothesis lacks. They repeat the short cycles that leave its own
//! counter as it is, at the bottom and at the top, twice as often in each pass.

use rand::seq::index;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::automata::counter::Position;
use crate::automata::{DeterministicBuf, OneCounterBuf, Word};
use crate::graph::Numbering;
use crate::learn::roca::heights::{Heights, gauges, separator};
use crate::learn::testing::{Machine, Rng, doubled_turns, short_cycles};
use crate::model::{Letter, State};

/// The turns of the first pass, and the letters that all turns may take for each one of the last
/// pass. Both are judgements.
const FIRST_TURNS: usize = 18;
const SYMBOLS_PER_TURN: usize = 4;

/// How high the ways to the lowest configurations, and on from them, may count; a judgement.
const LOW: u32 = 16;

/// The most cycles, and the most letters after the first of a tour; judgements.
const MAX_CYCLES: usize = 512;
const LONGEST_TOUR: usize = 16;

struct Cycle {
    access: Word,
    turn: Word,
    /// A shortest way to acceptance.
    straight: Word,
    /// For each letter, a way that starts with it and tries the others too.
    tours: Vec<Word>,
    /// Endings that show the count. A few states at the top may pass for a counter that goes on.
    gauges: Vec<Word>,
}

/// Each number of turns, up to about `top`, with its tests.
pub(super) fn passes(
    hypothesis: &OneCounterBuf,
    top: usize,
    rng: &mut Rng,
) -> Result<impl Iterator<Item = (usize, Vec<Word>)> + use<>> {
    let mut left = SYMBOLS_PER_TURN * top;
    let cycles = cycles(hypothesis, rng)?;
    Ok(doubled_turns(FIRST_TURNS, top).enumerate().map_while(move |(pass, turns)| {
        let length: usize = cycles.iter().map(|it| it.turn.len() * turns).sum();
        let access: usize = cycles.iter().map(|it| it.access.len()).sum();
        // Every tour is tried while that is cheap, and then they take turns.
        let count = top.checked_div(length + access).filter(|_| left > 0)?;
        left = left.saturating_sub(length);
        let tests = cycles.iter().flat_map(|Cycle { access, turn, straight, tours, gauges }| {
            let tours = tours.iter().cycle().skip(pass).take(count.clamp(1, tours.len()));
            let endings =
                [straight].into_iter().chain(tours).chain(gauges.iter().filter(|_| pass == 0));
            let start = [&access[..], &turn.repeat(turns)].concat();
            endings.map(move |ending| [&start[..], ending].concat())
        });
        Some((turns, tests.collect()))
    }))
}

fn cycles(hypothesis: &OneCounterBuf, rng: &mut Rng) -> Result<Vec<Cycle>> {
    let (letters, capacity) = (hypothesis.letter_count(), hypothesis.capacity().map(u32::from));
    let heights = Heights::new(hypothesis, capacity.unwrap_or(LOW));
    // Node 0 is a sink that stands for all other positions.
    let mut nodes = Numbering::<Position>::starting_at(None);
    for counter in [0, 1].into_iter().chain(capacity) {
        heights.at(counter).for_each(|(at, _)| _ = nodes.number(Some(at)));
    }
    let positions = nodes.clone().into_keys();
    let edges = positions.iter().flat_map(|&at| Letter::range(letters).map(move |it| (at, it)));
    let next = edges.map(|(at, it)| nodes.position(&hypothesis.step(at, it)).unwrap_or(State(0)));
    let table = DeterministicBuf::from_tables(letters, next.collect(), vec![false; nodes.len()])?;

    let mut completions = FxHashMap::default();
    let mut completion = |from: Position| {
        let ceiling = from?.counter.saturating_add(LOW);
        completions
            .entry(from)
            .or_insert_with(|| separator(hypothesis, [from, None], ceiling))
            .clone()
    };
    // A language of no words has nowhere else to hide a counter.
    let is_blind = completion(hypothesis.start()).is_none();
    let starts = State::range(nodes.len()).skip(1);
    let starts = starts.filter(|&node| is_blind || completion(*nodes.key(node)).is_some());
    let found = short_cycles(&Machine::acceptor(table), starts, MAX_CYCLES, rng);
    let cycle = |(node, turn): (State, Word)| {
        let at = (*nodes.key(node))?;
        let straight = completion(Some(at)).unwrap_or_default();
        let tours = Letter::range(letters).map(|first| {
            let (mut tour, mut position) = (vec![first], hypothesis.step(Some(at), first));
            for letter in
                index::sample(rng, letters, letters.min(LONGEST_TOUR)).into_iter().map(Letter::at)
            {
                if completion(hypothesis.step(position, letter)).is_some() {
                    position = hypothesis.step(position, letter);
                    tour.push(letter);
                }
            }
            [tour, completion(position).unwrap_or_else(|| straight.clone())].concat()
        });
        let gauges =
            if Some(at.counter) == capacity { gauges(hypothesis, Some(at)) } else { Vec::new() };
        Some(Cycle { access: heights.way_to(at)?, turn, tours: tours.collect(), straight, gauges })
    };
    Ok(found.into_iter().filter_map(cycle).collect())
}

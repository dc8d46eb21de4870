//! The paper's PARBFS (section 4.3): breadth-first searches in lockstep from the states x yⁱ.
//!
//! The searches stand on a tuple of states, which is a stretch of a track. Each letter must take
//! the tuple to a single state, along a known track, or to a new one. That is the paper's **isom**
//! check, widened so that searches may meet more than one level apart.

use rustc_hash::FxHashMap;

use super::region::{Move, Region, Track};
use super::work;
use crate::automata::DeterministicBuf;
use crate::budget::Budget;
use crate::model::{Letter, State};

/// The region whose first track starts with `seeds`, unless the searches are not isomorphic.
pub(super) fn parallel_search(
    graph: &DeterministicBuf,
    seeds: &[State],
    budget: &mut Budget,
) -> Option<Region> {
    let mut search = Search { graph, tracks: Vec::new(), neighbours: FxHashMap::default() };
    search.place(seeds).filter(|step| matches!(step, Move::Shift { .. }))?;
    let (width, mut next) = (seeds.len() as i32, 0);
    let (mut tuple, mut successors) = (Vec::new(), Vec::new());
    while let Some(track) = search.tracks.get(next) {
        work::follow(budget, seeds.len() * graph.letter_count())?;
        tuple.clear();
        tuple.extend(track.states.range(0..width).map(|(_, &state)| state));
        for letter in Letter::range(graph.letter_count()) {
            successors.clear();
            successors.extend(tuple.iter().map(|&state| graph.next(state, letter)));
            let step = search.place(&successors)?;
            search.tracks[next].moves.push(step);
        }
        next += 1;
    }
    Some(Region { tracks: search.tracks, width })
}

struct Search<'a> {
    graph: &'a DeterministicBuf,
    tracks: Vec<Track>,
    /// The track and index at which two states lie side by side.
    neighbours: FxHashMap<[State; 2], (usize, i32)>,
}

impl Search<'_> {
    /// Finds `tuple` a place on some track, and gives the move that leads there.
    fn place(&mut self, tuple: &[State]) -> Option<Move> {
        if tuple.iter().all(|&state| state == tuple[0]) {
            return Some(Move::Reset(tuple[0]));
        }
        let accepting = self.graph.is_accepting(tuple[0]);
        if tuple.iter().any(|&state| self.graph.is_accepting(state) != accepting)
            || repeats_a_state(tuple)
        {
            return None;
        }
        let pairs = || (0..).zip(tuple.windows(2).map(|pair| [pair[0], pair[1]]));
        let known = pairs().find_map(|(offset, pair)| {
            self.neighbours.get(&pair).map(|&(track, index)| (track, index - offset))
        });
        let (track, by) = known.or_else(|| self.add_track(accepting))?;
        for (index, &state) in (by..).zip(tuple) {
            if *self.tracks[track].states.entry(index).or_insert(state) != state {
                return None;
            }
        }
        for (offset, pair) in pairs() {
            self.neighbours.entry(pair).or_insert((track, by + offset));
        }
        Some(Move::Shift { track, by })
    }

    /// With more tracks than states, nothing would be gained.
    fn add_track(&mut self, accepting: bool) -> Option<(usize, i32)> {
        let (moves, states) = Default::default();
        self.tracks.push(Track { accepting, moves, states, floor: None });
        (self.tracks.len() <= self.graph.state_count()).then(|| (self.tracks.len() - 1, 0))
    }
}

fn repeats_a_state(tuple: &[State]) -> bool {
    let mut sorted = tuple.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_is_one_track_that_shifts_up_and_down() {
        let next = (0..10_u32).flat_map(|n| [(n + 1).min(9), n.saturating_sub(1), 0]).map(State);
        let graph = DeterministicBuf::from_tables(3, next.collect(), vec![true; 10]).unwrap();
        let search =
            |seeds: [u32; 3]| parallel_search(&graph, &seeds.map(State), &mut Budget::new(99));
        let [up, down] = [1, -1].map(|by| Move::Shift { track: 0, by });
        let tracks = search([2, 3, 4]).unwrap().tracks;
        assert!(tracks.len() == 1 && tracks[0].moves == [up, down, Move::Reset(State(0))]);
        assert!(search([0, 1, 2]).is_none(), "two searches meet at the zero test");
    }
}

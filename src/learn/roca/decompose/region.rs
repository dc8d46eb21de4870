//! Regions: the parts of a behaviour graph that repeat as the counter grows.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::model::State;

/// What one letter does to all the states of a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// They meet in one state: the counter is reset, or no longer matters.
    Reset(State),
    /// The state at index `i` goes to index `i + by` of `track`.
    Shift { track: usize, by: i32 },
}

/// States that behave alike one period apart: one control state at successive counter values.
///
/// The paper labels each state with one control state. That is not always possible, so a state may
/// lie on several tracks.
#[derive(Clone, Debug)]
pub(super) struct Track {
    pub accepting: bool,
    /// One for each letter.
    pub moves: Vec<Move>,
    /// Its states by index, as far as they are known.
    pub states: BTreeMap<i32, State>,
    /// The lowest index that may stand for counter zero, if the graph shows one.
    pub floor: Option<i32>,
}

/// Tracks that no shift leads out of.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub tracks: Vec<Track>,
    /// On each track, the states at the indices `0..width` are known to obey its moves.
    pub width: i32,
}

/// For each track of a region, the index that stands for counter zero.
pub(super) type Bases = Vec<i32>;

impl Region {
    /// Whether over three quarters of the tracks repeat an earlier one at another offset. A search
    /// that is too narrow to recognise a shift makes such copies all the way to the frontier.
    pub fn is_mostly_copies(&self) -> bool {
        let mut neighbours = FxHashSet::default();
        let is_copy = |track: &&Track| {
            let pairs = track.states.values().zip(track.states.values().skip(1));
            pairs.filter(|&(&lower, &upper)| !neighbours.insert([lower, upper])).count() > 0
        };
        4 * self.tracks.iter().filter(is_copy).count() > 3 * self.tracks.len()
    }

    /// The lowest bases that respect the floors, if there are any.
    pub fn lowest_bases(&self) -> Option<Bases> {
        self.raise(self.tracks.iter().map(|track| track.floor.unwrap_or(i32::MIN / 2)).collect())
    }

    /// The lowest bases from `bases` up with which each shift changes the counter by one at most.
    ///
    /// These are difference constraints, solved by Bellman and Ford's relaxation.
    pub fn raise(&self, mut bases: Bases) -> Option<Bases> {
        for _ in 0..=self.tracks.len() {
            let before = bases.clone();
            for (from, source) in self.tracks.iter().enumerate() {
                for &step in &source.moves {
                    if let Move::Shift { track, by } = step {
                        bases[track] = bases[track].max(bases[from] + by - 1);
                        bases[from] = bases[from].max(bases[track] - by - 1);
                    }
                }
            }
            if bases == before {
                return Some(bases);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two tracks that shift to each other by these amounts.
    fn cycle(shifts: [i32; 2]) -> Region {
        let track = |from: usize| {
            let moves = vec![Move::Shift { track: 1 - from, by: shifts[from] }];
            Track { accepting: false, moves, states: BTreeMap::new(), floor: Some(0) }
        };
        Region { tracks: vec![track(0), track(1)], width: 3 }
    }

    #[test]
    fn bases_spread_a_long_shift_over_its_cycle_if_they_can() {
        assert_eq!(cycle([3, -1]).lowest_bases(), Some(vec![0, 2]));
        assert_eq!(cycle([3, 0]).lowest_bases(), None);
    }
}

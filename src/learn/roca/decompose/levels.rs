//! Following a region's tracks down to where the counter is zero, and up to the segment's edge.
//!
//! A state of a track is *regular* if its acceptance and its edges are the track's. It then tells
//! where its successors lie. The first state on the way down that is not regular has seen a zero
//! test; the first on the way up belongs to the frontier, where the segment's edges are guesses.

use rustc_hash::FxHashSet;

use super::region::{Move, Region};
use crate::automata::DeterministicBuf;
use crate::model::State;

/// For each state of the segment, the states with an edge to it.
pub(super) struct Predecessors(Vec<Vec<State>>);

impl Predecessors {
    pub fn new(graph: &DeterministicBuf) -> Self {
        let mut predecessors = vec![Vec::new(); graph.state_count()];
        for state in State::range(graph.state_count()) {
            graph.row(state).iter().for_each(|target| predecessors[target.index()].push(state));
        }
        predecessors.iter_mut().for_each(Vec::dedup);
        Self(predecessors)
    }

    pub fn of(&self, state: State) -> &[State] {
        &self.0[state.index()]
    }
}

/// Gives the tracks of `region` their floors, and all their regular states.
pub(super) fn extend(graph: &DeterministicBuf, predecessors: &Predecessors, region: &mut Region) {
    let on_track = region.tracks.iter().enumerate();
    let placed = on_track.flat_map(|(t, track)| track.states.values().map(move |&s| (t, s)));
    let mut extension = Extension { graph, placed: placed.collect(), region };
    extension.descend(predecessors);
    extension.ascend();
}

struct Extension<'a> {
    graph: &'a DeterministicBuf,
    region: &'a mut Region,
    /// The states on each track, none of which may appear on it twice.
    placed: FxHashSet<(usize, State)>,
}

impl Extension<'_> {
    /// Takes the highest states first. A zero row can pass for regular while its successors have
    /// no place yet, and would then put the wrong states there.
    fn descend(&mut self, predecessors: &Predecessors) {
        let count = self.region.tracks.len();
        let heights = self.region.raise(vec![0; count]).unwrap_or_else(|| vec![0; count]);
        // For each track, the highest index below its regular states.
        let mut next = vec![-1; count];
        let mut open: Vec<_> = (0..count).rev().collect();
        loop {
            if open.iter().all(|&track| self.state(track, next[track]).is_none()) {
                open.sort_by_key(|&track| heights[track] - next[track]);
                open.iter().any(|&track| self.place_by_row(track, next[track], predecessors));
            }
            let ready = open.iter().filter_map(|&t| Some((t, self.state(t, next[t])?)));
            let Some((track, state)) = ready.max_by_key(|&(t, _)| next[t] - heights[t]) else {
                break;
            };
            if self.accept_if_regular(track, next[track]) {
                next[track] -= 1;
            } else {
                // Acceptance ignores the counter, so the zero row must share the track's.
                let stopped = &mut self.region.tracks[track];
                let foreign = self.graph.is_accepting(state) != stopped.accepting;
                stopped.floor = Some(next[track] + i32::from(foreign));
                open.retain(|&other| other != track);
            }
        }
        for track in open {
            let unfinished = &mut self.region.tracks[track];
            let unchecked = unfinished.states.range(..next[track]).next_back();
            unfinished.floor = unchecked.map(|(index, _)| index + 1);
        }
        if self.region.tracks.iter().all(|track| track.floor.is_none()) {
            self.region.tracks[0].floor = Some(next[0] + 1);
        }
    }

    /// Forgets what lies above the regular states: a frontier edge to the dead state would
    /// otherwise make that state look like a high level.
    fn ascend(&mut self) {
        let mut next = vec![self.region.width; self.region.tracks.len()];
        let mut rising = true;
        while std::mem::take(&mut rising) {
            for (track, index) in next.iter_mut().enumerate() {
                if self.accept_if_regular(track, *index) {
                    (*index, rising) = (*index + 1, true);
                }
            }
        }
        for (track, end) in self.region.tracks.iter_mut().zip(next) {
            track.states.split_off(&end);
        }
    }

    fn state(&self, track: usize, index: i32) -> Option<State> {
        self.region.tracks[track].states.get(&index).copied()
    }

    /// Where `step` must lead from `index`, if that is known.
    fn expected(&self, step: Move, index: i32) -> Option<State> {
        match step {
            Move::Reset(state) => Some(state),
            Move::Shift { track, by } => self.state(track, index + by),
        }
    }

    /// Finds a state that no regular state leads to, such as one on a track that only rises, if
    /// what is known of its row fits just one.
    fn place_by_row(&mut self, track: usize, index: i32, predecessors: &Predecessors) -> bool {
        let own = &self.region.tracks[track];
        let shifts = own.moves.iter().filter(|step| matches!(step, Move::Shift { .. }));
        let known = shifts.filter_map(|&step| self.expected(step, index));
        let candidates = known.map(|state| predecessors.of(state)).min_by_key(|list| list.len());
        let fits = |&state: &State| {
            let stays = Move::Shift { track, by: 0 };
            let edge_fits = |(&step, &successor)| {
                let expected = if step == stays { Some(state) } else { self.expected(step, index) };
                expected.is_none_or(|expected| expected == successor)
            };
            self.graph.is_accepting(state) == own.accepting
                && !self.placed.contains(&(track, state))
                && own.moves.iter().zip(self.graph.row(state)).all(edge_fits)
        };
        let fitting: Vec<_> = candidates.into_iter().flatten().copied().filter(fits).collect();
        let [state] = fitting[..] else { return false };
        self.put(track, index, state);
        true
    }

    fn put(&mut self, track: usize, index: i32, state: State) {
        self.region.tracks[track].states.insert(index, state);
        self.placed.insert((track, state));
    }

    /// Whether there is a regular state at `index`. If so, its successors take their places.
    fn accept_if_regular(&mut self, from: usize, index: i32) -> bool {
        let (graph, tracks) = (self.graph, &self.region.tracks);
        let accepts_alike =
            |track: usize, state| tracks[track].accepting == graph.is_accepting(state);
        let Some(state) = self.state(from, index).filter(|&state| accepts_alike(from, state))
        else {
            return false;
        };
        let mut new: Vec<(usize, i32, State)> = Vec::new();
        for (&step, &successor) in tracks[from].moves.iter().zip(graph.row(state)) {
            let fits = match (self.expected(step, index), step) {
                (None, Move::Shift { track, by }) => {
                    new.push((track, index + by, successor));
                    let agrees =
                        |&(t, i, s): &_| t != track || (i == index + by) == (s == successor);
                    accepts_alike(track, successor)
                        && !self.placed.contains(&(track, successor))
                        && new.iter().all(agrees)
                }
                (expected, _) => expected == Some(successor),
            };
            if !fits {
                return false;
            }
        }
        for (track, index, state) in new {
            self.put(track, index, state);
        }
        true
    }
}

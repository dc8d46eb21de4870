//! From a segment and its regions to a control structure and a counter (Theorem 4.1).
//!
//! Each track becomes a control state. Its moves are its row for a counter that is not zero, and
//! the state at its base gives its row for zero. Every other state that those rows reach is a
//! *core* state: a control state of its own, which only ever sees one value of the counter. That
//! is zero, unless it must count up on the way into a region.
//!
//! A *stray* is a state that lies on a track above level 1, but is entered from too far away for
//! one instruction to reach that level. It has to be copied as a core state.

use std::collections::VecDeque;

use super::exits::Forest;
use super::levels::Predecessors;
use super::region::{Bases, Move, Region};
use crate::automata::{DeterministicBuf, OneCounterBuf};
use crate::model::{Instruction, Letter, Rule, State};

/// A track of one of several regions.
#[derive(Clone, Copy)]
pub(super) struct TrackId {
    pub region: usize,
    pub track: usize,
}

/// An automaton that behaves as the segment does, but continues its regions for ever.
pub(super) struct Control {
    pub automaton: OneCounterBuf,
    /// The states whose edges were copied one by one.
    pub forest: Forest,
    /// For each region, whether the automaton enters it.
    pub entered: Vec<bool>,
    /// The track and level of the lowest stray.
    pub lowest_stray: Option<(TrackId, i32)>,
}

/// Builds the part of the control structure that is reachable.
pub(super) fn assemble(
    graph: &DeterministicBuf,
    predecessors: &Predecessors,
    regions: &[&Region],
    bases: &[Bases],
) -> Control {
    let control = Control {
        automaton: OneCounterBuf::without_states(graph.letter_count()),
        forest: Forest::default(),
        entered: vec![false; regions.len()],
        lowest_stray: None,
    };
    let mut builder = Builder {
        graph,
        regions,
        bases,
        places: places(predecessors, graph.state_count(), regions, bases),
        core: vec![[None; 2]; graph.state_count()],
        tracks: regions.iter().map(|region| vec![None; region.tracks.len()]).collect(),
        unwritten: VecDeque::new(),
        after_stray: false,
        control,
    };
    builder.owner(State(0), 0, None);
    while let Some((state, row)) = builder.unwritten.pop_front() {
        builder.after_stray = match row {
            Row::Edges { of, level, .. } => builder.places[of.index()].is_stray_at(level),
            Row::Moves(_) => false,
        };
        for letter in Letter::range(graph.letter_count()) {
            let (nonzero, rule) = match row {
                Row::Edges { of, level, node } => {
                    (level != 0, builder.edge_rule(graph.next(of, letter), level, (node, letter)))
                }
                Row::Moves(track) => (true, builder.move_rule(track, letter)),
            };
            builder.control.automaton.set_rule(state, letter, nonzero, rule);
        }
    }
    builder.control
}

/// The counter that a state of the segment should have, and the track that it lies on there.
#[derive(Clone, Copy, Default)]
struct Place {
    level: i32,
    track: Option<TrackId>,
}

impl Place {
    fn is_stray_at(self, level: i32) -> bool {
        self.track.is_some() && self.level > 1 && self.level != level
    }
}

/// A state on several tracks takes its lowest level. A state on none takes the lowest level from
/// which one increment reaches each of its successors.
fn places(
    predecessors: &Predecessors,
    states: usize,
    regions: &[&Region],
    bases: &[Bases],
) -> Vec<Place> {
    let mut places = vec![Place::default(); states];
    for (region, (Region { tracks, .. }, bases)) in regions.iter().zip(bases).enumerate() {
        for (track, (own, base)) in tracks.iter().zip(bases).enumerate() {
            for (index, state) in own.states.range(base..) {
                let (place, level) = (&mut places[state.index()], index - base);
                if place.track.is_none() || level < place.level {
                    *place = Place { level, track: Some(TrackId { region, track }) };
                }
            }
        }
    }
    let mut raised: Vec<_> = State::range(states).collect();
    while let Some(state) = raised.pop() {
        let level = places[state.index()].level - 1;
        for &source in predecessors.of(state) {
            let place = &mut places[source.index()];
            if place.track.is_none() && place.level < level {
                place.level = level;
                raised.push(source);
            }
        }
    }
    places
}

/// The instruction that changes the counter by `change`, if there is one.
fn instruction(change: i32) -> Option<Instruction> {
    match change {
        -1 => Some(Instruction::Dec),
        0 => Some(Instruction::Nop),
        1 => Some(Instruction::Inc),
        _ => None,
    }
}

/// Where the rules of a row come from.
#[derive(Clone, Copy)]
enum Row {
    /// The edges of a state of the segment, which has this counter and this node in the forest.
    Edges { of: State, level: i32, node: usize },
    /// The moves of a track.
    Moves(TrackId),
}

/// The control state of a track, and which of its two rows are reached.
type TrackState = (State, [bool; 2]);

struct Builder<'a> {
    graph: &'a DeterministicBuf,
    regions: &'a [&'a Region],
    bases: &'a [Bases],
    places: Vec<Place>,
    /// The control state of each core state at counter zero, and at its level above.
    core: Vec<[Option<State>; 2]>,
    /// By region and track.
    tracks: Vec<Vec<Option<TrackState>>>,
    unwritten: VecDeque<(State, Row)>,
    /// Whether the row being written is that of a stray. Its successors then have the wrong counter
    /// only because it has, so they are not reported.
    after_stray: bool,
    control: Control,
}

impl Builder<'_> {
    /// The rule for an edge to `target` from a state whose counter is `from`. If the target's
    /// level is out of reach, it is entered at zero.
    fn edge_rule(&mut self, target: State, from: i32, edge: (usize, Letter)) -> Rule {
        let level = Some(self.places[target.index()].level).filter(|to| to.abs_diff(from) <= 1);
        let level = level.unwrap_or(0);
        let instruction = instruction(level - from).unwrap_or(Instruction::Reset);
        Rule::new(self.owner(target, level, Some(edge)), instruction)
    }

    fn move_rule(&mut self, from: TrackId, letter: Letter) -> Rule {
        match self.regions[from.region].tracks[from.track].moves[letter.index()] {
            Move::Reset(state) => Rule::new(self.owner(state, 0, None), Instruction::Reset),
            Move::Shift { track, by } => {
                let (to, bases) = (TrackId { track, ..from }, &self.bases[from.region]);
                let instruction = instruction(by + bases[from.track] - bases[track]);
                let instruction = instruction.expect("the bases keep each shift within one");
                let target = self.on_track(to, true);
                if instruction == Instruction::Dec {
                    self.on_track(to, false);
                }
                Rule::new(target, instruction)
            }
        }
    }

    /// The control state that stands for `state` when the counter is `level`, which is its own
    /// level or zero.
    fn owner(&mut self, state: State, level: i32, parent: Option<(usize, Letter)>) -> State {
        let place = self.places[state.index()];
        if let Some(track) = place.track.filter(|_| place.level == level) {
            return self.on_track(track, level != 0);
        }
        *self.core[state.index()][usize::from(level != 0)].get_or_insert_with(|| {
            let Control { automaton, forest, lowest_stray, .. } = &mut self.control;
            let stray = place
                .track
                .filter(|_| place.is_stray_at(level) && !self.after_stray)
                .map(|track| (track, place.level));
            *lowest_stray =
                lowest_stray.iter().copied().chain(stray).min_by_key(|&(_, level)| level);
            let own = automaton.add_state(self.graph.is_accepting(state));
            let node = forest.add(state, parent);
            self.unwritten.push_back((own, Row::Edges { of: state, level, node }));
            own
        })
    }

    /// The control state of a track, one row of which is now reached.
    fn on_track(&mut self, id: TrackId, nonzero: bool) -> State {
        let Control { automaton, forest, entered, .. } = &mut self.control;
        let track = &self.regions[id.region].tracks[id.track];
        entered[id.region] = true;
        let (own, reached) = self.tracks[id.region][id.track]
            .get_or_insert_with(|| (automaton.add_state(track.accepting), [false; 2]));
        if !std::mem::replace(&mut reached[usize::from(nonzero)], true) {
            if nonzero {
                self.unwritten.push_back((*own, Row::Moves(id)));
            } else if let Some(&of) = track.states.get(&self.bases[id.region][id.track]) {
                let node = forest.add(of, None);
                self.unwritten.push_back((*own, Row::Edges { of, level: 0, node }));
            }
        }
        *own
    }
}

//! What stands out in a hypothesis: rare outputs, rarely entered states, and inputs that look alike.

use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::graph::distances_to;
use crate::learn::testing::{Machine, Rng, is_sink};
use crate::model::{Letter, State};

/// The most states to which distances are kept, which keeps time and memory linear; a judgement.
const MAX_GOALS: usize = 256;

/// What a sink is worth beside another state. Not nothing, as it may be a false one.
const SINK_WORTH: f64 = 0.1;

/// Draws positions by their weights, of which it holds the running totals.
pub(super) struct WeightedChoice(Vec<f64>);

impl WeightedChoice {
    /// There must be at least one weight.
    pub fn new(weights: impl Iterator<Item = f64>) -> Self {
        let mut total = 0.0;
        let add = |weight| {
            total += weight;
            total
        };
        Self(weights.map(add).collect())
    }

    pub fn draw(&self, rng: &mut Rng) -> usize {
        let last = self.0.len() - 1;
        let ticket = rng.random::<f64>() * self.0[last];
        self.0[..last].partition_point(|&total| total <= ticket)
    }
}

pub(super) struct Survey<'a> {
    machine: &'a Machine,
    pub sinks: Vec<bool>,
    /// For each input, whether another has the same output and target in every state.
    pub twins: Vec<bool>,
    /// For each state, the inverse of its in-degree, self-loops apart.
    pub appeal: Vec<f64>,
    /// Transitions by the rarity of their output, with less weight out of a sink.
    landmarks: WeightedChoice,
    /// The same, with less weight into a sink.
    entries: WeightedChoice,
    /// For some goals, the distance from each state.
    distances: FxHashMap<State, Vec<Option<u32>>>,
}

impl<'a> Survey<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        let (table, states) = (&machine.table, State::range(machine.table.state_count()));
        let sinks: Vec<_> = states.clone().map(|state| is_sink(table, state)).collect();
        let worth = |state: State| if sinks[state.index()] { SINK_WORTH } else { 1.0 };
        let (mut in_degree, mut uses) = (vec![0_u32; sinks.len()], FxHashMap::<_, f64>::default());
        for (state, letter) in machine.transitions() {
            let target = table.next(state, letter);
            in_degree[target.index()] += u32::from(target != state);
            *uses.entry(machine.output(state, letter)).or_default() += 1.0;
        }
        let rarity = |state, letter| 1.0 / uses[&machine.output(state, letter)];
        let appeal = states.map(|state| worth(state) / f64::from(in_degree[state.index()].max(1)));
        Self {
            landmarks: WeightedChoice::new(
                machine.transitions().map(|(q, a)| worth(q) * rarity(q, a)),
            ),
            entries: WeightedChoice::new(
                machine.transitions().map(|(q, a)| worth(table.next(q, a)) * rarity(q, a)),
            ),
            appeal: appeal.collect(),
            twins: machine.twins(),
            distances: FxHashMap::default(),
            sinks,
            machine,
        }
    }

    /// The most twins that one state takes without ending in a sink.
    pub fn most_twins(&self) -> usize {
        let is_live = |state: &State| !self.sinks[state.index()] || self.sinks.len() == 1;
        let twins_of = |state| {
            let targets = self.machine.table.row(state).iter().zip(&self.twins);
            targets.filter(|&(target, &is_twin)| is_twin && is_live(target)).count()
        };
        let most = State::range(self.sinks.len()).filter(is_live).map(twins_of).max();
        most.filter(|_| !self.machine.is_acceptor()).unwrap_or(0)
    }

    /// A transition with a rare output.
    pub fn landmark(&self, rng: &mut Rng) -> (State, Letter) {
        self.machine.transition(self.landmarks.draw(rng))
    }

    /// A transition with a rare output, after which there is likely more to see.
    pub fn entry(&self, rng: &mut Rng) -> (State, Letter) {
        self.machine.transition(self.entries.draw(rng))
    }

    /// Each state's distance from `goal`, unless there are too many goals already.
    pub fn distances_to(&mut self, goal: State) -> Option<&[Option<u32>]> {
        let table = &self.machine.table;
        let has_room = self.distances.len() < MAX_GOALS || self.distances.contains_key(&goal);
        let successors = |state| table.row(state).iter().copied();
        let measure = || distances_to(table.state_count(), successors, [goal]);
        has_room.then(|| &self.distances.entry(goal).or_insert_with(measure)[..])
    }

    /// The length of a shortest path, if one is known.
    pub fn distance(&mut self, start: State, goal: State) -> Option<u32> {
        self.distances_to(goal)?[start.index()]
    }
}

//! Red-blue state merging, which settles the clearest case first.
//!
//! A merge is scored by the surprise of the outputs that it confirms, and by the prior of its target.

use std::cmp::Reverse;

use rand::RngExt;
use rand::distr::Open01;

use super::graph::Graph;
use super::prior::{Surprise, weigh_targets};
use crate::Result;
use crate::learn::testing::Rng;
use crate::model::{Letter, State};

/// How many of the most travelled blue edges compete to be settled next.
const COMPETING_EDGES: usize = 8;
/// A lead that needs no comparison with the other edges.
const DECISIVE: f64 = 8.0;
/// The score of a state that has not been found yet, which every merge competes with.
const UNSEEN_STATE: f64 = -1.2;
/// Confirmed outputs are far from independent, so they count for this much of their surprise.
const DISCOUNT: f64 = 0.5;
/// The most confirmed outputs in a score, which keeps a trial merge short however long the log is.
const TRIAL: usize = 200;

/// What is known of a blue edge.
#[derive(Clone, Default)]
struct BlueEdge {
    /// The states that it may still lead to. A merge that fails once fails for good.
    candidates: Vec<State>,
    /// How many states there were when that list was last extended.
    listed: usize,
    is_postponed: bool,
}

/// The best thing to do with a blue edge.
#[derive(Clone, Copy)]
struct Choice {
    /// The state to merge it with, or none to promote it.
    target: Option<State>,
    /// How much better that is than the next best.
    lead: f64,
}

pub(super) struct Merger<'a> {
    pub graph: &'a mut Graph,
    pub surprise: &'a Surprise,
    /// A source of noise on the scores.
    pub noise: Option<&'a mut Rng>,
    /// An input whose merges with other states wait until all else is settled. An input may have an
    /// effect that shows only many steps later, and then only against a complete graph.
    pub postponed: Option<Letter>,
}

impl Merger<'_> {
    /// Settles every blue edge, and tells whether it did. It stops once `goes_on` says no.
    pub fn run(mut self, mut goes_on: impl FnMut(&Graph) -> Result<bool>) -> Result<bool> {
        let cells = 0..self.graph.cell_count();
        let mut blue: Vec<_> = cells.filter(|&cell| self.graph.is_blue(cell)).collect();
        let (mut known, mut weights) = (Vec::<BlueEdge>::new(), Vec::new());
        while !blue.is_empty() {
            if !goes_on(self.graph)? {
                return Ok(false);
            }
            known.resize(self.graph.cell_count(), BlueEdge::default());
            let visits = |cell| self.graph.edge(cell).map(|edge| edge.visits);
            blue.sort_by_key(|&cell| (known[cell].is_postponed, Reverse(visits(cell))));
            self.graph.work += blue.len() as u64;
            if known[blue[0]].is_postponed {
                self.postponed = None;
                blue.iter().for_each(|&cell| known[cell].is_postponed = false);
            }
            let Some((rank, target)) = self.choose(&blue, &mut known, &mut weights) else {
                continue;
            };
            let cell = blue.remove(rank);
            match target {
                None => self.graph.promote(cell, &mut blue),
                Some(state) if self.graph.merge(cell, state, &mut blue) => {}
                Some(state) => {
                    known[cell].candidates.retain(|&other| other != state);
                    blue.push(cell);
                    continue;
                }
            }
            known[cell] = BlueEdge::default();
        }
        Ok(true)
    }

    /// The rank of the edge to settle next, and its target, unless all that compete are postponed.
    fn choose(
        &mut self,
        blue: &[usize],
        known: &mut [BlueEdge],
        weights: &mut Vec<f64>,
    ) -> Option<(usize, Option<State>)> {
        let (inputs, mut best) = (self.graph.inputs(), None::<(usize, Choice)>);
        for (rank, &cell) in blue.iter().enumerate().take(COMPETING_EDGES) {
            if known[cell].is_postponed || best.is_some_and(|(_, best)| best.lead > DECISIVE) {
                break;
            }
            let choice = self.judge(cell, &mut known[cell], weights);
            let leaves = choice.target.is_some_and(|target| target.index() != cell / inputs);
            if leaves && self.postponed == Some(Letter::at(cell % inputs)) {
                known[cell].is_postponed = true;
            } else if best.is_none_or(|(_, best)| choice.lead > best.lead) {
                best = Some((rank, choice));
            }
        }
        best.map(|(rank, choice)| (rank, choice.target))
    }

    fn judge(&mut self, cell: usize, known: &mut BlueEdge, weights: &mut Vec<f64>) -> Choice {
        let Self { graph, surprise, noise, .. } = self;
        let BlueEdge { candidates, listed, .. } = known;
        candidates.extend((*listed..graph.state_count()).map(State::at));
        *listed = graph.state_count();
        weigh_targets(graph, cell, weights);
        graph.work += (graph.state_count() + graph.inputs()) as u64;
        let (mut target, mut first, mut second) = (None, f64::NEG_INFINITY, UNSEEN_STATE);
        candidates.retain(|&state| {
            let Some(confirmed) = graph.try_merge(cell, state, TRIAL) else { return false };
            let evidence: f64 = confirmed.map(|edge| surprise.of(edge)).sum();
            let gumbel = |rng: &mut &mut Rng| -libm::log(-libm::log(rng.sample(Open01)));
            let score = DISCOUNT * evidence
                + libm::log(weights[state.index()])
                + noise.as_mut().map_or(0.0, gumbel);
            second = second.max(score.min(first));
            if score > first {
                (target, first) = (Some(state), score);
            }
            true
        });
        Choice { target, lead: if target.is_some() { first - second } else { f64::INFINITY } }
    }
}

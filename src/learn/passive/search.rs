//! The search for a short description: several greedy starts, and then ruin and recreate.
//!
//! An early merge is decided on little evidence, and a wrong one is paid for in spurious states. Once
//! the rest of the machine stands, all the steps that take an edge can be held against it. So each
//! round drops the rarely taken edges and some others, and settles them again.

use rand::distr::Open01;
use rand::{RngExt, SeedableRng};

use super::graph::{Graph, Skeleton};
use super::merging::Merger;
use super::prior::{Surprise, description_length};
use crate::automata::Reaction;
use crate::graph::Numbering;
use crate::learn::testing::Rng;
use crate::model::{Letter, State};
use crate::trace::Session;
use crate::{Cancellation, Error, Result};

/// The most states, and the most [work](Graph::work) for the first machine besides [`WORK_PER_STEP`].
/// Only outputs that no small machine explains come near either; both are judgements.
const MAX_STATES: usize = 2000;
const MAX_WORK: u64 = 1 << 30;
/// The work that may go into finding a better machine: so much for each logged step, within a range.
const WORK_PER_STEP: u64 = 100;
const SEARCH_WORK: [u64; 2] = [9_000_000, 100_000_000];
/// The rounds without progress after which the search ends.
const PATIENCE: usize = 100;
/// A round drops the edges that are taken less often than up to this power of the commonest count,
/// and up to this share of the others.
const RARITY: f64 = 0.7;
const SHARE: f64 = 0.2;
/// How much longer a description may be, on average, for the search to go on from it.
const TEMPERATURE: f64 = 2.0;

/// A machine that agrees with the logs.
#[derive(Clone)]
struct Solution {
    /// Its transitions, row by row, each with the number of steps that take it.
    cells: Vec<Option<(Reaction, u32)>>,
    length: f64,
}

struct Search<'a> {
    graph: Graph,
    sessions: &'a [Session],
    surprise: Surprise,
    cancellation: Cancellation,
    /// The work at which it ends.
    deadline: u64,
}

/// The best machine that is found for `sessions`, whose prefix tree is `tree`.
pub(super) fn best_machine(tree: Graph, sessions: &[Session], seed: u64) -> Result<Skeleton> {
    let (inputs, root, steps) = (tree.inputs(), tree.empty_skeleton(), tree.work);
    let (surprise, cancellation) = (Surprise::new(&tree), Cancellation::current());
    let deadline = MAX_WORK + WORK_PER_STEP * steps;
    let mut search = Search { graph: tree, sessions, surprise, cancellation, deadline };
    let mut best = search.settle(None, None)?.ok_or_else(too_irregular)?;

    search.deadline = (WORK_PER_STEP * steps).clamp(SEARCH_WORK[0], SEARCH_WORK[1]);
    for input in Letter::range(inputs) {
        let Some(start) = search.complete(&root, None, Some(input))? else { break };
        if start.length < best.length {
            best = start;
        }
        if search.graph.work > search.deadline / 2 {
            break;
        }
    }

    let (mut rng, mut current, mut stale) = (Rng::seed_from_u64(seed), best.clone(), 0);
    while stale < PATIENCE {
        let ruins = current.ruined(inputs, &mut rng);
        let Some(next) = search.complete(&ruins, Some(&mut rng), None)? else { break };
        stale += 1;
        if next.length < best.length - 1e-6 {
            (best, stale) = (next.clone(), 0);
        }
        if next.length < current.length - TEMPERATURE * libm::log(rng.sample(Open01)) {
            current = next;
        }
    }
    Ok(best.part(inputs, |_| true))
}

fn too_irregular() -> Error {
    Error::limit(format!(
        "no machine for these logs was found within the limit of {MAX_STATES} states, and the time \
         that goes with it"
    ))
    .with_help(
        "take counters, clocks and other data out of the outputs, and mark where sessions start",
    )
}

impl Search<'_> {
    /// A solution that contains `skeleton`, unless a limit comes first.
    fn complete(
        &mut self,
        skeleton: &Skeleton,
        noise: Option<&mut Rng>,
        postponed: Option<Letter>,
    ) -> Result<Option<Solution>> {
        if self.graph.work >= self.deadline {
            return Ok(None);
        }
        let agrees = self.graph.rebuild(skeleton, self.sessions)?.is_none();
        assert!(agrees, "a part of a solution agrees with the logs");
        self.settle(noise, postponed)
    }

    fn settle(
        &mut self,
        noise: Option<&mut Rng>,
        postponed: Option<Letter>,
    ) -> Result<Option<Solution>> {
        let Self { graph, surprise, cancellation, deadline, .. } = self;
        let is_settled = Merger { graph, surprise, noise, postponed }.run(|graph| {
            cancellation.check()?;
            Ok(graph.work < *deadline && graph.state_count() <= MAX_STATES)
        })?;
        let transition = |cell| {
            let edge = graph.edge(cell).filter(|edge| edge.visits > 0)?;
            Some((Reaction { output: edge.output, target: edge.target()? }, edge.visits))
        };
        let solution = is_settled.then(|| Solution {
            cells: (0..graph.cell_count()).map(transition).collect(),
            length: description_length(graph, surprise),
        });
        graph.work += (graph.cell_count() * (graph.state_count() + graph.inputs()) / 4) as u64;
        Ok(solution)
    }
}

impl Solution {
    fn ruined(&self, inputs: usize, rng: &mut Rng) -> Skeleton {
        let commonest = self.cells.iter().flatten().map(|&(_, visits)| visits).max().unwrap_or(1);
        let rare = libm::pow(commonest.into(), RARITY * rng.random::<f64>());
        let share = SHARE * rng.random::<f64>();
        self.part(inputs, |visits| f64::from(visits) > rare && !rng.random_bool(share))
    }

    /// What can be reached by the transitions whose count of visits `keeps` them.
    fn part(&self, inputs: usize, mut keeps: impl FnMut(u32) -> bool) -> Skeleton {
        let (mut states, mut skeleton) = (Numbering::starting_at(State(0)), Skeleton::new());
        while let Some(state) = states.next_unexpanded() {
            skeleton.extend(self.cells[state.index() * inputs..][..inputs].iter().map(|cell| {
                let (Reaction { output, target }, _) = cell.filter(|&(_, visits)| keeps(visits))?;
                Some(Reaction { output, target: states.number(target) })
            }));
        }
        skeleton
    }
}

//! The subset construction, plain or with Miyano and Hayashi's breakpoints.
//!
//! A state of the deterministic automaton is the set of states that a word leads to. To accept
//! infinite words, it also follows the runs that have taken only *safe* transitions since the last
//! *breakpoint*, which is a step that ends the last such run. Some run is safe from some point on
//! exactly when there are finitely many breakpoints.
//!
//! Letters are split afresh for each subset, by the guards that leave it, so the work depends on
//! the propositions that matter there and not on how many there are.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::acceptance::{Acceptance, Marks};
use super::automaton::OmegaAutomaton;
use super::explore::{Expansion, Explored};
use super::simulation::Simulation;
use crate::automata::labels::{Guard, Guards, Region};
use crate::budget::Budget;
use crate::model::State;
use crate::{Error, Result};

/// The most states that determinisation may build. A judgement, so that a blow-up fails in seconds.
pub(in crate::automata) const MAX_SUBSETS: usize = 1 << 18;
/// Its work is limited too, to this many steps for each state that it may build. The other
/// constants are the costs of its parts, judged against copying one edge.
const STEPS_PER_SUBSET: usize = 128;
const STEPS_PER_TRANSITION: usize = 3;
const STEPS_PER_SUCCESSOR: usize = 8;
const STEPS_PER_GUARD: usize = 128;

/// The states that a word leads to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::automata) struct Subset {
    /// Each state once, in order, with a tag for what is remembered of the runs to it.
    pub(in crate::automata) members: Rc<[(State, u8)]>,
    /// What is remembered about the tags themselves.
    pub(super) notes: Box<[u8]>,
}

impl Subset {
    /// Keeps the least tag of each state among `entries`.
    fn new(entries: &mut Vec<(State, u8)>) -> Self {
        Self::pruned(entries, &mut None)
    }

    /// Also drops the states that `simulation` finds needless, and ends it once it gives up.
    fn pruned(entries: &mut Vec<(State, u8)>, simulation: &mut Option<Simulation<'_>>) -> Self {
        entries.sort_unstable_by_key(|&(state, tag)| u64::from(state.0) << 8 | u64::from(tag));
        entries.dedup_by_key(|&mut (state, _)| state);
        simulation.take_if(|it| it.prune(entries).is_err());
        Self { members: entries[..].into(), notes: Box::default() }
    }
}

/// A transition that leaves a subset.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TaggedEdge {
    pub(super) target: State,
    pub(super) tag: u8,
    /// Whether the transition is of the sort that the construction watches for.
    pub(super) watched: bool,
}

/// How a construction tags the states of a subset: for breakpoints, or with Safra's trees.
pub(super) trait Tagging {
    /// The tag that a run carries over the transition with this number, and whether it is watched.
    fn carry(&self, source: State, tag: u8, transition: usize) -> (u8, bool);

    /// The subset that follows `current` by the transitions `taken`, and the marks on the way.
    /// `None` if there is too much to remember.
    fn successor(&mut self, current: &Subset, taken: &[TaggedEdge]) -> Option<(Marks, Subset)>;
}

/// The tag of a state that some run has reached by safe transitions since the last breakpoint.
const FOLLOWED: u8 = 0;
const UNFOLLOWED: u8 = 1;

/// A breakpoint is a step that no followed run takes safely, or no run at all.
struct Breakpoints<'a, F> {
    safe: F,
    simulation: Option<Simulation<'a>>,
    entries: Vec<(State, u8)>,
}

impl<F: Fn(usize) -> bool> Tagging for Breakpoints<'_, F> {
    fn carry(&self, _: State, tag: u8, transition: usize) -> (u8, bool) {
        if (self.safe)(transition) { (tag, true) } else { (UNFOLLOWED, false) }
    }

    fn successor(&mut self, current: &Subset, taken: &[TaggedEdge]) -> Option<(Marks, Subset)> {
        let afresh = taken.iter().all(|edge| edge.tag != FOLLOWED);
        let none_safe = taken.iter().all(|edge| !edge.watched);
        let breakpoint =
            none_safe || afresh && current.members.iter().any(|&(_, tag)| tag == FOLLOWED);
        let tag = |to: &TaggedEdge| if afresh && to.watched { FOLLOWED } else { to.tag };
        self.entries.clear();
        self.entries.extend(taken.iter().map(|edge| (edge.target, tag(edge))));
        Some((Marks::buchi(breakpoint), Subset::pruned(&mut self.entries, &mut self.simulation)))
    }
}

impl OmegaAutomaton {
    /// A complete deterministic co-Büchi automaton, of at most `limit` states, for the words that
    /// have a run which in the end takes only `safe` transitions. These are given by number.
    /// With none, this is the plain subset construction.
    pub(in crate::automata) fn subsets(
        &self,
        safe: impl Fn(usize) -> bool,
        limit: usize,
    ) -> Result<Explored<Subset>> {
        let tagging = Breakpoints { safe, simulation: None, entries: Vec::new() };
        self.subsets_with(tagging, UNFOLLOWED, Acceptance::Fin(0), limit)
    }

    /// As [`subsets`](Self::subsets), without the members that others simulate. A transition with
    /// all the marks of a `safe` one must be safe too.
    pub(super) fn pruned_subsets(
        &self,
        safe: impl Fn(usize) -> bool,
        limit: usize,
    ) -> Result<Explored<Subset>> {
        let simulation = Some(Simulation::new(self));
        let tagging = Breakpoints { safe, simulation, entries: Vec::new() };
        self.subsets_with(tagging, UNFOLLOWED, Acceptance::Fin(0), limit)
    }

    /// The subset construction in which the start states have `tag`.
    pub(super) fn subsets_with(
        &self,
        tagging: impl Tagging,
        tag: u8,
        acceptance: Acceptance,
        limit: usize,
    ) -> Result<Explored<Subset>> {
        let start = Subset::new(&mut self.starts.iter().map(|&state| (state, tag)).collect());
        let budget = Budget::new((limit * STEPS_PER_SUBSET) as u64);
        let partitions = FxHashMap::default();
        let mut construction = Construction { source: self, tagging, limit, budget, partitions };
        self.blank(acceptance).explore([start], |subset, state| construction.expand(&subset, state))
    }
}

struct Construction<'a, M> {
    source: &'a OmegaAutomaton,
    tagging: M,
    limit: usize,
    budget: Budget,
    partitions: FxHashMap<Vec<Guard>, Rc<[Region]>>,
}

impl<M: Tagging> Construction<'_, M> {
    fn expand(&mut self, current: &Subset, state: &mut Expansion<'_, Subset>) -> Result<()> {
        let edges = self.edges(current, state.guards)?;
        let by_guard: Vec<_> = edges.chunk_by(|a, b| a.0 == b.0).collect();
        let regions =
            self.partition(by_guard.iter().map(|same| same[0].0).collect(), state.guards)?;
        let mut taken = Vec::new();
        for region in regions.iter() {
            taken.clear();
            taken.extend(region.inside.iter().flat_map(|&at| by_guard[at]).map(|&(_, to)| to));
            self.spend(STEPS_PER_SUCCESSOR * (1 + current.notes.len()) + taken.len())?;
            let (marks, next) =
                self.tagging.successor(current, &taken).ok_or_else(|| too_large(self.limit))?;
            state.add(region.guard, marks, next);
        }
        if state.states_found() > self.limit {
            Err(too_large(self.limit))
        } else {
            state.merge_parallel()
        }
    }

    /// The ways out of a subset, each once, sorted by guard.
    fn edges(&mut self, current: &Subset, guards: &mut Guards) -> Result<Vec<(Guard, TaggedEdge)>> {
        let mut all = Vec::new();
        for &(state, tag) in current.members.iter() {
            all.extend(self.source.numbers(state).map(|number| {
                let transition = self.source.all_transitions()[number];
                let (tag, watched) = self.tagging.carry(state, tag, number);
                (transition.guard, TaggedEdge { target: transition.target, tag, watched })
            }));
        }
        self.spend(STEPS_PER_TRANSITION * all.len())?;
        all.sort_unstable_by_key(|&(_, to)| {
            u64::from(to.target.0) << 16 | u64::from(to.tag) << 8 | u64::from(to.watched)
        });
        let joined = all.chunk_by(|a, b| a.1 == b.1).map(|parallel| match parallel {
            [only] => Ok(*only),
            _ => Ok((guards.any(parallel.iter().map(|&(guard, _)| guard))?, parallel[0].1)),
        });
        let mut edges = joined.collect::<Result<Vec<_>>>()?;
        edges.sort_by_key(|&(guard, _)| guard);
        Ok(edges)
    }

    fn partition(&mut self, tested: Vec<Guard>, guards: &mut Guards) -> Result<Rc<[Region]>> {
        if let Some(known) = self.partitions.get(&tested) {
            return Ok(known.clone());
        }
        let stored = guards.count();
        let regions =
            guards.partition(&tested, self.budget.left() as usize / (4 * STEPS_PER_GUARD))?;
        let regions: Rc<[Region]> = regions.ok_or_else(|| too_large(self.limit))?.into();
        let new_guards = guards.count() - stored;
        self.spend(regions.len() * (STEPS_PER_SUCCESSOR + tested.len() / 2))?;
        self.spend(new_guards * STEPS_PER_GUARD)?;
        self.partitions.insert(tested, regions.clone());
        Ok(regions)
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.budget.spend(steps as u64, || too_large(self.limit))
    }
}

fn too_large(states: usize) -> Error {
    let steps = states * STEPS_PER_SUBSET;
    Error::limit(format!(
        "the deterministic automaton passes the limit of {states} states, or of {steps} steps to \
         build it"
    ))
    .with_help("each step of delay can double the size: shorten it, or use the parts one by one")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_breakpoint_comes_when_the_last_followed_run_ends() {
        let mut breakpoints = Breakpoints { safe: |_| true, simulation: None, entries: Vec::new() };
        let current = Subset::new(&mut vec![(State(0), FOLLOWED), (State(1), UNFOLLOWED)]);
        let [followed, other] =
            [FOLLOWED, UNFOLLOWED].map(|tag| TaggedEdge { target: State(2), tag, watched: true });
        for (taken, is_breakpoint) in [(&[followed, other][..], false), (&[other], true)] {
            let (marks, next) = breakpoints.successor(&current, taken).unwrap();
            assert_eq!(marks, Marks::buchi(is_breakpoint));
            assert_eq!(*next.members, [(State(2), FOLLOWED)]);
        }
    }
}

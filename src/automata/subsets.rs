//! The subset construction, with Miyano and Hayashi's breakpoints.
//!
//! Letters are split afresh for each subset, by the guards that leave it, so the work depends on
//! the propositions that matter there and not on how many there are.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::explore::{Expansion, Explored};
use super::{Acceptance, Guard, Guards, Marks, OmegaAutomaton, Region};
use crate::model::State;
use crate::{Error, Result};

/// The most states that determinisation may build.
pub const MAX_SUBSETS: usize = 1 << 18;
/// Its work is limited too, to this many steps for each state that it may build.
const STEPS_PER_SUBSET: usize = 128;
/// What a new class of letters costs, in steps.
const STEPS_PER_REGION: usize = 512;

/// On a transition: every run that was followed since the last breakpoint has faltered.
pub(super) const BREAKPOINT: u32 = 0;
/// On a transition: no run at all takes a steady transition.
pub(super) const LULL: u32 = 1;

/// The states that a word leads to, in order. Each says whether a run has reached it by steady
/// transitions alone since the last breakpoint.
pub(super) type Subset = Rc<[(State, bool)]>;

impl OmegaAutomaton {
    /// A complete deterministic co-Büchi automaton, of at most `limit` states, for the words that
    /// have a run which in the end takes only `steady` transitions. These are given by number.
    /// With none, this is the plain subset construction.
    pub(super) fn subsets(
        &self,
        steady: impl Fn(usize) -> bool,
        limit: usize,
    ) -> Result<Explored<Subset>> {
        let start = subset(&mut self.starts.iter().map(|&state| (state, false)).collect());
        let mut construction = Construction {
            source: self,
            limit,
            steps_left: limit * STEPS_PER_SUBSET,
            partitions: FxHashMap::default(),
        };
        let blank = self.blank(Acceptance::Fin(BREAKPOINT));
        blank.explore([start], |subset, state| construction.expand(&subset, &steady, state))
    }
}

/// A transition that leaves a subset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    target: State,
    steady: bool,
    /// It is steady and continues a run that is being followed.
    followed: bool,
}

struct Construction<'a> {
    source: &'a OmegaAutomaton,
    limit: usize,
    steps_left: usize,
    partitions: FxHashMap<Vec<Guard>, Rc<[Region]>>,
}

impl Construction<'_> {
    fn expand(
        &mut self,
        current: &[(State, bool)],
        steady: impl Fn(usize) -> bool,
        state: &mut Expansion<'_, Subset>,
    ) -> Result<()> {
        let moves = self.moves(current, steady, state.guards)?;
        let by_guard: Vec<_> = moves.chunk_by(|a, b| a.0 == b.0).collect();
        let regions =
            self.partition(by_guard.iter().map(|moves| moves[0].0).collect(), state.guards)?;
        let mut reached = Vec::new();
        for region in regions.iter() {
            let taken = region.inside.iter().flat_map(|&at| by_guard[at]).map(|(_, step)| step);
            let breakpoint = !taken.clone().any(|step| step.followed);
            let lull = !taken.clone().any(|step| step.steady);
            reached.clear();
            reached.extend(
                taken.map(|to| (to.target, if breakpoint { to.steady } else { to.followed })),
            );
            self.spend(8 + reached.len())?;
            let marks = Marks(u64::from(breakpoint) << BREAKPOINT | u64::from(lull) << LULL);
            state.add(region.guard, marks, subset(&mut reached));
        }
        if state.states_found() > self.limit { Err(self.too_large()) } else { Ok(()) }
    }

    /// The ways out of a subset, each once, sorted by guard.
    fn moves(
        &mut self,
        current: &[(State, bool)],
        steady: impl Fn(usize) -> bool,
        guards: &mut Guards,
    ) -> Result<Vec<(Guard, Move)>> {
        let mut all = Vec::new();
        for &(state, followed) in current {
            all.extend(self.source.numbers(state).map(|number| {
                let (transition, steady) = (self.source.all_transitions()[number], steady(number));
                let followed = followed && steady;
                (Move { target: transition.target, steady, followed }, transition.guard)
            }));
        }
        self.spend(all.len())?;
        all.sort_unstable();
        all.dedup();
        let joined = all.chunk_by(|a, b| a.0 == b.0).map(|parallel| {
            Ok((guards.any(parallel.iter().map(|&(_, guard)| guard))?, parallel[0].0))
        });
        let mut moves = joined.collect::<Result<Vec<_>>>()?;
        moves.sort_unstable_by_key(|&(guard, _)| guard);
        Ok(moves)
    }

    fn partition(&mut self, tested: Vec<Guard>, guards: &mut Guards) -> Result<Rc<[Region]>> {
        if let Some(known) = self.partitions.get(&tested) {
            return Ok(known.clone());
        }
        let stored = guards.count();
        let regions = guards.partition(&tested, self.steps_left / STEPS_PER_REGION)?;
        let regions: Rc<[Region]> = regions.ok_or_else(|| self.too_large())?.into();
        let new_guards = guards.count() - stored;
        self.spend(regions.len() * (8 + tested.len() / 2) + new_guards * STEPS_PER_REGION / 4)?;
        self.partitions.insert(tested, regions.clone());
        Ok(regions)
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(|| self.too_large())?;
        Ok(())
    }

    fn too_large(&self) -> Error {
        let (states, steps) = (self.limit, self.limit * STEPS_PER_SUBSET);
        Error::limit(format!(
            "the deterministic automaton passes the limit of {states} states, or of {steps} steps \
             to build it"
        ))
        .with_help("shorten the deadlines, or split the property into parts and use each alone")
    }
}

/// Each state once, followed if any of its entries is.
fn subset(entries: &mut Vec<(State, bool)>) -> Subset {
    entries.sort_unstable_by_key(|&(state, followed)| (state, !followed));
    entries.dedup_by_key(|&mut (state, _)| state);
    entries[..].into()
}

//! Adding regions one at a time, each from the exit points that the others leave.
//!
//! A segment's frontier can look like anything, so each region is a guess that a judge may refuse.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::control::{Control, assemble};
use super::levels::Predecessors;
use super::parallel_search::parallel_search;
use super::region::{Bases, Region};
use super::{candidates, levels, period, work};
use crate::Result;
use crate::automata::{DeterministicBuf, OneCounterBuf};
use crate::budget::Budget;
use crate::graph::Numbering;
use crate::model::State;

/// Says whether an automaton is a plausible continuation of the segment.
type Judge<'a> = dyn FnMut(&OneCounterBuf) -> Result<bool> + 'a;

/// The decomposition that `judge` admits, as far as it is found within the budget.
pub(in crate::learn::roca) fn decompose_with(
    graph: &DeterministicBuf,
    judge: &mut Judge<'_>,
) -> Result<Option<OneCounterBuf>> {
    let predecessors = Predecessors::new(graph);
    let mut search = RegionSearch {
        graph,
        depths: depths(graph),
        attempts: 3 + graph.state_count().isqrt() / 8,
        budget: work::budget_for(graph),
        judge,
        tried: FxHashSet::default(),
        explained: vec![false; graph.state_count()],
        regions: Vec::new(),
        control: assemble(graph, &predecessors, &[], &[]),
        predecessors,
    };
    while search.add_region()? {}
    search.drop_needless_regions()?;
    Ok((!search.regions.is_empty()).then_some(search.control.automaton))
}

/// The distance of each reachable state from the initial one.
pub(super) fn depths(graph: &DeterministicBuf) -> Vec<Option<usize>> {
    let mut depths = vec![None; graph.state_count()];
    depths[0] = Some(0);
    let mut order = Numbering::starting_at(State(0));
    while let Some(state) = order.next_unexpanded() {
        let deeper = depths[state.index()].map(|depth| depth + 1);
        for &next in graph.row(state) {
            order.number(next);
            depths[next.index()] = depths[next.index()].or(deeper);
        }
    }
    depths
}

struct RegionSearch<'a, 'j> {
    graph: &'a DeterministicBuf,
    predecessors: Predecessors,
    depths: Vec<Option<usize>>,
    /// How many of each kind of fruitless attempt are made before moving on. It grows with the
    /// segment, so that no candidate is passed over for ever; the rate is a judgement.
    attempts: usize,
    budget: Budget,
    judge: &'a mut Judge<'j>,
    /// Hashes of the seeds that have had their turn.
    tried: FxHashSet<u64>,
    /// Whether each state lies on a track of `regions`.
    explained: Vec<bool>,
    regions: Vec<Region>,
    /// The best automaton that `regions` give.
    control: Control,
}

impl RegionSearch<'_, '_> {
    /// Adds the first region that the automaton enters and the judge admits, if there is one.
    fn add_region(&mut self) -> Result<bool> {
        let exits = self.control.forest.exits(self.attempts + 1);
        for (start, cycle) in candidates::loops(self.graph, &exits) {
            let line = candidates::line(self.graph, start, cycle);
            if work::follow(&mut self.budget, line.len() * cycle.len()).is_none() {
                break;
            }
            let mut windows = candidates::windows(line.len());
            for _ in 0..self.attempts {
                let Some(region) = windows.find_map(|window| self.region_from(&line, window))
                else {
                    break;
                };
                if self.try_region(region)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The region that starts from a window of a line, unless the window is not worth a search.
    fn region_from(&mut self, line: &[State], window: Range<usize>) -> Option<Region> {
        work::follow(&mut self.budget, window.len())?;
        let seeds = &line[window.clone()];
        let depth = |state: State| self.depths[state.index()];
        // A loop that counts down repeats just as well, but gives the region upside down.
        if depth(seeds[seeds.len() - 1]) <= depth(seeds[0])
            || seeds[..2].iter().all(|seed| self.explained[seed.index()])
            || !self.tried.insert(FxBuildHasher.hash_one(seeds))
        {
            return None;
        }
        let mut region = self.search(line, window)?;
        levels::extend(self.graph, &self.predecessors, &mut region);
        if region.is_mostly_copies() {
            return None;
        }
        while let Some(finer) = self.with_shorter_period(&region) {
            region = finer;
        }
        Some(region)
    }

    /// The parallel search from a window, widened as far as that helps: more seeds recognise a
    /// longer shift, where fewer see a new track.
    fn search(&mut self, line: &[State], window: Range<usize>) -> Option<Region> {
        let ends = (window.end..=line.len()).take(3 * self.attempts);
        let regions = ends.map_while(|end| {
            parallel_search(self.graph, &line[window.start..end], &mut self.budget)
        });
        regions.min_by_key(|region| (region.tracks.len(), -region.width))
    }

    fn with_shorter_period(&mut self, region: &Region) -> Option<Region> {
        let mut finer = period::finer_lines(region).find_map(|line| {
            let mut regions = candidates::windows(line.len()).filter_map(|w| self.search(&line, w));
            regions.find(|finer| {
                finer.tracks.len() < region.tracks.len() && finer.lowest_bases().is_some()
            })
        })?;
        levels::extend(self.graph, &self.predecessors, &mut finer);
        Some(finer)
    }

    fn try_region(&mut self, region: Region) -> Result<bool> {
        self.regions.push(region);
        let newest = self.regions.len() - 1;
        let Some(control) = self.best_control(None)?.filter(|control| control.entered[newest])
        else {
            self.regions.pop();
            return Ok(false);
        };
        for state in self.regions[newest].tracks.iter().flat_map(|track| track.states.values()) {
            self.explained[state.index()] = true;
        }
        self.control = control;
        Ok(true)
    }

    /// A later region may take in an earlier one, which was found on its way out.
    fn drop_needless_regions(&mut self) -> Result<()> {
        let mut region = 0;
        while region < self.regions.len() && self.regions.len() > 1 {
            let size = self.control.automaton.state_count();
            match self.best_control(Some(region))? {
                Some(control) if control.automaton.state_count() <= size => {
                    self.control = control;
                    self.regions.remove(region);
                }
                _ => region += 1,
            }
        }
        Ok(())
    }

    /// The smallest automaton that the judge admits, from all the regions but `without`.
    ///
    /// A region that is entered above level 1 leaves stray core states. Raising the base under
    /// the lowest makes that its entry.
    fn best_control(&mut self, without: Option<usize>) -> Result<Option<Control>> {
        let kept = self.regions.iter().enumerate().filter(|&(number, _)| Some(number) != without);
        let regions: Vec<_> = kept.map(|(_, region)| region).collect();
        let mut bases: Option<Vec<Bases>> = regions.iter().map(|r| r.lowest_bases()).collect();
        let (mut best, mut fruitless) = (None::<Control>, 0);
        while let Some(mut current) = bases.filter(|_| fruitless < 12 * self.attempts)
            && work::follow(&mut self.budget, self.graph.state_count() * self.graph.letter_count())
                .is_some()
        {
            let control = assemble(self.graph, &self.predecessors, &regions, &current);
            bases = control.lowest_stray.and_then(|(stray, level)| {
                let mut raised = current[stray.region].clone();
                raised[stray.track] += level - 1;
                current[stray.region] = regions[stray.region].raise(raised)?;
                Some(current)
            });
            let size = best.as_ref().map_or(usize::MAX, |best| best.automaton.state_count());
            fruitless += 1;
            if control.automaton.state_count() < size && (self.judge)(&control.automaton)? {
                (best, fruitless) = (Some(control), 0);
            }
        }
        Ok(best)
    }
}

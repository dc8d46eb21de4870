//! The fast search among infinite words.
//!
//! A *bad* word is a word of the model outside the hidden language. The search goes in stages:
//!
//! 1. It asks about a few shortest lassos of the model, one of which is often bad.
//! 2. It grows the lengths of stem and cycle until the oracle says no to some [`Shape`].
//! 3. It pins the cycle edge by edge, each time to an edge that keeps the "no". The lengths stay,
//!    where the paper searches anew for two lengths at every letter.
//! 4. It is *stuck* if no single edge keeps the "no", because the bad words take different edges on
//!    different turns of the cycle. It then tries parts of what is pinned as the whole cycle, or
//!    else changes the lengths and goes back to stage 3.
//! 5. It shortens the stem, and pins that too.
//!
//! It ends when the hidden language has a deterministic Büchi automaton, of N states. Stage 2 ends
//! by Lemma 16. After a stem of N turns that automaton is on a rejecting cycle, so some cycle with
//! fewer than N more blocks lets an edge be pinned. Once N blocks are pinned, some of them in a row
//! are the cycle of a bad word, by Lemma 20. It saves queries on average, but not on every input.

use core::iter::successors;

use super::paths::SIMPLE_LASSOS;
use super::pinning::{EdgeChoice, Pinning};
use super::shape::Shape;
use super::state::{QueryPlan, Resumable, SearchState};
use crate::model::{Automaton, State};

/// After being stuck this often, and at each doubling, every run of pinned blocks is tried as the
/// cycle. That guarantees an end, but costs a query for each pair of blocks. The value is a
/// judgement: on 6,000 random instances, trying only the last blocks always succeeded first.
const FULL_SEARCH_AFTER: usize = 8;

#[derive(Debug)]
pub(super) struct Fast {
    stage: Stage,
    /// At first that of the lasso with the shortest cycle, and later one that was answered "no".
    shape: Shape,
    times_stuck: usize,
    /// How many blocks were pinned when the last ones were last tried as the period.
    blocks_tried: usize,
}

#[derive(Debug)]
enum Stage {
    FindShortCycles,
    TrySimpleLassos(SimpleLassos),
    FindShape,
    PinCycle(Pinning),
    TryPeriods,
    Reshape(Reshape),
    ShortenStem,
    PinStem(Pinning),
}

impl Fast {
    pub fn new() -> Self {
        let shape = Shape::lasso(State(0), 0, 1);
        Self { stage: Stage::FindShortCycles, shape, times_stuck: 0, blocks_tried: 0 }
    }

    pub fn run<M: Automaton>(&mut self, search: &mut SearchState<M>) -> Resumable<Shape> {
        loop {
            self.stage = match &mut self.stage {
                Stage::FindShortCycles => {
                    let (mut paths, _) = search.paths(0)?;
                    let loop_heads @ [best, ..] = paths.loop_heads();
                    self.shape = best
                        .and_then(|loop_head| paths.lasso_through(loop_head))
                        .unwrap_or(self.shape);
                    Stage::TrySimpleLassos(SimpleLassos { loop_heads, spelled: None })
                }
                Stage::TrySimpleLassos(lassos) => match lassos.run(search)? {
                    Some(word) => return Ok(word),
                    None => Stage::FindShape,
                },
                Stage::FindShape => {
                    self.shape =
                        search.find_outside(shapes(self.shape, search.model.state_count()))?;
                    Stage::PinCycle(Pinning::default())
                }
                Stage::PinCycle(pinning) => {
                    if self.shape.cycle.is_pinned() || pinning.run(search, &mut self.shape)? {
                        Stage::ShortenStem
                    } else {
                        self.times_stuck += 1;
                        Stage::TryPeriods
                    }
                }
                Stage::TryPeriods => self.try_periods(search)?,
                Stage::Reshape(reshape) => {
                    self.shape = reshape.run(search, &self.shape)?;
                    Stage::PinCycle(Pinning::default())
                }
                Stage::ShortenStem => {
                    let shorter = search.first_outside(shorter_stems(self.shape))?;
                    self.shape = shorter.unwrap_or(self.shape);
                    search.place_cycle_after_stem(&mut self.shape);
                    Stage::PinStem(Pinning::default())
                }
                Stage::PinStem(pinning) => {
                    pinning.finish(search, &mut self.shape)?;
                    return Ok(self.shape);
                }
            };
        }
    }

    /// Tries runs of pinned blocks as the whole cycle, shortest first.
    fn try_periods<M: Automaton>(&mut self, search: &mut SearchState<M>) -> Resumable<Stage> {
        let (shape, stuck) = (self.shape, self.times_stuck);
        let blocks = shape.cycle.pinned.checked_div(shape.block).unwrap_or(0);
        let period = |first: usize, count: usize, turns: usize| {
            let stem = shape.stem.length + turns * shape.cycle.length + first * shape.block;
            shape.with_period(first * shape.block, (first + count) * shape.block).with_stem(stem)
        };
        let counts = |is_due: bool| 1..=if is_due { blocks } else { 0 };
        let last_runs = counts(blocks > self.blocks_tried).map(|n| period(blocks - n, n, 0));
        let all_runs = counts(stuck >= FULL_SEARCH_AFTER && stuck.is_power_of_two())
            .flat_map(|n| (0..=blocks - n).map(move |first| period(first, n, stuck)));
        let found = search.first_outside(last_runs.chain(all_runs))?;
        self.blocks_tried = blocks;
        self.shape = found.unwrap_or(shape);
        Ok(if found.is_some() { Stage::ShortenStem } else { Stage::Reshape(Reshape::new(blocks)) })
    }
}

/// Asks about the shortest lassos through a few accepting states. Often one of them will do.
#[derive(Debug)]
struct SimpleLassos {
    /// Those that are still to be tried.
    loop_heads: [Option<State>; SIMPLE_LASSOS],
    spelled: Option<Shape>,
}

impl SimpleLassos {
    fn run<M: Automaton>(&mut self, search: &mut SearchState<M>) -> Resumable<Option<Shape>> {
        loop {
            if let Some(lasso) = self.spelled {
                let (stem, length) = (lasso.stem.length, lasso.length());
                if search.is_outside(QueryPlan::Lasso { stem, length })? {
                    return Ok(Some(lasso));
                }
            }
            let Some(loop_head) = self.loop_heads.iter_mut().find_map(Option::take) else {
                return Ok(None);
            };
            self.spelled = search.paths(0)?.0.lasso_through(loop_head);
            let Some(lasso) = self.spelled else { continue };
            let (mut paths, pins) = search.paths(lasso.length())?;
            if paths.spell(&lasso, pins) {
                // The model has no other word, so the first query was about this one.
                return Ok(Some(lasso));
            }
        }
    }
}

/// Cycles of one block, and stems, that grow from those of `least`.
///
/// The stem's length can double, since every state is tried as the loop head: with a longer stem, a
/// bad word is still found, from a state further round its cycle. Blocks shorter than that of
/// `least` can be skipped, since a cycle that is repeated a few times spells the same word.
fn shapes(least: Shape, states: usize) -> impl Iterator<Item = Shape> {
    successors(Some(1_usize), |bound| bound.checked_mul(2)).flat_map(move |bound| {
        let stem = least.stem.length + 2 * bound;
        (least.block..least.block + bound).flat_map(move |block| {
            State::range(states).map(move |loop_head| Shape::lasso(loop_head, stem, block))
        })
    })
}

/// `shape` with whole turns of its cycle taken off the stem, most turns first.
fn shorter_stems(shape: Shape) -> impl Iterator<Item = Shape> {
    let (stem, cycle) = (shape.stem.length, shape.cycle.length);
    let least = stem.checked_rem(cycle).unwrap_or(stem);
    let lengths = successors(Some(0), |turns| Some(2 * turns + 1)).map(move |n| least + n * cycle);
    lengths.take_while(move |&length| length < stem).map(move |length| shape.with_stem(length))
}

/// Looks for a longer stem or another number of blocks with which one more edge can be pinned.
#[derive(Debug)]
struct Reshape {
    pinned_blocks: usize,
    /// Turns of the old cycle that are added to the stem: 0, 1, 3, 7, ….
    turns: usize,
    /// Blocks after the one that is being pinned.
    spare_blocks: usize,
    choice: EdgeChoice,
}

impl Reshape {
    /// With a stem of t more turns, this many times t + 1 lengths of cycle are tried. Any positive
    /// value lets the search end; this one is a judgement.
    const BLOCKS_PER_TURN: usize = 4;

    fn new(pinned_blocks: usize) -> Self {
        Self { pinned_blocks, turns: 0, spare_blocks: 0, choice: EdgeChoice::default() }
    }

    fn run<M: Automaton>(&mut self, search: &mut SearchState<M>, old: &Shape) -> Resumable<Shape> {
        loop {
            let mut shape = old
                .with_stem(old.stem.length + self.turns * old.cycle.length)
                .with_cycle_length((self.pinned_blocks + 1 + self.spare_blocks) * old.block);
            if shape != *old
                && let Some(edge) = self.choice.run(search, &shape)?
            {
                search.pin(&mut shape, edge);
                return Ok(shape);
            }
            self.choice = EdgeChoice::default();
            self.spare_blocks += 1;
            if self.spare_blocks == Self::BLOCKS_PER_TURN * (self.turns + 1) {
                (self.turns, self.spare_blocks) = (2 * self.turns + 1, 0);
            }
        }
    }
}

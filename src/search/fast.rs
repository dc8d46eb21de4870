//! The fast search among infinite words.
//!
//! It finds one [`Shape`] that is answered "no" and keeps it, pinning edge after edge of its cycle,
//! where the paper searches anew for two lengths at every letter. The lengths change only when no
//! single edge keeps the "no", because the bad words take different edges on different turns.
//!
//! It ends when the hidden language has a deterministic Büchi automaton, of N states. Some shape
//! works, by Lemma 16. After a stem of N turns that automaton is on a rejecting cycle, so some
//! cycle with fewer than N more blocks lets an edge be pinned. Once N blocks are pinned, some of
//! them in a row are a period, by Lemma 20.

use core::iter::successors;

use super::dialogue::{Dialogue, Question, Resumable};
use super::paths::SIMPLE_LASSOS;
use super::pinning::{Choice, Pinning};
use super::shape::Shape;
use crate::model::{Automaton, State};

/// Being stuck this often, and then twice as often, starts a search among all runs of blocks.
/// That search is what guarantees an end, but the last blocks nearly always succeed sooner.
const PATIENCE: usize = 8;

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
    Survey,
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
        Self { stage: Stage::Survey, shape, times_stuck: 0, blocks_tried: 0 }
    }

    pub fn run<M: Automaton>(&mut self, dialogue: &mut Dialogue<M>) -> Resumable<Shape> {
        loop {
            self.stage = match &mut self.stage {
                Stage::Survey => {
                    let (mut paths, _) = dialogue.paths(0)?;
                    let hubs @ [best, ..] = paths.hubs();
                    self.shape =
                        best.and_then(|hub| paths.lasso_through(hub)).unwrap_or(self.shape);
                    Stage::TrySimpleLassos(SimpleLassos { hubs, spelled: None })
                }
                Stage::TrySimpleLassos(lassos) => match lassos.run(dialogue)? {
                    Some(word) => return Ok(word),
                    None => Stage::FindShape,
                },
                Stage::FindShape => {
                    self.shape =
                        dialogue.find_outside(shapes(self.shape, dialogue.model.state_count()))?;
                    Stage::PinCycle(Pinning::default())
                }
                Stage::PinCycle(pinning) => {
                    if self.shape.cycle.is_pinned() || pinning.run(dialogue, &mut self.shape)? {
                        Stage::ShortenStem
                    } else {
                        self.times_stuck += 1;
                        Stage::TryPeriods
                    }
                }
                Stage::TryPeriods => self.try_periods(dialogue)?,
                Stage::Reshape(reshape) => {
                    self.shape = reshape.run(dialogue, &self.shape)?;
                    Stage::PinCycle(Pinning::default())
                }
                Stage::ShortenStem => {
                    let shorter = dialogue.first_outside(shorter_stems(self.shape))?;
                    self.shape = shorter.unwrap_or(self.shape);
                    dialogue.make_way_for_stem(&mut self.shape);
                    Stage::PinStem(Pinning::default())
                }
                Stage::PinStem(pinning) => {
                    pinning.finish(dialogue, &mut self.shape)?;
                    return Ok(self.shape);
                }
            };
        }
    }

    /// Tries runs of pinned blocks as the whole cycle, shortest first.
    fn try_periods<M: Automaton>(&mut self, dialogue: &mut Dialogue<M>) -> Resumable<Stage> {
        let (shape, stuck) = (self.shape, self.times_stuck);
        let blocks = shape.cycle.pinned.checked_div(shape.block).unwrap_or(0);
        let period = |first: usize, count: usize, turns: usize| {
            let stem = shape.stem.length + turns * shape.cycle.length + first * shape.block;
            shape.with_period(first * shape.block, (first + count) * shape.block).with_stem(stem)
        };
        let counts = |is_due: bool| 1..=if is_due { blocks } else { 0 };
        let last_runs = counts(blocks > self.blocks_tried).map(|n| period(blocks - n, n, 0));
        let all_runs = counts(stuck >= PATIENCE && stuck.is_power_of_two())
            .flat_map(|n| (0..=blocks - n).map(move |first| period(first, n, stuck)));
        let found = dialogue.first_outside(last_runs.chain(all_runs))?;
        self.blocks_tried = blocks;
        self.shape = found.unwrap_or(shape);
        Ok(if found.is_some() { Stage::ShortenStem } else { Stage::Reshape(Reshape::new(blocks)) })
    }
}

/// Asks about the shortest lassos through a few accepting states. Often one of them will do.
#[derive(Debug)]
struct SimpleLassos {
    /// Those that are still to be tried.
    hubs: [Option<State>; SIMPLE_LASSOS],
    spelled: Option<Shape>,
}

impl SimpleLassos {
    fn run<M: Automaton>(&mut self, dialogue: &mut Dialogue<M>) -> Resumable<Option<Shape>> {
        loop {
            if let Some(lasso) = self.spelled {
                let (stem, length) = (lasso.stem.length, lasso.length());
                if dialogue.is_outside(Question::Lasso { stem, length })? {
                    return Ok(Some(lasso));
                }
            }
            let Some(hub) = self.hubs.iter_mut().find_map(Option::take) else { return Ok(None) };
            self.spelled = dialogue.paths(0)?.0.lasso_through(hub);
            let Some(lasso) = self.spelled else { continue };
            let (mut paths, pins) = dialogue.paths(lasso.length())?;
            if paths.spell(&lasso, pins) {
                // The model has no other word, so the first query was about this one.
                return Ok(Some(lasso));
            }
        }
    }
}

/// Cycles of one block, and stems, that grow from those of `least`.
///
/// Every state is tried as the hub, so a stem that is too long does no harm: the same word has
/// its hub further round the cycle. Nor does passing over a block, as its multiples will come.
fn shapes(least: Shape, states: usize) -> impl Iterator<Item = Shape> {
    successors(Some(1_usize), |bound| bound.checked_mul(2)).flat_map(move |bound| {
        let stem = least.stem.length + 2 * bound;
        (least.block..least.block + bound).flat_map(move |block| {
            State::range(states).map(move |hub| Shape::lasso(hub, stem, block))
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
    choice: Choice,
}

impl Reshape {
    /// How many numbers of spare blocks are tried for each turn.
    const BLOCKS_PER_TURN: usize = 4;

    fn new(pinned_blocks: usize) -> Self {
        Self { pinned_blocks, turns: 0, spare_blocks: 0, choice: Choice::default() }
    }

    fn run<M: Automaton>(&mut self, dialogue: &mut Dialogue<M>, old: &Shape) -> Resumable<Shape> {
        loop {
            let mut shape = old
                .with_stem(old.stem.length + self.turns * old.cycle.length)
                .with_cycle_length((self.pinned_blocks + 1 + self.spare_blocks) * old.block);
            if shape != *old
                && let Some(edge) = self.choice.run(dialogue, &shape)?
            {
                dialogue.pin(&mut shape, edge);
                return Ok(shape);
            }
            self.choice = Choice::default();
            self.spare_blocks += 1;
            if self.spare_blocks == Self::BLOCKS_PER_TURN * (self.turns + 1) {
                (self.turns, self.spare_blocks) = (2 * self.turns + 1, 0);
            }
        }
    }
}

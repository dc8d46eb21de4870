//! The memory, the step count and the pending answer that all the search procedures share.
//!
//! Firmware cannot block while an oracle thinks, so each procedure is a coroutine made by hand. It
//! is written as if the oracle answered at once. When the answer is not there yet,
//! [`SearchState::ask`] gives [`Pause::Asking`], which `?` carries out to the caller. Once the
//! answer has come, the procedure is called again. It keeps its loop variables in its fields, so it
//! arrives at the same `ask`, which now returns the answer.

use zerocopy::{FromBytes, IntoBytes};

use super::paths::PathFinder;
use super::query::{SubsetQuery, View};
use super::shape::Shape;
use super::unrolling::{Unrolling, row_words};
use crate::model::{Automaton, Edge, Letter, State, invariant};

/// The words of workspace for a model of `states` states and queries of up to `length` letters.
///
/// A query's length is that of its stem and cycle together. It depends on the hidden language,
/// so allow several times the length of the counterexample.
pub const fn workspace_words(states: usize, length: usize) -> usize {
    let table = table_words(states, length);
    PIN_WORDS
        .saturating_mul(length)
        .saturating_add(table)
        .saturating_add(PathFinder::<()>::words(states))
}

const PIN_WORDS: usize = size_of::<Edge>() / size_of::<u32>();

const fn table_words(states: usize, length: usize) -> usize {
    row_words(states).saturating_mul(length.saturating_add(1))
}

/// Why a search ended without an [`Outcome`](super::Outcome).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum SearchError {
    /// The next query does not fit. A later one may need more still.
    #[error("the search needs a workspace of at least {needed} words")]
    Workspace {
        /// The words that would hold that query.
        needed: usize,
    },
    /// The steps ran out.
    #[error("the search ran out of steps")]
    Budget,
    /// The oracle said no to a query, and yes to parts that together have all its words.
    #[error("no language fits the oracle's answers")]
    Contradiction,
}

/// Why a procedure has not returned.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pause {
    Asking(QueryPlan),
    Failed(SearchError),
}

pub(super) type Resumable<T> = Result<T, Pause>;

pub(super) const CONTRADICTION: Pause = Pause::Failed(SearchError::Contradiction);

/// A query without its borrows, so that it can be kept while the oracle works.
#[derive(Clone, Copy, Debug)]
pub(super) enum QueryPlan {
    /// The model, with all its accepting states or only one.
    Model(Option<State>),
    /// The lasso that the first pins spell.
    Lasso {
        stem: usize,
        length: usize,
    },
    Unrolled(Shape),
}

/// Whether the words of a query are all inside the hidden language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    /// The query has no word, so the oracle was not asked.
    Empty,
    Inside,
    Outside,
}

#[derive(Debug)]
pub(super) struct SearchState<'w, M> {
    pub model: M,
    /// The pins, and after them the latest query's table or the scratch space of [`PathFinder`].
    workspace: &'w mut [u32],
    pin_capacity: usize,
    pub steps: u64,
    max_steps: u64,
    /// The oracle's answer, until the procedure that asked picks it up.
    pub is_subset: Option<bool>,
    /// How far [`first_outside`](Self::first_outside) has got.
    candidate: usize,
    /// Whether the latest query answered "no" had a single word.
    pub is_word_confirmed: bool,
}

impl<'w, M: Automaton> SearchState<'w, M> {
    pub fn new(model: M, max_steps: u64, workspace: &'w mut [u32]) -> Self {
        let (pin_capacity, steps, candidate) = (0, 0, 0);
        let (is_subset, is_word_confirmed) = (None, false);
        Self {
            model,
            workspace,
            pin_capacity,
            steps,
            max_steps,
            is_subset,
            candidate,
            is_word_confirmed,
        }
    }

    /// A restricted subset query, RSQ in the paper: whether the answer is "no".
    pub fn is_outside(&mut self, plan: QueryPlan) -> Resumable<bool> {
        self.is_subset.take().map(|is_subset| !is_subset).ok_or(Pause::Asking(plan))
    }

    /// Asks about `shape`, unless it is empty.
    pub fn ask(&mut self, shape: Shape) -> Resumable<Reply> {
        if self.is_subset.is_none() && self.unroll(&shape)?.is_none() {
            return Ok(Reply::Empty);
        }
        if !self.is_outside(QueryPlan::Unrolled(shape))? {
            return Ok(Reply::Inside);
        }
        self.is_word_confirmed = self.unrolling(&shape).has_one_run();
        Ok(Reply::Outside)
    }

    /// The first of `candidates` that is answered "no".
    pub fn first_outside(
        &mut self,
        candidates: impl Iterator<Item = Shape>,
    ) -> Resumable<Option<Shape>> {
        let mut found = None;
        for shape in candidates.skip(self.candidate) {
            if self.ask(shape)? == Reply::Outside {
                found = Some(shape);
                break;
            }
            self.candidate += 1;
        }
        self.candidate = 0;
        Ok(found)
    }

    /// As [`first_outside`](Self::first_outside), when earlier answers promise that there is one.
    pub fn find_outside(&mut self, candidates: impl Iterator<Item = Shape>) -> Resumable<Shape> {
        self.first_outside(candidates)?.ok_or(CONTRADICTION)
    }

    /// Builds the automaton of `shape`, or gives `None` if it is empty.
    pub fn unroll<'a>(&'a mut self, shape: &'a Shape) -> Resumable<Option<Unrolling<'a, M>>> {
        let words = table_words(self.model.state_count(), shape.length());
        // Each bit of the table numbers a state of the query.
        if words > (u32::MAX / u32::BITS) as usize {
            return Err(Pause::Failed(SearchError::Workspace { needed: usize::MAX }));
        }
        self.reserve(shape.length(), words)?;
        let (pins, table) = split_mut(self.workspace, self.pin_capacity);
        let has_run = Unrolling { model: &self.model, shape, pins, table }.fill(&mut self.steps);
        Ok(has_run.then(|| self.unrolling(shape)))
    }

    /// The automaton that [`unroll`](Self::unroll) last built, which was that of `shape`.
    pub fn unrolling<'a>(&'a self, shape: &'a Shape) -> Unrolling<'a, M> {
        let table = self.workspace.get(PIN_WORDS * self.pin_capacity..).unwrap_or_default();
        Unrolling { model: &self.model, shape, pins: self.pins(), table }
    }

    pub fn query<'a>(&'a self, plan: &'a QueryPlan) -> SubsetQuery<'a, M> {
        SubsetQuery(match *plan {
            QueryPlan::Model(only) => View::Model { model: &self.model, only },
            QueryPlan::Lasso { stem, length } => {
                View::Lasso { pins: self.pins().get(..length).unwrap_or_default(), stem }
            }
            QueryPlan::Unrolled(ref shape) => View::Unrolled(self.unrolling(shape)),
        })
    }

    /// A path finder, and room for `pins` pins.
    pub fn paths(&mut self, pins: usize) -> Resumable<(PathFinder<'_, M>, &mut [Edge])> {
        self.reserve(pins, PathFinder::<M>::words(self.model.state_count()))?;
        let (pins, scratch) = split_mut(self.workspace, self.pin_capacity);
        Ok((PathFinder::new(&self.model, scratch, &mut self.steps), pins))
    }

    /// Checks that `pins` pins and `scratch` more words fit. All work begins here and pays a step,
    /// so that even a run of empty queries uses up the budget.
    fn reserve(&mut self, pins: usize, scratch: usize) -> Resumable<()> {
        self.steps += 1;
        if self.steps > self.max_steps {
            return Err(Pause::Failed(SearchError::Budget));
        }
        self.pin_capacity = self.pin_capacity.max(pins);
        let needed = PIN_WORDS.saturating_mul(self.pin_capacity).saturating_add(scratch);
        if needed > self.workspace.len() {
            return Err(Pause::Failed(SearchError::Workspace { needed }));
        }
        Ok(())
    }

    pub fn pins(&self) -> &[Edge] {
        let pins =
            <[Edge]>::ref_from_prefix_with_elems(self.workspace.as_bytes(), self.pin_capacity);
        pins.map_or(&[], |(pins, _)| pins)
    }

    /// Pins the open layer of `shape`, which has been unrolled, so there is room.
    pub fn pin(&mut self, shape: &mut Shape, edge: Edge) {
        let (pins, _) = split_mut(self.workspace, self.pin_capacity);
        let index = shape.claim_pin();
        invariant!(index < pins.len(), "no room was reserved for the pin");
        if let Some(pin) = pins.get_mut(index) {
            *pin = edge;
        }
    }

    /// Moves the pins of a finished cycle so that the stem's fit exactly in front of them.
    pub fn place_cycle_after_stem(&mut self, shape: &mut Shape) {
        let (pins, _) = split_mut(self.workspace, self.pin_capacity);
        invariant!(
            shape.cycle.is_pinned() && shape.length() <= pins.len(),
            "the word does not fit"
        );
        // The first reversal brings the cycle to the front, and the second takes it from there.
        for first_pin in [shape.cycle.first_pin, shape.stem.length] {
            pins.get_mut(..first_pin + shape.cycle.length).unwrap_or_default().reverse();
        }
        shape.cycle.first_pin = shape.stem.length;
    }

    /// Overwrites the first `length` pins with their letters alone, for [`word`](Self::word).
    pub fn keep_letters(&mut self, length: usize) {
        invariant!(length <= self.pin_capacity, "the word is longer than its pins");
        for index in 0..length {
            let letter = self.pins().get(index).map(|pin| pin.letter);
            if let (Some(letter), Some(word)) = (letter, self.workspace.get_mut(index)) {
                *word = letter.0;
            }
        }
    }

    pub fn word(&self, length: usize) -> &[Letter] {
        let word = <[Letter]>::ref_from_prefix_with_elems(self.workspace.as_bytes(), length);
        word.map_or(&[], |(word, _)| word)
    }
}

fn split_mut(workspace: &mut [u32], pins: usize) -> (&mut [Edge], &mut [u32]) {
    let (front, rest) = workspace.split_at_mut_checked(PIN_WORDS * pins).unwrap_or_default();
    (<[Edge]>::mut_from_bytes(front.as_mut_bytes()).unwrap_or_default(), rest)
}

//! The judges of all the parts of a plan, which take each row together.

use std::sync::Arc;

use super::judge::{Failure, Judge};
use super::plan::Plan;
use crate::Error;
use crate::monitor::Fault;
use crate::trace::block::Head;
use crate::trace::outcome::RequirementReport;
use crate::trace::vocabulary::Vocabulary;

pub(super) struct Judges(pub Vec<Judge>);

/// What a user is told of a monitor's `fault`.
#[cold]
pub(super) fn stopped_by(fault: Fault) -> Error {
    Error::input(format!("the monitor cannot go on: {fault}"))
}

/// The tick of `row` on the clock of `judge`, if stamps decide its verdict.
#[inline]
fn tick_of(row: Head, judge: &Judge) -> Option<i64> {
    row.stamp().zip(judge.part.tick).map(|(stamp, tick)| stamp.div_euclid(tick))
}

impl Judges {
    pub fn new(plan: &Plan, vocabulary: &Vocabulary) -> Self {
        let judge = |part| Judge::new(Arc::clone(part), &plan.description, vocabulary);
        Self(plan.parts.iter().map(judge).collect())
    }

    /// Judges the time before `row`, for every key if they `share_clock`.
    #[inline]
    pub fn pass(&mut self, row: Head, share_clock: bool) -> Result<(), Fault> {
        for judge in &mut self.0 {
            let Some(tick) = tick_of(row, judge) else { continue };
            if share_clock {
                judge.share_clock();
            }
            judge.pass(if share_clock { row.key } else { 0 }, tick)?;
        }
        Ok(())
    }

    /// Judges the step of `row`, up to which time must have passed. With no stamp, it is a tick.
    #[inline]
    pub fn step(&mut self, row: Head, words: &[u32]) -> Result<(), Fault> {
        self.0.iter_mut().try_for_each(|judge| match tick_of(row, judge) {
            Some(tick) => judge.step(row, tick, words),
            None => {
                let tick = judge.next_tick(row.key);
                judge.step(row, tick, words)?;
                judge.pass(row.key, tick + 1)
            }
        })
    }

    /// Starts the clocks at a `row` that is no step, so that what fails to come is missed.
    pub fn start(&mut self, row: Head, words: &[u32]) -> Result<(), Fault> {
        self.0.iter_mut().try_for_each(|judge| {
            tick_of(row, judge)
                .map_or(Ok(()), |tick| judge.step(Head { key: 0, ..row }, tick, words))
        })
    }

    /// Ends the tick of the `last` row, on which no more steps can come.
    pub fn end(&mut self, last: Head) -> Result<(), Fault> {
        self.0.iter_mut().try_for_each(|judge| {
            tick_of(last, judge).map_or(Ok(()), |tick| judge.pass(0, tick + 1))
        })
    }

    #[inline]
    pub fn have_failures(&self) -> bool {
        self.0.iter().any(|judge| !judge.failures.is_empty())
    }

    /// Takes the failures that have begun.
    pub fn failures(&mut self) -> Vec<Failure> {
        self.0.iter_mut().flat_map(|judge| judge.failures.drain(..)).collect()
    }

    /// Notes in `outcomes` what is still waiting, and what was triggered.
    pub fn conclude(&mut self, outcomes: &mut [RequirementReport]) -> Result<(), Fault> {
        self.0.iter_mut().try_for_each(|judge| judge.conclude(outcomes))
    }
}

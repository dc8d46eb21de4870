//! What bounds the time and the memory of compiling a whole set.

use std::cell::RefCell;

use crate::budget::Budget;
use crate::monitor::set::layout::MAX_WORDS;
use crate::{Error, Result};

/// The most input bits, numbers, machines or timers that an image can have.
pub(super) const MAX_ITEMS: usize = 32 * MAX_WORDS as usize;
/// The most moves in all the machines: a judgement, at some 200 MB to compile and far past any flash.
pub(super) const MAX_TOTAL_MOVES: usize = 1_000_000;
/// A step is about one gate evaluated or copied. A judgement, at about five seconds.
const MAX_STEPS: u64 = 500_000_000;

/// Refuses more than `limit` of `things`.
pub(super) fn check(count: usize, limit: usize, things: &str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(passed(limit as u64, things)) }
}

fn passed(limit: u64, things: &str) -> Error {
    Error::limit(format!("the set passes the limit of {limit} {things}"))
}

/// The one budget of all the requirements.
pub(super) struct Work(RefCell<Budget>);

impl Work {
    pub fn new() -> Self {
        Self(Budget::new(MAX_STEPS).into())
    }

    /// Once this has failed it always does, so that no smaller attempt follows.
    pub fn spend(&self, steps: usize) -> Result<()> {
        let mut budget = self.0.borrow_mut();
        let spent =
            budget.spend(steps.max(1) as u64, || passed(MAX_STEPS, "steps in compiling it"));
        spent.inspect_err(|_| *budget = Budget::new(0))
    }
}

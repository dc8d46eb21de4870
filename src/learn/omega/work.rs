//! The limit on computing between queries.

use crate::budget::Budget;
use crate::learn::Meter;
use crate::{Error, Result};

/// The steps for each query of the budget: by judgement, half a minute for the default one.
const STEPS_PER_QUERY: u64 = 300;
/// The steps after which the meter is checked, as each may allocate a few bytes.
const STEPS_PER_CHECK: u64 = 1 << 14;

/// The computing that a run may do between its queries. A step follows one edge.
pub(super) struct Work {
    budget: Budget,
    meter: Meter,
}

impl Work {
    pub fn new(meter: &Meter) -> Self {
        Self {
            budget: Budget::new(meter.scale().saturating_mul(STEPS_PER_QUERY)),
            meter: meter.clone(),
        }
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        if self.budget.left() % STEPS_PER_CHECK < steps as u64 {
            self.meter.check()?;
        }
        self.budget.spend(steps as u64, || {
            Error::budget("the computing time that goes with the budget of queries ran out")
        })
    }
}

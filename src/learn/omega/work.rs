//! The limit on computing between queries.

use crate::budget::Budget;
use crate::{Error, Result};

/// The computing that a run may do between its queries. A step follows one edge.
pub(super) struct Work(pub Budget);

impl Work {
    /// By judgement, half a minute for the default budget.
    pub const STEPS_PER_QUERY: u64 = 300;

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.0.spend(steps as u64, || {
            Error::budget("the computing time that goes with the budget of queries ran out")
        })
    }
}

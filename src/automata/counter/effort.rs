//! Spending for searches that give up quietly, as a failure to improve or prove is no error.

use crate::Error;
use crate::budget::Budget;

/// Takes `steps` from `budget`. If it has too few, or the job is cancelled, it is left with none.
#[inline]
pub(super) fn charge(budget: &mut Budget, steps: usize) {
    if budget.spend(steps as u64, || Error::budget("the search gives up")).is_err() {
        *budget = Budget::new(0);
    }
}

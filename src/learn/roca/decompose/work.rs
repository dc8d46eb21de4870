//! The one limit on a decomposition, which grows with its segment.

use crate::Error;
use crate::automata::DeterministicBuf;
use crate::budget::Budget;

/// Passes over the segment for each square root of its states; a judgement. So the time grows as
/// n^1.5, and any number of candidates gets its turn in a segment that is large enough.
const PASSES: u64 = 200;

/// The edges that a decomposition of `graph` may follow.
pub(super) fn budget_for(graph: &DeterministicBuf) -> Budget {
    let (states, letters) = (graph.state_count() as u64, graph.letter_count() as u64);
    Budget::new((states * letters).saturating_mul(PASSES * states.isqrt()))
}

/// Pays for following `edges` edges. Running out is no error: what was found by then is the result.
pub(super) fn follow(budget: &mut Budget, edges: usize) -> Option<()> {
    budget.spend(edges as u64, || Error::budget("the decomposition was cut short")).ok()
}

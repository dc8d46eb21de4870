//! The one limit on a decomposition, which grows with its segment.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::automata::DeterministicBuf;

/// How many more edges a decomposition may follow.
pub(super) struct Effort {
    left: usize,
    stop: Arc<AtomicBool>,
}

impl Effort {
    /// Passes over the segment for each square root of its states. So the time grows as n^1.5,
    /// and any number of candidates gets its turn in a segment that is large enough.
    const PASSES: usize = 200;

    /// The allowance for `graph`, which ends early once `stop` is set.
    pub fn new(graph: &DeterministicBuf, stop: Arc<AtomicBool>) -> Self {
        let edges = graph.state_count() * graph.letter_count();
        Self { left: edges.saturating_mul(Self::PASSES * graph.state_count().isqrt()), stop }
    }

    /// Pays for following `edges` edges, unless nothing is left.
    pub fn spend(&mut self, edges: usize) -> Option<()> {
        self.left = self.left.saturating_sub(edges);
        (self.left > 0 && !self.stop.load(Ordering::Relaxed)).then_some(())
    }
}

//! The shortest lasso on which two parity automata differ.

use super::ParityBuf;
use super::cycles::{Demand, Lockstep, edges_on_cycles, shortest_cycle};
use crate::automata::LassoBuf;
use crate::model::State;
use crate::{Error, Result};

/// With this many edges searched, a known difference is not improved on. It is a judgement.
const ENOUGH_EDGES: usize = 1 << 22;

impl ParityBuf {
    /// A word that just one of the two accepts: the shortest lasso in their product, unless that
    /// has millions of edges.
    ///
    /// # Errors
    /// If they have different numbers of letters, or their product passes its limit.
    pub fn shortest_difference(&self, other: &Self) -> Result<Option<LassoBuf>> {
        let letters = self.letter_count();
        if letters != other.letter_count() {
            return Err(Error::input("the automata have different numbers of letters"));
        }
        let both = Lockstep::new(self.graph(), other.graph())?;
        let (ours, theirs) = (both.priorities(self, |it| it.0), both.priorities(other, |it| it.1));
        let accepted_only_by = |is_ours: bool| {
            let demands = [(&ours, is_ours), (&theirs, !is_ours)]
                .map(|(priorities, accepts)| Demand { priorities, accepts });
            edges_on_cycles(&both.graph, vec![true; ours.len()], &demands)
        };
        let (missing, extra) = (accepted_only_by(true)?, accepted_only_by(false)?);
        let differs = |edge: usize| missing[edge] || extra[edge];
        let is_entry = |pair: &State| (0..letters).any(|at| differs(pair.index() * letters + at));

        let access = both.graph.access_words();
        let (mut best, mut length, mut searched) = (None, usize::MAX, 0);
        for entry in State::range(both.pairs.len()).filter(is_entry) {
            let stem = access(entry).expect("every pair is reachable");
            if stem.len() + 1 >= length || (best.is_some() && searched >= ENOUGH_EDGES) {
                break;
            }
            // A shortest lasso enters its cycle at the earliest pair.
            let (cycle, nodes) = shortest_cycle(
                &both.graph,
                [&ours, &theirs],
                entry,
                length - stem.len() - 1,
                |edge, target| differs(edge) && target >= entry,
                |[ours, theirs]| ours % 2 != theirs % 2,
            );
            searched += nodes * letters;
            if let Some(cycle) = cycle {
                (length, best) = (stem.len() + cycle.len(), Some(LassoBuf::new(&stem, &cycle)));
            }
        }
        Ok(best)
    }
}

//! The reachable product of two graphs, in which the right one follows the labels of the left.
//!
//! Pairs are numbered breadth first, and built one level at a time, so a search can stop early. A
//! pair has one edge for each edge of its left state, in the same order. So labels are not stored.

use rustc_hash::FxHashMap;

use crate::budget::Cancellation;
use crate::memory::{BytesPer, Growth};
use crate::model::State;
use crate::{Error, Result};

/// Room for the pairs, their index and their rows to double.
const GROWING: BytesPer = BytesPer { state: 48, transition: 4 };

/// Refuses an automaton under construction that has more than `limit` transitions.
pub(crate) fn check_transitions(transitions: usize, limit: usize) -> Result<()> {
    if transitions > limit {
        let cause = format!("the combined automaton passes the limit of {limit} transitions");
        return Err(Error::limit(cause));
    }
    Ok(())
}

/// The pairs of states within some distance of the start, which is state 0.
pub(crate) struct Product {
    pairs: Vec<(State, State)>,
    /// For each left state, its first partner and the number of that pair. Graphs that are nearly
    /// equal have few other pairs, so most edges need no hashing.
    first_partners: Vec<Option<(State, State)>>,
    other_pairs: FxHashMap<(State, State), State>,
    targets: Vec<State>,
    offsets: Vec<usize>,
    max_edges: usize,
    growth: Growth,
}

impl Product {
    /// The pair `start`, with no edges yet. The left graph has `left_states` states.
    pub(crate) fn new(start: (State, State), left_states: usize, max_edges: usize) -> Self {
        let mut product = Self {
            pairs: Vec::with_capacity(left_states),
            first_partners: vec![None; left_states],
            other_pairs: FxHashMap::default(),
            targets: Vec::new(),
            offsets: vec![0],
            max_edges,
            growth: Growth::default(),
        };
        product.number(start);
        product
    }

    /// Expands every level.
    pub(crate) fn completed<L, E: IntoIterator<Item = (L, State)>>(
        mut self,
        left: impl Fn(State) -> E,
        right: impl Fn(State, L) -> State,
    ) -> Result<Self> {
        while !self.is_complete() {
            self.expand_level(&left, &right)?;
        }
        Ok(self)
    }

    /// Gives a row to each pair that has none. `left` lists a state's labels and targets, and
    /// `right` follows a label. Fails past the limit on edges, or if the job is cancelled.
    pub(crate) fn expand_level<L, E: IntoIterator<Item = (L, State)>>(
        &mut self,
        left: impl Fn(State) -> E,
        right: impl Fn(State, L) -> State,
    ) -> Result<()> {
        Cancellation::current().check()?;
        for source in self.expanded()..self.pairs.len() {
            let (p, q) = self.pairs[source];
            for (label, target) in left(p) {
                let target = self.number((target, right(q, label)));
                self.targets.push(target);
            }
            self.offsets.push(self.targets.len());
            check_transitions(self.targets.len(), self.max_edges)?;
            self.growth.check(GROWING.of(self.pairs.len(), self.targets.len()))?;
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, (left, right): (State, State)) -> State {
        let fresh = State::at(self.pairs.len());
        let number = match *self.first_partners[left.index()].get_or_insert((right, fresh)) {
            (partner, number) if partner == right => number,
            _ => *self.other_pairs.entry((left, right)).or_insert(fresh),
        };
        if number == fresh {
            self.pairs.push((left, right));
        }
        number
    }

    /// The pairs met, by number.
    #[inline]
    pub(crate) fn pairs(&self) -> &[(State, State)] {
        &self.pairs
    }

    /// How many pairs have a row. They are the first ones.
    #[inline]
    pub(crate) fn expanded(&self) -> usize {
        self.offsets.len() - 1
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.expanded() == self.pairs.len()
    }

    /// The targets of the edges of `pair`, which has been expanded.
    #[inline]
    pub(crate) fn row(&self, pair: State) -> &[State] {
        &self.targets[self.offsets[pair.index()]..self.offsets[pair.index() + 1]]
    }

    /// All rows, one after another.
    pub(crate) fn targets(&self) -> &[State] {
        &self.targets
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cycles of 4 and 6 states, in step.
    fn cycles(max_edges: usize) -> Result<Product> {
        let product = Product::new((State(0), State(0)), 4, max_edges);
        product.completed(|p| [(1, State((p.0 + 1) % 4))], |q, by| State((q.0 + by) % 6))
    }

    #[test]
    fn only_reachable_pairs_are_built() {
        let product = cycles(12).unwrap();
        assert_eq!(product.pairs().len(), 12);
        assert_eq!(product.pairs()[7], (State(3), State(1)));
        assert_eq!(product.row(State(11)), [State(0)]);
        assert!(cycles(11).is_err());
    }
}

//! Numbering the reachable part of a graph that is given by a successor function.
//!
//! Nodes are numbered as they are first met, and expanded in the order of their numbers. So the
//! numbering is its own queue, and the order is breadth first. Products, subset constructions and
//! quotients are all built this way.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::model::State;

/// Gives each key the next state number when it is first met.
#[derive(Clone, Debug)]
pub(crate) struct Numbering<K> {
    keys: IndexSet<K, FxBuildHasher>,
    expanded: usize,
}

impl<K: Hash + Eq + Clone> Numbering<K> {
    pub(crate) fn new() -> Self {
        Self { keys: IndexSet::default(), expanded: 0 }
    }

    /// A numbering in which `start` is state 0.
    pub(crate) fn starting_at(start: K) -> Self {
        let mut numbering = Self::new();
        numbering.number(start);
        numbering
    }

    /// The number of `key`, which is new if it has not been met.
    #[inline]
    pub(crate) fn number(&mut self, key: K) -> State {
        State::at(self.keys.insert_full(key).0)
    }

    /// The number of `key`, if it has been met.
    #[inline]
    pub(crate) fn position(&self, key: &K) -> Option<State> {
        self.keys.get_index_of(key).map(State::at)
    }

    /// The key behind `state`.
    #[inline]
    pub(crate) fn key(&self, state: State) -> &K {
        &self.keys[state.index()]
    }

    /// The first key that this method has not yet returned.
    #[inline]
    pub(crate) fn next_unexpanded(&mut self) -> Option<K> {
        let key = self.keys.get_index(self.expanded)?.clone();
        self.expanded += 1;
        Some(key)
    }

    /// How many keys have been met.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.keys.len()
    }

    /// The keys, by number.
    pub(crate) fn into_keys(self) -> Vec<K> {
        self.keys.into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_numbered_and_expanded_as_they_are_met() {
        let mut numbering = Numbering::starting_at(1);
        while let Some(key) = numbering.next_unexpanded() {
            numbering.number(3 * key % 7);
        }
        assert_eq!((numbering.position(&6), numbering.position(&0)), (Some(State(3)), None));
        assert_eq!(numbering.into_keys(), [1, 3, 2, 6, 4, 5]);
    }
}

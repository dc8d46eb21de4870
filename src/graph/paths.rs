//! Breadth-first search that remembers a shortest path to every node that it reaches.
//!
//! A [`SearchTree`] is the queue, in which each entry points back to the one that it was reached
//! from. [`ShortestPaths`] adds an index of the nodes, so that each is entered once.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::model::{Letter, State};

const NONE: u32 = u32::MAX;

/// The nodes that a search has entered, nearest first, with the edge into each.
#[derive(Clone, Debug)]
pub(crate) struct SearchTree<N, L = Letter> {
    entries: Vec<(N, Option<(u32, L)>)>,
    expanded: usize,
}

impl<N: Copy, L: Copy> SearchTree<N, L> {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::new(), expanded: 0 }
    }

    /// Enters a node from which the search starts.
    pub(crate) fn push_start(&mut self, node: N) {
        self.entries.push((node, None));
    }

    /// Enters `node`, reached by `label` from the one that [`pop`](Self::pop) returned last.
    #[inline]
    pub(crate) fn push(&mut self, label: L, node: N) {
        self.entries.push((node, Some((self.expanded as u32 - 1, label))));
    }

    /// The next node to expand.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<N> {
        let &(node, _) = self.entries.get(self.expanded)?;
        self.expanded += 1;
        Some(node)
    }

    /// How many nodes have been entered.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The labels on the path from the node entered as number `entry` back to its start.
    pub(crate) fn labels_back(&self, entry: usize) -> impl Iterator<Item = L> {
        let edge_into = |entry: usize| self.entries[entry].1;
        std::iter::successors(edge_into(entry), move |&(parent, _)| edge_into(parent as usize))
            .map(|(_, label)| label)
    }

    /// The labels on the path from a start to the node entered as number `entry`.
    pub(crate) fn path(&self, entry: usize) -> Vec<L> {
        let mut path: Vec<_> = self.labels_back(entry).collect();
        path.reverse();
        path
    }
}

/// Where each node stands in a [`SearchTree`].
pub(crate) trait NodeIndex<N> {
    /// The entry of `node`, or [`NONE`].
    fn get(&self, node: N) -> u32;

    /// The place for the entry of `node`, which holds [`NONE`] at first.
    fn slot(&mut self, node: N) -> &mut u32;
}

impl<N: Hash + Eq> NodeIndex<N> for FxHashMap<N, u32> {
    fn get(&self, node: N) -> u32 {
        FxHashMap::get(self, &node).copied().unwrap_or(NONE)
    }

    fn slot(&mut self, node: N) -> &mut u32 {
        self.entry(node).or_insert(NONE)
    }
}

/// An index for states that are already numbered, which is faster than hashing them.
#[derive(Clone, Debug)]
pub(crate) struct Dense(Vec<u32>);

impl NodeIndex<State> for Dense {
    #[inline]
    fn get(&self, state: State) -> u32 {
        self.0[state.index()]
    }

    #[inline]
    fn slot(&mut self, state: State) -> &mut u32 {
        &mut self.0[state.index()]
    }
}

/// The result of a breadth-first search. Its storage serves again for the next search.
#[derive(Clone, Debug)]
pub(crate) struct ShortestPaths<N, L = Letter, I = FxHashMap<N, u32>> {
    tree: SearchTree<N, L>,
    index: I,
}

impl<N: Copy + Hash + Eq, L: Copy> ShortestPaths<N, L> {
    /// For nodes of any kind.
    pub(crate) fn hashed() -> Self {
        Self { tree: SearchTree::new(), index: FxHashMap::default() }
    }
}

impl<L: Copy> ShortestPaths<State, L, Dense> {
    /// For a graph of `states` states.
    pub(crate) fn dense(states: usize) -> Self {
        Self { tree: SearchTree::new(), index: Dense(vec![NONE; states]) }
    }
}

impl<N: Copy, L: Copy, I: NodeIndex<N>> ShortestPaths<N, L, I> {
    /// Searches anew from `starts`, and returns the first node entered that `is_goal`, if any. That
    /// is asked once about each node. `successors` gives a node's edges, as labels and targets.
    pub(crate) fn search<E: IntoIterator<Item = (L, N)>>(
        &mut self,
        starts: impl IntoIterator<Item = N>,
        mut successors: impl FnMut(N) -> E,
        mut is_goal: impl FnMut(N) -> bool,
    ) -> Option<N> {
        self.tree.entries.drain(..).for_each(|(node, _)| *self.index.slot(node) = NONE);
        self.tree.expanded = 0;
        for start in starts {
            if self.admit(start) {
                self.tree.push_start(start);
                if is_goal(start) {
                    return Some(start);
                }
            }
        }
        while let Some(source) = self.tree.pop() {
            for (label, target) in successors(source) {
                if self.admit(target) {
                    self.tree.push(label, target);
                    if is_goal(target) {
                        return Some(target);
                    }
                }
            }
        }
        None
    }

    /// Whether `node` is new, in which case it must be entered next.
    #[inline]
    fn admit(&mut self, node: N) -> bool {
        let slot = self.index.slot(node);
        let is_new = *slot == NONE;
        if is_new {
            *slot = self.tree.len() as u32;
        }
        is_new
    }

    /// The nodes reached, nearest first.
    pub(crate) fn reached(&self) -> impl ExactSizeIterator<Item = N> + Clone {
        self.tree.entries.iter().map(|&(node, _)| node)
    }

    /// The place of `node` among those [`reached`](Self::reached), if it is one of them.
    #[inline]
    pub(crate) fn position(&self, node: N) -> Option<usize> {
        Some(self.index.get(node)).filter(|&entry| entry != NONE).map(|entry| entry as usize)
    }

    /// The labels on a shortest path from a start to `node`, if it was reached.
    pub(crate) fn path_to(&self, node: N) -> Option<Vec<L>> {
        self.position(node).map(|entry| self.tree.path(entry))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Doubling and adding one, modulo 100.
    fn successors(n: u32) -> [(char, u32); 2] {
        [('*', 2 * n % 100), ('+', (n + 1) % 100)]
    }

    #[test]
    fn paths_are_shortest_and_an_earlier_search_leaves_no_trace() {
        let mut paths = ShortestPaths::hashed();
        assert_eq!(paths.search([1], successors, |_| false), None);
        assert_eq!(paths.reached().len(), 100);
        assert_eq!(paths.path_to(13).unwrap(), ['*', '+', '*', '*', '+']);

        assert_eq!(paths.search([6, 3], successors, |n| n == 13), Some(13));
        assert_eq!(paths.path_to(13).unwrap(), ['*', '+']);
        assert_eq!((paths.path_to(3), paths.path_to(1)), (Some(Vec::new()), None));
    }
}

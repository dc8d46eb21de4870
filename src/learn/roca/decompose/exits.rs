//! Exit points: the deepest of the states that no region explains yet.
//!
//! In the paper an exit point is an edge that leaves Bₙ. A learned segment has no such edges, only
//! wrong ones near its frontier, so the longest shortest paths stand in for them.

use std::cmp::Reverse;

use crate::automata::Word;
use crate::model::{Letter, State};

/// A path of the segment that leads towards its frontier.
pub(super) struct Exit {
    pub start: State,
    pub word: Word,
}

struct Node {
    state: State,
    parent: Option<(usize, Letter)>,
    depth: usize,
}

/// A breadth-first forest of the states that a control structure names one by one.
#[derive(Default)]
pub(super) struct Forest {
    nodes: Vec<Node>,
}

impl Forest {
    /// Adds a root, or the child of a node, and gives its number.
    pub fn add(&mut self, state: State, parent: Option<(usize, Letter)>) -> usize {
        let depth = parent.map_or(0, |(parent, _)| self.nodes[parent].depth + 1);
        self.nodes.push(Node { state, parent, depth });
        self.nodes.len() - 1
    }

    /// Up to `count` of the deepest paths, none of which shares over a quarter of its nodes with
    /// those before it.
    pub fn exits(&self, count: usize) -> Vec<Exit> {
        let mut ends: Vec<_> =
            (0..self.nodes.len()).filter(|&n| self.nodes[n].depth >= 2).collect();
        ends.sort_by_key(|&node| Reverse(self.nodes[node].depth));
        let mut taken = vec![false; self.nodes.len()];
        let exit = |end: usize| {
            let shared = self.path(end).find(|&node| taken[node]);
            if 4 * shared.map_or(0, |node| self.nodes[node].depth) > self.nodes[end].depth {
                return None;
            }
            self.path(end).for_each(|node| taken[node] = true);
            let mut word: Word =
                self.path(end).filter_map(|n| Some(self.nodes[n].parent?.1)).collect();
            word.reverse();
            Some(Exit { start: self.nodes[self.path(end).last()?].state, word })
        };
        ends.into_iter().filter_map(exit).take(count).collect()
    }

    /// The nodes from `end` back to its root.
    fn path(&self, end: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(end), |&node| Some(self.nodes[node].parent?.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_mostly_repeats_a_deeper_one_is_no_exit() {
        let mut forest = Forest::default();
        let root = forest.add(State(0), None);
        for (letter, depth) in [(0, 2), (1, 4)] {
            (0..depth).fold(root, |node, _| forest.add(State(1), Some((node, Letter(letter)))));
        }
        let words: Vec<_> = forest.exits(9).into_iter().map(|exit| exit.word).collect();
        assert_eq!(words, [vec![Letter(1); 4], vec![Letter(0); 2]]);
    }
}

//! Finding a wanted node on a reachable cycle that avoids barriers.
//!
//! This is the nested depth-first search of Schwoon and Esparza. An outer search walks the graph.
//! As it leaves a wanted node, an inner search starts there and looks for a way back to the outer
//! one's path, which closes a cycle. No node is entered by two inner searches, so the time is
//! linear. Neither search enters a barrier: it is kept as a new root, since what lies behind it is
//! still reachable.

use super::graph::Graph;
use super::memory::Colors;
use crate::model::invariant;

const NEW: u32 = 0;
const ON_PATH: u32 = 1;
/// Left by the outer search.
const LEFT: u32 = 2;
/// On no cycle that is still to be found.
const CLEARED: u32 = 3;

/// `colors` has two bits for each node, and `stack` two words for each and two more.
pub(super) fn wanted_node_on_cycle(
    graph: &impl Graph,
    colors: &mut [u32],
    stack: &mut [u32],
) -> Option<u32> {
    let entries = stack.as_chunks_mut().0;
    let mut search =
        Search { graph, colors: Colors::new(colors), depth: 0, roots: entries.len(), entries };
    let start = graph.index(graph.start());
    search.discover(start, graph.is_barrier(graph.start()));
    loop {
        if let Some(found) = search.outer() {
            return Some(found);
        }
        let [root, _] = *search.entries.get(search.roots)?;
        search.roots += 1;
        search.push(root);
    }
}

struct Search<'a, G> {
    graph: &'a G,
    colors: Colors<'a>,
    /// The path, as nodes with their next slots, grows from the front and the roots from the
    /// back. No node is in both.
    entries: &'a mut [[u32; 2]],
    depth: usize,
    roots: usize,
}

impl<G: Graph> Search<'_, G> {
    fn push(&mut self, index: u32) {
        invariant!(self.depth < self.roots, "the path runs into the roots");
        if let Some(free) = self.entries.get_mut(self.depth) {
            *free = [index, 0];
            self.depth += 1;
        }
    }

    fn discover(&mut self, index: u32, barrier: bool) {
        self.colors.change(index, NEW, if barrier { CLEARED } else { ON_PATH });
        if barrier {
            invariant!(self.depth < self.roots, "the roots run into the path");
            self.roots = self.roots.wrapping_sub(1);
            if let Some(free) = self.entries.get_mut(self.roots) {
                *free = [index, 0];
            }
        } else {
            self.push(index);
        }
    }

    /// Moves the top of the path on to its next child whose colour is `color` or [`ON_PATH`].
    /// With none left, it is popped. Gives the top's index, and the child's.
    #[inline]
    fn advance(&mut self, color: u32) -> Option<(u32, Option<u32>)> {
        let [index, slot] = self.entries.get_mut(self.depth.wrapping_sub(1))?;
        let node = self.graph.node(*index);
        while *slot < self.graph.slot_count(node) {
            let child = self.graph.step(node, *slot).map(|(_, child)| self.graph.index(child));
            *slot += 1;
            if child.is_some_and(|child| [color, ON_PATH].contains(&self.colors.get(child))) {
                return Some((*index, child));
            }
        }
        self.depth -= 1;
        Some((*index, None))
    }

    /// Runs until the path is empty.
    fn outer(&mut self) -> Option<u32> {
        let graph = self.graph;
        let is_wanted = |&index: &u32| graph.is_wanted(graph.node(index));
        loop {
            match self.advance(NEW)? {
                (_, Some(child)) if self.colors.get(child) == NEW => {
                    self.discover(child, graph.is_barrier(graph.node(child)));
                }
                // An edge back to the path closes a cycle, as barriers are never on it.
                (index, Some(child)) => {
                    if let Some(wanted) = [child, index].into_iter().find(is_wanted) {
                        return Some(wanted);
                    }
                }
                (root, None) if self.colors.get(root) == CLEARED => {}
                (index, None) if !is_wanted(&index) => self.colors.change(index, ON_PATH, LEFT),
                (index, None) if self.returns_to_path(index) => return Some(index),
                (index, None) => self.colors.change(index, ON_PATH, CLEARED),
            }
        }
    }

    /// The inner search: whether `seed` leads back to the path, and so to itself.
    fn returns_to_path(&mut self, seed: u32) -> bool {
        let floor = self.depth;
        self.push(seed);
        while self.depth > floor {
            if let Some((_, Some(child))) = self.advance(LEFT) {
                if self.colors.get(child) == ON_PATH {
                    return true;
                }
                self.colors.change(child, LEFT, CLEARED);
                self.push(child);
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::graph::Alone;
    use crate::model::{Deterministic, State};

    #[test]
    fn a_wanted_node_counts_only_on_the_cycle() {
        let next = [1, 2, 3, 1].map(State);
        let find = |wanted: &[bool]| {
            let automaton = Deterministic::new(1, State(0), &next, wanted).unwrap();
            wanted_node_on_cycle(&Alone(&automaton), &mut [0], &mut [0; 10])
        };
        assert_eq!(find(&[true, false, false, false]), None);
        assert_eq!(find(&[true, false, true, false]), Some(2));
    }
}

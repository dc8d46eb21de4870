//! Shortest paths by breadth-first search, in two words a node.
//!
//! The search records each node's parent. Once it meets a goal, it turns the parents along that
//! one path into successors. Following those from the start then gives the path's letters, which
//! overwrite the search's own arrays, so that a witness needs no further memory.

use super::graph::{Graph, Node};
use super::memory::{Colors, read, write};

const NEW: u32 = 0;
const SEEN: u32 = 1;
const ON_CYCLE: u32 = 2;

/// The memory of the searches. `colors` has two bits for each node, and the others a word.
pub(super) struct Paths<'w, G> {
    pub graph: &'w G,
    pub colors: &'w mut [u32],
    /// A node's parent during a search; its successor once it is on the chosen path.
    pub links: &'w mut [u32],
    pub queue: &'w mut [u32],
}

impl<G: Graph> Paths<'_, G> {
    /// A search that has seen no node.
    fn search(&mut self) -> Search<'_, G> {
        let colors = Colors::new(self.colors);
        Search { graph: self.graph, colors, links: self.links, queue: self.queue }
    }

    /// Links the start to the nearest wanted node, and gives the distance.
    pub fn link_word(&mut self) -> Option<u32> {
        let (graph, start) = (self.graph, self.graph.start());
        if graph.is_wanted(start) {
            return Some(0);
        }
        self.search().link(start, |_| true, |node, _| graph.is_wanted(node))
    }

    /// Links a shortest cycle through `seed` that avoids barriers, and a shortest stem from the
    /// start to that cycle. Gives the lengths of stem and cycle, which share no node.
    pub fn link_lasso(&mut self, seed: u32) -> Option<(u32, u32)> {
        let (graph, seed_node) = (self.graph, self.graph.node(seed));
        let may_enter = |node| !graph.is_barrier(node);
        let cycle = self.search().link(seed_node, may_enter, |node, _| node == seed_node)?;

        let mut search = self.search();
        (0..cycle).fold(seed, |index, _| {
            search.colors.change(index, NEW, ON_CYCLE);
            read(search.links, index)
        });
        if search.colors.get(graph.index(graph.start())) == ON_CYCLE {
            return Some((0, cycle));
        }
        let stem = search.link(graph.start(), |_| true, |_, color| color == ON_CYCLE)?;
        Some((stem, cycle))
    }

    /// Follows `length` links from the start, and leaves each step's slot in `queue` and its
    /// letter in `links`.
    pub fn spell(&mut self, length: u32) -> Option<()> {
        let graph = self.graph;
        (0..length).fold(graph.index(graph.start()), |index, position| {
            let next = read(self.links, index);
            write(self.queue, position, next);
            next
        });
        let mut node = graph.start();
        for position in 0..length {
            let next = graph.node(read(self.queue, position));
            let (slot, letter, _) = graph.steps(node).find(|&(_, _, child)| child == next)?;
            write(self.queue, position, slot);
            write(self.links, position, letter.0);
            node = next;
        }
        Some(())
    }
}

struct Search<'a, G> {
    graph: &'a G,
    colors: Colors<'a>,
    links: &'a mut [u32],
    queue: &'a mut [u32],
}

impl<G: Graph> Search<'_, G> {
    /// Links a shortest path of at least one step from `from` to a goal, through nodes that it
    /// `may_enter`. Gives its length. The goal's own link is left alone.
    fn link(
        &mut self,
        from: Node,
        may_enter: impl Fn(Node) -> bool,
        is_goal: impl Fn(Node, u32) -> bool,
    ) -> Option<u32> {
        let origin = self.graph.index(from);
        self.colors.change(origin, NEW, SEEN);
        write(self.queue, 0, origin);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let parent = read(self.queue, head);
            head += 1;
            for (_, _, child) in self.graph.steps(self.graph.node(parent)) {
                let index = self.graph.index(child);
                let color = self.colors.get(index);
                if is_goal(child, color) {
                    return Some(self.reverse(origin, parent, index));
                }
                if color == NEW && may_enter(child) {
                    self.colors.change(index, NEW, SEEN);
                    write(self.links, index, parent);
                    write(self.queue, tail, index);
                    tail += 1;
                }
            }
        }
        None
    }

    /// Turns the parent links from `last` back to `origin` into successor links up to `goal`.
    fn reverse(&mut self, origin: u32, last: u32, goal: u32) -> u32 {
        let (mut index, mut successor, mut length) = (last, goal, 1);
        loop {
            let parent = read(self.links, index);
            write(self.links, index, successor);
            if index == origin {
                return length;
            }
            (index, successor, length) = (parent, index, length + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::graph::Alone;
    use crate::model::{Deterministic, State};

    #[test]
    fn the_stem_ends_where_it_first_meets_the_cycle() {
        // Letter 0 leads down a chain to the cycle of 2 and 3. Letter 1 skips to 3 from the start.
        let next = [1, 3, 2, 1, 3, 3, 2, 2].map(State);
        let automaton = Deterministic::new(2, State(0), &next, &[true; 4]).unwrap();
        let (graph, links, queue) = (&Alone(&automaton), &mut [0; 4], &mut [0; 4]);
        let mut paths = Paths { graph, colors: &mut [0], links, queue };
        assert_eq!(paths.link_lasso(2), Some((1, 2)));
        assert_eq!(paths.spell(3), Some(()));
        assert_eq!(links[..3], [1, 0, 0]);
    }
}

//! The observation tree: every answer so far, with common prefixes stored once.

use std::cell::Cell;
use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::automata::Word;
use crate::model::Letter;

/// A word that was asked, and the last edge of its path. Later nodes compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(u32);

impl Node {
    /// The empty word. As it is nobody's child, it also ends a list of siblings.
    pub(super) const ROOT: Self = Self(0);

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What is known about the edge into a node.
#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub(super) parent: Node,
    pub(super) input: Letter,
    pub(super) output: Letter,
    /// How many replies showed the edge.
    pub(super) seen: u32,
    first_child: Node,
    /// Siblings are in the order of their inputs.
    next_sibling: Node,
}

/// A child with an input from this one on may have too many elder siblings to walk past.
const FAR_INPUT: Letter = Letter(16);

pub(super) struct ObservationTree {
    nodes: Vec<Observation>,
    /// The children with a far input that are not the first, by parent and input.
    far_children: FxHashMap<(Node, Letter), Node>,
    /// Storage for [`Self::witness_where`], which runs too often to allocate.
    queue: Cell<Vec<(Node, Node)>>,
    visits: Cell<u64>,
}

impl ObservationTree {
    pub(super) fn new() -> Self {
        let (none, letter) = (Node::ROOT, Letter(0));
        let root = Observation {
            parent: none,
            input: letter,
            output: letter,
            // The root has no output that would need confirming.
            seen: u32::MAX,
            first_child: none,
            next_sibling: none,
        };
        Self {
            nodes: vec![root],
            far_children: FxHashMap::default(),
            queue: Cell::default(),
            visits: Cell::new(0),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The visits to nodes since the last call: a measure of time that is the same in every run.
    pub(super) fn take_visits(&self) -> u64 {
        self.visits.take()
    }

    /// Counts work that takes about as long as a visit to so many `nodes`.
    #[inline]
    pub(super) fn visit(&self, nodes: usize) {
        self.visits.set(self.visits.get() + nodes as u64);
    }

    /// Every node but the root, each after its parent.
    pub(super) fn edges(&self) -> impl Iterator<Item = (Node, &Observation)> {
        (0..).map(Node).zip(&self.nodes).skip(1).inspect(|_| self.visit(1))
    }

    #[inline]
    pub(super) fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        self.visit(1);
        let present = |node: Node| (node != Node::ROOT).then_some(node);
        let first = present(self[node].first_child);
        std::iter::successors(first, move |&child| present(self[child].next_sibling))
    }

    #[inline]
    pub(super) fn child(&self, node: Node, input: Letter) -> Option<Node> {
        let mut children = self.children(node);
        if input >= FAR_INPUT {
            let first = children.next()?;
            return match self[first].input.cmp(&input) {
                Ordering::Less => self.far_children.get(&(node, input)).copied(),
                order => order.is_eq().then_some(first),
            };
        }
        let child = children.find(|&child| self[child].input >= input)?;
        (self[child].input == input).then_some(child)
    }

    /// The nodes that `word` passes after `node`, as far as they are known.
    pub(super) fn path(&self, mut node: Node, word: &[Letter]) -> impl Iterator<Item = Node> {
        word.iter().map_while(move |&input| {
            node = self.child(node, input)?;
            Some(node)
        })
    }

    /// The outputs on `word` after `node`, if it was asked there.
    pub(super) fn outputs(&self, node: Node, word: &[Letter]) -> Option<Word> {
        let mut outputs = Word::with_capacity(word.len());
        outputs.extend(self.path(node, word).map(|step| self[step].output));
        (outputs.len() == word.len()).then_some(outputs)
    }

    /// The node of `word`, if it was asked.
    pub(super) fn find(&self, word: &[Letter]) -> Option<Node> {
        word.iter().try_fold(Node::ROOT, |node, &input| self.child(node, input))
    }

    /// The word that leads from the root to `node`.
    pub(super) fn word(&self, node: Node) -> Word {
        self.word_between(Node::ROOT, node)
    }

    /// The word that leads from `ancestor` to `node`.
    pub(super) fn word_between(&self, ancestor: Node, node: Node) -> Word {
        let ancestry = std::iter::successors(Some(node), |&node| Some(self[node].parent));
        let below = ancestry.take_while(|&node| node != ancestor);
        let mut word: Word = below.map(|node| self[node].input).collect();
        word.reverse();
        word
    }

    /// Counts a sighting of an edge. Its output is `output` only if it is new.
    pub(super) fn observe(&mut self, parent: Node, input: Letter, output: Letter) -> Node {
        if let Some(known) = self.child(parent, input) {
            let seen = &mut self.nodes[known.index()].seen;
            *seen = seen.saturating_add(1);
            return known;
        }
        let elder = self.children(parent).take_while(|&child| self[child].input < input).last();
        let node = Node(self.nodes.len() as u32);
        let link = match elder {
            Some(elder) => &mut self.nodes[elder.index()].next_sibling,
            None => &mut self.nodes[parent.index()].first_child,
        };
        let (first_child, next_sibling) = (Node::ROOT, std::mem::replace(link, node));
        self.nodes.push(Observation { parent, input, output, seen: 1, first_child, next_sibling });
        let younger = if elder.is_some() { node } else { next_sibling };
        if self[younger].input >= FAR_INPUT {
            self.far_children.insert((parent, self[younger].input), younger);
        }
        node
    }

    /// Changes the output into `node`, and gives the old one.
    pub(super) fn replace_output(&mut self, node: Node, output: Letter) -> Letter {
        std::mem::replace(&mut self.nodes[node.index()].output, output)
    }

    /// Whether the outputs known after `node` contradict those of `path`, a chain of nodes.
    pub(super) fn departs_from(&self, mut node: Node, path: &[Node]) -> bool {
        for &step in path {
            match self.child(node, self[step].input) {
                Some(child) if self[child].output == self[step].output => node = child,
                found => return found.is_some(),
            }
        }
        false
    }

    /// Whether some word is known to give different outputs after the two nodes.
    pub(super) fn are_apart(&self, left: Node, right: Node) -> bool {
        self.witness_where(left, right, |_| true).is_some()
    }

    /// A shortest word that shows two nodes to be apart.
    pub(super) fn witness(&self, left: Node, right: Node) -> Option<Word> {
        let [end, _] = self.witness_where(left, right, |_| true)?;
        Some(self.word_between(left, end))
    }

    /// The nearest pair of edges that tells two nodes apart and is `wanted`.
    pub(super) fn witness_where(
        &self,
        left: Node,
        right: Node,
        wanted: impl Fn([Node; 2]) -> bool,
    ) -> Option<[Node; 2]> {
        let mut queue = self.queue.take();
        queue.clear();
        queue.push((left, right));
        let (mut expanded, mut found) = (0, None);
        while let (None, Some(&(left, right))) = (found, queue.get(expanded)) {
            found = self.common_children(left, right).find(|&ends @ [left, right]| {
                queue.push((left, right));
                self[left].output != self[right].output && wanted(ends)
            });
            expanded += 1;
        }
        self.visit(queue.len());
        self.queue.set(queue);
        found
    }

    /// The children of two nodes that have the same input.
    fn common_children(&self, left: Node, right: Node) -> impl Iterator<Item = [Node; 2]> {
        let (mut left, mut right) = (self[left].first_child, self[right].first_child);
        std::iter::from_fn(move || {
            while left != Node::ROOT && right != Node::ROOT {
                let (pair, order) = ([left, right], self[left].input.cmp(&self[right].input));
                if order != Ordering::Greater {
                    left = self[left].next_sibling;
                }
                if order != Ordering::Less {
                    right = self[right].next_sibling;
                }
                if order == Ordering::Equal {
                    return Some(pair);
                }
            }
            None
        })
    }
}

impl std::ops::Index<Node> for ObservationTree {
    type Output = Observation;

    #[inline]
    fn index(&self, node: Node) -> &Observation {
        &self.nodes[node.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn children_are_found_in_whatever_order_they_came() {
        let (mut tree, mut known) = (ObservationTree::new(), [None; 41]);
        for input in (0..41).map(|step| (20 + step * 17) % 41) {
            known[input] = Some(tree.observe(Node::ROOT, Letter::at(input), Letter(0)));
            assert!(Letter::range(41).map(|input| tree.child(Node::ROOT, input)).eq(known));
        }
    }

    #[test]
    fn a_witness_is_the_shortest_known_difference() {
        let mut tree = ObservationTree::new();
        let mut add = |node, (input, output)| tree.observe(node, Letter(input), Letter(output));
        let left = add(Node::ROOT, (0, 0));
        let right = add(Node::ROOT, (1, 0));
        let leaf = [(0, 0), (0, 0), (0, 1)].into_iter().fold(left, &mut add);
        [(0, 0), (0, 0), (0, 2)].into_iter().fold(right, &mut add);
        [(1, 0), (0, 1)].into_iter().fold(left, &mut add);
        [(1, 0), (0, 2)].into_iter().fold(right, &mut add);
        assert_eq!(tree.witness(left, right), Some(vec![Letter(1), Letter(0)]));
        assert!(!tree.are_apart(leaf, left));
    }
}

//! `Accepted?` (Angluin, Antonopoulos and Fisman, Algorithm 1) in two bits a product state.
//!
//! A tree is rejected when its product with the automaton has a reachable cycle free of accepting
//! states. One depth-first search would miss some: a state finished behind an accepting one hides
//! the cycles through it. So the search enters no accepting state, and keeps each as a new root.
//!
//! Each state has one of four colours: new, waiting as a root, on the path, or done. The path and
//! the roots are also kept on two small stacks, but only to save time. When one overflows, what it
//! lost is worked out again from the colours.

use super::CheckError;
use super::graph::{Against, Graph, Node};
use super::memory::{Colors, Stack, split};
use super::sieve::has_rejecting_cycle;
use crate::model::{Automaton, Deterministic, Tree, invariant};

const NEW: u32 = 0;
const ROOT: u32 = 1;
const ON_PATH: u32 = 2;
const DONE: u32 = 3;

/// Sweeps visit a row of pairs at a time, which only pays if the rows are long. A judgement.
const MIN_SIEVE_WIDTH: usize = 32;
/// A short search comes before any sweep, as it often finds a cycle at once. It may try one root
/// for this many pairs, which is a judgement.
const PAIRS_PER_EARLY_ROOT: usize = 1024;

/// The least room for the two stacks. With it, 128 × 128 states fit in 4,500 bytes.
const STACK_WORDS: usize = 96;

/// The words of workspace that [`accepted`] needs for a product of `states` states: two bits
/// each, and 384 bytes.
///
/// It uses any more that it is given. With twice as many, its time is linear in the product even
/// when paths are very long.
pub const fn verdict_words(states: usize) -> usize {
    Colors::words(states) + STACK_WORDS
}

/// Whether the Büchi automaton `spec` accepts every path of `tree`, that is, whether the tree
/// acceptor M^{T,d} accepts it.
///
/// ```
/// use lariat::check::{accepted, verdict_words};
/// use lariat::model::{Deterministic, Edge, Letter, State, Tree};
///
/// let next = [0, 1, 0, 1].map(State);
/// let often_1 = Deterministic::new(2, State(0), &next, &[false, true])?;
/// let children = [0, 1].map(|letter| Edge { letter: Letter(letter), target: State(0) });
/// let all_words = Tree::new(2, 2, &children)?;
/// assert_eq!(accepted(all_words, often_1, &mut [0; verdict_words(1 * 2)]), Ok(false));
/// # Ok::<(), lariat::model::ShapeError>(())
/// ```
///
/// # Errors
/// If the workspace is too small, the product has 2³² states or more, or `spec` lacks a letter that
/// the search meets.
pub fn accepted(
    tree: Tree<'_>,
    spec: Deterministic<'_>,
    workspace: &mut [u32],
) -> Result<bool, CheckError> {
    let product = Against::new(&tree, spec);
    let rejected = has_cycle_without_barrier(&product, workspace)?;
    product.vouch(!rejected)
}

/// Whether some reachable cycle visits no barrier, be it wanted or not.
#[inline]
pub(crate) fn has_cycle_without_barrier(
    graph: &impl Graph,
    workspace: &mut [u32],
) -> Result<bool, CheckError> {
    CheckError::reserve(workspace, graph.size(), verdict_words(graph.size()))?;
    // A 64-bit processor stands for one with a long pipeline; firmware links none of this.
    if usize::BITS >= 64
        && let Some((system, spec)) = graph.sides()
        && spec.state_count() >= MIN_SIEVE_WIDTH
        && let Some(found) = search(graph, workspace, Some(graph.size() / PAIRS_PER_EARLY_ROOT))
            .or_else(|| has_rejecting_cycle(system, spec, workspace))
    {
        return Ok(found);
    }
    Ok(search(graph, workspace, None) != Some(false))
}

/// `None` if there are more than `max_roots` roots to search from.
#[inline]
fn search(graph: &impl Graph, workspace: &mut [u32], mut max_roots: Option<usize>) -> Option<bool> {
    let (colors, stacks) = split(workspace, Colors::words(graph.size()));
    let (path, roots) = split(stacks, stacks.len() / 2);
    let mut search = Search {
        graph,
        colors: Colors::new(colors),
        path: Stack::new(path),
        forgotten_frames: 0,
        roots: Stack::new(roots),
        roots_overflowed: false,
    };
    search.postpone(graph.start());
    while let Some(root) = search.next_root() {
        if search.finds_cycle_from(root) {
            return Some(true);
        }
        if let Some(left) = &mut max_roots {
            *left = left.checked_sub(1)?;
        }
    }
    Some(false)
}

struct Search<'a, G> {
    graph: &'a G,
    colors: Colors<'a>,
    /// The last ancestors of the current node, each with its next slot.
    path: Stack<'a, 3>,
    forgotten_frames: usize,
    roots: Stack<'a, 2>,
    roots_overflowed: bool,
}

impl<G: Graph> Search<'_, G> {
    #[inline(always)]
    fn postpone(&mut self, root: Node) {
        self.colors.change(self.graph.index(root), NEW, ROOT);
        self.roots_overflowed |= !self.roots.push(root);
    }

    #[inline(always)]
    fn next_root(&mut self) -> Option<Node> {
        self.roots.pop().or_else(|| {
            if self.roots_overflowed {
                let mut waiting = self.colors.all(ROOT);
                self.roots_overflowed = !waiting.all(|i| self.roots.push(self.graph.node(i)));
            }
            self.roots.pop()
        })
    }

    #[inline(always)]
    fn finds_cycle_from(&mut self, root: Node) -> bool {
        let graph = self.graph;
        // A cycle through a barrier does not count, so an edge back to one must go unnoticed.
        let root_color = if graph.is_barrier(root) { DONE } else { ON_PATH };
        self.colors.change(graph.index(root), ROOT, root_color);
        let (mut node, mut slot) = (root, 0);
        loop {
            while slot < graph.slot_count(node) {
                let step = graph.step(node, slot);
                slot += 1;
                let Some((_, child)) = step else { continue };
                match self.colors.get(graph.index(child)) {
                    NEW if graph.is_barrier(child) => self.postpone(child),
                    NEW => {
                        self.colors.change(graph.index(child), NEW, ON_PATH);
                        self.remember([node[0], node[1], slot]);
                        (node, slot) = (child, 0);
                    }
                    ON_PATH => return true,
                    _ => {}
                }
            }
            if node == root {
                self.colors.change(graph.index(root), root_color, DONE);
                return false;
            }
            let parent = self.path.pop().or_else(|| self.recover_path(root));
            self.colors.change(graph.index(node), ON_PATH, DONE);
            invariant!(parent.is_some(), "a node below the root has lost its parent");
            let Some([system, spec, next_slot]) = parent else { return false };
            (node, slot) = ([system, spec], next_slot);
        }
    }

    #[inline(always)]
    fn remember(&mut self, frame: [u32; 3]) {
        if !self.path.push(frame) {
            self.forgotten_frames += self.path.capacity();
            self.path.clear();
            self.path.push(frame);
        }
    }

    /// Walks down from the root again, and gives the last frame. The path goes on through each
    /// node's first child that is on it, as an earlier one would have closed a cycle.
    #[inline(always)]
    fn recover_path(&mut self, root: Node) -> Option<[u32; 3]> {
        let depth = self.forgotten_frames;
        self.forgotten_frames = depth.saturating_sub(self.path.capacity() / 2);
        let mut node = root;
        for level in 0..depth {
            let mut steps = self.graph.steps(node);
            let (slot, _, child) =
                steps.find(|&(_, _, child)| self.colors.get(self.graph.index(child)) == ON_PATH)?;
            if level >= self.forgotten_frames {
                self.path.push([node[0], node[1], slot + 1]);
            }
            node = child;
        }
        self.path.pop()
    }
}

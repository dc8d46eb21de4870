//! Regular ω-trees (Angluin, Antonopoulos and Fisman, section 4.1 and Lemma 4).

use super::shape::{check_edge, check_length, check_state};
use super::{Automaton, Edge, ShapeError, State};

/// An infinite tree with finitely many different subtrees: the paper's tree automaton A_t.
///
/// Node 0 is the root. As an [`Automaton`] a tree is `acceptor(A_t)` of Lemma 4: every node
/// accepts and slot `i` is direction `i`, so its words are the labels of the tree's paths.
///
/// ```
/// use lariat::model::{Edge, Letter, State, Tree};
///
/// // Going left reads letter 0, going right letter 1.
/// let children = [0, 1].map(|letter| Edge { letter: Letter(letter), target: State(0) });
/// let tree = Tree::new(2, 2, &children)?;
/// assert_eq!(tree.child(State(0), 1), Some(children[1]));
/// # Ok::<(), lariat::model::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tree<'a> {
    pub(crate) letters: usize,
    pub(crate) arity: usize,
    pub(crate) nodes: usize,
    pub(crate) children: &'a [Edge],
}

impl<'a> Tree<'a> {
    /// The child of node `n` in direction `i` is `children[n * arity + i]`.
    ///
    /// # Errors
    /// If `children` is not one or more whole nodes, or names a node or a letter that does not
    /// exist.
    pub fn new(letters: usize, arity: usize, children: &'a [Edge]) -> Result<Self, ShapeError> {
        let nodes = children.len().checked_div(arity).ok_or(ShapeError::Empty)?;
        check_length(children.len(), nodes * arity)?;
        check_state(State(0), nodes)?;
        children.iter().try_for_each(|&edge| check_edge(edge, nodes, letters))?;
        Ok(Self { letters, arity, nodes, children })
    }

    /// The size of the alphabet.
    pub const fn letter_count(&self) -> usize {
        self.letters
    }

    /// The number of children of every node, d in the paper.
    pub const fn arity(&self) -> usize {
        self.arity
    }

    /// The label and the node found by going from `node` in `direction`.
    #[inline]
    pub fn child(&self, node: State, direction: usize) -> Option<Edge> {
        let cell = node.index().wrapping_mul(self.arity).wrapping_add(direction);
        self.children.get(cell).copied().filter(|_| direction < self.arity)
    }
}

impl Automaton for Tree<'_> {
    #[inline]
    fn state_count(&self) -> usize {
        self.nodes
    }

    #[inline]
    fn initial(&self) -> State {
        State(0)
    }

    #[inline]
    fn is_accepting(&self, _: State) -> bool {
        true
    }

    #[inline]
    fn slot_count(&self, _: State) -> usize {
        self.arity
    }

    #[inline]
    fn edge(&self, node: State, direction: usize) -> Option<Edge> {
        self.child(node, direction)
    }
}

//! The decision diagram in a wide image.
//!
//! A row is one branch. A branch below `2 * (states + 1)` is a [`Link`], and the others number the
//! nodes. The diagram section holds the largest letter, then the nodes: a bit's index in a byte,
//! and the branches for that bit clear and set. Indices rise along every path, so a step visits at
//! most 32 nodes.

use super::layout::Link;
use super::reader::Reader;
use crate::model::Letter;

pub(crate) struct Diagram<'a, R> {
    image: &'a R,
    start: usize,
    pub(super) node_size: usize,
    pub(super) links: u32,
}

/// What a branch leads to.
pub(crate) enum Branch {
    Link(Link),
    /// A bit's index, and the place of the branches for that bit clear and set.
    Test(u8, usize),
}

impl<'a, R: Reader> Diagram<'a, R> {
    #[inline]
    pub fn new(image: &'a R) -> Self {
        let header = image.header();
        let links = header.states.get().wrapping_add(1).wrapping_mul(2);
        let node_size = 1 + 2 * usize::from(header.width);
        Self { image, start: header.diagram_at(), node_size, links }
    }

    pub fn last_letter(&self) -> Letter {
        Letter(u32::from_le_bytes(self.image.read(self.start)))
    }

    /// The branch that `row` starts with.
    #[inline]
    pub fn root(&self, row: u32) -> u32 {
        self.image.cell(self.image.header().row_at(row as usize))
    }

    #[inline]
    pub fn follow(&self, branch: u32) -> Branch {
        branch.checked_sub(self.links).map_or(Branch::Link(Link(branch)), |node| {
            let (bit, at) = self.node(node);
            Branch::Test(bit, at)
        })
    }

    /// The bit that a node tests, and the place of its branches.
    #[inline]
    pub(super) fn node(&self, node: u32) -> (u8, usize) {
        let at = self.start + 4 + node as usize * self.node_size;
        let [bit] = self.image.read(at);
        (bit, at + 1)
    }
}

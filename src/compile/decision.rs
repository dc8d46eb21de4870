//! Merges each state's guards into one multi-terminal decision diagram, reduced and shared.
//!
//! A state's edges are split on one bit of the letter after another (Shannon's expansion) until all
//! that remain lead to the same place. Equal nodes are stored once, across all states.

use rustc_hash::FxHashMap;

use crate::automata::diagrams::{Branch, Diagrams, Kind};
use crate::automata::{Guard, Guards};
use crate::{Cancellation, Error, Remedy, Result};

/// The most decision nodes in an image: a judgement, which refuses a bad order of bits quickly.
const MAX_NODES: usize = 1 << 20;
/// The most cofactors that are remembered from earlier states. One state may have four times as many.
const MAX_KEPT: usize = 1 << 22;

/// What is left of an edge's guard once some bits of the letter are known, and its link.
type Cofactor = (Branch, u32);

/// A branch is a link, which is a leaf, or else the number of a node.
pub(super) struct Diagram<'a> {
    guards: &'a Guards,
    /// The number of the first node; smaller branches are links.
    links: u32,
    built: Diagrams,
    /// The edges that are left at each level of the recursion.
    stack: Vec<Cofactor>,
    known: FxHashMap<Box<[Cofactor]>, Branch>,
    kept: usize,
}

impl<'a> Diagram<'a> {
    /// A diagram with no nodes, whose leaves are the numbers below `links`.
    pub fn new(guards: &'a Guards, links: u32) -> Self {
        let (built, stack, known, kept) = Default::default();
        Self { guards, links, built, stack, known, kept }
    }

    /// The branch that takes each letter to the link of the guard that it is in.
    pub fn root(&mut self, edges: impl Iterator<Item = (Guard, u32)>) -> Result<u32> {
        Cancellation::current().check()?;
        if self.kept > MAX_KEPT {
            (self.known, self.kept) = Default::default();
        }
        let edges = edges.filter(|&(guard, _)| guard != Guard::NEVER);
        self.stack = edges.map(|(guard, link)| (self.guards.root(guard), link)).collect();
        self.branch(0).map(|root| self.number(root))
    }

    /// The bit that `branch` tests, and the branches for it clear and set; `None` for a link.
    pub fn node(&self, branch: u32) -> Option<(u8, [u32; 2])> {
        let node = self.built.nodes().get(branch.checked_sub(self.links)? as usize)?;
        Some((node.bit as u8, node.branches.map(|branch| self.number(branch))))
    }

    /// Each after those that it leads to.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (u8, [u32; 2])> {
        let numbers = self.links..self.links + self.built.nodes().len() as u32;
        numbers.map(|number| self.node(number).expect("it is no link"))
    }

    fn number(&self, branch: Branch) -> u32 {
        match branch.kind() {
            Kind::Leaf(link) => link,
            Kind::Node(number) => self.links + number as u32,
        }
    }

    /// Splits the edges from `start` on the lowest bit that any still tests, so it recurses at most
    /// 32 deep.
    fn branch(&mut self, start: usize) -> Result<Branch> {
        let (sets, edges, end) = (self.guards.diagrams(), &self.stack[start..], self.stack.len());
        // No edge is left only for numbers past the last event, which a step refuses beforehand.
        let link = edges.first().map_or(0, |edge| edge.1);
        if edges.iter().all(|edge| edge.1 == link) {
            return Ok(Branch::leaf(link));
        }
        if let Some(&branch) = self.known.get(edges) {
            return Ok(branch);
        }
        let bit = edges.iter().fold(u32::MAX, |bit, edge| bit.min(sets.first_bit(edge.0)));
        let mut branches = [Branch::FALSE; 2];
        for (side, branch) in branches.iter_mut().enumerate() {
            for at in start..end {
                let (guard, link) = self.stack[at];
                let rest = sets.split(guard, bit)[side];
                self.stack.extend((rest != Branch::FALSE).then_some((rest, link)));
            }
            *branch = self.branch(end)?;
            self.stack.truncate(end);
        }
        self.kept += end - start;
        if self.built.nodes().len() > MAX_NODES || self.kept > 4 * MAX_KEPT {
            return Err(Error::limit(format!(
                "the monitor passes the limit of {MAX_NODES} decision nodes"
            ))
            .with_remedy(
                Remedy::PropositionOrder,
                "put propositions that are tested together side by side",
            ));
        }
        let branch = self.built.test(bit, branches);
        self.known.insert(self.stack[start..].into(), branch);
        Ok(branch)
    }
}

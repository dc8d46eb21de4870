//! Merges each state's guards into one multi-terminal decision diagram, reduced and shared.
//!
//! A state's edges are split on one bit of the letter after another (Shannon's expansion) until all
//! that remain lead to the same place. Equal nodes are stored once, across all states.

use biodivine_lib_bdd::BddPointer;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::automata::{Guard, Guards};
use crate::{Cancellation, Error, Remedy, Result};

/// The most decision nodes in an image: a judgement, which refuses a bad order of bits quickly.
const MAX_NODES: usize = 1 << 20;

/// What is left of an edge once some bits of the letter are known.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cofactor {
    guard: Guard,
    node: BddPointer,
    link: u32,
}

/// A branch is a link, which is a leaf, or else the number of a node.
pub(super) struct Diagram<'a> {
    guards: &'a Guards,
    /// The number of the first node; smaller branches are links.
    links: u32,
    nodes: IndexSet<(u8, [u32; 2]), FxBuildHasher>,
    /// Branches already built for the current state.
    known: FxHashMap<Vec<Cofactor>, u32>,
}

impl<'a> Diagram<'a> {
    /// A diagram with no nodes, whose leaves are the numbers below `links`.
    pub fn new(guards: &'a Guards, links: u32) -> Self {
        Self { guards, links, nodes: <_>::default(), known: <_>::default() }
    }

    /// The branch that takes each letter to the link of the guard that it is in.
    pub fn root(&mut self, edges: impl Iterator<Item = (Guard, u32)>) -> Result<u32> {
        Cancellation::current().check()?;
        self.known.clear();
        let guards = self.guards;
        let whole =
            |(guard, link)| Cofactor { guard, node: guards.diagram(guard).root_pointer(), link };
        self.branch(edges.map(whole).collect())
    }

    /// The bit that `branch` tests, and the branches for it clear and set; `None` for a link.
    pub fn node(&self, branch: u32) -> Option<(u8, [u32; 2])> {
        self.nodes.get_index(branch.checked_sub(self.links)? as usize).copied()
    }

    /// Each after those that it leads to.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (u8, [u32; 2])> {
        self.nodes.iter().copied()
    }

    /// Splits on the lowest bit that any edge still tests, so it recurses at most 32 deep.
    fn branch(&mut self, mut edges: Vec<Cofactor>) -> Result<u32> {
        edges.retain(|edge| !edge.node.is_zero());
        // No edge is left only for numbers past the last event, which a step refuses beforehand.
        let link = edges.first().map_or(0, |edge| edge.link);
        if edges.iter().all(|edge| edge.link == link) {
            return Ok(link);
        }
        if let Some(&branch) = self.known.get(&edges) {
            return Ok(branch);
        }
        let guards = self.guards;
        let tested = |edge: &Cofactor| guards.diagram(edge.guard).var_of(edge.node).to_index();
        let bit = edges.iter().map(tested).min().expect("edges differ, so there are some");
        let given = |is_set: bool| {
            let follow = |&edge: &Cofactor| match (guards.diagram(edge.guard), is_set) {
                _ if tested(&edge) != bit => edge,
                (diagram, false) => Cofactor { node: diagram.low_link_of(edge.node), ..edge },
                (diagram, true) => Cofactor { node: diagram.high_link_of(edge.node), ..edge },
            };
            edges.iter().map(follow).collect()
        };
        let branch = match [self.branch(given(false))?, self.branch(given(true))?] {
            [clear, set] if clear == set => clear,
            branches => self.links + self.nodes.insert_full((bit as u8, branches)).0 as u32,
        };
        if self.nodes.len().max(self.known.len()) > MAX_NODES {
            return Err(Error::limit(format!(
                "the monitor passes the limit of {MAX_NODES} decision nodes"
            ))
            .with_remedy(
                Remedy::PropositionOrder,
                "put propositions that are tested together side by side",
            ));
        }
        self.known.insert(edges, branch);
        Ok(branch)
    }
}

//! Merges each state's guards into one multi-terminal decision diagram, reduced and shared.
//!
//! A state's edges are split on one bit of the letter after another (Shannon's expansion) until all
//! that remain lead to the same place. Equal nodes are stored once, across all states.

use biodivine_lib_bdd::BddPointer;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::live::Live;
use super::pack::{Rows, width_of};
use crate::automata::{Guard, Guards, VerdictMachine};
use crate::model::State;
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

struct Builder<'a> {
    guards: &'a Guards,
    /// The number of the first node; smaller branches are links.
    links: u32,
    nodes: IndexSet<(u8, [u32; 2]), FxBuildHasher>,
    /// Branches already built for the current state.
    known: FxHashMap<Vec<Cofactor>, u32>,
}

pub(super) fn build(machine: &VerdictMachine, live: &Live) -> Result<Rows> {
    let (guards, links) = (&machine.guards, 2 * (live.states.len() as u32 + 1));
    let mut builder = Builder { guards, links, nodes: <_>::default(), known: <_>::default() };
    let mut roots = Vec::new();
    for state in &live.states {
        Cancellation::current().check()?;
        let cofactor = |&(guard, target): &(Guard, State)| Cofactor {
            guard,
            node: guards.diagram(guard).root_pointer(),
            link: live.links[target.index()].0,
        };
        builder.known.clear();
        roots.push(builder.branch(machine.rows[state.index()].iter().map(cofactor).collect())?);
    }

    let width = width_of(links + builder.nodes.len() as u32 - 1);
    let cell = |branch: u32| branch.to_le_bytes().into_iter().take(width);
    let last_letter = (machine.alphabet.letter_count() - 1) as u32;
    let mut diagram = last_letter.to_le_bytes().to_vec();
    for (bit, branches) in builder.nodes {
        diagram.push(bit);
        diagram.extend(branches.into_iter().flat_map(cell));
    }
    let cells = roots.into_iter().flat_map(cell).collect();
    Ok(Rows { width, columns: Vec::new(), stride: width, cells, diagram })
}

impl Builder<'_> {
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

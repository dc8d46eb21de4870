//! The searches of [`check`](crate::check), with a workspace that is sized here.
//!
//! The core keeps a few bits for every pair of states, reachable or not. Where few are reachable,
//! those are numbered first, so that the workspace need only cover them.

use super::word::LassoBuf;
use crate::budget::Cancellation;
use crate::check::graph::{Against, Alone, Graph, Node};
use crate::check::verdict::has_cycle_without_barrier;
use crate::check::witness::find_lasso;
use crate::check::{CheckError, verdict_words, witness_words};
use crate::graph::Numbering;
use crate::model::{Automaton, Deterministic, Letter, State, Tree};
use crate::{Error, Result};

/// The most pairs of states, reachable or not, that are searched in place. Like the two
/// below, it is a judgement.
pub(super) const MAX_PAIRS: usize = 1 << 28;

/// The most reachable states of a product with more pairs than that.
pub(super) const MAX_REACHABLE: usize = 1 << 24;

/// Hashing a state costs about as much as clearing the colours of this many.
const HASHING_COST: usize = 1024;

/// An infinite word that the Büchi automaton accepts, if there is one.
pub(super) fn accepted_lasso(automaton: &impl Automaton) -> Result<Option<LassoBuf>> {
    search(&Alone(automaton), false)
}

/// An infinite word that the Büchi automaton `system` accepts and `spec` rejects, if there is one.
///
/// # Errors
/// If `system` reads a letter that `spec` lacks, or the product passes its limit.
pub fn excluded_word(system: &impl Automaton, spec: Deterministic<'_>) -> Result<Option<LassoBuf>> {
    let product = Against::new(system, spec);
    let all_accept = State::range(system.state_count()).all(|state| system.is_accepting(state));
    let word = search(&product, all_accept)?;
    Ok(product.vouch(word)?)
}

/// The labels of a path of `tree` that `spec` rejects, if there is one: the paper's `Accepted?`.
///
/// # Errors
/// As [`excluded_word`].
pub fn rejected_path(tree: Tree<'_>, spec: Deterministic<'_>) -> Result<Option<LassoBuf>> {
    excluded_word(&tree, spec)
}

/// Searches in place, unless the reachable part is small enough to be cheaper to copy.
fn search(graph: &impl Graph, all_wanted: bool) -> Result<Option<LassoBuf>> {
    let fits = graph.size() <= MAX_PAIRS;
    let limit = if fits { graph.size() / HASHING_COST } else { MAX_REACHABLE };
    match Reachable::within(graph, limit)? {
        Some(reachable) => search_in_place(&reachable, all_wanted),
        None if fits => search_in_place(graph, all_wanted),
        None => Err(too_many_reachable()),
    }
}

pub(super) fn too_many_reachable() -> Error {
    Error::limit(format!("the product passes the limit of {MAX_REACHABLE} reachable states"))
}

fn search_in_place(graph: &impl Graph, all_wanted: bool) -> Result<Option<LassoBuf>> {
    if all_wanted
        && !has_cycle_without_barrier(graph, &mut vec![0; 2 * verdict_words(graph.size())])?
    {
        return Ok(None);
    }
    let mut workspace = vec![0; witness_words(graph.size())];
    Ok(find_lasso(graph, &mut workspace)?.map(|witness| witness.labels.into()))
}

/// A graph whose reachable nodes are renumbered from 0.
struct Reachable<'a, G> {
    graph: &'a G,
    nodes: Numbering<Node>,
}

impl<'a, G: Graph> Reachable<'a, G> {
    /// `None` if more than `limit` nodes are reachable.
    fn within(graph: &'a G, limit: usize) -> Result<Option<Self>> {
        let (mut nodes, cancellation) =
            (Numbering::starting_at(graph.start()), Cancellation::current());
        while let Some(node) = nodes.next_unexpanded() {
            cancellation.check()?;
            graph.steps(node).for_each(|(_, _, child)| _ = nodes.number(child));
            if nodes.len() > limit {
                return Ok(None);
            }
        }
        Ok(Some(Self { graph, nodes }))
    }

    fn original(&self, [number, _]: Node) -> Node {
        *self.nodes.key(State(number))
    }
}

impl<G: Graph> Graph for Reachable<'_, G> {
    fn size(&self) -> usize {
        self.nodes.len()
    }

    fn index(&self, [number, _]: Node) -> u32 {
        number
    }

    fn node(&self, index: u32) -> Node {
        [index, 0]
    }

    fn start(&self) -> Node {
        self.node(0)
    }

    fn slot_count(&self, node: Node) -> u32 {
        self.graph.slot_count(self.original(node))
    }

    fn step(&self, node: Node, slot: u32) -> Option<(Letter, Node)> {
        let (letter, child) = self.graph.step(self.original(node), slot)?;
        Some((letter, self.node(self.nodes.position(&child)?.0)))
    }

    fn is_wanted(&self, node: Node) -> bool {
        self.graph.is_wanted(self.original(node))
    }

    fn is_barrier(&self, node: Node) -> bool {
        self.graph.is_barrier(self.original(node))
    }
}

impl From<CheckError> for Error {
    fn from(error: CheckError) -> Self {
        match error {
            CheckError::UnknownLetter => Self::input(error.to_string()),
            _ => Self::limit(error.to_string()),
        }
    }
}

//! The graph algorithms that the host's layer shares. They know nothing of names or acceptance.

mod components;
mod difference;
mod equivalence;
mod numbering;
mod paths;
mod product;
mod reachability;
mod refinement;
mod union_find;

pub use components::Components;
pub(crate) use difference::{shortest_difference, unlinked_nodes, unlinked_states};
pub use equivalence::Equivalence;
pub(crate) use numbering::Numbering;
pub(crate) use paths::{Dense, SearchTree, ShortestPaths};
pub(crate) use product::{Product, check_transitions};
pub(crate) use reachability::{distances_to, reaching};
pub(crate) use refinement::Partition;

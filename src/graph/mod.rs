//! The graph algorithms that the host's layer shares. They know nothing of names or acceptance.

mod components;
mod numbering;
mod paths;
mod reachability;
mod refinement;

pub use components::Components;
pub(crate) use numbering::Numbering;
pub(crate) use paths::{Dense, SearchTree, ShortestPaths};
pub(crate) use reachability::reaching;
pub(crate) use refinement::Partition;

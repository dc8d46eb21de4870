//! The search on a host, where memory can grow and letters have names.

mod chains;
mod endings;
mod interview;
mod models;
mod pruning;
mod tables;

pub use interview::{Settings, SubsetOracle};
pub use models::{Finding, MAX_EDGES, MAX_LETTERS, Report, against_oracle, against_target};
pub use tables::{MAX_WORKSPACE_WORDS, counterexample};

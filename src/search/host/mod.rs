//! The search on a host, where memory can grow and letters have names.

mod tables;

pub use tables::{MAX_WORKSPACE_WORDS, Settings, SubsetOracle, counterexample};

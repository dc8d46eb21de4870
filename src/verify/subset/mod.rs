//! The subset [search](crate::search) on a host, where memory can grow and letters have names.

mod chains;
mod models;
mod oracle;
mod pruning;
mod queries;
mod tables;
mod trimming;

pub use models::{Finding, SearchReport, against_oracle, against_target};
pub use oracle::{Settings, SubsetOracle};
pub use tables::counterexample;

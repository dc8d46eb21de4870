//! The layer between every learner and its teacher: each answer is paid for once, remembered, and
//! put to a vote if the teacher contradicts it.
//!
//! A [`Session`] asks and counts, and `votes` and `dissent` hold the policy against noise. Only the [`Cache`]
//! differs between learners: a map for Boolean answers, and a prefix tree for outputs.

mod asking;
mod boolean;
mod cache;
mod dissent;
mod votes;

pub(crate) use asking::Session;
pub(crate) use cache::Cache;
pub(crate) use dissent::Sighting;
pub(crate) use votes::Votes;

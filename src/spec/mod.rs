//! Requirements in temporal logic: their syntax, their types, and their translation to automata.
//!
//! A [`Specification`] holds the syntax trees of a file's requirements. They stay apart until their
//! conjunction is asked for, which can be far larger than they are.

mod claim;
mod resolve;
pub(crate) mod rules;
mod specification;
mod syntax;
mod translate;

pub(crate) use claim::Claim;
pub use specification::{Specification, read};

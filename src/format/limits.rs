//! The sizes past which a model file is refused.
//!
//! They are judgements: far above the models that tools publish, and low enough that a small file
//! cannot ask for unbounded memory or stack.

use crate::{Error, Result};

/// The most bytes in a model file.
pub(crate) const MAX_BYTES: usize = 1 << 28;
/// The most bytes in a file of formulas.
pub(super) const MAX_FORMULA_BYTES: usize = 1 << 20;
/// The most bytes in the value of a DOT attribute.
pub(super) const MAX_VALUE_BYTES: usize = 1 << 24;
/// The most states in a HOA file.
pub(super) const MAX_HOA_STATES: usize = 1 << 24;
/// The most transitions in a HOA file.
pub(super) const MAX_HOA_TRANSITIONS: usize = 1 << 24;
/// The most states or events in a DOT or BA file, and the most events or aliases in a HOA file.
pub(crate) const MAX_NAMES: usize = 1 << 20;
/// The most transitions in a DOT or BA file. A Mealy machine counts states times inputs.
pub(super) const MAX_TRANSITIONS: usize = 1 << 22;
/// The deepest nesting of parentheses in a formula, and of subgraphs in DOT.
pub(super) const MAX_DEPTH: usize = 500;

/// Refuses more than `limit` of `things`.
#[inline]
pub(super) fn check(count: usize, limit: usize, things: &str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(passed(limit, things)) }
}

/// Refuses more than [`MAX_TRANSITIONS`].
#[inline]
pub(super) fn check_transitions(count: usize) -> Result<()> {
    check(count, MAX_TRANSITIONS, "transitions")
}

#[cold]
fn passed(limit: usize, things: &str) -> Error {
    Error::limit(format!("the model passes the limit of {limit} {things}"))
}

//! A formula paired with its negation, so that negating is a swap.

use std::ops::Not;

use super::formula::Formula;

/// A formula and its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Dual {
    pub holds: Formula,
    pub fails: Formula,
}

impl Not for Dual {
    type Output = Self;

    fn not(self) -> Self {
        Self { holds: self.fails, fails: self.holds }
    }
}

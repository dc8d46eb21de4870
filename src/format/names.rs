//! Numbering names in the order in which a file first uses them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::limits::{self, MAX_NAMES};
use crate::Result;
use crate::automata::Alphabet;

/// The name of the state that stands for the several start states of a DOT acceptor.
pub(super) const JOINT_START: &str = "__start";

#[derive(Default)]
pub(super) struct NameTable(IndexSet<String, FxBuildHasher>);

impl NameTable {
    /// The number of `name`, which is added if it is new.
    pub fn number(&mut self, name: &str) -> Result<usize> {
        if let Some(known) = self.0.get_index_of(name) {
            return Ok(known);
        }
        limits::check(self.len() + 1, MAX_NAMES, "states or events")?;
        Ok(self.0.insert_full(name.to_owned()).0)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn into_events(self) -> Result<Alphabet> {
        Alphabet::events(self.0)
    }
}

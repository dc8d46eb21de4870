//! Acceptors of finite words over named events.

use super::{Alphabet, DeterministicBuf, NondeterministicBuf};
use crate::Result;
use crate::model::{Automaton, State};

/// A finite acceptor with names, which may be nondeterministic or partial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FiniteAutomaton {
    /// The events.
    pub alphabet: Alphabet,
    /// A name for each state.
    pub state_names: Vec<String>,
    /// The states and edges.
    pub table: NondeterministicBuf,
}

impl FiniteAutomaton {
    /// Names the states `s0`, `s1`, ….
    pub fn new(alphabet: Alphabet, table: NondeterministicBuf) -> Self {
        let state_names = (0..table.view().state_count()).map(|q| format!("s{q}")).collect();
        Self { alphabet, state_names, table }
    }

    /// Gives names to a complete deterministic table.
    pub fn from_table(alphabet: Alphabet, dfa: &DeterministicBuf) -> Result<Self> {
        let view = dfa.view();
        let rows = State::range(dfa.state_count()).map(|q| (dfa.is_accepting(q), view.edges(q)));
        let table = NondeterministicBuf::from_rows(alphabet.names().len(), State(0), rows)?;
        Ok(Self::new(alphabet, table))
    }
}

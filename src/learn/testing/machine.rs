//! What the tests need to know of a finite hypothesis.

use crate::automata::DeterministicBuf;
use crate::model::{Letter, State};

/// A DFA or a complete Mealy machine, which need not be minimal.
pub(crate) struct Machine {
    /// The edges. No state of a Mealy machine accepts.
    pub table: DeterministicBuf,
    /// For a Mealy machine, the output of each edge, row by row.
    pub outputs: Option<Vec<Letter>>,
    /// The name of each of those outputs.
    pub output_names: Vec<String>,
}

impl Machine {
    /// A DFA.
    pub(crate) fn acceptor(table: DeterministicBuf) -> Self {
        Self { table, outputs: None, output_names: Vec::new() }
    }

    /// Whether an answer shows only the acceptance of the last state, and nothing on the way.
    pub(crate) fn is_acceptor(&self) -> bool {
        self.outputs.is_none()
    }

    /// The output of an edge. An acceptor's edges all have the same.
    pub(crate) fn output(&self, state: State, letter: Letter) -> Letter {
        let edge = state.index() * self.table.letter_count() + letter.index();
        self.outputs.as_ref().map_or(Letter(0), |outputs| outputs[edge])
    }
}

/// Whether every edge of `state` is a self-loop.
pub(crate) fn is_sink(table: &DeterministicBuf, state: State) -> bool {
    table.row(state).iter().all(|&target| target == state)
}

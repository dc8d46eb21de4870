//! What the tester needs to know of a hypothesis.

use crate::automata::DeterministicBuf;
use crate::model::{Letter, State};

/// A complete deterministic machine whose initial state is 0.
pub(crate) struct Machine {
    letters: usize,
    next: Vec<State>,
    outputs: Outputs,
}

enum Outputs {
    /// An answer shows the output of every edge taken.
    Edges(Vec<Letter>),
    /// An answer shows only whether the last state accepts.
    Acceptance(Vec<bool>),
}

impl Machine {
    /// A Mealy machine. Entry `q * letters + a` of each table belongs to state `q` and input `a`.
    pub(crate) fn mealy(letters: usize, next: Vec<State>, outputs: Vec<Letter>) -> Self {
        Self { letters, next, outputs: Outputs::Edges(outputs) }
    }

    /// An acceptor of finite words, which need not be minimal.
    pub(crate) fn acceptor(dfa: &DeterministicBuf) -> Self {
        let states = State::range(dfa.state_count());
        Self {
            letters: dfa.letter_count(),
            next: states.clone().flat_map(|state| dfa.row(state)).copied().collect(),
            outputs: Outputs::Acceptance(states.map(|state| dfa.is_accepting(state)).collect()),
        }
    }

    pub(super) fn letter_count(&self) -> usize {
        self.letters
    }

    pub(super) fn state_count(&self) -> usize {
        self.next.len() / self.letters
    }

    pub(super) fn is_acceptor(&self) -> bool {
        matches!(self.outputs, Outputs::Acceptance(_))
    }

    pub(super) fn row(&self, state: State) -> &[State] {
        &self.next[state.index() * self.letters..][..self.letters]
    }

    pub(crate) fn next(&self, state: State, letter: Letter) -> State {
        self.next[state.index() * self.letters + letter.index()]
    }

    pub(crate) fn run(&self, state: State, word: &[Letter]) -> State {
        word.iter().fold(state, |state, &letter| self.next(state, letter))
    }

    /// The output of an edge. An acceptor's edges all have the same.
    pub(crate) fn output(&self, state: State, letter: Letter) -> Letter {
        match &self.outputs {
            Outputs::Edges(outputs) => outputs[state.index() * self.letters + letter.index()],
            Outputs::Acceptance(_) => Letter(0),
        }
    }

    /// Whether `state` accepts. No state of a Mealy machine does.
    pub(super) fn is_accepting(&self, state: State) -> bool {
        matches!(&self.outputs, Outputs::Acceptance(accepting) if accepting[state.index()])
    }
}

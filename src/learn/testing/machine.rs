//! What the tests need to know of a finite hypothesis.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::automata::{DeterministicBuf, Word};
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

    /// The edge with this number, counted row by row.
    pub(super) fn transition(&self, edge: usize) -> (State, Letter) {
        let letters = self.table.letter_count();
        (State::at(edge / letters), Letter::at(edge % letters))
    }

    /// Every edge, row by row.
    pub(super) fn transitions(&self) -> impl Iterator<Item = (State, Letter)> {
        (0..self.table.state_count() * self.table.letter_count()).map(|edge| self.transition(edge))
    }

    /// For each letter, whether another has the same output and target in every state.
    pub(super) fn twins(&self) -> Vec<bool> {
        let column = |letter| -> Vec<_> {
            let states = State::range(self.table.state_count());
            states
                .map(|state| (self.output(state, letter), self.table.next(state, letter)))
                .collect()
        };
        let (mut firsts, mut twins) =
            (FxHashMap::default(), vec![false; self.table.letter_count()]);
        for letter in Letter::range(twins.len()) {
            let first = *firsts.entry(column(letter)).or_insert(letter);
            if first != letter {
                (twins[first.index()], twins[letter.index()]) = (true, true);
            }
        }
        twins
    }

    /// A shortest cycle of at most three letters that leaves `state` by `letter`.
    pub(super) fn short_cycle(&self, state: State, letter: Letter) -> Option<Word> {
        let way_back =
            |from| self.table.row(from).iter().position(|&to| to == state).map(Letter::at);
        let target = self.table.next(state, letter);
        if target == state {
            return Some(vec![letter]);
        } else if let Some(back) = way_back(target) {
            return Some(vec![letter, back]);
        }
        let mut tried = FxHashSet::default();
        let steps = Letter::range(self.table.letter_count()).zip(self.table.row(target));
        let mut steps = steps.filter(|&(_, &between)| tried.insert(between));
        steps.find_map(|(step, &between)| Some(vec![letter, step, way_back(between)?]))
    }
}

/// Whether every edge of `state` is a self-loop.
pub(crate) fn is_sink(table: &DeterministicBuf, state: State) -> bool {
    table.row(state).iter().all(|&target| target == state)
}

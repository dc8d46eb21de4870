//! The states and edges of a hypothesis, with a word that reaches each state.

use super::Experiment;
use crate::automata::{Alphabet, DeterministicBuf, Word};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// The most letters that a hypothesis can have a column for.
const MAX_LETTERS: u64 = 1 << 16;

/// The number of letters, if a table can have a column for each.
pub(crate) fn table_width(alphabet: &Alphabet) -> Result<usize> {
    match alphabet.letter_count() {
        0 => Err(Error::input("the alphabet is empty").with_help("name at least one event")),
        letters @ ..=MAX_LETTERS => Ok(letters as usize),
        letters => Err(Error::limit(format!(
            "the alphabet has {letters} letters, and learning is limited to {MAX_LETTERS} \
             ({} propositions)",
            MAX_LETTERS.ilog2()
        ))
        .with_help("leave out what the language does not depend on, or name the events")),
    }
}

/// An edge, known by where it starts, as its target changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Transition {
    pub source: State,
    pub letter: Letter,
}

impl Transition {
    pub fn new(source: State, letter: Letter) -> Self {
        Self { source, letter }
    }
}

/// A complete automaton that only grows. Its access words are prefix-closed.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    automaton: DeterministicBuf,
    access: Vec<Word>,
    /// The last edge of each access word.
    access_edges: Vec<Option<Transition>>,
}

impl Graph {
    /// One rejecting state.
    pub(super) fn new(letters: usize) -> Self {
        let automaton = DeterministicBuf::new(letters, false);
        Self { automaton, access: vec![Word::new()], access_edges: vec![None] }
    }

    pub fn automaton(&self) -> &DeterministicBuf {
        &self.automaton
    }

    pub fn state_count(&self) -> usize {
        self.access.len()
    }

    /// The word that stands for `state` in queries.
    pub fn access(&self, state: State) -> &[Letter] {
        &self.access[state.index()]
    }

    pub fn set_accepting(&mut self, state: State, accepting: bool) {
        self.automaton.set_accepting(state, accepting);
    }

    /// The state after each prefix of `word`, from the empty one on.
    pub(super) fn run(&self, word: &[Letter]) -> Vec<State> {
        let mut states = vec![State(0)];
        for &letter in word {
            states.push(self.automaton.next(states[states.len() - 1], letter));
        }
        states
    }

    pub(super) fn edges(&self, source: State) -> impl Iterator<Item = Transition> + use<> {
        Letter::range(self.automaton.letter_count())
            .map(move |letter| Transition::new(source, letter))
    }

    /// The word that stands for `edge` in queries.
    pub(super) fn word(&self, edge: Transition) -> Word {
        [self.access(edge.source), &[edge.letter]].concat()
    }

    /// The word of `edge`, then `experiment`.
    pub(super) fn query<E: Experiment>(&self, edge: Transition, experiment: &E) -> E {
        experiment.after_both(self.access(edge.source), &[edge.letter])
    }

    pub(super) fn target(&self, edge: Transition) -> State {
        self.automaton.next(edge.source, edge.letter)
    }

    pub(super) fn set_target(&mut self, edge: Transition, target: State) {
        self.automaton.set_next(edge.source, edge.letter, target);
    }

    /// Whether the word of `edge` is the access word of its target, which makes it right.
    pub(super) fn is_access_edge(&self, edge: Transition) -> bool {
        self.access_edges[self.target(edge).index()] == Some(edge)
    }

    /// Leads `edge` to a new state, which for now accepts as the old target does and has loops.
    pub(super) fn add_state(&mut self, edge: Transition) -> State {
        let state = self.automaton.add_state(self.automaton.is_accepting(self.target(edge)));
        self.access.push(self.word(edge));
        self.access_edges.push(Some(edge));
        self.set_target(edge, state);
        state
    }
}

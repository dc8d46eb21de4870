//! Loops of a hypothesis, and the acceptance that they give its components.

use crate::automata::{Components, DeterministicBuf, LassoBuf, Word};
use crate::graph::{Numbering, ShortestPaths};
use crate::learn::classify::{Graph, Witness};
use crate::model::{Letter, State};

/// A word that leads from a state back to it, and whether repeating it for ever is accepted.
#[derive(Clone, Debug)]
pub(in crate::learn) struct Loop {
    pub state: State,
    pub word: Word,
    pub accepted: bool,
}

impl Loop {
    /// The loop in which the run on `lasso` ends, given the answer to `lasso`.
    ///
    /// If the loop's own [query](Self::query) gets the other answer, `lasso` shows a wrong edge.
    /// The witness is for that case.
    pub fn of(graph: &Graph, lasso: &LassoBuf, accepted: bool) -> (Self, Witness<LassoBuf>) {
        let automaton = graph.automaton();
        let mut state = automaton.run(State(0), lasso.stem());
        let mut turns = Numbering::new();
        while turns.position(&state).is_none() {
            turns.number(state);
            state = automaton.run(state, lasso.cycle());
        }
        let before_loop = turns.number(state).index();
        let word = lasso.cycle().repeat(turns.len() - before_loop);
        let length = lasso.stem().len() + before_loop * lasso.cycle().len();
        (Self { state, word, accepted }, Witness { word: lasso.clone(), length })
    }

    /// The lasso that reaches the state by its access word, and stays in the loop.
    pub fn query(&self, graph: &Graph) -> LassoBuf {
        LassoBuf::new(graph.access(self.state), &self.word)
    }
}

/// The components of a hypothesis, each with at most one rejected and one accepted loop.
pub(super) struct Marking<T> {
    pub components: Components,
    marks: Vec<[Option<T>; 2]>,
}

impl<T> Marking<T> {
    /// No component is marked.
    pub fn new(graph: &Graph) -> Self {
        let components = graph.automaton().components();
        Self { marks: (0..components.count()).map(|_| [None, None]).collect(), components }
    }

    /// Keeps `mark` for the component of `state`, unless that has one with the same answer.
    pub fn add(&mut self, state: State, accepted: bool, mark: T) {
        self.marks[self.components.of(state)][usize::from(accepted)].get_or_insert(mark);
    }

    /// The components that have a cycle but no mark.
    pub fn unmarked(&self) -> Vec<usize> {
        let is_blank = |&component: &usize| self.marks[component].iter().all(Option::is_none);
        let cyclic = (0..self.marks.len()).filter(|&at| self.components.has_cycle(at));
        cyclic.filter(is_blank).collect()
    }

    /// The accepted and the rejected mark of each component that has both.
    pub fn conflicts(&self) -> impl Iterator<Item = (&T, &T)> {
        self.marks
            .iter()
            .filter_map(|[rejected, accepted]| accepted.as_ref().zip(rejected.as_ref()))
    }

    /// Makes just the components with an accepted mark accept.
    pub fn apply(&self, graph: &mut Graph) {
        for state in State::range(graph.state_count()) {
            graph.set_accepting(state, self.marks[self.components.of(state)][1].is_some());
        }
    }

    pub fn into_marks(self) -> Vec<T> {
        self.marks.into_iter().flatten().flatten().collect()
    }
}

/// `automaton` with each component accepting as one of its states does, for a run that was cut
/// short before its components were marked.
pub(super) fn made_weak(automaton: &DeterministicBuf) -> DeterministicBuf {
    let (components, mut weak) = (automaton.components(), automaton.clone());
    for state in State::range(automaton.state_count()) {
        let first = components.members(components.of(state))[0];
        weak.set_accepting(state, automaton.is_accepting(first));
    }
    weak
}

/// A shortest word, not empty, that leads from `start` to `goal` on a cycle through both.
pub(super) fn path(graph: &Graph, components: &Components, start: State, goal: State) -> Word {
    // The search starts from `None`, so that it can come back to `start` as to any other state.
    let successors = |state: Option<State>| {
        let row = graph.automaton().row(state.unwrap_or(start));
        let edges = Letter::range(row.len()).zip(row);
        let inside = edges.filter(|&(_, &target)| components.of(target) == components.of(start));
        inside.map(|(letter, &target)| (letter, Some(target)))
    };
    let mut paths = ShortestPaths::hashed();
    paths.search([None], successors, |state| state == Some(goal));
    paths.path_to(Some(goal)).expect("a cycle passes through both states")
}

//! The owned, growable forms of the core's views. They know letters by number only.

use super::Components;
use crate::Result;
use crate::model::{Automaton, Deterministic, Edge, Letter, Nondeterministic, State, Tree};

/// An owned [`Deterministic`] automaton whose initial state is 0.
///
/// Its methods panic when given a state or letter that does not exist.
///
/// ```
/// use lariat::{automata::DeterministicBuf, model::{Letter, State}};
///
/// let mut odd = DeterministicBuf::new(1, false);
/// let one = odd.add_state(true);
/// odd.set_next(State(0), Letter(0), one);
/// odd.set_next(one, Letter(0), State(0));
/// assert!(odd.view().accepts_word(&[Letter(0); 3]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeterministicBuf {
    letters: usize,
    next: Vec<State>,
    accepting: Vec<bool>,
}

impl DeterministicBuf {
    /// The automaton with one state.
    pub fn new(letters: usize, accepting: bool) -> Self {
        Self { letters, next: vec![State(0); letters], accepting: vec![accepting] }
    }

    /// From tables laid out as for [`Deterministic::new`].
    pub fn from_tables(letters: usize, next: Vec<State>, accepting: Vec<bool>) -> Result<Self> {
        Deterministic::new(letters, State(0), &next, &accepting)?;
        Ok(Self { letters, next, accepting })
    }

    /// Adds a state that loops on every letter.
    pub fn add_state(&mut self, accepting: bool) -> State {
        let state = State::at(self.state_count());
        self.next.extend(std::iter::repeat_n(state, self.letters));
        self.accepting.push(accepting);
        state
    }

    /// Redirects an edge.
    pub fn set_next(&mut self, state: State, letter: Letter, target: State) {
        assert!(letter.index() < self.letters && target.index() < self.state_count());
        self.next[state.index() * self.letters + letter.index()] = target;
    }

    /// Makes `state` accepting or rejecting.
    pub fn set_accepting(&mut self, state: State, accepting: bool) {
        self.accepting[state.index()] = accepting;
    }

    /// The size of the alphabet.
    #[inline]
    pub fn letter_count(&self) -> usize {
        self.letters
    }

    /// The number of states.
    #[inline]
    pub fn state_count(&self) -> usize {
        self.accepting.len()
    }

    /// Whether `state` is accepting.
    #[inline]
    pub fn is_accepting(&self, state: State) -> bool {
        self.accepting[state.index()]
    }

    /// The successors of `state`, by letter.
    #[inline]
    pub fn row(&self, state: State) -> &[State] {
        &self.next[state.index() * self.letters..][..self.letters]
    }

    /// The successor of `state` on `letter`.
    #[inline]
    pub fn next(&self, state: State, letter: Letter) -> State {
        self.row(state)[letter.index()]
    }

    /// The state that `word` leads to from `state`.
    #[inline]
    pub fn run(&self, state: State, word: &[Letter]) -> State {
        word.iter().fold(state, |state, &letter| self.next(state, letter))
    }

    /// Its strongly connected components.
    pub(crate) fn components(&self) -> Components {
        Components::new(self.state_count(), |state| self.row(state).iter().copied())
    }

    /// The borrowed form.
    #[inline]
    pub fn view(&self) -> Deterministic<'_> {
        let Self { letters, next, accepting } = self;
        Deterministic { letters: *letters, initial: State(0), next, accepting }
    }
}

/// An owned [`Nondeterministic`] automaton.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NondeterministicBuf {
    letters: usize,
    initial: State,
    offsets: Vec<u32>,
    edges: Vec<Edge>,
    accepting: Vec<bool>,
}

impl NondeterministicBuf {
    /// From each state's acceptance and edges, in order.
    pub fn from_rows(
        letters: usize,
        initial: State,
        rows: impl IntoIterator<Item = (bool, impl IntoIterator<Item = Edge>)>,
    ) -> Result<Self> {
        let (mut offsets, mut edges, mut accepting) = (vec![0], Vec::new(), Vec::new());
        for (accepts, row) in rows {
            edges.extend(row);
            offsets.push(edges.len() as u32);
            accepting.push(accepts);
        }
        Nondeterministic::new(letters, initial, &offsets, &edges, &accepting)?;
        Ok(Self { letters, initial, offsets, edges, accepting })
    }

    /// The reachable part of any automaton, numbered breadth first.
    pub fn reachable(letters: usize, source: &impl Automaton) -> Result<Self> {
        let mut found = indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::default();
        found.insert(source.initial());
        let rows = (0..).map_while(|number| {
            let state = *found.get_index(number)?;
            let renumber =
                |edge: Edge| Edge { target: State::at(found.insert_full(edge.target).0), ..edge };
            let edges: Vec<_> = source.edges(state).map(renumber).collect();
            Some((source.is_accepting(state), edges))
        });
        Self::from_rows(letters, State(0), rows)
    }

    /// The borrowed form.
    #[inline]
    pub fn view(&self) -> Nondeterministic<'_> {
        let Self { letters, initial, offsets, edges, accepting } = self;
        Nondeterministic { letters: *letters, initial: *initial, offsets, edges, accepting }
    }
}

/// An owned [`Tree`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TreeBuf {
    letters: usize,
    arity: usize,
    children: Vec<Edge>,
}

impl TreeBuf {
    /// From a table laid out as for [`Tree::new`].
    pub fn new(letters: usize, arity: usize, children: Vec<Edge>) -> Result<Self> {
        Tree::new(letters, arity, &children)?;
        Ok(Self { letters, arity, children })
    }

    /// Each node's children, root first.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = &[Edge]> {
        self.children.chunks(self.arity)
    }

    /// The borrowed form.
    pub fn view(&self) -> Tree<'_> {
        let Self { letters, arity, children } = self;
        Tree { letters: *letters, arity: *arity, nodes: children.len() / arity, children }
    }
}

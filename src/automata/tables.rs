//! The owned, growable forms of the core's views. They know letters by number only.

use super::word::Word;
use crate::graph::{Components, Numbering, Partition, Product, ShortestPaths};
use crate::model::{Automaton, Deterministic, Edge, Letter, Nondeterministic, State, Tree};
use crate::{Error, Result};

/// The most transitions in an automaton that is built from others, such as a product. A judgement:
/// that many take 256 MB with their labels.
pub(super) const MAX_TRANSITIONS: usize = 1 << 24;

/// The most entries in a table with a column for each letter, which also take 256 MB.
const MAX_TABLE_ENTRIES: u64 = 1 << 26;

pub(super) fn check_table_size(states: usize, letters: u64) -> Result<()> {
    if states as u64 * letters > MAX_TABLE_ENTRIES {
        return Err(Error::limit(format!(
            "a table of {states} states and {letters} letters passes the limit of \
             {MAX_TABLE_ENTRIES} entries"
        )));
    }
    Ok(())
}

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
    ///
    /// # Errors
    /// If the tables have the wrong size, or name a state or letter that does not exist.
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

    /// A shortest word to each reachable state.
    pub(crate) fn access_words(&self) -> impl Fn(State) -> Option<Word> + use<> {
        let mut paths = ShortestPaths::dense(self.state_count());
        let edges = |state| (0..).map(Letter).zip(self.row(state).iter().copied());
        paths.search([State(0)], edges, |_| false);
        move |state| paths.path_to(state)
    }

    /// Whether the states of each component all accept or all reject.
    pub(crate) fn is_weak(&self) -> bool {
        let components = self.components();
        let first = |state| components.members(components.of(state))[0];
        State::range(self.state_count())
            .all(|it| self.is_accepting(it) == self.is_accepting(first(it)))
    }

    /// A Büchi automaton for the infinite words that both accept. `other` has as many letters.
    pub(crate) fn intersection(&self, other: &Self) -> Result<Self> {
        let edges = |p| Letter::range(self.letters).zip(self.row(p).iter().copied());
        let limit = MAX_TABLE_ENTRIES as usize;
        let product = Product::new((State(0), State(0)), self.state_count(), limit)
            .completed(edges, |q, letter| other.next(q, letter))?;
        if !self.is_weak() && !other.is_weak() {
            return self.taking_turns(other, &product);
        }
        let both = |&(p, q): &(State, State)| self.is_accepting(p) && other.is_accepting(q);
        let accepting = product.pairs().iter().map(both).collect();
        Ok(Self { letters: self.letters, next: product.targets().to_vec(), accepting })
    }

    /// Their `product`, waiting for an accepting state of each in turn.
    fn taking_turns(&self, other: &Self, product: &Product) -> Result<Self> {
        let mut found = Numbering::starting_at((State(0), false));
        let (mut next, mut accepting) = (Vec::new(), Vec::new());
        while let Some((pair, has_ours)) = found.next_unexpanded() {
            let (p, q) = product.pairs()[pair.index()];
            let has_ours = has_ours || self.is_accepting(p);
            let has_both = has_ours && other.is_accepting(q);
            next.extend(
                product.row(pair).iter().map(|&to| found.number((to, has_ours && !has_both))),
            );
            accepting.push(has_both);
        }
        Self::from_tables(self.letters, next, accepting)
    }

    /// The reachable part, once states are merged from which the same words lead to one that
    /// `accepts`.
    pub(super) fn quotient(&self, accepts: impl Fn(State) -> bool) -> Self {
        let states = State::range(self.state_count());
        let mut partition = Partition::new(states.clone().map(&accepts));
        partition.refine_by_letter(states.flat_map(|source| {
            (0..).zip(self.row(source)).map(move |(letter, &target)| (source, letter, target))
        }));
        let (mut found, mut next, mut accepting) = (Numbering::new(), Vec::new(), Vec::new());
        found.number(partition.representative(State(0)));
        while let Some(state) = found.next_unexpanded() {
            next.extend(
                self.row(state).iter().map(|&to| found.number(partition.representative(to))),
            );
            accepting.push(accepts(state));
        }
        Self::from_tables(self.letter_count(), next, accepting).expect("each state has a row")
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
    ///
    /// # Errors
    /// If there are no rows, or a state or letter does not exist.
    pub fn from_rows(
        letters: usize,
        initial: State,
        rows: impl IntoIterator<Item = (bool, impl IntoIterator<Item = Edge>)>,
    ) -> Result<Self> {
        let (mut offsets, mut edges, mut accepting) = (vec![0], Vec::new(), Vec::new());
        for (accepts, row) in rows {
            // Unlike `extend`, this is a plain loop even if the row is made of nested ones.
            row.into_iter().for_each(|edge| edges.push(edge));
            offsets.push(edges.len() as u32);
            accepting.push(accepts);
        }
        Nondeterministic::new(letters, initial, &offsets, &edges, &accepting)?;
        Ok(Self { letters, initial, offsets, edges, accepting })
    }

    /// The reachable part of any automaton, numbered breadth first.
    ///
    /// # Errors
    /// If a reachable edge reads a letter that is not among the first `letters`.
    pub fn reachable(letters: usize, source: &impl Automaton) -> Result<Self> {
        let mut found = Numbering::starting_at(source.initial());
        let rows = std::iter::from_fn(|| {
            let state = found.next_unexpanded()?;
            let renumber = |edge: Edge| Edge { target: found.number(edge.target), ..edge };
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
    ///
    /// # Errors
    /// If the table has the wrong size, or names a node or letter that does not exist.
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

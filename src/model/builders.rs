//! Builders of fixed capacity, for making automata at run time without a heap.
//!
//! Edges may name states that are still to come, as nothing is validated until the view is taken.
//! A call that fails leaves the builder as it was.

use heapless::Vec;

use super::shape::check_length;
use super::{Deterministic, Edge, Lasso, Letter, Nondeterministic, ShapeError, State, Tree};

fn append<T: Clone, const N: usize>(list: &mut Vec<T, N>, items: &[T]) -> Result<(), ShapeError> {
    list.extend_from_slice(items).map_err(|_| ShapeError::Full)
}

/// Appends a state's row and its acceptance, both or neither.
fn append_state<T: Clone, const STATES: usize, const CELLS: usize>(
    (cells, row): (&mut Vec<T, CELLS>, &[T]),
    (flags, accepting): (&mut Vec<bool, STATES>, bool),
) -> Result<State, ShapeError> {
    let state = State::at(flags.len());
    if flags.is_full() {
        return Err(ShapeError::Full);
    }
    append(cells, row)?;
    append(flags, &[accepting]).map(|()| state)
}

/// Builds a [`Deterministic`] automaton of up to `STATES` states and `CELLS` transitions.
///
/// ```
/// use lariat::model::{DeterministicBuilder, Letter, State};
///
/// let mut ends_in_1 = DeterministicBuilder::<2, 4>::new(2);
/// let start = ends_in_1.add_state(false, &[State(0), State(1)])?;
/// ends_in_1.add_state(true, &[State(0), State(1)])?;
/// assert!(ends_in_1.view(start)?.accepts_word(&[Letter(0), Letter(1)]));
/// # Ok::<(), lariat::model::ShapeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct DeterministicBuilder<const STATES: usize, const CELLS: usize> {
    letters: usize,
    next: Vec<State, CELLS>,
    accepting: Vec<bool, STATES>,
}

impl<const STATES: usize, const CELLS: usize> DeterministicBuilder<STATES, CELLS> {
    /// A builder with no states.
    pub const fn new(letters: usize) -> Self {
        Self { letters, next: Vec::new(), accepting: Vec::new() }
    }

    /// Adds a state with its successor for each letter.
    ///
    /// # Errors
    /// If the builder is full, or `row` does not have an entry a letter.
    pub fn add_state(&mut self, accepting: bool, row: &[State]) -> Result<State, ShapeError> {
        check_length(row.len(), self.letters)?;
        append_state((&mut self.next, row), (&mut self.accepting, accepting))
    }

    /// The automaton so far.
    ///
    /// # Errors
    /// If `initial` or a successor has not been added.
    pub fn view(&self, initial: State) -> Result<Deterministic<'_>, ShapeError> {
        Deterministic::new(self.letters, initial, &self.next, &self.accepting)
    }
}

/// Builds a [`Nondeterministic`] automaton of fewer than `OFFSETS` states and up to `EDGES` edges.
#[derive(Clone, Debug)]
pub struct NondeterministicBuilder<const OFFSETS: usize, const EDGES: usize> {
    letters: usize,
    offsets: [u32; OFFSETS],
    edges: Vec<Edge, EDGES>,
    accepting: Vec<bool, OFFSETS>,
}

impl<const OFFSETS: usize, const EDGES: usize> NondeterministicBuilder<OFFSETS, EDGES> {
    /// A builder with no states.
    pub const fn new(letters: usize) -> Self {
        Self { letters, offsets: [0; OFFSETS], edges: Vec::new(), accepting: Vec::new() }
    }

    /// Adds a state with its edges.
    ///
    /// # Errors
    /// If the builder is full.
    pub fn add_state(&mut self, accepting: bool, edges: &[Edge]) -> Result<State, ShapeError> {
        let end = self.offsets.get_mut(self.accepting.len() + 1).ok_or(ShapeError::Full)?;
        let state = append_state((&mut self.edges, edges), (&mut self.accepting, accepting))?;
        *end = self.edges.len() as u32;
        Ok(state)
    }

    /// The automaton so far.
    ///
    /// # Errors
    /// If `initial` or a target has not been added, or a letter is outside the alphabet.
    pub fn view(&self, initial: State) -> Result<Nondeterministic<'_>, ShapeError> {
        let offsets = self.offsets.get(..=self.accepting.len()).unwrap_or_default();
        Nondeterministic::new(self.letters, initial, offsets, &self.edges, &self.accepting)
    }
}

/// Builds a [`Tree`] of up to `EDGES` edges, which is `arity` for each node.
#[derive(Clone, Debug)]
pub struct TreeBuilder<const EDGES: usize> {
    letters: usize,
    arity: usize,
    children: Vec<Edge, EDGES>,
}

impl<const EDGES: usize> TreeBuilder<EDGES> {
    /// A builder with no nodes.
    pub const fn new(letters: usize, arity: usize) -> Self {
        Self { letters, arity, children: Vec::new() }
    }

    /// Adds a node with its child in each direction. The first is the root.
    ///
    /// # Errors
    /// If the builder is full, or there are not `arity` children, or none.
    pub fn add_node(&mut self, children: &[Edge]) -> Result<State, ShapeError> {
        check_length(children.len(), self.arity)?;
        let node = self.children.len().checked_div(self.arity).ok_or(ShapeError::Empty)?;
        append(&mut self.children, children).map(|()| State::at(node))
    }

    /// The tree so far.
    ///
    /// # Errors
    /// If the root or a child has not been added, or a letter is outside the alphabet.
    pub fn view(&self) -> Result<Tree<'_>, ShapeError> {
        Tree::new(self.letters, self.arity, &self.children)
    }
}

/// Builds and owns a [`Lasso`] of up to `LETTERS` letters. `try_from` copies a borrowed one.
#[derive(Clone, Debug, Default)]
pub struct LassoBuilder<const LETTERS: usize> {
    letters: Vec<Letter, LETTERS>,
    stem_length: usize,
}

impl<const LETTERS: usize> LassoBuilder<LETTERS> {
    /// A builder with no letters.
    pub const fn new() -> Self {
        Self { letters: Vec::new(), stem_length: 0 }
    }

    /// Adds a letter to the end of the cycle.
    ///
    /// # Errors
    /// If the builder is full.
    pub fn push(&mut self, letter: Letter) -> Result<(), ShapeError> {
        append(&mut self.letters, &[letter])
    }

    /// Makes the letters so far the stem, and starts the cycle afresh.
    pub fn end_stem(&mut self) {
        self.stem_length = self.letters.len();
    }

    /// The word so far, in its shortest spelling.
    ///
    /// # Errors
    /// If the cycle is empty.
    pub fn view(&self) -> Result<Lasso<'_>, ShapeError> {
        Lasso::shortest(&self.letters, self.stem_length)
    }
}

impl<const LETTERS: usize> TryFrom<Lasso<'_>> for LassoBuilder<LETTERS> {
    type Error = ShapeError;

    fn try_from(word: Lasso<'_>) -> Result<Self, ShapeError> {
        let mut letters = Vec::new();
        append(&mut letters, word.stem())?;
        append(&mut letters, word.cycle())?;
        Ok(Self { letters, stem_length: word.stem().len() })
    }
}

//! From word automata to trees: `tree_d(M)` of Lemma 5, and the tree acceptor M^{T,d}.
//!
//! The way back, `acceptor(A_t)` of Lemma 4, is a [`Tree`] used as an [`Automaton`].

use crate::check::{CheckError, accepted};
use crate::model::{Automaton, Deterministic, Edge, Letter, State, Tree};

/// Why an automaton's words are not the paths of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum TreeError {
    /// Every tree has a path.
    #[error("the automaton has no infinite word")]
    Empty,
    /// All the paths of a tree count, so it cannot express a Büchi condition.
    #[error("state {0} is not accepting")]
    NotAccepting(u32),
    /// A state has more different edges than a node has children.
    #[error("state {0} has more edges than the tree's arity")]
    Degree(u32),
    /// An edge reads a letter outside the alphabet.
    #[error("an edge reads a letter outside the alphabet")]
    Letter,
    /// The table of children or the workspace is too small.
    #[error("there is no room for the tree")]
    Full,
}

const UNNUMBERED: u32 = u32::MAX;
const DEAD: u32 = u32::MAX - 1;

/// `tree_d(M)`: a tree whose paths are exactly the infinite words of `automaton`.
///
/// Every state on an infinite run must accept. `workspace` needs two words for each state, and
/// `children` needs `arity` entries for each state that is reached.
///
/// # Errors
/// If no tree of this arity has just those paths, or it does not fit. [`TreeError`] says which.
///
/// ```
/// use lariat::model::{Deterministic, Edge, Letter, State};
/// use lariat::search::tree_of_paths;
///
/// let anything = Deterministic::new(2, State(0), &[State(0); 2], &[true])?;
/// let mut children = [Edge::default(); 3];
/// let tree = tree_of_paths(&anything, 2, 3, &mut [0; 2], &mut children)?;
/// assert_eq!(tree.child(State(0), 1).map(|edge| edge.letter), Some(Letter(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn tree_of_paths<'a>(
    automaton: &impl Automaton,
    letters: usize,
    arity: usize,
    workspace: &mut [u32],
    children: &'a mut [Edge],
) -> Result<Tree<'a>, TreeError> {
    let (numbers, queue) =
        workspace.split_at_mut_checked(automaton.state_count()).ok_or(TreeError::Full)?;
    mark_dead_ends(automaton, numbers);
    let mut nodes = Nodes { numbers, queue, count: 0 };
    nodes.number(automaton.initial())?.ok_or(TreeError::Empty)?;

    let mut done = 0;
    while let Some(&state) = nodes.queue.get(done).filter(|_| done < nodes.count) {
        if !automaton.is_accepting(State(state)) {
            return Err(TreeError::NotAccepting(state));
        }
        let row = children.get_mut(done * arity..(done + 1) * arity).ok_or(TreeError::Full)?;
        let mut degree = 0;
        for edge in automaton.edges(State(state)) {
            let Some(target) = nodes.number(edge.target)? else { continue };
            let child = Edge { target, ..edge };
            if !row.iter().take(degree).any(|&earlier| earlier == child) {
                *row.get_mut(degree).ok_or(TreeError::Degree(state))? = child;
                degree += 1;
            }
        }
        // Spare children repeat the first, since any other child would add a path.
        let first = row.first().copied().unwrap_or_default();
        row.get_mut(degree..).unwrap_or_default().fill(first);
        done += 1;
    }
    Tree::new(letters, arity, children.get(..done * arity).unwrap_or_default())
        .map_err(|_| TreeError::Letter)
}

/// Marks the states that have no infinite run. Lemma 5 assumes that there are none.
fn mark_dead_ends(automaton: &impl Automaton, marks: &mut [u32]) {
    marks.fill(UNNUMBERED);
    let is_live = |marks: &[u32], state: State| marks.get(state.index()) == Some(&UNNUMBERED);
    let mut is_stable = false;
    while !is_stable {
        is_stable = true;
        for state in State::range(marks.len()).rev() {
            if is_live(marks, state)
                && !automaton.edges(state).any(|edge| is_live(marks, edge.target))
                && let Some(mark) = marks.get_mut(state.index())
            {
                (*mark, is_stable) = (DEAD, false);
            }
        }
    }
}

/// Numbers states as nodes, in the order in which they are met.
struct Nodes<'a> {
    numbers: &'a mut [u32],
    queue: &'a mut [u32],
    count: usize,
}

impl Nodes<'_> {
    /// The node of `state`, or `None` for a dead end.
    fn number(&mut self, state: State) -> Result<Option<State>, TreeError> {
        let number = self.numbers.get_mut(state.index()).ok_or(TreeError::Full)?;
        if *number == UNNUMBERED {
            *self.queue.get_mut(self.count).ok_or(TreeError::Full)? = state.0;
            *number = self.count as u32;
            self.count += 1;
        }
        Ok((*number != DEAD).then_some(State(*number)))
    }
}

/// M^{T,d}: a word automaton run down every path of a tree.
///
/// It accepts the trees whose paths are all in the word automaton's language (Lemma 1). That is
/// false of nondeterministic automata, as Boker et al. showed, so none can be given. Its |Σ|^d
/// transitions from each state are not stored.
///
/// ```
/// use lariat::model::{Deterministic, Letter, State};
/// use lariat::search::TreeAcceptor;
///
/// let next = [0, 1, 0, 1].map(State);
/// let acceptor = TreeAcceptor::new(Deterministic::new(2, State(0), &next, &[false, true])?, 2);
/// let below = acceptor.step(State(0), &[Letter(1), Letter(0)]);
/// assert!(below.is_some_and(|states| states.eq([State(1), State(0)])));
/// # Ok::<(), lariat::model::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TreeAcceptor<'a> {
    words: Deterministic<'a>,
    arity: usize,
}

impl<'a> TreeAcceptor<'a> {
    /// The acceptor of trees whose nodes have `arity` children.
    pub const fn new(words: Deterministic<'a>, arity: usize) -> Self {
        Self { words, arity }
    }

    /// The word automaton, whose states, start and acceptance it shares.
    pub const fn words(&self) -> Deterministic<'a> {
        self.words
    }

    /// Whether it accepts `tree`. This is [`accepted`], which says how large `workspace` must be.
    ///
    /// # Errors
    /// Those of [`accepted`].
    pub fn accepts(&self, tree: Tree<'_>, workspace: &mut [u32]) -> Result<bool, CheckError> {
        Ok(tree.arity() == self.arity && accepted(tree, self.words, workspace)?)
    }

    /// The states of the children of a node in `state`, if `labels` has a letter for each.
    pub fn step(&self, state: State, labels: &[Letter]) -> Option<impl Iterator<Item = State>> {
        let below = labels.iter().filter_map(move |&letter| self.words.step(state, letter));
        (labels.len() == self.arity && below.clone().count() == self.arity).then_some(below)
    }
}

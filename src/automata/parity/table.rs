//! How a deterministic parity automaton is stored and run.

use crate::automata::{DeterministicBuf, LassoBuf};
use crate::graph::Numbering;
use crate::model::{Letter, State};
use crate::{Error, Result};

/// A complete deterministic automaton with a priority on each edge, whose initial state is 0.
///
/// A run accepts if the least priority that it sees infinitely often is even. With just the
/// priorities 0 and 1, this is a Büchi automaton.
///
/// ```
/// use lariat::automata::{LassoBuf, ParityBuf};
/// use lariat::model::{Letter, State};
///
/// let in_the_end_only_1 = ParityBuf::from_tables(2, vec![State(0); 2], vec![1, 2])?;
/// assert!(in_the_end_only_1.accepts(&LassoBuf::new(&[Letter(0)], &[Letter(1)])));
/// assert!(!in_the_end_only_1.accepts(&LassoBuf::new(&[], &[Letter(0), Letter(1)])));
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParityBuf {
    /// No state of it accepts.
    graph: DeterministicBuf,
    pub(super) priorities: Vec<u32>,
}

impl ParityBuf {
    /// From the target and the priority of each edge, state by state.
    ///
    /// # Errors
    /// If the tables have the wrong size, or name a state that does not exist.
    pub fn from_tables(letters: usize, next: Vec<State>, priorities: Vec<u32>) -> Result<Self> {
        if priorities.len() != next.len() {
            return Err(Error::input("a parity automaton has one priority for each edge"));
        }
        let accepting = vec![false; next.len() / letters.max(1)];
        Ok(Self { graph: DeterministicBuf::from_tables(letters, next, accepting)?, priorities })
    }

    /// The edges of `graph`, with these priorities.
    pub(super) fn on(graph: &DeterministicBuf, priorities: Vec<u32>) -> Self {
        let mut graph = graph.clone();
        State::range(graph.state_count()).for_each(|state| graph.set_accepting(state, false));
        Self { graph, priorities }
    }

    /// The size of the alphabet.
    pub fn letter_count(&self) -> usize {
        self.graph.letter_count()
    }

    /// The number of states.
    pub fn state_count(&self) -> usize {
        self.graph.state_count()
    }

    /// The successor of `state` on `letter`.
    #[inline]
    pub fn next(&self, state: State, letter: Letter) -> State {
        self.graph.next(state, letter)
    }

    /// The priority of that edge.
    #[inline]
    pub fn priority(&self, state: State, letter: Letter) -> u32 {
        self.priority_row(state)[letter.index()]
    }

    /// Whether it uses only the priorities 0 and 1.
    pub fn is_buchi(&self) -> bool {
        self.priorities.iter().all(|&priority| priority <= 1)
    }

    /// Whether it accepts `lasso`.
    pub fn accepts(&self, lasso: &LassoBuf) -> bool {
        let (mut state, mut turns) = (self.graph.run(State(0), lasso.stem()), Numbering::new());
        let mut least_in_turn = Vec::new();
        while turns.number(state).index() == least_in_turn.len() {
            let mut least = u32::MAX;
            for &letter in lasso.cycle() {
                least = least.min(self.priority(state, letter));
                state = self.next(state, letter);
            }
            least_in_turn.push(least);
        }
        let repeated = &least_in_turn[turns.number(state).index()..];
        repeated.iter().min().is_some_and(|least| least.is_multiple_of(2))
    }

    /// Its edges, without their priorities.
    pub(crate) fn graph(&self) -> &DeterministicBuf {
        &self.graph
    }

    /// The priorities of the edges of `state`, by letter.
    #[inline]
    pub(super) fn priority_row(&self, state: State) -> &[u32] {
        &self.priorities[state.index() * self.letter_count()..][..self.letter_count()]
    }

    /// The priorities that it uses, in rising order.
    pub(crate) fn used_priorities(&self) -> Vec<u32> {
        let mut used = self.priorities.clone();
        used.sort_unstable();
        used.dedup();
        used
    }

    /// The part that is reachable once each state is replaced by its `image`.
    pub(super) fn mapped(&self, image: impl Fn(State) -> State) -> Result<Self> {
        let mut found = Numbering::starting_at(image(State(0)));
        let (mut next, mut priorities) = (Vec::new(), Vec::new());
        while let Some(state) = found.next_unexpanded() {
            next.extend(self.graph.row(state).iter().map(|&target| found.number(image(target))));
            priorities.extend(self.priority_row(state));
        }
        Self::from_tables(self.letter_count(), next, priorities)
    }
}

/// Reads the table as a Büchi automaton.
impl From<&DeterministicBuf> for ParityBuf {
    fn from(buchi: &DeterministicBuf) -> Self {
        let row = |state| vec![u32::from(!buchi.is_accepting(state)); buchi.letter_count()];
        Self::on(buchi, State::range(buchi.state_count()).flat_map(row).collect())
    }
}

//! Acceptors of finite words over named events.

use super::explore::Explored;
use super::subsets::MAX_SUBSETS;
use super::{Alphabet, DeterministicBuf, Marks, NondeterministicBuf, OmegaAutomaton};
use crate::Result;
use crate::model::{Automaton, State};

/// A finite acceptor with names, which may be nondeterministic or partial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FiniteAutomaton {
    /// The events.
    pub alphabet: Alphabet,
    /// A name for each state.
    pub state_names: Vec<String>,
    /// The states and edges.
    pub table: NondeterministicBuf,
}

impl FiniteAutomaton {
    /// Names the states `s0`, `s1`, ….
    pub fn new(alphabet: Alphabet, table: NondeterministicBuf) -> Self {
        let state_names = (0..table.view().state_count()).map(|q| format!("s{q}")).collect();
        Self { alphabet, state_names, table }
    }

    /// Gives names to a complete deterministic table.
    pub fn from_table(alphabet: Alphabet, dfa: &DeterministicBuf) -> Result<Self> {
        let view = dfa.view();
        let rows = State::range(dfa.state_count()).map(|q| (dfa.is_accepting(q), view.edges(q)));
        let table = NondeterministicBuf::from_rows(alphabet.names().len(), State(0), rows)?;
        Ok(Self::new(alphabet, table))
    }

    /// The minimal complete deterministic automaton for the same words.
    ///
    /// ```
    /// use lariat::automata::{Alphabet, FiniteAutomaton, NondeterministicBuf};
    /// use lariat::model::{Edge, Letter, State};
    ///
    /// // The word ends with `b`.
    /// let edges = [(0, 0), (1, 0), (1, 1)].map(|(a, q)| Edge { letter: Letter(a), target: State(q) });
    /// let table = NondeterministicBuf::from_rows(2, State(0), [(false, edges.into()), (true, vec![])])?;
    /// let acceptor = FiniteAutomaton::new(Alphabet::events(["a", "b"])?, table);
    /// assert_eq!(acceptor.determinize()?.state_count(), 2);
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn determinize(&self) -> Result<DeterministicBuf> {
        let view = self.table.view();
        let source = OmegaAutomaton::from_letters(self.alphabet.clone(), &view)?;
        let table = if let Some(complete) = source.completed()? {
            complete.table(|state| complete.state_marks(state) == Marks::BUCHI)?
        } else {
            let Explored { automaton, keys } = source.subsets(|_| false, MAX_SUBSETS)?;
            automaton
                .table(|subset| keys[subset.index()].iter().any(|&(q, _)| view.is_accepting(q)))?
        };
        Ok(table.minimize_finite())
    }
}

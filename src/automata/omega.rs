//! Automata on infinite words, with symbolic labels and any acceptance condition.

use std::collections::BTreeMap;

use super::{Acceptance, Alphabet, DeterministicBuf, Guard, Guards, Marks};
use crate::Result;
use crate::model::{Letter, State};

/// An edge of an [`OmegaAutomaton`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transition {
    /// The state reached.
    pub target: State,
    /// The acceptance sets that it belongs to, besides those of the state that it leaves.
    pub marks: Marks,
    /// The letters that it reads.
    pub guard: Guard,
}

/// An automaton on infinite words: anything that HOA can say without alternation.
///
/// It is built a state at a time, and a transition may name a state that is still to come.
#[derive(Clone, Debug)]
pub struct OmegaAutomaton {
    /// The events or propositions.
    pub alphabet: Alphabet,
    /// The store that the transitions' guards belong to.
    pub guards: Guards,
    /// Which infinite runs accept.
    pub acceptance: Acceptance,
    /// Where runs may start. With none, the language is empty.
    pub starts: Vec<State>,
    state_marks: Vec<Marks>,
    offsets: Vec<usize>,
    transitions: Vec<Transition>,
}

impl OmegaAutomaton {
    /// An automaton with no states yet.
    pub fn new(alphabet: Alphabet, acceptance: Acceptance) -> Self {
        Self {
            guards: Guards::new(&alphabet),
            alphabet,
            acceptance,
            starts: Vec::new(),
            state_marks: Vec::new(),
            offsets: vec![0],
            transitions: Vec::new(),
        }
    }

    /// Labels a deterministic Büchi table that has a column for each letter of `alphabet`.
    pub fn from_table(alphabet: Alphabet, table: &DeterministicBuf) -> Result<Self> {
        let mut automaton = Self::new(alphabet, Acceptance::BUCHI);
        let letters: Vec<_> =
            Letter::range(table.letter_count()).map(|a| automaton.guards.letter(a)).collect();
        for state in State::range(table.state_count()) {
            let mut by_target = BTreeMap::new();
            for (&target, &letter) in table.row(state).iter().zip(&letters) {
                let guard = by_target.entry(target).or_insert(Guard::NEVER);
                *guard = automaton.guards.or(*guard, letter)?;
            }
            let row = by_target.into_iter();
            let row = row.map(|(target, guard)| Transition { target, marks: Marks::NONE, guard });
            automaton.add_state(Marks::buchi(table.is_accepting(state)), row);
        }
        automaton.starts.push(State(0));
        Ok(automaton)
    }

    /// Adds the next state. Transitions that read no letter are left out.
    pub fn add_state(
        &mut self,
        marks: Marks,
        transitions: impl IntoIterator<Item = Transition>,
    ) -> State {
        self.transitions.extend(transitions.into_iter().filter(|t| t.guard != Guard::NEVER));
        self.offsets.push(self.transitions.len());
        self.state_marks.push(marks);
        State::at(self.state_count() - 1)
    }

    /// The number of states.
    pub fn state_count(&self) -> usize {
        self.state_marks.len()
    }

    /// The acceptance sets of `state`, which count for every transition that leaves it.
    #[inline]
    pub fn state_marks(&self, state: State) -> Marks {
        self.state_marks[state.index()]
    }

    /// The transitions that leave `state`.
    #[inline]
    pub fn transitions(&self, state: State) -> &[Transition] {
        &self.transitions[self.offsets[state.index()]..self.offsets[state.index() + 1]]
    }
}

/// A language of infinite words.
#[derive(Clone, Debug)]
pub struct Property {
    /// An automaton that accepts it.
    pub automaton: OmegaAutomaton,
    /// An automaton over the same alphabet for all other words, where that is known without
    /// complementing, as it is for a formula.
    pub negation: Option<OmegaAutomaton>,
}

impl From<OmegaAutomaton> for Property {
    fn from(automaton: OmegaAutomaton) -> Self {
        Self { automaton, negation: None }
    }
}

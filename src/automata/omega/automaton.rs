//! How an automaton on infinite words is stored and built.

use rustc_hash::FxHashMap;

use super::acceptance::{Acceptance, Marks};
use crate::Result;
use crate::automata::labels::{Alphabet, Guard, Guards};
use crate::automata::tables::DeterministicBuf;
use crate::graph::Components;
use crate::memory::{BytesPer, Growth, check_memory};
use crate::model::{Automaton, Edge, State};

/// To label the edges of a table.
const LABELLING: BytesPer = BytesPer { state: 64, transition: 28 };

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

impl Transition {
    /// Whether the letters of a table that lead to one state should share a transition. Each set of
    /// events would be a guard of its own, and many events have too many sets.
    pub(super) fn is_worth_merging(alphabet: &Alphabet) -> bool {
        !alphabet.has_events() || alphabet.letter_count() <= 16
    }

    /// Sorts `row`, and joins the transitions that have the same target and marks.
    pub(crate) fn merge_parallel(row: &mut Vec<Self>, guards: &mut Guards) -> Result<()> {
        let parallel = |a: &Self, b: &Self| (a.target, a.marks) == (b.target, b.marks);
        row.sort_unstable_by_key(|t| (t.target, t.marks));
        for group in row.chunk_by_mut(parallel).filter(|group| group.len() > 1) {
            group[0].guard = guards.any(group.iter().map(|t| t.guard))?;
        }
        row.dedup_by(|a, b| parallel(a, b));
        Ok(())
    }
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
    has_state_marks: bool,
    offsets: Vec<usize>,
    transitions: Vec<Transition>,
    /// For a state whose builder knew that no letter is read twice, the letters that are not read.
    unread: Vec<Option<Guard>>,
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
            has_state_marks: false,
            offsets: vec![0],
            transitions: Vec::new(),
            unread: Vec::new(),
        }
    }

    /// Labels a deterministic Büchi table that has a column for each letter of `alphabet`.
    ///
    /// # Errors
    /// If the guards pass the limit on decision nodes.
    pub fn from_table(alphabet: Alphabet, table: &DeterministicBuf) -> Result<Self> {
        Self::from_letters(alphabet, &table.view())
    }

    /// Labels a Büchi automaton whose edges read the letters of `alphabet`.
    ///
    /// # Errors
    /// If the guards pass the limit on decision nodes.
    pub fn from_letters(alphabet: Alphabet, source: &impl Automaton) -> Result<Self> {
        let merges = Transition::is_worth_merging(&alphabet);
        let mut automaton = Self::new(alphabet, Acceptance::BUCHI);
        let (mut letters, mut row, mut growth) =
            (FxHashMap::default(), Vec::new(), Growth::default());
        for state in State::range(source.state_count()) {
            row.extend(source.edges(state).map(|Edge { letter, target }| {
                let guard =
                    letters.entry(letter).or_insert_with(|| automaton.guards.letter(letter));
                Transition { target, marks: Marks::NONE, guard: *guard }
            }));
            if merges {
                Transition::merge_parallel(&mut row, &mut automaton.guards)?;
            }
            growth.check(LABELLING.of(state.index(), automaton.transitions.len() + row.len()))?;
            automaton.add_state(Marks::buchi(source.is_accepting(state)), row.drain(..));
        }
        automaton.starts.push(source.initial());
        Ok(automaton)
    }

    /// An automaton with no states yet, in which the guards of this one keep their meaning.
    pub(crate) fn blank(&self, acceptance: Acceptance) -> Self {
        Self { guards: self.guards.clone(), ..Self::new(self.alphabet.clone(), acceptance) }
    }

    /// Adds the next state. Transitions that read no letter are left out.
    pub fn add_state(
        &mut self,
        marks: Marks,
        transitions: impl IntoIterator<Item = Transition>,
    ) -> State {
        // With no events there are no letters, not even in `Guard::ALWAYS`.
        let has_letters = self.alphabet.letter_count() > 0;
        let readable = |transition: &Transition| has_letters && transition.guard != Guard::NEVER;
        self.transitions.extend(transitions.into_iter().filter(readable));
        self.offsets.push(self.transitions.len());
        self.state_marks.push(marks);
        self.has_state_marks |= marks != Marks::NONE;
        State::at(self.state_count() - 1)
    }

    /// Notes that the transitions of `state` read each letter once, except those of `unread`.
    pub(crate) fn note_deterministic(&mut self, state: State, unread: Guard) {
        self.unread.resize(self.state_count(), None);
        self.unread[state.index()] = Some(unread);
    }

    /// The letters that `state` cannot read, if that was [noted](Self::note_deterministic).
    pub(super) fn known_unread(&self, state: State) -> Option<Guard> {
        *self.unread.get(state.index())?
    }

    /// The number of states.
    pub fn state_count(&self) -> usize {
        self.state_marks.len()
    }

    /// Fails unless there is memory for a step over all of it.
    pub(super) fn check_room(&self, bytes: BytesPer) -> Result<()> {
        check_memory(bytes.of(self.state_count(), self.transitions.len()))
    }

    /// The acceptance sets of `state`, which count for every transition that leaves it.
    #[inline]
    pub fn state_marks(&self, state: State) -> Marks {
        self.state_marks[state.index()]
    }

    /// The transitions that leave `state`.
    #[inline]
    pub fn transitions(&self, state: State) -> &[Transition] {
        &self.transitions[self.numbers(state)]
    }

    /// The transitions of all states, in order. A transition's number is its place here.
    #[inline]
    pub fn all_transitions(&self) -> &[Transition] {
        &self.transitions
    }

    /// The numbers of the transitions that leave `state`.
    #[inline]
    pub(super) fn numbers(&self, state: State) -> std::ops::Range<usize> {
        self.offsets[state.index()]..self.offsets[state.index() + 1]
    }

    /// The state that the transition with this number leaves.
    pub(super) fn source(&self, number: usize) -> State {
        State::at(self.offsets.partition_point(|&first| first <= number) - 1)
    }

    /// The guards on its transitions, each once.
    pub(crate) fn used_guards(&self) -> Vec<Guard> {
        let mut seen = vec![false; self.guards.count()];
        let guards = self.transitions.iter().map(|transition| transition.guard);
        guards.filter(|guard| !std::mem::replace(&mut seen[guard.index()], true)).collect()
    }

    /// The same graph as a Büchi automaton in which just the given states accept.
    pub(super) fn with_buchi_states(&self, accepts: impl Fn(State) -> bool) -> Self {
        let mut marked = self.clone();
        (marked.acceptance, marked.has_state_marks) = (Acceptance::BUCHI, true);
        marked.state_marks =
            State::range(self.state_count()).map(accepts).map(Marks::buchi).collect();
        marked.transitions.iter_mut().for_each(|transition| transition.marks = Marks::NONE);
        marked
    }

    /// The sets that a run visits by crossing `transition` and reaching its target.
    #[inline]
    pub(super) fn marks_of(&self, transition: &Transition) -> Marks {
        // Large products have no marks on states, and looking them up would miss the cache.
        if self.has_state_marks {
            transition.marks | self.state_marks(transition.target)
        } else {
            transition.marks
        }
    }

    /// The strongly connected components.
    pub fn components(&self) -> Components {
        Components::new(self.state_count(), |state| {
            self.transitions(state).iter().map(|t| t.target)
        })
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

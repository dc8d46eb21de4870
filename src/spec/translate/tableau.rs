//! From a formula to a generalised Büchi automaton with marks on its transitions.
//!
//! A state is a disjunction of choices, and the memories of their past operators. On each letter,
//! those that put off the same `U` formulas lead to one state, so a safety formula comes out
//! deterministic. So does a guarantee, for which only being met in the end matters, not what was
//! put off on the way.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::choice::{Choice, Choices};
use super::expansion::{Expander, Memories};
use super::formula::{Formula, Operators};
use super::outcomes::{Outcome, Outcomes, too_large};
use crate::Result;
use crate::automata::relabel::Relabelling;
use crate::automata::{Acceptance, Guard, Marks, OmegaAutomaton, Transition};
use crate::graph::Numbering;
use crate::model::State;

/// The most states in the automaton of a formula.
pub const MAX_STATES: usize = 200_000;

/// The steps that a transition costs, which also bound memory.
const STEPS_PER_TRANSITION: usize = 50;

const ALL_POSTPONED: Marks = Marks(u64::MAX);

/// The states that an outcome leads to, each with what is put off on the way.
type Successors = Rc<[(Marks, Outcome)]>;

#[derive(Clone)]
struct Row {
    transitions: Range<usize>,
    /// The letters that are not read, if plainly none is read twice.
    unread: Option<Guard>,
}

/// The states that were met, from state 0, and the transitions of those that were expanded.
pub(super) struct Tableau<'a> {
    expander: Expander<'a>,
    states: Numbering<(Outcome, Memories)>,
    rows: Vec<Option<Row>>,
    /// Until all the sets are known, a transition's marks are those that it lacks.
    transitions: Vec<Transition>,
    /// By outcome, and by whether the state that it leaves is a guarantee.
    successors: FxHashMap<(Outcome, bool), Successors>,
}

impl<'a> Tableau<'a> {
    pub fn new(formula: Formula, mut expander: Expander<'a>) -> Result<Self> {
        let start = expander.outcomes.asking(formula, Marks::NONE)?;
        let pasts = 0..expander.outcomes.formulas.pasts.len();
        let blank = Vec::from_iter(pasts.map(|number| (number, Vec::new())));
        let (rows, transitions, successors) = Default::default();
        let mut tableau =
            Self { expander, states: Numbering::new(), rows, transitions, successors };
        tableau.state(start, &blank);
        Ok(tableau)
    }

    /// The letters that it reads, and its guards.
    pub fn letters(&mut self) -> &mut Relabelling<'a> {
        &mut self.expander.letters
    }

    /// Whether `state` asks for nothing.
    pub fn is_met(&self, state: State) -> bool {
        self.states.key(state).0 == Outcomes::MET
    }

    pub fn expand_all(&mut self) -> Result<()> {
        while self.rows.len() < self.states.len() {
            self.transitions(State::at(self.rows.len()))?;
        }
        Ok(())
    }

    /// The transitions of `state`, which is expanded if it has not been.
    pub fn transitions(&mut self, state: State) -> Result<&[Transition]> {
        self.rows.resize(self.rows.len().max(state.index() + 1), None);
        let row = self.rows[state.index()].take().map_or_else(|| self.expand(state), Ok)?;
        Ok(&self.transitions[self.rows[state.index()].insert(row).transitions.clone()])
    }

    fn expand(&mut self, state: State) -> Result<Row> {
        let (outcome, memories) = self.states.key(state).clone();
        let guarantee =
            self.expander.style == Choices::Together && self.operators(outcome).is_guarantee();
        let ways = self.expander.step(outcome, memories)?;
        let (first, mut unread) = (self.transitions.len(), Guard::NEVER);
        let mut is_deterministic = ways.len() == 1;
        for (cases, memories) in ways {
            for (outcome, guard) in self.expander.guarded(cases)? {
                let (itself, grouped) =
                    ([(Marks::NONE, outcome)], self.grouped(outcome, guarantee)?);
                let successors = grouped.as_deref().unwrap_or(&itself);
                self.expander.outcomes.pay(successors.len() * STEPS_PER_TRANSITION)?;
                is_deterministic &= successors.len() <= 1;
                unread = if successors.is_empty() { guard } else { unread };
                for &(marks, next) in successors {
                    let target = self.state(next, &memories);
                    self.transitions.push(Transition { target, marks, guard });
                }
            }
            if self.states.len() > MAX_STATES {
                return Err(too_large(format_args!("{MAX_STATES} states")));
            }
        }
        let unread = is_deterministic.then_some(unread);
        Ok(Row { transitions: first..self.transitions.len(), unread })
    }

    /// The successors for `outcome`, unless it is the only one itself and puts nothing off.
    fn grouped(&mut self, outcome: Outcome, guarantee: bool) -> Result<Option<Successors>> {
        let (together, outcomes) =
            (self.expander.style == Choices::Together, &mut self.expander.outcomes);
        if !guarantee && matches!(outcomes.choices(outcome), [it] if it.postponed == Marks::NONE) {
            return Ok(None);
        } else if let Some(known) = self.successors.get(&(outcome, guarantee)) {
            return Ok(Some(Rc::clone(known)));
        }
        let choices = outcomes.choices(outcome).to_vec();
        let afresh = |choice: &Choice| Choice { postponed: Marks::NONE, ..choice.clone() };
        let groups = choices.chunk_by(|a, b| guarantee || (together && a.postponed == b.postponed));
        let successor = |group: &[Choice]| {
            let marks = if guarantee { ALL_POSTPONED } else { group[0].postponed };
            Ok((marks, outcomes.any(group.iter().map(afresh).collect())?))
        };
        let successors = groups.map(successor).collect::<Result<Successors>>()?;
        self.successors.insert((outcome, guarantee), Rc::clone(&successors));
        Ok(Some(successors))
    }

    /// The state for `outcome`, with those of `memories` that it needs.
    fn state(&mut self, outcome: Outcome, memories: &Memories) -> State {
        let needed = if memories.is_empty() { 0 } else { self.operators(outcome).past };
        let memories = memories.iter().filter(|(number, _)| needed >> number & 1 == 1);
        self.states.number((outcome, memories.cloned().collect()))
    }

    fn operators(&self, outcome: Outcome) -> Operators {
        let outcomes = &self.expander.outcomes;
        outcomes.formulas.operators(outcomes.choices(outcome).iter().flat_map(|it| &it.obligations))
    }

    /// Turns what each transition puts off into its marks. A state that was not expanded has none.
    pub fn automaton(&mut self) -> Result<OmegaAutomaton> {
        let sets = self.expander.until_count();
        let acceptance = match sets {
            1 => Acceptance::BUCHI,
            _ => Acceptance::All((0..sets).map(Acceptance::Inf).collect()),
        };
        let states = State::range(self.states.len());
        let awaited = states.clone().map(|state| self.expander.awaited(self.states.key(state).0));
        let (awaited, all) = (Vec::from_iter(awaited), acceptance.sets());
        let letters = &mut self.expander.letters;
        let mut automaton = OmegaAutomaton::new(letters.alphabet.clone(), acceptance);
        automaton.starts.push(State(0));
        self.rows.resize(self.states.len(), None);
        for (state, row) in states.zip(&self.rows) {
            // The step that raises an obligation also lacks its mark, so that a monitor says
            // `pending` at once. No run is lost by that, as the step that ends the wait has the mark.
            let marked = |&t: &Transition| {
                let raised = awaited[t.target.index()].without(awaited[state.index()]);
                Transition { marks: all.without(t.marks | raised), ..t }
            };
            let transitions = row.iter().flat_map(|row| &self.transitions[row.transitions.clone()]);
            let mut transitions = transitions.map(marked).collect();
            Transition::merge_parallel(&mut transitions, &mut letters.guards)?;
            automaton.add_state(Marks::NONE, transitions);
            if let Some(unread) = row.as_ref().and_then(|row| row.unread) {
                automaton.note_deterministic(state, unread);
            }
        }
        automaton.guards = letters.guards.clone();
        Ok(automaton)
    }
}

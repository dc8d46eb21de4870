//! The cycles that meet an acceptance condition of any shape.
//!
//! If the marks of a whole component fail the condition, some `Fin` set must be avoided: its
//! transitions are removed and the rest is decomposed again. This is the scheme of Baier et al.,
//! "Generic emptiness check for fun and profit". It takes polynomial time for Büchi, Rabin,
//! Streett and parity conditions; in general the problem is NP-complete, so the work is limited.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::acceptance::{Acceptance, Marks};
use super::automaton::OmegaAutomaton;
use crate::automata::labels::Guard;
use crate::budget::Budget;
use crate::graph::{self, Components};
use crate::memory::BytesPer;
use crate::model::State;
use crate::{Error, Result};

/// Transitions examined in one search: this many, plus [`STEPS_PER_TRANSITION`] for each. The base
/// is a judgement. The rest allows two passes for each acceptance set.
const BASE_STEPS: usize = 1 << 25;
const STEPS_PER_TRANSITION: usize = 2 * Marks::MAX_SETS as usize;

/// The most is taken by a long path, or by states that each loop on their own.
const SEARCH: BytesPer = BytesPer { state: 200, transition: 24 };

/// The longest run that is tried before a whole search. A judgement.
const MAX_FIRST_RUN: usize = 1 << 14;

const OUTSIDE: State = State(u32::MAX);

/// States that are strongly connected by the transitions with none of the `avoided` marks.
pub(super) struct Loop {
    /// In rising order.
    pub(super) states: Vec<State>,
    avoided: Marks,
    /// The marks on those transitions.
    pub(super) seen: Marks,
}

impl Loop {
    /// Whether a transition from one of its states, to `target` through `marks`, belongs to it.
    pub(super) fn allows(&self, target: State, marks: Marks) -> bool {
        marks & self.avoided == Marks::NONE && self.states.binary_search(&target).is_ok()
    }
}

/// Searches one automaton for cycles.
pub(super) struct Cycles<'a> {
    automaton: &'a OmegaAutomaton,
    /// Each state's place in the part that is being decomposed.
    places: Vec<State>,
    budget: Budget,
}

impl<'a> Cycles<'a> {
    pub(super) fn new(automaton: &'a OmegaAutomaton) -> Self {
        let steps = BASE_STEPS + STEPS_PER_TRANSITION * automaton.all_transitions().len();
        let places = vec![OUTSIDE; automaton.state_count()];
        Self { automaton, places, budget: Budget::new(steps as u64) }
    }

    /// Loops that meet `condition`, and together contain every cycle that does.
    pub(super) fn meeting(&mut self, condition: &Acceptance) -> Result<Vec<Rc<Loop>>> {
        self.automaton.check_room(SEARCH)?;
        let states: Vec<_> = State::range(self.automaton.state_count()).collect();
        let parts = self.decompose(&states, Marks::NONE)?;
        self.meeting_within(parts, condition)
    }

    /// As [`meeting`](Self::meeting), for the cycles that stay within one of `parts`.
    pub(super) fn meeting_within(
        &mut self,
        parts: Vec<Rc<Loop>>,
        condition: &Acceptance,
    ) -> Result<Vec<Rc<Loop>>> {
        let mut found = Vec::new();
        // Each goal is a part, and conditions that a cycle in it must all meet.
        let mut goals: Vec<_> = parts.into_iter().map(|part| (part, vec![condition])).collect();
        while let Some((part, mut demands)) = goals.pop() {
            self.spend(demands.len())?;
            if !demands.iter().all(|demand| demand.holds_given(part.seen, Marks::NONE)) {
                continue;
            }
            let Some(unmet) = demands.iter().position(|demand| !demand.holds(part.seen)) else {
                found.push(part);
                continue;
            };
            match demands.swap_remove(unmet) {
                Acceptance::Inf(_) => {}
                Acceptance::Fin(set) => {
                    let smaller = self.decompose(&part.states, part.avoided | Marks::only(*set))?;
                    goals.extend(smaller.into_iter().map(|part| (part, demands.clone())));
                }
                Acceptance::All(all) => {
                    demands.extend(all);
                    goals.push((part, demands));
                }
                Acceptance::Any(choices) => {
                    let chosen = |choice| (part.clone(), [&demands[..], &[choice]].concat());
                    goals.extend(choices.iter().map(chosen));
                }
            }
        }
        Ok(found)
    }

    /// The largest loops among `states`, which are in order, that have none of the `avoided` marks.
    fn decompose(&mut self, states: &[State], avoided: Marks) -> Result<Vec<Rc<Loop>>> {
        let automaton = self.automaton;
        // The part is copied out first, as the passes below visit it in no order.
        states.iter().enumerate().for_each(|(place, q)| self.places[q.index()] = State::at(place));
        let (mut offsets, mut targets, mut marks) = (vec![0], Vec::new(), Vec::new());
        for &state in states {
            self.spend(1 + automaton.transitions(state).len())?;
            for transition in automaton.transitions(state) {
                let (place, visited) =
                    (self.places[transition.target.index()], automaton.marks_of(transition));
                if place != OUTSIDE && visited & avoided == Marks::NONE {
                    targets.push(place);
                    marks.push(visited);
                }
            }
            offsets.push(targets.len() as u32);
        }
        states.iter().for_each(|state| self.places[state.index()] = OUTSIDE);
        let edges =
            |place: State| offsets[place.index()] as usize..offsets[place.index() + 1] as usize;
        let components =
            Components::new(states.len(), |place| targets[edges(place)].iter().copied());

        let mut loops = BTreeMap::new();
        for (place, &state) in State::range(states.len()).zip(states) {
            let component = components.of(place);
            if components.has_cycle(component) {
                let empty = || Loop { states: Vec::new(), avoided, seen: Marks::NONE };
                let part = loops.entry(component).or_insert_with(empty);
                part.states.push(state);
                let inner = edges(place).filter(|&edge| components.of(targets[edge]) == component);
                inner.for_each(|edge| part.seen |= marks[edge]);
            }
        }
        Ok(loops.into_values().map(Rc::new).collect())
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.budget.spend(steps as u64, || {
            Error::limit(format!(
                "the acceptance condition is too intricate: its analysis passes the limit of \
                 {BASE_STEPS} steps plus {STEPS_PER_TRANSITION} a transition"
            ))
            .with_help("simplify it with `autfilt --simplify-acceptance` or `autfilt --parity`")
        })
    }
}

impl OmegaAutomaton {
    /// For each transition, whether it lies in one of `loops`.
    pub(super) fn transitions_in(&self, loops: &[Rc<Loop>]) -> Vec<bool> {
        let mut inside = vec![false; self.all_transitions().len()];
        for part in loops {
            for number in part.states.iter().flat_map(|&state| self.numbers(state)) {
                let transition = &self.all_transitions()[number];
                inside[number] |= part.allows(transition.target, self.marks_of(transition));
            }
        }
        inside
    }

    /// For each state, whether it can reach one of `goals`, in no steps or more.
    pub(crate) fn can_reach(&self, goals: impl IntoIterator<Item = State>) -> Vec<bool> {
        let successors = |state| self.transitions(state).iter().map(|t| t.target);
        graph::reaching(self.state_count(), successors, goals)
    }

    /// For each state, whether some word is accepted from there.
    fn live_states(&self) -> Result<Vec<bool>> {
        let accepting = Cycles::new(self).meeting(&self.acceptance)?;
        Ok(self.can_reach(accepting.iter().map(|part| part.states[0])))
    }

    /// Whether it accepts no word.
    ///
    /// # Errors
    /// If the search for accepting cycles passes its limit.
    pub fn is_empty(&self) -> Result<bool> {
        if self.first_run_accepts() {
            return Ok(false);
        }
        let live = self.live_states()?;
        Ok(!self.starts.iter().any(|start| live[start.index()]))
    }

    /// Whether the run that always takes the first transition accepts, which is quick to see.
    fn first_run_accepts(&self) -> bool {
        let (mut visits, mut marks) = (FxHashMap::default(), Vec::new());
        let mut at = self.starts.first().copied();
        while let Some(state) = at {
            if let Some(earlier) = visits.insert(state, marks.len()) {
                return self
                    .acceptance
                    .holds(marks.drain(earlier..).fold(Marks::NONE, |a, b| a | b));
            }
            let taken = self.transitions(state).first().filter(|_| marks.len() < MAX_FIRST_RUN);
            marks.extend(taken.map(|transition| self.marks_of(transition)));
            at = taken.map(|transition| transition.target);
        }
        false
    }

    /// The automaton without the states that no accepting run visits. For the empty language
    /// that leaves none.
    ///
    /// # Errors
    /// If the search for accepting cycles passes its limit.
    pub fn trimmed(&self) -> Result<Self> {
        let live = self.live_states()?;
        Ok(self.mapped(|state| live[state.index()].then_some(state))?.automaton)
    }

    /// For each state, whether it accepts every word by looping.
    pub(crate) fn sinks(&self) -> Vec<bool> {
        let is_sink = |state| {
            let mut looping = self.transitions(state).iter().filter(|t| t.target == state);
            looping.any(|t| t.guard == Guard::ALWAYS && self.acceptance.holds(self.marks_of(t)))
        };
        State::range(self.state_count()).map(is_sink).collect()
    }

    /// The trimmed automaton without its [`sinks`](Self::sinks).
    pub(super) fn without_sinks(&self) -> Result<Self> {
        let sinks = self.sinks();
        self.mapped(|state| (!sinks[state.index()]).then_some(state))?.automaton.trimmed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automata::labels::Alphabet;
    use crate::automata::tables::DeterministicBuf;

    /// Is in state 1, which is in set 0, after letter 1, and in state 0 after letter 0.
    fn last_letter() -> OmegaAutomaton {
        let next = [0, 1, 0, 1].map(State).into();
        let table = DeterministicBuf::from_tables(2, next, vec![false, true]).unwrap();
        OmegaAutomaton::from_table(Alphabet::events(["a", "b"]).unwrap(), &table).unwrap()
    }

    #[test]
    fn avoiding_a_set_leaves_a_smaller_loop() {
        let automaton = last_letter();
        let states =
            |condition| Cycles::new(&automaton).meeting(&condition).unwrap()[0].states.clone();
        assert_eq!(states(Acceptance::Inf(0)), [State(0), State(1)]);
        assert_eq!(states(Acceptance::Fin(0)), [State(0)]);
    }

    #[test]
    fn a_cancelled_job_stops_searches_and_constructions() {
        let (automaton, cancellation) = (last_letter(), crate::Cancellation::default());
        cancellation.cancel();
        assert!(cancellation.run(|| automaton.is_empty()).is_err());
        assert!(cancellation.run(|| automaton.intersection(&automaton)).is_err());
    }
}

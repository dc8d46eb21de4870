//! Direct simulation: whether one state can copy every step of another, with marks that are no worse.
//!
//! The weaker state then adds nothing to a subset that holds the stronger. Dropping it keeps the
//! subsets of a delay few, where each start of the delay would double them.
//!
//! Only the pairs that a question depends on are examined. Each is taken to hold until some step
//! has no copy, and then those that relied on it are examined again.

use super::acceptance::Marks;
use super::automaton::OmegaAutomaton;
use crate::automata::labels::{Guard, Guards};
use crate::budget::Budget;
use crate::graph::Numbering;
use crate::memory::Growth;
use crate::model::State;
use crate::{Error, Result};

/// Simulation may find nothing, so it spends only what the subsets earn it, which is about what
/// they cost themselves. It starts in debt, and so leaves a small construction alone. A step is one
/// look-up, or one comparison of two transitions. These are all judgements.
const FIRST_CREDIT: isize = -(1 << 12);
const CREDIT_PER_SUCCESSOR: usize = 48;
const CREDIT_PER_MEMBER: usize = 4;
const STEPS_PER_PAIR: usize = 8;
/// The steps in examining pairs, which bound memory.
const MAX_STEPS: u64 = 1 << 23;
/// For a pair's number, its list of reliant pairs, and room for their tables to double.
const BYTES_PER_PAIR: usize = 128;

pub(super) struct Simulation<'a> {
    automaton: &'a OmegaAutomaton,
    guards: Guards,
    /// Whether more marks can only help a run to accept.
    is_monotone: bool,
    /// The stronger state first.
    pairs: Numbering<(State, State)>,
    /// By pair, those that rely on it; `None` once it is refuted.
    reliant: Vec<Option<Vec<State>>>,
    /// The pairs to examine.
    agenda: Vec<State>,
    budget: Budget,
    growth: Growth,
    credit: isize,
}

impl<'a> Simulation<'a> {
    pub(super) fn new(automaton: &'a OmegaAutomaton) -> Self {
        Self {
            automaton,
            guards: automaton.guards.clone(),
            is_monotone: automaton.acceptance.is_generalized_buchi(),
            pairs: Numbering::new(),
            reliant: Vec::new(),
            agenda: Vec::new(),
            budget: Budget::new(MAX_STEPS),
            growth: Growth::default(),
            credit: FIRST_CREDIT,
        }
    }

    /// Drops `members` that are simulated by another, whose tag is no higher. After a failure it must
    /// not be asked again, as a pair may be half examined.
    pub(super) fn prune(&mut self, members: &mut Vec<(State, u8)>) -> Result<()> {
        self.credit += (CREDIT_PER_SUCCESSOR + CREDIT_PER_MEMBER * members.len()) as isize;
        // One member often simulates many, so the search begins at the last that did.
        let mut first = 0;
        for at in (0..members.len()).rev() {
            let (weak, weak_tag) = members[at];
            for other in (first..members.len()).chain(0..first).filter(|&other| other != at) {
                let (strong, tag) = members[other];
                if self.credit <= 0 {
                    return Ok(());
                } else if tag <= weak_tag && self.is_shown(strong, weak)? {
                    members.remove(at);
                    first = other - usize::from(other > at);
                    break;
                }
                self.credit -= 1;
            }
        }
        Ok(())
    }

    /// Whether `strong` simulates `weak`, and there was the credit to show it.
    fn is_shown(&mut self, strong: State, weak: State) -> Result<bool> {
        let asked = self.pair(strong, weak)?;
        while self.credit > 0
            && let Some(pair) = self.agenda.pop()
        {
            if self.reliant[pair.index()].is_some() && !self.copies_each_step(pair)? {
                self.agenda.extend(self.reliant[pair.index()].take().into_iter().flatten());
            }
        }
        Ok(self.agenda.is_empty() && self.reliant[asked.index()].is_some())
    }

    /// The number of a pair. A new one is put on the agenda, and its marks may refute it at once.
    fn pair(&mut self, strong: State, weak: State) -> Result<State> {
        let pair = self.pairs.number((strong, weak));
        if pair.index() == self.reliant.len() {
            self.spend(STEPS_PER_PAIR)?;
            self.growth.check(BYTES_PER_PAIR * self.reliant.len())?;
            let [ours, theirs] = [strong, weak].map(|state| self.automaton.state_marks(state));
            self.reliant.push(self.covers(ours, theirs).then(Vec::new));
            self.agenda.push(pair);
        }
        Ok(pair)
    }

    /// Whether each step of the weaker state has a copy that leads to a pair not yet refuted.
    fn copies_each_step(&mut self, pair: State) -> Result<bool> {
        let (automaton, (strong, weak)) = (self.automaton, *self.pairs.key(pair));
        for step in automaton.transitions(weak) {
            self.spend(automaton.transitions(strong).len())?;
            let mut uncopied = step.guard;
            for copy in automaton.transitions(strong) {
                if !self.covers(copy.marks, step.marks) {
                    continue;
                }
                let rest = self.guards.minus(uncopied, copy.guard)?;
                if rest != uncopied && self.relies(pair, copy.target, step.target)? {
                    uncopied = rest;
                }
            }
            if uncopied != Guard::NEVER {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `strong` may yet simulate `weak`. If so, `pair` is examined again once it does not.
    fn relies(&mut self, pair: State, strong: State, weak: State) -> Result<bool> {
        if strong == weak {
            return Ok(true);
        }
        let next = self.pair(strong, weak)?;
        Ok(self.reliant[next.index()].as_mut().map(|reliant| reliant.push(pair)).is_some())
    }

    fn covers(&self, ours: Marks, theirs: Marks) -> bool {
        if self.is_monotone { ours & theirs == theirs } else { ours == theirs }
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.credit -= steps as isize;
        let too_long = || Error::limit(format!("simulation passes the limit of {MAX_STEPS} steps"));
        self.budget.spend(steps as u64, too_long)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::automata::{Acceptance, Alphabet, Transition};
    use crate::model::Letter;

    const STATES: usize = 5;

    fn random_automaton(seed: u64) -> OmegaAutomaton {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let alphabet = Alphabet::propositions(["a", "b"]).unwrap();
        let mut automaton = OmegaAutomaton::new(alphabet, Acceptance::BUCHI);
        for _ in 0..STATES {
            let row = Vec::from_iter((0..rng.random_range(1..5)).map(|_| Transition {
                target: State::at(rng.random_range(0..STATES)),
                marks: Marks::buchi(rng.random_bool(0.2)),
                guard: automaton.guards.cube(rng.random_range(0..4), rng.random_range(0..4)),
            }));
            automaton.add_state(Marks::buchi(rng.random_bool(0.2)), row);
        }
        automaton
    }

    /// The pairs in which the first can copy the second for so many `steps`, a letter at a time.
    fn by_definition(automaton: &OmegaAutomaton, steps: usize) -> Vec<(State, State)> {
        let all = State::range(STATES).flat_map(|p| State::range(STATES).map(move |q| (p, q)));
        let marks = |state| automaton.state_marks(state);
        let mut pairs = Vec::from_iter(all.filter(|&(strong, weak)| marks(strong) >= marks(weak)));
        let reading = |state, letter| {
            let row = automaton.transitions(state).iter();
            row.filter(move |it| automaton.guards.contains(it.guard, letter))
        };
        for _ in 0..steps {
            let earlier = pairs.clone();
            let copies = |copy: &Transition, step: &Transition| {
                copy.marks >= step.marks && earlier.contains(&(copy.target, step.target))
            };
            pairs.retain(|&(strong, weak)| {
                Letter::range(4).all(|letter| {
                    let has_copy = |step| reading(strong, letter).any(|copy| copies(copy, step));
                    reading(weak, letter).all(has_copy)
                })
            });
        }
        pairs
    }

    #[test]
    fn with_little_credit_no_wrong_pair_is_shown_and_in_the_end_every_right_one() {
        let mut distinct = 0;
        for automaton in (0..300).map(random_automaton) {
            let expected = by_definition(&automaton, STATES * STATES);
            let mut simulation = Simulation::new(&automaton);
            for credit in [1, 9, isize::MAX] {
                for pair in 0..STATES * STATES {
                    let (strong, weak) = (State::at(pair / STATES), State::at(pair % STATES));
                    simulation.credit = credit;
                    let holds = expected.contains(&(strong, weak));
                    let is_shown = simulation.is_shown(strong, weak).unwrap();
                    assert!(is_shown == holds || (holds && credit < isize::MAX));
                }
            }
            distinct += expected.len() - STATES;
        }
        assert!(distinct > 100, "{distinct}");
    }
}

//! State reduction by large-neighbourhood search: take some control states out, and look for a way
//! to do their work with one state fewer.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::automaton::OneCounterBuf;
use super::behaviour::Behaviour;
use super::completion::PartialAutomaton;
use super::effort::charge;
use super::trim::Usage;
use crate::budget::Budget;
use crate::graph::Equivalence;
use crate::memory::check_memory;
use crate::model::{Rule, State};

/// Steps of the search for each rule of the automaton: in one neighbourhood, and in all the random
/// ones that are tried before giving up. All four limits here are judgements.
const STEPS_EACH: usize = 200;
const STEPS_RANDOM: usize = 6000;

/// The steps for a search from nothing, which settles automata of a few states.
const STEPS_AFRESH: usize = 30_000;

/// The steps of a whole reduction, which keep it to about a second.
const MAX_STEPS: u64 = 1 << 26;
/// The memory that trimming takes for each configuration that it reaches.
const BYTES_PER_CONFIGURATION: usize = 64;

impl OneCounterBuf {
    /// An automaton for the same language, with as few states as a bounded search finds.
    ///
    /// Each step is kept only with a proof of equivalence. The result need not be minimal.
    ///
    /// ```
    /// // One state stands for every odd depth, and one for every even depth.
    /// let text = "roca v1
    ///     alphabet ( )
    ///     initial even
    ///     final even odd
    ///     even ( any -> odd nop
    ///     even ) any -> odd dec
    ///     odd ( any -> even inc
    ///     odd ) any -> even nop";
    /// let nested = lariat::format::roca::read_automaton(text)?.table;
    /// assert_eq!(nested.reduce().state_count(), 1);
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn reduce(&self) -> Self {
        if self.capacity.is_some() {
            return self.clone();
        }
        let Some((language, mut usage)) = self.proved_trim() else { return self.clone() };
        let Some(behaviour) = Behaviour::of(&language) else { return language };
        let random = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut reduction = Reduction { behaviour, budget: Budget::new(MAX_STEPS), random };
        let mut best = language.clone();
        while let Some(smaller) = reduction.shrink(&best, &usage) {
            let Some(trimmed) = smaller.proved_trim() else { return smaller };
            (best, usage) = trimmed;
        }
        best
    }

    fn proved_trim(&self) -> Option<(Self, Vec<Usage>)> {
        let is_affordable = |&ceiling: &u32| {
            let configurations = self.state_count().saturating_mul(ceiling as usize);
            configurations.saturating_mul(self.letters) as u64 <= MAX_STEPS
                && check_memory(configurations.saturating_mul(BYTES_PER_CONFIGURATION)).is_ok()
        };
        let mut trims =
            [16, 256].into_iter().filter(is_affordable).map(|ceiling| self.trim(ceiling));
        trims.find(|(trimmed, _)| trimmed.compare_within(self, 3) == Equivalence::Proved)
    }
}

struct Reduction<'a> {
    behaviour: Behaviour<'a>,
    budget: Budget,
    random: Xoshiro256PlusPlus,
}

impl Reduction<'_> {
    /// Takes out each state alone, then all of them, then a few at random.
    fn shrink(&mut self, automaton: &OneCounterBuf, usage: &[Usage]) -> Option<OneCounterBuf> {
        // A state that is used at every height of the counter can seldom go, so it comes last.
        let is_busy =
            |state: &State| usage[state.index()].unbounded && usage[state.index()].rows[0];
        let (busy, idle): (Vec<_>, Vec<_>) =
            State::range(automaton.state_count()).rev().partition(is_busy);
        let (all, each) = ([&idle[..], &busy].concat(), STEPS_EACH * automaton.rules.len());
        let neighbourhoods = all.chunks(1).map(|one| (one, each)).chain([(&all[..], STEPS_AFRESH)]);
        let smaller = neighbourhoods
            .filter(|_| all.len() > 1)
            .find_map(|(removed, steps)| self.attempt(automaton, usage, removed, steps));
        if smaller.is_some() || idle.is_empty() || all.len() <= 2 {
            return smaller;
        }
        let end = self.budget.left().saturating_sub((STEPS_RANDOM * automaton.rules.len()) as u64);
        while self.budget.left() > end {
            let counts = [self.random.random_range(1..=4), self.random.random_range(0..=2)];
            let mut removed: Vec<_> = idle.sample(&mut self.random, counts[0]).copied().collect();
            removed.extend(busy.sample(&mut self.random, counts[1]));
            if let Some(smaller) = self.attempt(automaton, usage, &removed, each) {
                return Some(smaller);
            }
        }
        None
    }

    fn attempt(
        &mut self,
        automaton: &OneCounterBuf,
        usage: &[Usage],
        removed: &[State],
        steps: usize,
    ) -> Option<OneCounterBuf> {
        let allowed = Some(self.budget.left().min(steps as u64)).filter(|&steps| steps > 0)?;
        let mut share = Budget::new(allowed);
        let smaller = without(automaton, usage, removed).complete(&self.behaviour, &mut share);
        charge(&mut self.budget, (allowed - share.left()) as usize + automaton.rules.len());
        smaller
    }
}

/// The automaton with one spare state fewer than are `removed`, and with holes for the rules that
/// led to them and for the rows that it does not use.
fn without(automaton: &OneCounterBuf, usage: &[Usage], removed: &[State]) -> PartialAutomaton {
    let states = automaton.state_count();
    let mut numbers = vec![Some(State(0)); states];
    removed.iter().for_each(|state| numbers[state.index()] = None);
    numbers.iter_mut().flatten().zip(State::range(states)).for_each(|(number, new)| *number = new);
    let renumber = |rule: Rule| match rule.action() {
        Some(action) => Some(Rule::new(numbers[action.target.index()]?, action.instruction)),
        None => Some(rule),
    };
    let (mut accepting, mut rules) = (Vec::new(), Vec::new());
    for state in State::range(states).filter(|state| numbers[state.index()].is_some()) {
        rules.extend(automaton.used_rules(state, usage).map(|rule| renumber(rule?)));
        accepting.push(Some(automaton.accepting[state.index()]));
    }
    accepting.resize(states - 1, None);
    rules.resize((states - 1) * 2 * automaton.letters, None);
    PartialAutomaton { initial: numbers[automaton.initial.index()], accepting, rules }
}

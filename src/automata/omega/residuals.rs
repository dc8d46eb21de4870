//! A deterministic view of a language: what can still happen after each finite word.
//!
//! Words that reach the same state have the same continuations. So the language is weak exactly
//! when no component holds both an accepted and a rejected run, and then the components alone
//! decide acceptance, whatever the automaton's own condition says.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::acceptance::Acceptance;
use super::automaton::OmegaAutomaton;
use super::cycles::{Cycles, Loop};
use super::explore::Explored;
use super::minimize::normal_form;
use super::subsets::MAX_SUBSETS;
use crate::automata::word::LassoBuf;
use crate::graph::Components;
use crate::model::{Letter, State};
use crate::{ErrorKind, Result};

/// The pairs of states from which a product is worth avoiding, and the words that are tried to that
/// end. Both are judgements.
const MANY_PAIRS: usize = 1 << 14;
const MAX_CONSTANT_WORDS: u64 = 64;

/// How the acceptance condition of the deterministic automaton relates to the language.
pub(super) enum Condition {
    /// It defines the language.
    Exact,
    /// It accepts only words of the language, but may miss some.
    Partial,
    /// It is meaningless. Instead, this trimmed automaton accepts the words outside the language.
    Negation(Box<OmegaAutomaton>),
}

pub(super) struct Residuals {
    /// Complete and deterministic. State 0 is the start, and reaches all others.
    pub(super) automaton: OmegaAutomaton,
    pub(super) condition: Condition,
    pub(super) components: Components,
    /// A state of each component in which the run of some accepted word stays.
    pub(super) accepting: Vec<State>,
    /// Likewise for rejected words. Under [`Condition::Partial`] there may be too many.
    pub(super) rejecting: Vec<State>,
}

impl Residuals {
    pub(super) fn of(
        automaton: &OmegaAutomaton,
        negation: Option<&OmegaAutomaton>,
    ) -> Result<Self> {
        if let Some(complete) = automaton.completed()? {
            return Self::of_complete(complete);
        }
        let automaton = automaton.trimmed()?;
        if let Some(complete) = automaton.completed()? {
            return Self::of_complete(complete);
        }
        let Some(negation) = negation else { return Self::without_negation(&automaton) };
        let negation = negation.trimmed()?;
        match negation.completed()? {
            Some(complete) => Self::of_complete(complete.dual()),
            None => Self::by_subsets(&automaton, negation),
        }
    }

    pub(super) fn of_complete(automaton: OmegaAutomaton) -> Result<Self> {
        let mut cycles = Cycles::new(&automaton);
        let accepting = representatives(&cycles.meeting(&automaton.acceptance)?);
        let rejecting = representatives(&cycles.meeting(&automaton.acceptance.dual())?);
        let components = automaton.components();
        Ok(Self { automaton, condition: Condition::Exact, components, accepting, rejecting })
    }

    /// If each component is all accepting or all rejecting, the breakpoint construction is exact.
    /// Otherwise it takes Safra's. If that is too large, breakpoints still give the words whose
    /// runs in the end keep off all rejecting cycles.
    fn without_negation(source: &OmegaAutomaton) -> Result<Self> {
        let mut cycles = Cycles::new(source);
        let on_accepting = source.transitions_in(&cycles.meeting(&source.acceptance)?);
        let on_rejecting = source.transitions_in(&cycles.meeting(&source.acceptance.dual())?);
        let safe = |number: usize| on_accepting[number] && !on_rejecting[number];
        let breakpoints = || Self::of_complete(source.subsets(safe, MAX_SUBSETS)?.automaton);
        if !on_accepting.iter().zip(&on_rejecting).any(|(&a, &b)| a && b) {
            return breakpoints();
        }
        match source.parity_automaton().and_then(Self::of_complete) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                let partial = breakpoints()?;
                let accepting = final_components(source, &partial.automaton)?;
                Ok(Self { accepting, condition: Condition::Partial, ..partial })
            }
            exact => exact,
        }
    }

    /// The subsets of either side will do, and one side often has exponentially fewer. So the
    /// sides take turns under a growing limit, the smaller first.
    fn by_subsets(source: &OmegaAutomaton, negation: OmegaAutomaton) -> Result<Self> {
        let sides = [source, &negation];
        let attempt = |side: usize, limit| {
            sides[side].pruned_subsets(|_| false, limit).map(|built| (side, built))
        };
        let smaller =
            usize::from(negation.all_transitions().len() < source.all_transitions().len());
        let either = |limit| attempt(smaller, limit).or_else(|_| attempt(1 - smaller, limit));
        let built =
            [10, 8, 6, 4, 2].into_iter().find_map(|shift| either(MAX_SUBSETS >> shift).ok());
        let (side, Explored { mut automaton, .. }) =
            built.map_or_else(|| either(MAX_SUBSETS), Ok)?;
        automaton.acceptance = Acceptance::ALWAYS;
        let components = automaton.components();

        // The other side's runs into a sink could pair with every subset. But their words are
        // known anyway: they lead to the subsets from which this side accepts nothing.
        let ours = final_components(sides[side], &automaton)?;
        let mut theirs = final_components(&sides[1 - side].without_sinks()?, &automaton)?;
        let live = automaton.can_reach(ours.iter().copied());
        let dead = State::range(live.len()).filter(|state| !live[state.index()]);
        theirs.extend(dead.filter(|&state| components.has_cycle(components.of(state))));
        let (accepting, rejecting) = if side == 0 { (ours, theirs) } else { (theirs, ours) };
        let condition = Condition::Negation(Box::new(negation));
        Ok(Self { automaton, condition, components, accepting, rejecting })
    }

    /// For each component, whether it is accepting; `None` unless the language is shown weak.
    fn weak_components(&self) -> Option<Vec<bool>> {
        let mut accepts = vec![false; self.components.count()];
        self.accepting.iter().for_each(|&state| accepts[self.components.of(state)] = true);
        self.rejecting.iter().all(|&state| !accepts[self.components.of(state)]).then_some(accepts)
    }

    /// The minimal complete deterministic automaton, with Büchi marks on states, if the language
    /// is shown weak.
    pub(super) fn minimal_weak(&self) -> Result<Option<OmegaAutomaton>> {
        let Some(accepting) = self.weak_components() else { return Ok(None) };
        let source = &self.automaton;
        let successors = |state| source.transitions(state).iter().map(|t| t.target);
        let accepts = normal_form(&self.components, successors, |component| accepting[component]);
        let normal = source.with_buchi_states(&accepts);
        Ok(Some(normal.quotient(accepts)?.automaton))
    }
}

fn representatives(loops: &[Rc<Loop>]) -> Vec<State> {
    loops.iter().map(|part| part.states[0]).collect()
}

/// A state of each component of `deterministic` in which a word of `language` stays.
///
/// Their product finds them all. Where that may be large, words that repeat one letter are tried
/// first, and the product covers only the way to the components that those leave open.
fn final_components(
    language: &OmegaAutomaton,
    deterministic: &OmegaAutomaton,
) -> Result<Vec<State>> {
    let by_product = |deterministic: &OmegaAutomaton| -> Result<Vec<State>> {
        let product = language.product(deterministic)?;
        let loops = Cycles::new(&product.automaton).meeting(&language.acceptance)?;
        Ok(representatives(&loops).iter().map(|pair| product.keys[pair.index()].1).collect())
    };
    if language.state_count().saturating_mul(deterministic.state_count()) < MANY_PAIRS {
        return by_product(deterministic);
    }
    let (components, mut found) = (deterministic.components(), Vec::new());
    let mut is_open = Vec::from_iter((0..components.count()).map(|at| components.has_cycle(at)));
    for letter in Letter::range(language.alphabet.letter_count().min(MAX_CONSTANT_WORDS) as usize) {
        if let Some(state) = revisited(deterministic, letter)
            && is_open[components.of(state)]
            && language.accepts(&LassoBuf::new(&[], &[letter]))?
        {
            is_open[components.of(state)] = false;
            found.push(state);
        }
    }
    let states = State::range(deterministic.state_count());
    let is_needed = deterministic.can_reach(states.filter(|&state| is_open[components.of(state)]));
    if !is_needed.contains(&false) {
        return by_product(deterministic);
    }
    let way = deterministic.mapped(|state| is_needed[state.index()].then_some(state))?;
    found.extend(by_product(&way.automaton)?.iter().map(|state| way.keys[state.index()]));
    Ok(found)
}

/// A state that `deterministic` keeps visiting while it reads `letter` for ever.
fn revisited(deterministic: &OmegaAutomaton, letter: Letter) -> Option<State> {
    let next = |&state: &State| {
        let mut row = deterministic.transitions(state).iter();
        Some(row.find(|it| deterministic.guards.contains(it.guard, letter))?.target)
    };
    let mut seen = FxHashSet::default();
    std::iter::successors(Some(State(0)), next).find(|&state| !seen.insert(state))
}

//! One requirement over Boolean letters, which is translated only as far as a job needs.

use std::rc::Rc;

use super::rules::{Signal, Temporal};
use super::translate;
use crate::Result;
use crate::automata::relabel::Relabelling;
use crate::automata::{Alphabet, OmegaAutomaton, Property};

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub(super) formula: Temporal,
    pub(super) alphabet: Alphabet,
    pub(super) signals: Rc<[Signal]>,
}

impl Claim {
    /// The words that meet it.
    pub fn property(&self) -> Result<Property> {
        translate::property(&[&self.formula], &self.signals, &self.alphabet)
    }

    /// The letters that it speaks of.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The words that break it, over the new `letters`. The automaton guesses where, so a delay
    /// costs it only a state a step. A word that has broken it for good leads to a state that loops
    /// on every letter.
    ///
    /// Given a trimmed `system`, it has only enough to accept one of the system's words if any
    /// breaks the claim, and one with a shortest prefix that leads to that state if any does.
    pub fn violations(
        &self,
        letters: Relabelling<'_>,
        system: Option<&OmegaAutomaton>,
    ) -> Result<OmegaAutomaton> {
        translate::violations(&self.formula, &self.signals, &self.alphabet, letters, system)
    }

    /// For each of its premises, the claim that it never occurs where it is asked for.
    pub fn idle_premises(&self) -> impl Iterator<Item = Self> {
        idle_premises(&self.formula).into_iter().map(|formula| Self {
            formula,
            alphabet: self.alphabet.clone(),
            signals: Rc::clone(&self.signals),
        })
    }
}

/// Looks for `p -> q` and `!p | q` below `&`, `G`, `X` and other premises.
fn idle_premises(formula: &Temporal) -> Vec<Temporal> {
    let below = |inner: &Temporal, wrap: &dyn Fn(Temporal) -> Temporal| -> Vec<_> {
        idle_premises(inner).into_iter().map(wrap).collect()
    };
    match formula {
        Temporal::And(parts) => parts.iter().flat_map(idle_premises).collect(),
        Temporal::Next(steps, inner) => below(inner, &|it| Temporal::Next(*steps, it.into())),
        Temporal::Implies(_, conclusion) if **conclusion == Temporal::Constant(false) => Vec::new(),
        Temporal::Implies(premise, conclusion) => {
            let nested = below(conclusion, &|it| Temporal::Implies(Rc::clone(premise), it.into()));
            [vec![!Temporal::clone(premise)], nested].concat()
        }
        Temporal::Or(parts) => {
            let is_premise =
                |part: &&Temporal| part.as_always().is_none() && matches!(part, Temporal::Not(_));
            let premises: Vec<_> = parts.iter().filter(is_premise).cloned().collect();
            Vec::from_iter(
                (1..parts.len()).contains(&premises.len()).then_some(Temporal::Or(premises)),
            )
        }
        _ => formula.as_always().map_or_else(Vec::new, |(window, inner)| {
            below(&inner, &|it| {
                !Temporal::Until(window, Temporal::Constant(true).into(), (!it).into())
            })
        }),
    }
}

//! The whole automaton of a formula, and of its negation where that is needed.

use super::choice::Choices;
use super::expansion::Expander;
use super::formula::{Formula, Formulas};
use super::tableau::Tableau;
use crate::Result;
use crate::automata::relabel::Relabelling;
use crate::automata::{Alphabet, Guard, OmegaAutomaton, Property};
use crate::spec::rules::{Signal, Temporal};

/// The words that meet all of `rules`. Those of `signals` that they read are in `alphabet`.
pub fn property(rules: &[&Temporal], signals: &[Signal], alphabet: &Alphabet) -> Result<Property> {
    let mut formulas = Formulas::new(alphabet);
    let formula = formulas.conjunction(rules, signals, alphabet)?;
    let automaton = translate(formula.holds, alphabet, &mut formulas)?;
    // A deterministic automaton is cheap to complement, so it needs no negation.
    if automaton.is_deterministic()? {
        return Ok(automaton.into());
    }
    Ok(Property { automaton, negation: Some(translate(formula.fails, alphabet, &mut formulas)?) })
}

fn translate(
    formula: Formula,
    alphabet: &Alphabet,
    formulas: &mut Formulas,
) -> Result<OmegaAutomaton> {
    // Translated apart, guarantees stay deterministic beside requirements of other kinds.
    let is_guarantee = |part: &Formula| formulas.operators([part]).is_guarantee();
    let (guarantees, others): (Vec<_>, Vec<_>) =
        formulas.conjuncts(&formula).iter().copied().partition(is_guarantee);
    let mut automaton = |parts| {
        let (formula, letters) = (formulas.and(parts)?, Relabelling::identity(alphabet));
        let expander = Expander::new(formulas, Choices::Together, letters, Guard::ALWAYS);
        let mut tableau = Tableau::new(formula, expander)?;
        tableau.expand_all()?;
        tableau.automaton()
    };
    if guarantees.is_empty() || others.is_empty() {
        return automaton([guarantees, others].concat());
    }
    automaton(guarantees)?.intersection(&automaton(others)?)
}

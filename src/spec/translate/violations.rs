//! The automaton of a formula's negation, built only as far as a system takes it.

use super::choice::Choices;
use super::expansion::Expander;
use super::formula::Formulas;
use super::tableau::Tableau;
use crate::Result;
use crate::automata::relabel::Relabelling;
use crate::automata::{Alphabet, Guard, OmegaAutomaton};
use crate::budget::Cancellation;
use crate::graph::Numbering;
use crate::memory::{BytesPer, Growth};
use crate::model::State;
use crate::spec::rules::{Signal, Temporal};

/// The words that break `rule`, with a state for each choice. See [`Claim`](crate::spec::Claim).
pub fn violations(
    rule: &Temporal,
    signals: &[Signal],
    alphabet: &Alphabet,
    mut letters: Relabelling<'_>,
    system: Option<&OmegaAutomaton>,
) -> Result<OmegaAutomaton> {
    let mut formulas = Formulas::new(alphabet);
    let negation = formulas.conjunction(&[rule], signals, alphabet)?.fails;
    let (mut read, mut possible) = (Vec::new(), Guard::ALWAYS);
    if let Some(system) = system {
        read.resize(system.guards.count(), Guard::NEVER);
        for guard in system.used_guards() {
            read[guard.index()] = letters.guards.import(&system.guards, guard);
        }
        // Knowing the possible letters only saves work, so it is not worth passing a limit for.
        let mut guards = letters.guards.clone();
        if let Ok(union) = guards.any(read.iter().copied()) {
            (letters.guards, possible) = (guards, union);
        }
    }
    let expander = Expander::new(&mut formulas, Choices::Apart, letters, possible);
    let mut tableau = Tableau::new(negation, expander)?;
    match system {
        Some(system) => expand_along(&mut tableau, system, &read)?,
        None => tableau.expand_all()?,
    }
    tableau.automaton().and_then(|words| tableau.letters().with_foreign_words(words))
}

/// Walks the product breadth first, until it comes to a state that asks for nothing more. `read`
/// has each guard of `system` as one of the tableau's.
fn expand_along(tableau: &mut Tableau<'_>, system: &OmegaAutomaton, read: &[Guard]) -> Result<()> {
    let (mut pairs, mut transitions) = (Numbering::new(), 0);
    system.starts.iter().for_each(|&start| _ = pairs.number((start, State(0))));
    let (cancellation, mut growth) = (Cancellation::current(), Growth::default());
    while let Some((ours, theirs)) = pairs.next_unexpanded() {
        for right in tableau.transitions(theirs)?.to_vec() {
            cancellation.check()?;
            for left in system.transitions(ours) {
                let guards = &mut tableau.letters().guards;
                if guards.and(read[left.guard.index()], right.guard)? != Guard::NEVER {
                    pairs.number((left.target, right.target));
                    transitions += 1;
                }
            }
            OmegaAutomaton::check_size(transitions)?;
            growth.check(BytesPer::BUILDING.of(pairs.len(), 0))?;
        }
        if tableau.is_met(theirs) {
            break;
        }
    }
    Ok(())
}

//! From a formula to a generalised Büchi automaton with marks on its transitions.
//!
//! A state is a disjunction of choices, and the memories of their past operators. On each letter, those that put off the same `U` formulas
//! lead to one state, so a safety formula comes out deterministic. So does a guarantee, for which
//! only being met in the end matters, not what was put off on the way.

use super::choice::{Choice, Choices, keep_easiest};
use super::expansion::{Expander, Memories, too_large};
use super::formula::{Formula, Formulas};
use super::normal_form::Dual;
use crate::Result;
use crate::automata::{Acceptance, Alphabet, Marks, OmegaAutomaton, Property, Transition};
use crate::graph::Numbering;
use crate::model::State;
use crate::spec::rules::{Signal, Temporal};

/// The most states in the automaton of a formula.
pub const MAX_STATES: usize = 200_000;

const ALL_POSTPONED: Marks = Marks(u64::MAX);

/// The words that meet all of `rules`. Those of `signals` that they read are in `alphabet`.
pub fn property(rules: &[&Temporal], signals: &[Signal], alphabet: &Alphabet) -> Result<Property> {
    let mut formulas = Formulas::new(alphabet);
    let formula = conjunction(rules, signals, alphabet, &mut formulas)?;
    let automaton = translate(formula.holds, alphabet, &mut formulas)?;
    // A deterministic automaton is cheap to complement, so it needs no negation.
    if automaton.is_deterministic()? {
        return Ok(automaton.into());
    }
    Ok(Property { automaton, negation: Some(translate(formula.fails, alphabet, &mut formulas)?) })
}

/// The words that break `rule`, with a state for each choice.
pub fn violations(
    rule: &Temporal,
    signals: &[Signal],
    alphabet: &Alphabet,
) -> Result<OmegaAutomaton> {
    let mut formulas = Formulas::new(alphabet);
    let negation = conjunction(&[rule], signals, alphabet, &mut formulas)?.fails;
    tableau(formulas.conjuncts(&negation).to_vec(), Choices::Apart, alphabet, &mut formulas)
}

fn conjunction(
    rules: &[&Temporal],
    signals: &[Signal],
    alphabet: &Alphabet,
    formulas: &mut Formulas,
) -> Result<Dual> {
    let letter = |signal: usize| alphabet.position(&signals[signal].name).expect("a known name");
    let parts = rules.iter().map(|rule| formulas.normal_form(rule, &letter));
    let parts = parts.collect::<Result<Vec<_>>>()?;
    formulas.all(&parts)
}

fn translate(
    formula: Formula,
    alphabet: &Alphabet,
    formulas: &mut Formulas,
) -> Result<OmegaAutomaton> {
    // Translated apart, guarantees stay deterministic beside requirements of other kinds.
    let (guarantees, others): (Vec<_>, Vec<_>) =
        formulas.conjuncts(&formula).iter().partition(|&part| is_guarantee(formulas, [part]));
    let mut tableau = |parts| tableau(parts, Choices::Together, alphabet, formulas);
    if guarantees.is_empty() || others.is_empty() {
        return tableau([guarantees, others].concat());
    }
    tableau(guarantees)?.intersection(&tableau(others)?)
}

fn is_guarantee<'a>(formulas: &Formulas, parts: impl IntoIterator<Item = &'a Formula>) -> bool {
    let operators = formulas.operators(parts);
    operators.until && !operators.release
}

fn tableau(
    obligations: Vec<Formula>,
    style: Choices,
    alphabet: &Alphabet,
    formulas: &mut Formulas,
) -> Result<OmegaAutomaton> {
    let mut expander = Expander::new(formulas, style);
    let start = vec![Choice { obligations, ..Choice::default() }];
    let blank = Vec::from_iter((0..expander.formulas.pasts.len()).map(|it| (it, Vec::new())));
    let mut states = Numbering::starting_at(state(start, &blank, expander.formulas));
    // Until all the sets are known, a transition's marks are those that it lacks.
    let (mut rows, together) = (Vec::new(), style == Choices::Together);
    while let Some((choices, memories)) = states.next_unexpanded() {
        let guarantee = together
            && is_guarantee(expander.formulas, choices.iter().flat_map(|c| &c.obligations));
        let mut row = Vec::new();
        for (cases, memories) in expander.step(&choices, memories)? {
            for (guard, choices) in cases.iter() {
                for group in
                    choices.chunk_by(|a, b| guarantee || (together && a.postponed == b.postponed))
                {
                    let afresh =
                        |choice: &Choice| Choice { postponed: Marks::NONE, ..choice.clone() };
                    let next =
                        state(group.iter().map(afresh).collect(), &memories, expander.formulas);
                    let marks = if guarantee { ALL_POSTPONED } else { group[0].postponed };
                    row.push(Transition { target: states.number(next), marks, guard: *guard });
                }
            }
        }
        if states.len() > MAX_STATES {
            return Err(too_large(format_args!("{MAX_STATES} states")));
        }
        rows.push(row);
    }
    // The step that raises an obligation also lacks its mark, so that a monitor says `pending`
    // at once. No run is lost by that, as the step that ends the wait has the mark.
    let awaited: Vec<_> =
        states.into_keys().iter().map(|state| expander.awaited(&state.0)).collect();
    for (row, before) in rows.iter_mut().zip(&awaited) {
        for transition in row {
            transition.marks |= Marks(awaited[transition.target.index()].0 & !before.0);
        }
    }
    let sets = expander.until_count();
    assemble(rows, sets, alphabet, formulas)
}

/// The easiest of `choices`, with those of `memories` that they need.
fn state(
    mut choices: Vec<Choice>,
    memories: &Memories,
    formulas: &Formulas,
) -> (Vec<Choice>, Memories) {
    keep_easiest(&mut choices, formulas);
    let needed = formulas.operators(choices.iter().flat_map(|choice| &choice.obligations)).past;
    (choices, memories.iter().filter(|(number, _)| needed >> number & 1 == 1).cloned().collect())
}

/// Turns what each transition puts off into its marks, and merges parallel transitions.
fn assemble(
    rows: Vec<Vec<Transition>>,
    sets: u32,
    alphabet: &Alphabet,
    formulas: &mut Formulas,
) -> Result<OmegaAutomaton> {
    let acceptance = match sets {
        1 => Acceptance::BUCHI,
        _ => Acceptance::All((0..sets).map(Acceptance::Inf).collect()),
    };
    let all = (0..sets).map(Marks::only).fold(Marks::NONE, |all, set| all | set);
    let mut automaton = OmegaAutomaton::new(alphabet.clone(), acceptance);
    automaton.starts.push(State(0));
    for mut row in rows {
        row.sort_unstable();
        let merged =
            row.chunk_by(|a, b| (a.target, a.marks) == (b.target, b.marks)).map(|parallel| {
                let guard =
                    formulas.guards.any(parallel.iter().map(|transition| transition.guard))?;
                Ok(Transition { guard, marks: Marks(all.0 & !parallel[0].marks.0), ..parallel[0] })
            });
        automaton.add_state(Marks::NONE, merged.collect::<Result<Vec<_>>>()?);
    }
    automaton.guards = formulas.guards.clone();
    Ok(automaton)
}

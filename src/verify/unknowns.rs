//! Mealy machines from logs. A transition that one lacks is unknown, rather than forbidden.

use super::comparison::{Agreement, Answer, equivalent};
use super::counterexample::Step;
use super::differences::differences;
use crate::Result;
use crate::automata::{
    Alphabet, AnyWord, Document, FiniteAutomaton, MealyMachine, Model, NondeterministicBuf,
};
use crate::graph::Numbering;
use crate::model::{Edge, Letter, State};

/// The acceptor of every sequence of steps that `machine` leaves possible, and the step behind each
/// of its events. From an unknown transition on, any input may get any output, or one without a name.
pub(super) fn possible_steps(machine: &MealyMachine) -> Result<(FiniteAutomaton, Vec<Step>)> {
    let (mut steps, anywhere) = (Numbering::new(), State::at(machine.state_count()));
    let outputs = Letter::range(machine.outputs.names().len()).map(Some).chain([None]);
    let rows = State::range(anywhere.index() + 1).map(|state| {
        let mut row = Vec::new();
        for letter in Letter::range(machine.inputs.names().len()) {
            let mut add = |output, target| {
                row.push(Edge { letter: Letter(steps.number(Step { letter, output }).0), target });
            };
            match (state != anywhere).then(|| machine.react(state, letter)).flatten() {
                Some(reaction) => add(Some(reaction.output), reaction.target),
                None => outputs.clone().for_each(|output| add(output, anywhere)),
            }
        }
        (true, row)
    });
    let rows: Vec<_> = rows.collect();
    let alphabet = Alphabet::events((0..steps.len()).map(|number| number.to_string()))?;
    let state_names = machine.state_names.iter().cloned().chain([String::new()]).collect();
    let table = NondeterministicBuf::from_rows(steps.len(), machine.initial, rows)?;
    Ok((FiniteAutomaton { alphabet, state_names, table }, steps.into_keys()))
}

/// As [`equivalent`], but models that differ only in what one of them does not know are equal
/// [up to](Agreement::UpTo) that step.
pub(crate) fn equivalent_where_known(documents: [&Document; 2]) -> Result<Agreement> {
    let (models, unknowns) = (documents.map(|it| &it.model), documents.map(Document::is_observed));
    let agreement = equivalent(models[0], models[1])?;
    let Agreement::Different(difference) = &agreement else { return Ok(agreement) };
    let is_unknown = |side: usize| unknowns[side] && difference.answers[side] == Answer::Rejected;
    let (AnyWord::Finite(word), true) = (&difference.word, is_unknown(0) || is_unknown(1)) else {
        return Ok(agreement);
    };
    let [first, second] = models.map(|model| match model {
        Model::Mealy(machine) => Model::Mealy(machine.over(&difference.alphabet)),
        Model::CounterMealy(machine) => Model::CounterMealy(machine.over(&difference.alphabet)),
        other => other.clone(),
    });
    let known = differences(&first, &second, unknowns)?.found.into_iter().next();
    Ok(known.map_or(Agreement::UpTo { length: word.len().saturating_sub(1) }, Agreement::Different))
}

//! Choosing the kind of image for a model, and filling its tables.

use super::live::Live;
use super::names::{self, Names};
use super::pack::{Compiled, Tables};
use super::{counter, rows, wide};
use crate::automata::{
    Alphabet, CounterAutomaton, CounterMealyMachine, Document, MealyMachine, Model, OneCounterBuf,
    Property, VerdictMachine,
};
use crate::model::{Letter, Rule, State};
use crate::monitor::layout::COUNTER_LEVELS;
use crate::monitor::{Kind, Verdict};
use crate::{Error, ErrorKind, Remedy, Result};

/// Up to this many propositions a letter is one byte, and the image is a table. More make it wide.
const MAX_TABLE_PROPOSITIONS: usize = 8;

/// Compiles a model of any kind.
///
/// ```
/// let compiled = lariat::compile::image(&lariat::ltl::read("G(req -> F[0,5] ack)", None)?)?;
/// assert_eq!((compiled.kind, compiled.total_states()), (lariat::monitor::Kind::Table, 7));
/// assert!(compiled.without_names().len() < 100);
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If a learner did not finish the model, or if its monitor would pass a limit on size.
pub fn image(document: &Document) -> Result<Compiled> {
    if document.unfinished {
        return Err(Error::unsupported("this model comes from a learning run that was cut short")
            .with_remedy(
                Remedy::Journal,
                "finish learning it first; a journal keeps the answers between runs",
            ));
    }
    match &document.model {
        Model::Omega(property) => verdict_machine(&VerdictMachine::of_property(property)?),
        Model::Finite(acceptor) => {
            let machine = VerdictMachine::of_finite(acceptor)?;
            with_names(&machine, names::of_acceptor(acceptor, &machine))
        }
        Model::Mealy(machine) => mealy(machine, document.is_observed()),
        Model::Counter(automaton) if automaton.table.capacity().is_none() => one_counter(automaton),
        Model::Counter(it) => counter_machine(&it.alphabet, &it.state_names, &it.table, None),
        Model::CounterMealy(it) => {
            counter_machine(&it.inputs, &it.state_names, &it.table, Some(it))
        }
    }
}

/// Compiles a machine whose verdicts are already worked out. Its states keep their order, less
/// those with a final verdict.
///
/// # Errors
/// If the image would pass a limit on size.
pub fn verdict_machine(machine: &VerdictMachine) -> Result<Compiled> {
    with_names(machine, Vec::new())
}

/// `names` are for states of `machine`.
fn with_names(machine: &VerdictMachine, names: Vec<(String, State)>) -> Result<Compiled> {
    let live = Live::new(machine);
    let alphabet = &machine.alphabet;
    let most = if alphabet.has_events() { rows::MAX_EVENTS } else { MAX_TABLE_PROPOSITIONS };
    let (kind, rows) = if alphabet.names().len() > most {
        (Kind::Wide, wide::build(machine, &live)?)
    } else {
        (Kind::Table, rows::of_verdicts(machine, &live)?)
    };
    let verdicts_of = |state: &State| [machine.verdicts[state.index()]; COUNTER_LEVELS];
    let verdicts = live.states.iter().map(verdicts_of).collect();
    let renumber = |(name, state)| Some((name, State::at(live.states.binary_search(&state).ok()?)));
    let states = names.into_iter().filter_map(renumber).collect();
    let names = Names { alphabet: alphabet.clone(), outputs: None, states };
    let remarks = [remark(&machine.verdicts), machine.cautious.then_some(CAUTIOUS)];
    let remarks = remarks.into_iter().flatten().map(str::to_owned).collect();
    Ok(Compiled { remarks, ..Tables { kind, initial: State(0), rows, verdicts }.pack(names) })
}

pub(crate) const CAUTIOUS: &str = "this property is too large to analyse in full: violated is exact, but \
    pending may stand for holding or satisfied";

/// What a user should know about one requirement among several, unless its monitor is too large.
pub(crate) fn remark_on(requirement: &Property) -> Result<Option<&'static str>> {
    let verdicts = match VerdictMachine::of_property(requirement) {
        Err(error) if error.kind() == ErrorKind::Limit => return Ok(None),
        machine => machine?.verdicts,
    };
    Ok(match verdicts[0] {
        Verdict::Violated => Some("it can never be met"),
        Verdict::Satisfied => Some("it can never fail"),
        _ if verdicts.contains(&Verdict::Violated) => None,
        _ => Some("it can never fail, as no finite trace breaks it; give it a deadline"),
    })
}

/// What a user should know about a monitor whose states have these verdicts, the initial one first.
fn remark(verdicts: &[Verdict]) -> Option<&'static str> {
    Some(match verdicts[0] {
        Verdict::Violated => "nothing can meet this property: the monitor starts as violated",
        Verdict::Satisfied => "everything meets this property: the monitor starts as satisfied",
        _ if verdicts.contains(&Verdict::Violated) => return None,
        _ if verdicts.contains(&Verdict::Satisfied) => {
            "no finite trace violates this property: watch for pending, or give it a deadline"
        }
        _ => "no finite trace decides this property: the monitor only ever says holding or pending",
    })
}

fn mealy(machine: &MealyMachine, is_observed: bool) -> Result<Compiled> {
    let states = machine.state_count();
    let missing = [if is_observed { states as u32 + 1 } else { 0 }, 0];
    let rows = rows::tabulate(machine.inputs.names().len(), states, |state, entries| {
        for (entry, reaction) in entries.iter_mut().zip(machine.row(state)) {
            *entry = reaction.map_or(missing, |it| [it.target.0 + 1, it.output.0]);
        }
    })?;
    let names = Names {
        alphabet: machine.inputs.clone(),
        outputs: Some(machine.outputs.clone()),
        states: names::in_order(&machine.state_names),
    };
    let verdicts = vec![[Verdict::Holding; COUNTER_LEVELS]; states];
    Ok(Tables { kind: Kind::Mealy, initial: machine.initial, rows, verdicts }.pack(names))
}

/// A counter with a capacity, or with the outputs of `mealy`.
fn counter_machine(
    inputs: &Alphabet,
    state_names: &[String],
    table: &OneCounterBuf,
    mealy: Option<&CounterMealyMachine>,
) -> Result<Compiled> {
    let mut rows = rows::tabulate(table.letter_count(), table.state_count(), |state, entries| {
        entries.fill([0; 6]);
        for (input, zone, action) in table.actions_of(state) {
            let output = mealy.map_or(0, |machine| machine.output(state, input, zone).0);
            let cells = &mut entries[input.index()][2 * zone as usize..][..2];
            cells.copy_from_slice(&[Rule::new(action.target, action.instruction).0, output]);
        }
    })?;
    // This kind has no diagram, and keeps these two facts in its place.
    rows.diagram.extend(table.capacity().map_or(0, u32::from).to_le_bytes());
    rows.diagram.push(mealy.is_some().into());
    let verdicts = match mealy {
        Some(_) => vec![[Verdict::Holding; COUNTER_LEVELS]; table.state_count()],
        None => counter::verdicts(&table.view()),
    };
    let outputs = mealy.map(|machine| machine.outputs.clone());
    let names = Names { alphabet: inputs.clone(), outputs, states: names::in_order(state_names) };
    let initial = table.view().start().state;
    Ok(Tables { kind: Kind::Machine, initial, rows, verdicts }.pack(names))
}

fn one_counter(automaton: &CounterAutomaton) -> Result<Compiled> {
    let table = automaton.table.view();
    let rows = rows::tabulate(table.letter_count(), table.state_count(), |state, entries| {
        for (letter, entry) in entries.iter_mut().enumerate() {
            *entry = [false, true].map(|nonzero| table.rule(state, Letter::at(letter), nonzero).0);
        }
    })?;
    let names = Names {
        alphabet: automaton.alphabet.clone(),
        outputs: None,
        states: names::in_order(&automaton.state_names),
    };
    let (initial, verdicts) = (table.start().state, counter::verdicts(&table));
    Ok(Tables { kind: Kind::Counter, initial, rows, verdicts }.pack(names))
}

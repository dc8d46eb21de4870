//! The facts about a model, as JSON.

use serde_json::{Map, Value, json};

use super::hoa::acceptance;
use super::names::JOINT_START;
use crate::automata::{Document, FiniteAutomaton, Model};
use crate::model::{Automaton, State};

/// Describes a model: its `kind`, its `states` as in the file, its letters, and more by kind.
///
/// ```
/// use lariat::format::{self, ReadOptions};
///
/// let text = r#"digraph { s0 -> s0 [label="ping/pong"] }"#;
/// let facts = format::describe(&format::read(text, &ReadOptions::default())?);
/// assert_eq!(facts["kind"], "mealy");
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn describe(document: &Document) -> Map<String, Value> {
    let model = &document.model;
    let mut facts = Map::new();
    let mut add = |key: &str, value: Value| facts.insert(key.to_owned(), value);
    add("kind", if document.lacks_acceptance { "graph" } else { kind(model) }.into());
    add("states", state_count(model).into());
    let key = if model.alphabet().has_events() { "alphabet" } else { "propositions" };
    add(key, model.alphabet().names().collect());
    let initial = match model {
        Model::Omega(property) => {
            add("acceptance", acceptance::spell(&property.automaton.acceptance).into());
            add("deterministic", property.automaton.is_deterministic().ok().into());
            None
        }
        Model::Mealy(machine) => {
            add("outputs", machine.outputs.names().collect());
            add("complete", machine.reactions.iter().all(Option::is_some).into());
            Some((&machine.state_names, machine.initial))
        }
        Model::Finite(acceptor) => {
            add("deterministic", is_deterministic(acceptor).into());
            Some((&acceptor.state_names, acceptor.table.view().initial()))
        }
        Model::Counter(counter) => Some((&counter.state_names, counter.table.view().start().state)),
        Model::CounterMealy(machine) => {
            add("outputs", machine.outputs.names().collect());
            Some((&machine.state_names, machine.table.view().start().state))
        }
    };
    if let Some(capacity) = model.counter_table().and_then(|table| table.capacity()) {
        add("capacity", capacity.get().into());
    }
    if let Some((names, state)) = initial {
        add("initial", json!(names[state.index()]));
    }
    if let Some(comment) = &document.comment {
        add("comment", json!(comment));
    }
    if document.unfinished {
        add("unfinished", true.into());
    }
    facts
}

pub(super) fn kind(model: &Model) -> &'static str {
    match model {
        Model::Omega(_) => "omega",
        Model::Finite(acceptor) if is_deterministic(acceptor) => "dfa",
        Model::Finite(_) => "nfa",
        Model::Mealy(_) => "mealy",
        Model::Counter(_) => "roca",
        Model::CounterMealy(_) => "counter-mealy",
    }
}

/// The number of a model's states, as its file has them.
pub fn state_count(model: &Model) -> usize {
    match model {
        Model::Omega(property) => property.automaton.state_count(),
        Model::Finite(acceptor) => {
            acceptor.state_names.iter().filter(|&name| name != JOINT_START).count()
        }
        Model::Mealy(machine) => machine.state_count(),
        Model::Counter(automaton) => automaton.state_names.len(),
        Model::CounterMealy(machine) => machine.state_names.len(),
    }
}

fn is_deterministic(acceptor: &FiniteAutomaton) -> bool {
    let table = acceptor.table.view();
    let mut last_source = vec![None; table.letter_count()];
    State::range(table.state_count()).all(|source| {
        let mut edges = table.row(source).iter();
        edges.all(|edge| last_source[edge.letter.index()].replace(source) != Some(source))
    })
}

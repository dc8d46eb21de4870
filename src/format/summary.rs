//! The facts about a model that `lariat info` reports.

use serde_json::{Map, Value, json};

use super::JOINT_START;
use super::hoa::acceptance;
use crate::automata::{Alphabet, Document, FiniteAutomaton, Model};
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
    add("kind", kind(model).into());
    add("states", state_count(model).into());
    let key = if model.alphabet().has_events() { "alphabet" } else { "propositions" };
    add(key, names(model.alphabet()));
    match model {
        Model::Omega(property) => {
            add("acceptance", acceptance::spell(&property.automaton.acceptance).into());
            add("deterministic", property.automaton.is_deterministic().ok().into());
        }
        Model::Mealy(machine) => {
            add("outputs", names(&machine.outputs));
            add("complete", machine.reactions.iter().all(Option::is_some).into());
            add("initial", json!(machine.state_names[machine.initial.index()]));
        }
        Model::Finite(acceptor) => {
            add("deterministic", is_deterministic(acceptor).into());
            add("initial", json!(acceptor.state_names[acceptor.table.view().initial().index()]));
        }
        Model::Counter(automaton) => {
            add(
                "initial",
                json!(automaton.state_names[automaton.table.view().start().state.index()]),
            );
        }
    }
    if let Some(comment) = &document.comment {
        add("comment", json!(comment));
    }
    if document.unfinished {
        add("unfinished", true.into());
    }
    facts
}

fn names(alphabet: &Alphabet) -> Value {
    alphabet.names().collect()
}

pub(super) fn kind(model: &Model) -> &'static str {
    match model {
        Model::Omega(_) => "omega",
        Model::Finite(acceptor) if is_deterministic(acceptor) => "dfa",
        Model::Finite(_) => "nfa",
        Model::Mealy(_) => "mealy",
        Model::Counter(_) => "roca",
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
    }
}

pub(super) fn is_deterministic(acceptor: &FiniteAutomaton) -> bool {
    let table = acceptor.table.view();
    let mut last_source = vec![None; table.letter_count()];
    State::range(table.state_count()).all(|source| {
        let mut edges = table.row(source).iter();
        edges.all(|edge| last_source[edge.letter.index()].replace(source) != Some(source))
    })
}

//! Writing `.roca` files.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::keywords::{Spelled, UNFINISHED, transitions};
use super::tokens::ARROW;
use crate::automata::{Alphabet, Document, Model};
use crate::format::output::Output;
use crate::model::State;
use crate::{Error, Result};

/// The `.roca` text of a document.
///
/// # Errors
/// If it holds anything but a model with a counter over named events, or the text would pass
/// the limit on size.
pub fn write(document: &Document) -> Result<String> {
    let (model, alphabet) = (&document.model, document.model.alphabet());
    let (state_names, table) = match model {
        Model::Counter(automaton) => (&automaton.state_names, &automaton.table),
        Model::CounterMealy(machine) => (&machine.state_names, &machine.table),
        _ => {
            return Err(Error::unsupported(format!(
                "a .roca file cannot hold {}",
                model.description()
            )));
        }
    };
    if !alphabet.has_events() {
        return Err(Error::unsupported("a .roca file has named events, not propositions"));
    }
    let (outputs, capacity) = (model.outputs(), table.capacity());
    let mut text = Output::default();
    put!(text, "roca v{}", if outputs.is_none() && capacity.is_none() { 1 } else { 2 });
    if document.unfinished {
        put!(text, "{UNFINISHED}");
    }
    let comment = document.comment.iter().flat_map(|comment| comment.lines());
    for line in comment.flat_map(|line| line.split('\r')) {
        put!(text, "{}", format!("# {line}").trim_end());
    }
    let (table, states) = (table.view(), spelled_states(state_names));
    let letters: Vec<_> = alphabet.names().map(spelled).collect();
    let name = |state: State| &states[state.index()];
    let finals = State::range(states.len()).filter(|&state| table.is_accepting(state));
    let list =
        |names: &Alphabet| names.names().map(|it| format!(" {}", spelled(it))).collect::<String>();
    put!(text, "alphabet{}", list(alphabet));
    if let Some(outputs) = outputs {
        put!(text, "outputs{}", list(outputs));
    }
    if let Some(capacity) = capacity {
        put!(text, "capacity {capacity}");
    }
    put!(text, "initial {}", name(table.start().state));
    if outputs.is_none() {
        put!(text, "final{}", finals.map(|it| format!(" {}", name(it))).collect::<String>());
    }
    for Spelled { source, letter, test, target, instruction, output } in transitions(model) {
        let (source, letter, target) = (name(source), &letters[letter.index()], name(target));
        let output = output.map(|it| format!(" / {}", spelled(it))).unwrap_or_default();
        put!(text, "{source} {letter} {test} {ARROW} {target} {instruction}{output}");
        text.check()?;
    }
    text.finish()
}

/// A name as it stands, or as a JSON string if it could be read as anything else.
fn spelled(name: &str) -> Cow<'_, str> {
    let special = |c: char| c.is_whitespace() || c.is_control() || "\"'#,".contains(c);
    if name.is_empty() || name.starts_with(ARROW) || name.contains(special) {
        quoted(name)
    } else {
        name.into()
    }
}

/// Names that differ only in case are quoted, or the reader would take one for a slip.
fn spelled_states(names: &[String]) -> Vec<Cow<'_, str>> {
    let mut uses = FxHashMap::<_, usize>::default();
    names.iter().for_each(|name| *uses.entry(name.to_lowercase()).or_default() += 1);
    let has_twin = |name: &str| uses[&name.to_lowercase()] > 1;
    names.iter().map(|name| if has_twin(name) { quoted(name) } else { spelled(name) }).collect()
}

fn quoted(name: &str) -> Cow<'_, str> {
    serde_json::Value::from(name).to_string().into()
}

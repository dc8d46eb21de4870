//! Writing `.roca` files.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::keywords::{UNFINISHED, transitions};
use super::tokens::ARROW;
use crate::automata::{CounterAutomaton, Document, Model};
use crate::model::State;
use crate::{Error, Result};

/// The `.roca` text of a document.
///
/// # Errors
/// If it holds anything but a one-counter automaton over named events.
pub fn write(document: &Document) -> Result<String> {
    let Model::Counter(CounterAutomaton { alphabet, state_names, table }) = &document.model else {
        let kind = document.model.description();
        return Err(Error::unsupported(format!("a .roca file cannot hold {kind}")));
    };
    if !alphabet.has_events() {
        return Err(Error::unsupported("a .roca file has named events, not propositions"));
    }
    let mut text = String::from("roca v1\n");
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
    put!(text, "alphabet{}", letters.iter().map(|it| format!(" {it}")).collect::<String>());
    put!(text, "initial {}", name(table.start().state));
    put!(text, "final{}", finals.map(|it| format!(" {}", name(it))).collect::<String>());
    for (source, letter, test, target, instruction) in transitions(table) {
        let (source, letter, target) = (name(source), &letters[letter.index()], name(target));
        put!(text, "{source} {letter} {test} {ARROW} {target} {instruction}");
    }
    Ok(text)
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

/// NameTable that differ only in case are quoted, or the reader would take one for a slip.
fn spelled_states(names: &[String]) -> Vec<Cow<'_, str>> {
    let mut uses = FxHashMap::<_, usize>::default();
    names.iter().for_each(|name| *uses.entry(name.to_lowercase()).or_default() += 1);
    let has_twin = |name: &str| uses[&name.to_lowercase()] > 1;
    names.iter().map(|name| if has_twin(name) { quoted(name) } else { spelled(name) }).collect()
}

fn quoted(name: &str) -> Cow<'_, str> {
    serde_json::Value::from(name).to_string().into()
}

//! Writing `.roca` files.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::tokens::ARROW;
use super::{INSTRUCTIONS, UNFINISHED};
use crate::automata::{CounterAutomaton, Document, Model};
use crate::model::{Action, Letter, State};
use crate::{Error, Result};

/// The `.roca` text of a document that holds a one-counter automaton.
pub fn write(document: &Document) -> Result<String> {
    let Model::Counter(automaton) = &document.model else {
        let kind = document.model.description();
        return Err(Error::unsupported(format!("a .roca file cannot hold {kind}")));
    };
    let comment = document.comment.iter().flat_map(|comment| comment.lines());
    let comment = comment.flat_map(|line| line.split('\r'));
    let comment = comment.map(|line| format!("# {line}").trim_end().to_owned());
    text(automaton, document.unfinished.then(|| UNFINISHED.to_owned()).into_iter().chain(comment))
}

/// The `.roca` text of an automaton, with no comment.
pub fn write_automaton(automaton: &CounterAutomaton) -> Result<String> {
    text(automaton, [])
}

fn text(automaton: &CounterAutomaton, comment: impl IntoIterator<Item = String>) -> Result<String> {
    if !automaton.alphabet.has_events() {
        return Err(Error::unsupported("a .roca file has named events, not propositions"));
    }
    let table = automaton.table.view();
    let letters: Vec<_> = automaton.alphabet.names().map(spelled).collect();
    let states = spelled_states(&automaton.state_names);
    let name = |state: State| &*states[state.index()];
    let finals = State::range(states.len()).filter(|&state| table.is_accepting(state));

    let mut lines = vec!["roca v1".to_owned()];
    lines.extend(comment);
    lines.push(list("alphabet", letters.iter().map(|letter| &**letter)));
    lines.push(list("initial", [name(table.start().state)]));
    lines.push(list("final", finals.map(name)));
    for state in State::range(states.len()) {
        for (letter, on) in Letter::range(letters.len()).zip(&letters) {
            let [zero, nonzero] =
                [false, true].map(|test| table.rule(state, letter, test).action());
            let cases = if zero == nonzero {
                [("any", zero), ("", None)]
            } else {
                [("zero", zero), ("nonzero", nonzero)]
            };
            lines.extend(cases.into_iter().filter_map(|(test, action)| {
                let Action { target, instruction } = action?;
                let (instruction, _) = INSTRUCTIONS[instruction as usize];
                Some(format!("{} {on} {test} {ARROW} {} {instruction}", name(state), name(target)))
            }));
        }
    }
    Ok(lines.join("\n") + "\n")
}

fn list<'a>(keyword: &'a str, names: impl IntoIterator<Item = &'a str>) -> String {
    [keyword].into_iter().chain(names).collect::<Vec<_>>().join(" ")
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

//! Writing `.roca` files.

use std::borrow::Cow;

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
    let states: Vec<_> = automaton.state_names.iter().map(|name| spelled(name)).collect();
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
        serde_json::Value::from(name).to_string().into()
    } else {
        name.into()
    }
}

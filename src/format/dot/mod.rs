//! Graphviz's DOT, with the conventions of AALpy, LearnLib and the Linux kernel's models.
//!
//! [`graph`] reads the language, [`machine`] finds the states in it, and a module for each kind
//! of automaton reads the labels. Lariat's own files say in attributes what others leave to be
//! inferred.

mod acceptor;
mod counter;
mod graph;
mod machine;
mod mealy;
mod omega;
mod text;
mod token;
mod write;

use super::names::Names;
use crate::automata::{Document, Model};
use crate::{Error, Result};
use machine::{Dialect, Machine};

pub(super) use token::{graphs, recognizes};
pub(super) use write::write;

const KIND: &str = "lariat_kind";
const ALPHABET: &str = "lariat_alphabet";
const OUTPUTS: &str = "lariat_outputs";
const PROPOSITIONS: &str = "lariat_propositions";
const ACCEPTANCE: &str = "lariat_acceptance";
const COMMENT: &str = "lariat_comment";
const UNFINISHED: &str = "lariat_unfinished";

/// Reads the graph that starts at byte `offset`.
pub(super) fn read(text: &str, offset: usize) -> Result<Document> {
    let mut machine = Machine::new(graph::Graph::parse(text, offset)?)?;
    let (kind, place) = machine.setting(KIND).unwrap_or_else(|| (infer_kind(&machine), offset));
    let kind = kind.to_owned();
    if kind != "omega" {
        machine.assume_start()?;
    }
    let model = match &*kind {
        "dfa" | "nfa" => acceptor::read(&machine).map(Model::Finite),
        "mealy" => mealy::read(&machine).map(Model::Mealy),
        "roca" => counter::read(&machine).map(Model::Counter),
        "omega" => omega::read(&machine).map(Model::from),
        _ => Err(Error::input("expected `dfa`, `nfa`, `mealy`, `roca` or `omega`").at(text, place)),
    };
    let document = model.map_err(|error| machine.locate(error))?.into();
    let unfinished = machine.setting(UNFINISHED).is_some();
    Ok(Document { comment: machine.json_setting(COMMENT)?, unfinished, ..document })
}

/// A graph is a Mealy machine if no state accepts and a label has an output.
fn infer_kind(machine: &Machine<'_>) -> &'static str {
    let accepts = machine.dialect == Dialect::Kernel
        || (0..machine.nodes.len()).any(|state| machine.is_accepting(state));
    let has_outputs = machine.labels().any(|(label, _)| mealy::has_output(label));
    if has_outputs && !accepts { "mealy" } else { "nfa" }
}

/// The names that the attribute `key` lists. Labels may add others.
fn declared(machine: &Machine<'_>, key: &str) -> Result<Names> {
    let mut names = Names::default();
    for name in machine.json_setting::<Vec<String>>(key)?.unwrap_or_default() {
        names.number(&name)?;
    }
    Ok(names)
}

/// The lines of a label that are not blank.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

/// The parts of `a, b(x,y), c`, on any number of lines.
fn list(text: &str) -> impl Iterator<Item = &str> {
    lines(text).flat_map(|line| {
        let mut depth = 0_usize;
        let parts = line.split(move |c| {
            match c {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            c == ',' && depth == 0
        });
        let is_list = parts.clone().all(|part| !part.trim().is_empty());
        parts.filter(move |_| is_list).chain((!is_list).then_some(line)).map(str::trim)
    })
}

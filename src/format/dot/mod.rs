//! Graphviz's DOT, with the conventions of AALpy, LearnLib and the Linux kernel's models.
//!
//! [`graph`] reads the language, [`machine`] finds the states in it, and a module for each kind
//! of automaton reads the labels.

mod acceptor;
mod counter;
pub mod dialects;
mod graph;
mod machine;
mod mealy;
mod omega;
mod settings;
mod text;
mod token;
mod write;

use super::scanner::Scanner;
use crate::automata::{Document, Model};
use crate::{Error, Result};
use machine::{Dialect, Machine};
use settings::{COMMENT, KIND, UNFINISHED};

pub(super) use token::recognizes;
pub(super) use write::write;

/// The kind of a graph that cannot be read back.
const DRAWING: &str = "drawing";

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
        DRAWING => Err(Error::unsupported(
            "this is only a drawing of a counter with a capacity or outputs",
        )
        .at(text, place)
        .with_help("give the .roca file that it was drawn from")),
        "omega" => omega::read(&machine).map(Model::from),
        _ => Err(Error::input("expected `dfa`, `nfa`, `mealy`, `roca` or `omega`").at(text, place)),
    };
    let document = model.map_err(|error| machine.locate(error))?.into();
    let lacks_acceptance =
        machine.setting(KIND).is_none() && kind == "nfa" && !shows_acceptance(&machine);
    let unfinished = machine.setting(UNFINISHED).is_some();
    Ok(Document {
        comment: machine.json_setting(COMMENT)?,
        unfinished,
        lacks_acceptance,
        ..document
    })
}

/// Where each graph starts.
pub(super) fn graphs(text: &str) -> Result<Vec<usize>> {
    Scanner::new(text, 0, token::uncomment).models(token::skip_graph, |start| {
        read(text, start.offset()).err().unwrap_or_else(|| start.expected("a graph"))
    })
}

fn shows_acceptance(machine: &Machine<'_>) -> bool {
    machine.dialect == Dialect::Kernel || machine.has_accepting_state()
}

/// A graph is a Mealy machine if no state accepts and a label has an output.
fn infer_kind(machine: &Machine<'_>) -> &'static str {
    let has_outputs = machine.labels().any(|(label, _)| mealy::has_output(label));
    if has_outputs && !shows_acceptance(machine) { "mealy" } else { "nfa" }
}

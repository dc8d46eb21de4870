//! Reading, writing and drawing models, and the commands `info`, `convert` and `compile`.

#[path = "../../fuzz/src/lib.rs"]
mod fuzz;

mod ba;
mod commands;
mod corpus;
mod dialects;
mod dot;
mod hoa;
mod hostile;
mod memory;
mod mutations;
mod pictures;
mod source;
mod words;

use lariat::automata::{self, Agreement, Document};
use lariat::format::{self, Format, ReadOptions};

fn read(text: &str) -> Document {
    format::read(text, &ReadOptions::default()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The whole message with which `text` is refused.
fn refusal(text: &str) -> String {
    format::read(text, &ReadOptions::default()).expect_err("the text is refused").to_string()
}

fn write(document: &Document, format: Format) -> String {
    format::write(document, format).unwrap()
}

fn names(document: &Document) -> Vec<&str> {
    document.model.alphabet().names().collect()
}

fn accepts(document: &Document, word: &str) -> bool {
    let word = format::word::parse(word, document.model.alphabet()).unwrap();
    automata::accepts(&document.model, &word).unwrap()
}

fn same(first: &Document, second: &Document) -> bool {
    matches!(automata::equivalent(&first.model, &second.model).unwrap(), Agreement::Equal)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// Names that mean something in C, Rust, DOT, XML or HOA, or that differ only in their signs.
const HOSTILE_NAMES: [&str; 22] = [
    "a\"b",
    "*/",
    "/*",
    "int",
    "<x>",
    "été",
    "a-b",
    "a_b",
    "A_B",
    "a_b_2",
    "alphabet",
    "image",
    "included",
    "back\\",
    "two\nlines",
    " padded ",
    "",
    "x -> label",
    "a/b",
    "a,b",
    "&amp;",
    "??/",
];

/// A DFA that counts steps modulo two, with an event for each of `names`.
fn acceptor_over(names: &[&str]) -> Document {
    use lariat::automata::{Alphabet, DeterministicBuf, FiniteAutomaton, Model};
    let next = [1, 0].into_iter().flat_map(|state| vec![lariat::model::State(state); names.len()]);
    let table = DeterministicBuf::from_tables(names.len(), next.collect(), vec![true, false]);
    let alphabet = Alphabet::events(names.iter().copied()).unwrap();
    Model::Finite(FiniteAutomaton::from_table(alphabet, &table.unwrap()).unwrap()).into()
}

//! Writing DOT that AALpy and AutomataLib load.
//!
//! AALpy reads line by line, so the layout matters. AutomataLib's grammar has no `<…>` values.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::settings::{ACCEPTANCE, ALPHABET, COMMENT, KIND, OUTPUTS, PROPOSITIONS, UNFINISHED};
use super::text::{SLASH, escape};
use super::token::KEYWORDS;
use crate::automata::{Alphabet, Document, Model};
use crate::format::diagram::{Arrow, Circle, Diagram};
use crate::format::hoa::acceptance::spell_condition;
use crate::format::output::Output;
use crate::format::summary::kind;
use crate::{Error, Result};

pub fn write(document: &Document) -> Result<String> {
    let Diagram { circles, starts, arrows, .. } = Diagram::of(&document.model)?;
    let mut text = Output::default();
    settings(document, &mut text)?;
    let nodes = node_names(&circles);
    for (node, Circle { name, double }) in nodes.iter().zip(&circles) {
        let shape = if *double { ", shape=doublecircle" } else { "" };
        put!(text, "{node} [label=\"{}\"{shape}];", escape(name));
    }
    let is_mealy = matches!(document.model, Model::Mealy(_));
    for Arrow { source, target, trigger, effect, .. } in &arrows {
        let trigger = if is_mealy { escape(trigger).replace('/', SLASH) } else { escape(trigger) };
        let (source, target) = (&nodes[source.index()], &nodes[target.index()]);
        put!(text, "{source} -> {target} [label=\"{trigger}{}\"];", escape(effect));
        text.check()?;
    }
    put!(text, "__start0 [shape=none, label=\"\"];");
    for start in starts {
        put!(text, "__start0 -> {} [label=\"\"];", nodes[start.index()]);
    }
    put!(text, "}}");
    text.finish()
}

/// The first line, and the attributes that keep what the edges do not show.
fn settings(document: &Document, text: &mut Output) -> Result<()> {
    let Document { model, comment, unfinished, .. } = document;
    let is_drawing = model
        .counter_table()
        .is_some_and(|it| it.capacity().is_some() || model.outputs().is_some());
    let kind = if is_drawing { super::DRAWING } else { kind(model) };
    put!(text, "digraph model {{\n{KIND}={kind};");
    let key = match model {
        _ if model.alphabet().has_events() => ALPHABET,
        Model::Omega(_) => PROPOSITIONS,
        _ => {
            let kind = model.description();
            return Err(Error::unsupported(format!("in DOT, {kind} has named events")));
        }
    };
    put!(text, "{key}=\"{}\";", names(model.alphabet()));
    match model {
        Model::Mealy(machine) => put!(text, "{OUTPUTS}=\"{}\";", names(&machine.outputs)),
        Model::Omega(property) => {
            put!(text, "{ACCEPTANCE}=\"{}\";", spell_condition(&property.automaton.acceptance));
        }
        Model::Finite(_) | Model::Counter(_) | Model::CounterMealy(_) => {}
    }
    if let Some(comment) = comment {
        put!(text, "{COMMENT}=\"{}\";", json(comment));
    }
    if *unfinished {
        put!(text, "{UNFINISHED}=true;");
    }
    Ok(())
}

/// A JSON list, in lines short enough for Graphviz.
fn names(alphabet: &Alphabet) -> String {
    let names: Vec<_> = alphabet.names().map(json).collect();
    format!("[{}]", names.chunks(8).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n"))
}

/// A JSON string that fits between DOT's quotes, and that AALpy takes for no node or edge.
///
/// Readers disagree on a backslash before a quote, so the text's own are written by their codes.
fn json(text: &str) -> String {
    let json = Value::from(text).to_string();
    let inner = json[1..json.len() - 1].replace(r"\\", r"\u005c").replace("\\\"", r"\u0022");
    format!("\\\"{}\\\"", inner.replace('>', r"\u003e").replace("label", r"\u006cabel"))
}

/// The states' own names if they are all plain identifiers, or else `s0`, `s1`, ….
fn node_names(circles: &[Circle]) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let plain = circles.iter().all(|Circle { name, .. }| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && !KEYWORDS.iter().any(|keyword| name.eq_ignore_ascii_case(keyword))
            && seen.insert(name)
    });
    let name = |(state, circle): (_, &Circle)| {
        if plain { circle.name.clone() } else { format!("s{state}") }
    };
    circles.iter().enumerate().map(name).collect()
}

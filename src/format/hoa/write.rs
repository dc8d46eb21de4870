//! Writing HOA.

use rustc_hash::FxHashMap;

use super::acceptance::{name, spell_condition, spell_marks};
use crate::Result;
use crate::automata::{Alphabet, Document, Guard, Guards, Marks, OmegaAutomaton};
use crate::format::cover;
use crate::format::output::Output;
use crate::format::scanner::quote;
use crate::model::State;

/// Up to this many events, each one's alias lists all the others as false. That is easy to read
/// but quadratic; where to stop is a judgement.
const FEW_EVENTS: usize = 64;
/// A label of more bytes is written once, as an alias. It is a judgement too.
const LONG_LABEL: usize = 200;

pub fn write(automaton: &OmegaAutomaton, document: &Document) -> Result<String> {
    let OmegaAutomaton { alphabet, acceptance, starts, .. } = automaton;
    let mut labels = Labels::new(automaton);
    let (body, marks_edges) = body(automaton, &mut labels)?;
    let mut text = Output::default();
    put!(text, "HOA: v1");
    if let Some(comment) = &document.comment {
        put!(text, "name: {}", quote(comment));
    }
    if document.unfinished {
        put!(text, "lariat-unfinished: t");
    }
    put!(text, "States: {}", automaton.state_count());
    for start in starts {
        put!(text, "Start: {}", start.0);
    }
    let names: String = alphabet.names().map(|name| format!(" {}", quote(name))).collect();
    put!(text, "AP: {}{names}", alphabet.names().len());
    if alphabet.has_events() {
        put!(text, "lariat-events: t");
    }
    if let Some(name) = name(acceptance) {
        put!(text, "acc-name: {name}");
    }
    put!(text, "Acceptance: {}", spell_condition(acceptance));
    let placement = if marks_edges { "" } else { " state-acc" };
    put!(text, "properties: trans-labels explicit-labels{placement}");
    put!(text, "{}--BODY--\n{body}--END--", labels.aliases.finish()?);
    text.finish()
}

/// The body, and whether any edge in it has marks.
fn body(automaton: &OmegaAutomaton, labels: &mut Labels<'_>) -> Result<(String, bool)> {
    let relevant = automaton.acceptance.sets();
    let (mut text, mut marks_edges) = (Output::default(), false);
    for state in State::range(automaton.state_count()) {
        put!(text, "State: {}{}", state.0, spell_marks(automaton.state_marks(state) & relevant));
        for edge in automaton.transitions(state) {
            let marks = edge.marks & relevant;
            marks_edges |= marks != Marks::NONE;
            put!(text, "[{}] {}{}", labels.of(edge.guard), edge.target.0, spell_marks(marks));
            text.check().and(labels.aliases.check())?;
        }
    }
    Ok((text.finish()?, marks_edges))
}

/// Each guard's label, and the `Alias:` lines that they need.
struct Labels<'a> {
    automaton: &'a OmegaAutomaton,
    aliases: Output,
    event_aliases: Vec<String>,
    known: FxHashMap<Guard, String>,
}

impl<'a> Labels<'a> {
    fn new(automaton: &'a OmegaAutomaton) -> Self {
        let mut aliases = Output::default();
        let event_aliases = define_events(&automaton.alphabet, &mut aliases);
        Self { automaton, aliases, event_aliases, known: FxHashMap::default() }
    }

    fn of(&mut self, guard: Guard) -> &str {
        let OmegaAutomaton { alphabet, guards, .. } = self.automaton;
        self.known.entry(guard).or_insert_with(|| {
            let label = if alphabet.has_events() {
                let events = guards.letters(guard).into_iter();
                events.map(|i| &*self.event_aliases[i.index()]).collect::<Vec<_>>().join(" | ")
            } else {
                cover::spell(guards, guard, "t", |index| index.to_string())
                    .unwrap_or_else(|| define_nodes(guards, guard, &mut self.aliases))
            };
            if label.len() <= LONG_LABEL {
                return label;
            }
            put!(self.aliases, "Alias: @label-{} {label}", guard.index());
            format!("@label-{}", guard.index())
        })
    }
}

/// Defines an alias for each event, in which it alone is true, and returns their names.
fn define_events(alphabet: &Alphabet, text: &mut Output) -> Vec<String> {
    let count = if alphabet.has_events() { alphabet.names().len() } else { 0 };
    let is_word = |name: &str| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    let by_name = alphabet.names().all(is_word);
    let alias = |i| if by_name { format!("@{}", alphabet.name(i)) } else { format!("@e{i}") };
    let aliases: Vec<_> = (0..count).map(alias).collect();
    if count > FEW_EVENTS {
        // Sharing the runs of false propositions keeps the text linear in the alphabet.
        put!(text, "Alias: @none-below-0 t\nAlias: @none-from-{count} t");
        for (low, high) in (0..count).zip((0..count).rev()) {
            put!(text, "Alias: @none-below-{} @none-below-{low}&!{low}", low + 1);
            put!(text, "Alias: @none-from-{high} !{high}&@none-from-{}", high + 1);
        }
    }
    for (event, alias) in aliases.iter().enumerate() {
        if count > FEW_EVENTS {
            put!(text, "Alias: {alias} @none-below-{event}&{event}&@none-from-{}", event + 1);
        } else {
            let literal = |i| if i == event { format!("{i}") } else { format!("!{i}") };
            put!(text, "Alias: {alias} {}", (0..count).map(literal).collect::<Vec<_>>().join("&"));
        }
    }
    aliases
}

/// Defines an alias for each node of a diagram that has no short cover, and returns the root's.
fn define_nodes(guards: &Guards, guard: Guard, text: &mut Output) -> String {
    let alias = |node: u32| match node {
        0 => "f".to_owned(),
        1 => "t".to_owned(),
        _ => format!("@g{}-{node}", guard.index()),
    };
    let mut last = 1;
    let define = |bit, [low, high]: [u32; 2]| {
        last += 1;
        put!(text, "Alias: {} !{bit}&{} | {bit}&{}", alias(last), alias(low), alias(high));
        last
    };
    alias(guards.diagrams().fold(guards.root(guard), |leaf| leaf, define))
}

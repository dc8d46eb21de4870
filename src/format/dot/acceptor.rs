//! Acceptors of finite words, the Linux kernel's models among them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Key;
use super::machine::{Dialect, Machine};
use super::settings::{ALPHABET, KIND};
use super::text::{lines, list, shown};
use crate::automata::{FiniteAutomaton, NondeterministicBuf};
use crate::format::limits::{self, MAX_NAMES};
use crate::format::names::JOINT_START;
use crate::model::{Edge, Letter, State};
use crate::{Error, Result};

pub fn read(machine: &Machine<'_>) -> Result<FiniteAutomaton> {
    let is_kernel = machine.dialect == Dialect::Kernel;
    refuse_state_annotations(machine)?;
    let (mut events, commas) = (machine.declared(ALPHABET)?, Commas::new(machine));
    let mut listed = 0;
    let letters = machine.interpret(|label, edge| {
        let text = shown(label);
        if is_kernel && text.contains(';') {
            return Err(hybrid());
        }
        let names: Box<dyn Iterator<Item = &str>> = match &*text {
            name if events.contains(name) => Box::new([name].into_iter()),
            name if matches!(name.trim(), "" | "ε" | "&epsilon;") => {
                return Err(Error::unsupported("this edge reads no event")
                    .with_help("give it a label; ε-transitions are not supported"));
            }
            _ if label.html => Box::new(lines(&text).flat_map(|line| line.split(" | "))),
            _ if commas.separate(&text, edge.label) => Box::new(list(&text)),
            _ => Box::new(lines(&text)),
        };
        let letter = |name| {
            listed += 1;
            limits::check_transitions(listed)?;
            events.number(name).map(Letter::at)
        };
        names.map(letter).collect::<Result<Vec<_>>>()
    })?;
    let count = machine.edges.iter().map(|edge| letters[&edge.label].len()).sum();
    limits::check_transitions(count)?;

    let accepts = |state| is_kernel || machine.is_accepting(state);
    let mut rows: Vec<_> = (0..machine.nodes.len()).map(|q| (accepts(q), Vec::new())).collect();
    for edge in &machine.edges {
        let target = State::at(edge.target);
        let (_, row) = &mut rows[edge.source];
        row.extend(letters[&edge.label].iter().map(|&letter| Edge { letter, target }));
    }
    let mut state_names = machine.state_names()?;
    let initial = machine.only_start().unwrap_or_else(|_| {
        let starts = machine.starts.iter().map(|start| &rows[start.index()]);
        let edges = starts.clone().flat_map(|(_, edges)| edges).copied().collect();
        rows.push((starts.clone().any(|&(accepts, _)| accepts), edges));
        state_names.push(JOINT_START.to_owned());
        State::at(rows.len() - 1)
    });
    for (_, edges) in &mut rows {
        edges.sort_unstable();
        edges.dedup();
    }
    let table = NondeterministicBuf::from_rows(events.len(), initial, rows)?;
    Ok(FiniteAutomaton { alphabet: events.into_events()?, state_names, table })
}

fn hybrid() -> Error {
    Error::unsupported("this is a hybrid automaton: guards and clocks are not supported")
        .with_help("give each outcome of a guard, and each timeout, an event of its own")
}

/// A kernel model's invariants and a Moore machine's outputs are in the labels of its nodes.
fn refuse_state_annotations(machine: &Machine<'_>) -> Result<()> {
    let mut seen = FxHashSet::default();
    // Double circles may only stress some states of a Moore machine, but then all show an output.
    let shows_output = |state| shown(machine.node_label(state)).contains(" / ");
    let may_be_moore = !machine.has_accepting_state() || (0..machine.nodes.len()).all(shows_output);
    for (state, &node) in machine.nodes.iter().enumerate() {
        let label = machine.node_label(state);
        if machine.setting(ALPHABET).is_some() || !seen.insert(std::ptr::from_ref(label)) {
            continue;
        }
        let is_record = machine.graph.attribute(node, Key::Shape).raw.ends_with("record");
        let error = match (machine.dialect, shown(label)) {
            (Dialect::Kernel, text) if lines(&text).nth(1).is_some() => hybrid(),
            (Dialect::Kernel, _) => continue,
            _ if machine.setting(KIND).is_some() => continue,
            (_, text) if is_record && text.contains('|') || may_be_moore && text.contains(" / ") => {
                Error::unsupported("Moore machines are not supported")
                    .with_help("put each state's output on the edges into it, as `input/output`; if this is an \
                     acceptor, add `lariat_kind=dfa`")
            }
            _ => continue,
        };
        return Err(machine.graph.locate(error, machine.graph.nodes[node].place));
    }
    Ok(())
}

/// Whether `a,b` is two events, as people write it, or one, as a learner would.
///
/// In a learner's file it is two only if a part is used elsewhere and some state lacks the label.
struct Commas {
    by_hand: bool,
    labels_with_part: FxHashMap<String, usize>,
    missing_somewhere: FxHashSet<usize>,
}

impl Commas {
    fn new(machine: &Machine<'_>) -> Self {
        let mut commas = Self {
            by_hand: machine.dialect != Dialect::Learner,
            labels_with_part: FxHashMap::default(),
            missing_somewhere: FxHashSet::default(),
        };
        if commas.by_hand || !machine.labels().any(|(label, _)| label.raw.contains(',')) {
            return commas;
        }
        let mut uses = vec![0; machine.graph.values.len()];
        machine.edges.iter().for_each(|edge| uses[edge.label] += 1);
        for (label, edge) in machine.labels() {
            for part in list(&shown(label)).take(MAX_NAMES - commas.labels_with_part.len()) {
                *commas.labels_with_part.entry(part.to_owned()).or_default() += 1;
            }
            if uses[edge.label] < machine.nodes.len() {
                commas.missing_somewhere.insert(edge.label);
            }
        }
        commas
    }

    fn separate(&self, text: &str, label: usize) -> bool {
        let is_shared = |part| self.labels_with_part.get(part).is_some_and(|&count| count > 1);
        self.by_hand || self.missing_somewhere.contains(&label) && list(text).any(is_shared)
    }
}

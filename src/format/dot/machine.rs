//! The states, start states and transitions that a graph draws, whatever its labels mean.

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::graph::{Edge, Graph, Key};
use super::settings::KIND;
use super::text::{shown, unescape};
use super::token::Id;
use crate::format::limits::{self, MAX_BYTES};
use crate::format::names::NameTable;
use crate::memory::check_room_for_names;
use crate::model::State;
use crate::{Error, Result};

/// Who drew the graph, as its start marker tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// `__start0`: AALpy, LearnLib or Lariat.
    Learner,
    /// `__init_NAME`: a model for the Linux kernel's runtime verification.
    Kernel,
    Other,
}

pub struct Machine<'a> {
    pub graph: Graph<'a>,
    pub dialect: Dialect,
    /// The node of each state.
    pub nodes: Vec<usize>,
    pub starts: Vec<State>,
    /// Their ends are states, not nodes.
    pub edges: Vec<Edge>,
}

impl<'a> Machine<'a> {
    pub fn new(mut graph: Graph<'a>) -> Result<Self> {
        refuse_merged_edges(&graph)?;
        let (dialect, markers) = markers(&graph)?;
        let nodes: Vec<_> = (0..markers.len()).filter(|&node| !markers[node]).collect();
        let mut states = vec![0; markers.len()];
        nodes.iter().enumerate().for_each(|(state, &node)| states[node] = state);
        if let Some(edge) = graph.edges.iter().find(|edge| markers[edge.target]) {
            return Err(graph.locate(Error::input("an edge leads to the start marker"), edge.place));
        }
        let mut edges = std::mem::take(&mut graph.edges);
        let marked = edges.extract_if(.., |edge| markers[edge.source]).map(|edge| edge.target);
        let flagged = nodes.iter().filter(|&&n| graph.attribute(n, Key::Initial).raw == "true");
        let mut starts: Vec<_> =
            marked.chain(flagged.copied()).map(|n| State::at(states[n])).collect();
        starts.sort_unstable();
        starts.dedup();
        for edge in &mut edges {
            (edge.source, edge.target) = (states[edge.source], states[edge.target]);
        }
        Ok(Self { graph, dialect, nodes, starts, edges })
    }

    /// Without a marker, the first node is the start, provided that it looks like one.
    pub fn assume_start(&mut self) -> Result<()> {
        if !self.starts.is_empty() {
            return Ok(());
        }
        let first = self.nodes.first().map(|&node| self.graph.name(node));
        let first = first.ok_or_else(|| self.locate(Error::input("the graph has no states")))?;
        let leads = self.edges.first().is_none_or(|edge| edge.source == 0);
        if !leads && first.trim_start_matches(char::is_alphabetic) != "0" {
            let error = Error::input("the graph does not say which state is the start");
            return Err(self.locate(error.with_help("add an edge `__start0 -> STATE`")));
        }
        self.starts.push(State(0));
        Ok(())
    }

    /// The start state of a kind of automaton that has only one.
    pub fn only_start(&self) -> Result<State> {
        match self.starts[..] {
            [start] => Ok(start),
            _ => Err(self.locate(Error::input("this kind of automaton has one start state"))),
        }
    }

    pub fn is_accepting(&self, state: usize) -> bool {
        draws_accepting(&self.graph, self.nodes[state])
    }

    pub fn has_accepting_state(&self) -> bool {
        (0..self.nodes.len()).any(|state| self.is_accepting(state))
    }

    pub fn node_label(&self, state: usize) -> &Id<'a> {
        self.graph.attribute(self.nodes[state], Key::Label)
    }

    /// Other tools' labels only decorate a node; Lariat's hold a name that may be no identifier.
    pub fn state_names(&self) -> Result<Vec<String>> {
        let own = self.setting(KIND).is_some();
        let mut bytes = 0;
        let name = |(state, &node)| {
            let label = self.node_label(state);
            let name = match own && !label.raw.is_empty() {
                true => shown(label),
                false => unescape(self.graph.name(node)),
            };
            // One default label can be the name of every node.
            bytes += name.len();
            limits::check(bytes, MAX_BYTES, "bytes in the names of states").map(|()| name)
        };
        let names = self.nodes.iter().enumerate().map(name).collect::<Result<_>>()?;
        check_room_for_names(bytes).map(|()| names)
    }

    /// The edges' distinct labels in order of first use, each with the place of that use.
    pub fn labels(&self) -> impl Iterator<Item = (&Id<'a>, &Edge)> {
        let mut seen = vec![false; self.graph.values.len()];
        let first_uses =
            self.edges.iter().filter(move |edge| !std::mem::replace(&mut seen[edge.label], true));
        first_uses.map(|edge| (&self.graph.values[edge.label], edge))
    }

    /// The meaning of each label that is in use, by [`Edge::label`].
    pub fn interpret<T>(
        &self,
        mut meaning: impl FnMut(&Id<'a>, &Edge) -> Result<T>,
    ) -> Result<FxHashMap<usize, T>> {
        let interpret = |(label, edge): (_, &Edge)| match meaning(label, edge) {
            Ok(meaning) => Ok((edge.label, meaning)),
            Err(error) => Err(self.graph.locate(error, edge.place)),
        };
        self.labels().map(interpret).collect()
    }

    /// The text and place of one of the graph's attributes.
    pub fn setting(&self, key: &str) -> Option<(&str, usize)> {
        self.graph.settings.get(key).map(|(value, place)| (&*value.raw, *place))
    }

    /// One of the graph's attributes that holds JSON.
    pub fn json_setting<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let parse = |(value, place): &(Id<'_>, usize)| {
            let unquoted = (!value.html).then(|| value.raw.replace("\\\"", "\""));
            serde_json::from_str(unquoted.as_deref().unwrap_or(&value.raw)).map_err(|fault| {
                self.graph.locate(Error::input(format!("{key} is malformed: {fault}")), *place)
            })
        };
        self.graph.settings.get(key).map(parse).transpose()
    }

    /// The names that the attribute `key` lists. Labels may add others.
    pub fn declared(&self, key: &str) -> Result<NameTable> {
        let mut names = NameTable::default();
        for name in self.json_setting::<Vec<String>>(key)?.unwrap_or_default() {
            names.number(&name)?;
        }
        Ok(names)
    }

    /// Places `error` at the start of the graph.
    pub fn locate(&self, error: Error) -> Error {
        self.graph.locate(error, self.graph.place)
    }
}

fn draws_accepting(graph: &Graph<'_>, node: usize) -> bool {
    let shape = &graph.attribute(node, Key::Shape).raw;
    ["doublecircle", "doubleoctagon"].iter().any(|double| shape.eq_ignore_ascii_case(double))
        || graph.attribute(node, Key::Peripheries).raw == "2"
}

/// Which nodes only point at a start state.
fn markers(graph: &Graph<'_>) -> Result<(Dialect, Vec<bool>)> {
    for (prefix, dialect) in [("__start", Dialect::Learner), ("__init_", Dialect::Kernel)] {
        let markers: Vec<_> = graph.nodes.keys().map(|name| name.starts_with(prefix)).collect();
        if markers.contains(&true) {
            return Ok((dialect, markers));
        }
    }
    // Any other marker is a node that no edge enters, and is hidden or has unlabelled edges.
    let is_hidden = |node| {
        graph.attribute(node, Key::Shape).raw == "point"
            || graph.attribute(node, Key::Style).raw == "invis"
    };
    let mut markers = vec![false; graph.nodes.len()];
    graph.edges.iter().for_each(|edge| markers[edge.source] = !draws_accepting(graph, edge.source));
    for edge in &graph.edges {
        markers[edge.target] = false;
        markers[edge.source] &= is_hidden(edge.source) || graph.values[edge.label].raw.is_empty();
    }
    let is_spots =
        |&node: &usize| markers[node] && graph.attribute(node, Key::Style).raw == "invis";
    if let Some(node) = graph.nodes.get_index_of("I").filter(is_spots) {
        let error = Error::unsupported("this is Spot's picture of an automaton on infinite words")
            .with_help("save it as HOA, by leaving out Spot's --dot");
        return Err(graph.locate(error, graph.nodes[node].place));
    }
    Ok((Dialect::Other, markers))
}

/// Graphviz would show one label of the two, and other readers keep both.
fn refuse_merged_edges(graph: &Graph<'_>) -> Result<()> {
    let mut labels = FxHashMap::default();
    for edge in graph.edges.iter().take_while(|_| graph.strict) {
        if *labels.entry((edge.source, edge.target)).or_insert(edge.label) != edge.label {
            let error = Error::input("a strict graph has one edge between two nodes");
            return Err(graph.locate(error.with_help("remove `strict`"), edge.place));
        }
    }
    Ok(())
}

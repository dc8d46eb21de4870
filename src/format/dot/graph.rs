//! The DOT language: from text to nodes and edges, with the attributes that an automaton needs.

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::token::{Id, id, keyword, uncomment};
use crate::format::limits::{self, MAX_DEPTH, MAX_NAMES, MAX_TRANSITIONS, MAX_VALUE_BYTES};
use crate::format::scanner::Scanner;
use crate::memory::Growth;
use crate::{Cancellation, Error, Result};

/// The attributes of nodes and edges that are kept.
#[derive(Clone, Copy)]
pub enum Key {
    Label,
    Shape,
    Style,
    Peripheries,
    Initial,
}

const KEYS: [&str; 5] = ["label", "shape", "style", "peripheries", "initial"];

/// For each [`Key`], the position of its value in [`Graph::values`].
type Attributes = [Option<u32>; KEYS.len()];

pub struct Node {
    pub place: usize,
    attributes: Attributes,
}

pub struct Edge {
    pub place: usize,
    pub source: usize,
    pub target: usize,
    /// The position of its label in [`Graph::values`].
    pub label: usize,
}

pub struct Graph<'a> {
    text: &'a str,
    pub place: usize,
    pub strict: bool,
    /// The graph's own `lariat_` attributes, with their places.
    pub settings: FxHashMap<Cow<'a, str>, (Id<'a>, usize)>,
    /// By name, in order of first mention.
    pub nodes: IndexMap<Cow<'a, str>, Node, FxBuildHasher>,
    pub edges: Vec<Edge>,
    /// The distinct values, so that each label is interpreted once. The first is empty.
    pub values: IndexSet<Id<'a>, FxBuildHasher>,
}

impl<'a> Graph<'a> {
    /// Reads the graph that starts at byte `offset`.
    pub fn parse(text: &'a str, offset: usize) -> Result<Self> {
        let mut scanner = Scanner::new(text, offset, uncomment);
        let strict = keyword(&mut scanner, "strict");
        if !keyword(&mut scanner, "digraph") {
            return Err(scanner.expected("`digraph`"));
        }
        if scanner.peek() != Some(b'{') {
            id(&mut scanner, "the graph's name or `{`")?;
        }
        let graph = Self {
            text,
            place: offset,
            strict,
            settings: FxHashMap::default(),
            nodes: IndexMap::default(),
            edges: Vec::new(),
            values: [Id { raw: "".into(), html: false }].into_iter().collect(),
        };
        let mut parser =
            Parser { scanner, graph, mentions: Vec::new(), work: 0, growth: Growth::default() };
        parser.block(Scope::default())?;
        Ok(parser.graph)
    }

    /// A node's attribute, which is empty if it is not set.
    pub fn attribute(&self, node: usize, key: Key) -> &Id<'a> {
        &self.values[self.nodes[node].attributes[key as usize].unwrap_or(0) as usize]
    }

    pub fn name(&self, node: usize) -> &str {
        self.nodes.get_index(node).map_or("", |(name, _)| name)
    }

    pub fn locate(&self, error: Error, place: usize) -> Error {
        error.at(self.text, place)
    }
}

/// The defaults for new nodes and edges. A subgraph starts with those around it.
#[derive(Clone, Copy, Default)]
struct Scope {
    depth: usize,
    node: Attributes,
    edge: Attributes,
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    graph: Graph<'a>,
    /// The nodes named in the current top-level statement. An edge's end is a range of them.
    mentions: Vec<usize>,
    /// Mentions visited for edges, which nested subgraphs could make quadratic.
    work: usize,
    growth: Growth,
}

impl Parser<'_> {
    fn block(&mut self, mut scope: Scope) -> Result<()> {
        limits::check(scope.depth, MAX_DEPTH, "nested subgraphs")?;
        self.scanner.expect("{")?;
        let cancellation = Cancellation::current();
        while !self.scanner.eat("}") {
            cancellation.check()?;
            let start = self.scanner.offset();
            self.statement(&mut scope).map_err(|error| self.scanner.locate(error, start))?;
            while self.scanner.eat(";") {}
            if scope.depth == 0 {
                self.mentions.clear();
            }
        }
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope) -> Result<()> {
        let start = self.scanner;
        if keyword(&mut self.scanner, "node") {
            scope.node = overlay(scope.node, self.attributes(false)?);
        } else if keyword(&mut self.scanner, "edge") {
            scope.edge = overlay(scope.edge, self.attributes(false)?);
        } else if keyword(&mut self.scanner, "graph") {
            self.attributes(scope.depth == 0)?;
        } else {
            let assigns = id(&mut self.scanner, "a name").is_ok() && self.scanner.eat("=");
            self.scanner = start;
            return match assigns {
                true => self.assignment(&mut Attributes::default(), scope.depth == 0),
                false => self.nodes_or_edges(*scope),
            };
        }
        Ok(())
    }

    fn nodes_or_edges(&mut self, scope: Scope) -> Result<()> {
        let place = self.scanner.offset();
        let first = self.mentions.len();
        let is_subgraph = self.end(scope)?;
        let mut sources = first..self.mentions.len();
        let mut own_edges = Vec::new();
        while self.scanner.eat("->") {
            self.end(scope)?;
            let targets = sources.end..self.mentions.len();
            let before = self.graph.edges.len();
            self.connect([sources, targets.clone()], place)?;
            own_edges.push(before..self.graph.edges.len());
            limits::check_transitions(own_edges.len())?;
            sources = targets;
        }
        if self.scanner.rest().starts_with("--") {
            return Err(self.scanner.expected("`->`, as an automaton's edges have a direction"));
        }
        let attributes = self.attributes(false)?;
        if own_edges.is_empty() && !is_subgraph {
            for &node in &self.mentions[sources] {
                let node = &mut self.graph.nodes[node];
                node.attributes = overlay(node.attributes, attributes);
            }
        }
        let label = overlay(scope.edge, attributes)[Key::Label as usize].unwrap_or(0);
        for edge in own_edges.into_iter().flatten() {
            self.graph.edges[edge].label = label as usize;
        }
        Ok(())
    }

    /// Adds an edge from each node of one end to each node of the other.
    fn connect(&mut self, ends: [std::ops::Range<usize>; 2], place: usize) -> Result<()> {
        self.work += ends[0].len() + ends[1].len();
        limits::check_transitions(self.work / 2)?;
        let [sources, targets] = ends.map(|end| {
            let mut nodes = self.mentions[end].to_vec();
            nodes.sort_unstable();
            nodes.dedup();
            nodes
        });
        let added = sources.len().saturating_mul(targets.len());
        limits::check_transitions(self.graph.edges.len().saturating_add(added))?;
        self.check_room(added)?;
        for source in sources {
            let edges = targets.iter().map(|&target| Edge { place, source, target, label: 0 });
            self.graph.edges.extend(edges);
        }
        Ok(())
    }

    /// Fails unless there is room to go on with `added` more edges, and to make an automaton of them.
    fn check_room(&mut self, added: usize) -> Result<()> {
        let Graph { nodes, edges, values, .. } = &self.graph;
        self.growth.check(160 * nodes.len() + 40 * (edges.len() + added) + 240 * values.len())
    }

    /// Reads a list of nodes or a subgraph, and says whether it was a subgraph.
    fn end(&mut self, scope: Scope) -> Result<bool> {
        if keyword(&mut self.scanner, "subgraph") && self.scanner.peek() != Some(b'{') {
            id(&mut self.scanner, "the subgraph's name or `{`")?;
        } else if self.scanner.peek() != Some(b'{') {
            self.node(scope)?;
            while self.scanner.eat(",") {
                self.node(scope)?;
            }
            return Ok(false);
        }
        self.block(Scope { depth: scope.depth + 1, ..scope }).map(|()| true)
    }

    fn node(&mut self, scope: Scope) -> Result<()> {
        let place = self.scanner.offset();
        let entry = self.graph.nodes.entry(id(&mut self.scanner, "a node or `}`")?.raw);
        self.mentions.push(entry.index());
        entry.or_insert(Node { place, attributes: scope.node });
        while self.scanner.eat(":") {
            id(&mut self.scanner, "a port")?;
        }
        limits::check(self.mentions.len() / 2, MAX_TRANSITIONS, "nodes in one statement")?;
        self.check_room(0)?;
        limits::check(self.graph.nodes.len(), MAX_NAMES, "states")
    }

    fn attributes(&mut self, of_graph: bool) -> Result<Attributes> {
        let mut attributes = Attributes::default();
        while self.scanner.eat("[") {
            while !self.scanner.eat("]") {
                self.assignment(&mut attributes, of_graph)?;
                let _ = self.scanner.eat(",") || self.scanner.eat(";");
            }
        }
        Ok(attributes)
    }

    fn assignment(&mut self, attributes: &mut Attributes, of_graph: bool) -> Result<()> {
        let key = id(&mut self.scanner, "an attribute or `]`")?.raw;
        self.scanner.expect("=")?;
        let place = self.scanner.offset();
        let value = id(&mut self.scanner, "a value")?;
        limits::check(value.raw.len(), MAX_VALUE_BYTES, "bytes in an attribute")?;
        if let Some(slot) = KEYS.iter().position(|&known| known == key) {
            attributes[slot] = Some(self.graph.values.insert_full(value).0 as u32);
        } else if of_graph && key.starts_with("lariat_") {
            self.graph.settings.insert(key, (value, place));
        }
        let distinct = self.graph.values.len() + self.graph.settings.len();
        self.check_room(0)?;
        limits::check(distinct, 2 * MAX_NAMES, "distinct labels")
    }
}

fn overlay(under: Attributes, over: Attributes) -> Attributes {
    std::array::from_fn(|slot| over[slot].or(under[slot]))
}

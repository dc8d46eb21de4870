//! The logs as a graph: some settled states, from which trees of unmerged steps hang.
//!
//! With one state this is the prefix tree. An edge from a state into a tree is *blue*. It is settled
//! by promoting its end to a state, or by folding its tree into the graph at an existing one.

use crate::Result;
use crate::automata::Reaction;
use crate::memory::check_memory;
use crate::model::{Letter, State};
use crate::trace::{Exchange, Session};

/// The position of an edge.
type EdgeId = u32;
const NONE: u32 = u32::MAX;

/// The transitions of a partial machine, row by row. It starts in state 0.
pub(super) type Skeleton = Vec<Option<Reaction>>;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub input: Letter,
    pub output: Letter,
    /// How many logged steps take it.
    pub visits: u32,
    /// The state that it leads to, once that is settled.
    target: u32,
    /// Until then, the first of the edges that follow it.
    first_child: EdgeId,
    next_sibling: EdgeId,
}

impl Edge {
    pub fn target(&self) -> Option<State> {
        (self.target != NONE).then_some(State(self.target))
    }
}

#[derive(Clone, Copy)]
enum Node {
    State(State),
    EndOf(EdgeId),
}

/// A step whose output differs from that of an earlier one in the same place.
pub(super) struct Conflict {
    pub session: usize,
    pub step: usize,
}

#[derive(Default)]
pub(super) struct Graph {
    inputs: usize,
    edges: Vec<Edge>,
    /// Each state's edges, by input.
    cells: Vec<EdgeId>,
    /// The pairs that the latest fold has matched: an edge of the graph, and one of the tree.
    matched: Vec<[EdgeId; 2]>,
    /// The edges that it has moved, each with its new source and its former sibling.
    moved: Vec<(Node, EdgeId, EdgeId)>,
    /// The edges looked at so far, as a measure of time.
    pub work: u64,
}

impl Graph {
    pub fn new(inputs: usize) -> Self {
        Self { inputs, ..Self::default() }
    }

    /// Starts again from `skeleton`, and grows a tree wherever a session leaves it, up to any conflict.
    pub fn rebuild(
        &mut self,
        skeleton: &Skeleton,
        sessions: &[Session],
    ) -> Result<Option<Conflict>> {
        self.edges.clear();
        self.cells = vec![NONE; skeleton.len()];
        for (cell, reaction) in skeleton.iter().enumerate() {
            let Some(Reaction { output, target }) = *reaction else { continue };
            let source = Node::State(State::at(cell / self.inputs));
            let edge = self.add(source, Letter::at(cell % self.inputs), output)?;
            self.edges[edge as usize].target = target.0;
        }
        for (session, Session { steps, .. }) in sessions.iter().enumerate() {
            let mut node = Node::State(State(0));
            for (step, &Exchange { input, output, .. }) in steps.iter().enumerate() {
                let id =
                    self.find(node, input).map_or_else(|| self.add(node, input, output), Ok)?;
                let edge = &mut self.edges[id as usize];
                if edge.output != output {
                    return Ok(Some(Conflict { session, step }));
                }
                edge.visits += 1;
                node = self.end_of(id);
            }
            self.work += steps.len() as u64;
        }
        Ok(None)
    }

    /// The skeleton from which [`rebuild`](Self::rebuild) makes the prefix tree.
    pub fn empty_skeleton(&self) -> Skeleton {
        vec![None; self.inputs]
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn state_count(&self) -> usize {
        self.cells.len() / self.inputs
    }

    /// Every edge, including those that a fold has used up.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The edge in a cell, which is numbered `state * inputs + input`.
    #[inline]
    pub fn edge(&self, cell: usize) -> Option<&Edge> {
        self.edges.get(self.cells[cell] as usize)
    }

    pub fn is_blue(&self, cell: usize) -> bool {
        self.edge(cell).is_some_and(|edge| edge.target == NONE)
    }

    /// Makes the end of a blue edge a new state, and lists the cells that turn blue.
    pub fn promote(&mut self, cell: usize, blue: &mut Vec<usize>) {
        let (state, row) = (self.state_count(), self.cells.len());
        self.cells.resize(row + self.inputs, NONE);
        let edge = &mut self.edges[self.cells[cell] as usize];
        edge.target = state as u32;
        let mut child = edge.first_child;
        while let Some(edge) = self.edges.get(child as usize) {
            self.cells[row + edge.input.index()] = child;
            blue.push(row + edge.input.index());
            child = edge.next_sibling;
        }
    }

    /// The first `limit` or so edges that leading a blue edge to `state` would confirm, unless one
    /// before them has another output.
    pub fn try_merge(
        &mut self,
        cell: usize,
        state: State,
        limit: usize,
    ) -> Option<impl Iterator<Item = &Edge>> {
        let agrees = self.fold(cell, state, limit);
        self.undo(cell);
        agrees.then(|| self.matched.iter().map(|&[edge, _]| &self.edges[edge as usize]))
    }

    /// Leads a blue edge to `state` if all outputs agree, and lists the cells that turn blue.
    pub fn merge(&mut self, cell: usize, state: State, blue: &mut Vec<usize>) -> bool {
        if !self.fold(cell, state, usize::MAX) {
            self.undo(cell);
            return false;
        }
        for &[kept, used] in &self.matched {
            self.edges[kept as usize].visits += self.edges[used as usize].visits;
        }
        blue.extend(self.moved.iter().filter_map(|&(node, edge, _)| match node {
            Node::State(state) => Some(self.cell(state, self.edges[edge as usize].input)),
            Node::EndOf(_) => None,
        }));
        true
    }

    /// Folds breadth first, as a disagreement is most likely near the top.
    fn fold(&mut self, cell: usize, state: State, limit: usize) -> bool {
        let blue = self.cells[cell];
        self.edges[blue as usize].target = state.0;
        self.matched.clear();
        self.moved.clear();
        let (mut pair, mut next) = ([blue; 2], 0);
        loop {
            let (node, mut child) =
                (self.end_of(pair[0]), self.edges[pair[1] as usize].first_child);
            while let Some(&Edge { input, output, next_sibling, .. }) =
                self.edges.get(child as usize)
            {
                self.work += 1;
                match self.find(node, input) {
                    Some(own) if self.edges[own as usize].output != output => return false,
                    Some(own) => self.matched.push([own, child]),
                    None => {
                        self.moved.push((node, child, next_sibling));
                        self.attach(node, child);
                    }
                }
                child = next_sibling;
            }
            match self.matched.get(next) {
                Some(&following) if self.matched.len() < limit => pair = following,
                _ => return true,
            }
            next += 1;
        }
    }

    fn undo(&mut self, cell: usize) {
        while let Some((node, id, sibling)) = self.moved.pop() {
            let Edge { input, next_sibling, .. } = self.edges[id as usize];
            match node {
                Node::State(state) => self.set_cell(state, input, NONE),
                Node::EndOf(parent) => self.edges[parent as usize].first_child = next_sibling,
            }
            self.edges[id as usize].next_sibling = sibling;
        }
        self.edges[self.cells[cell] as usize].target = NONE;
    }

    #[inline]
    fn end_of(&self, edge: EdgeId) -> Node {
        self.edges[edge as usize].target().map_or(Node::EndOf(edge), Node::State)
    }

    #[inline]
    fn find(&self, node: Node, input: Letter) -> Option<EdgeId> {
        let mut id = match node {
            Node::State(state) => self.cells[self.cell(state, input)],
            Node::EndOf(parent) => self.edges[parent as usize].first_child,
        };
        loop {
            let edge = self.edges.get(id as usize)?;
            if edge.input == input {
                return Some(id);
            }
            id = edge.next_sibling;
        }
    }

    fn add(&mut self, source: Node, input: Letter, output: Letter) -> Result<EdgeId> {
        if self.edges.len() == self.edges.capacity() {
            // Room for the edges to double, and as much again for a fold to match them all.
            check_memory(2 * size_of_val(&self.edges[..]))?;
        }
        let (id, [target, first_child, next_sibling]) = (self.edges.len() as u32, [NONE; 3]);
        self.edges.push(Edge { input, output, visits: 0, target, first_child, next_sibling });
        self.attach(source, id);
        Ok(id)
    }

    #[inline]
    fn attach(&mut self, source: Node, id: EdgeId) {
        match source {
            Node::State(state) => self.set_cell(state, self.edges[id as usize].input, id),
            Node::EndOf(parent) => {
                let first = std::mem::replace(&mut self.edges[parent as usize].first_child, id);
                self.edges[id as usize].next_sibling = first;
            }
        }
    }

    #[inline]
    fn cell(&self, state: State, input: Letter) -> usize {
        state.index() * self.inputs + input.index()
    }

    #[inline]
    fn set_cell(&mut self, state: State, input: Letter, edge: EdgeId) {
        let cell = self.cell(state, input);
        self.cells[cell] = edge;
    }
}

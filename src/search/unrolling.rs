//! The automaton of a [`Shape`]: the model unrolled into layers (Lemmas 11 to 13, Corollary 14).
//!
//! Layer i holds a copy of the model's states for position i of the word, and the last layer of a
//! cycle leads back to its first. Each edge of a node is an edge of its state in the model, which
//! keeps the out-degree and determinism.
//!
//! Only one bit is stored for each node: whether it is *live*, that is, on an accepted run. A pass
//! forwards marks the nodes that are reached, and a pass backwards unmarks those that lead nowhere.
//! Every infinite run through live nodes is accepted, so all of them can accept, as a tree needs.

use super::shape::{EdgeRange, Shape};
use crate::model::{Automaton, Edge, State, invariant};

const WORD_BITS: usize = u32::BITS as usize;

/// The words in one layer of the table, which has two nodes for each state.
pub(super) const fn row_words(states: usize) -> usize {
    states.div_ceil(WORD_BITS / 2)
}

/// A state of the model at one position of the word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub layer: usize,
    pub state: State,
    /// Whether the current block has met an accepting state.
    has_accepted: bool,
}

impl Node {
    fn new(layer: usize, state: State) -> Self {
        Self { layer, state, has_accepted: false }
    }

    fn in_column(layer: usize, column: usize) -> Self {
        Self { layer, state: State::at(column / 2), has_accepted: column % 2 == 1 }
    }

    fn column(self) -> usize {
        2 * self.state.index() + usize::from(self.has_accepted)
    }
}

/// What a step out of a layer must do.
#[derive(Clone, Copy)]
enum StepCondition {
    Nothing,
    EndWord,
    ReachLoopHead,
    NoteAcceptance,
    EndBlock,
}

/// The steps allowed out of one layer.
#[derive(Clone, Copy)]
pub(super) struct LayerRule {
    edges: EdgeRange,
    condition: StepCondition,
    next_layer: usize,
}

/// A shape laid over the model. `Table` holds the bits, borrowed to read or to fill.
#[derive(Debug)]
pub(super) struct Unrolling<'a, M, Table = &'a [u32]> {
    pub model: &'a M,
    pub shape: &'a Shape,
    pub pins: &'a [Edge],
    pub table: Table,
}

impl<M: Automaton, Table: AsRef<[u32]>> Unrolling<'_, M, Table> {
    /// The node at which `layer`, the first of the stem or of the cycle, is entered.
    pub fn entry(&self, layer: usize) -> Node {
        Node::new(layer, if layer == 0 { self.model.initial() } else { self.shape.loop_head })
    }

    pub fn rule(&self, layer: usize) -> LayerRule {
        let shape = self.shape;
        let edges = match shape.pin_of(layer).and_then(|index| self.pins.get(index)) {
            Some(&pin) => EdgeRange::of_pin(pin),
            None if layer == shape.open_layer() => shape.trial,
            None => EdgeRange::ALL,
        };
        // Every block ends in the loop head, so if that accepts, no other visit needs noting.
        let is_head_accepting = self.model.is_accepting(shape.loop_head);
        let condition = match (layer + 1).checked_sub(shape.stem.length) {
            Some(0) if shape.is_finite() => StepCondition::EndWord,
            Some(0) => StepCondition::ReachLoopHead,
            Some(steps) if shape.ends_block(steps) => StepCondition::EndBlock,
            Some(_) if !is_head_accepting => StepCondition::NoteAcceptance,
            _ => StepCondition::Nothing,
        };
        let next_layer = if layer + 1 == shape.length() { shape.stem.length } else { layer + 1 };
        LayerRule { edges, condition, next_layer }
    }

    fn step(&self, rule: LayerRule, from: Node, edge: Edge) -> Option<Node> {
        let loop_head = Node::new(rule.next_layer, self.shape.loop_head);
        let next = Node { state: edge.target, ..loop_head };
        let has_accepted = || from.has_accepted || self.model.is_accepting(edge.target);
        match rule.condition {
            _ if !rule.edges.contains(edge) => None,
            StepCondition::Nothing => Some(next),
            StepCondition::NoteAcceptance => Some(Node { has_accepted: has_accepted(), ..next }),
            StepCondition::EndWord => has_accepted().then_some(loop_head),
            StepCondition::ReachLoopHead => (edge.target == loop_head.state).then_some(loop_head),
            StepCondition::EndBlock => {
                (edge.target == loop_head.state && has_accepted()).then_some(loop_head)
            }
        }
    }

    /// Where `edge` of the model leads from `from`, if an accepted run takes it.
    pub fn follow(&self, rule: LayerRule, from: Node, edge: Edge) -> Option<Node> {
        self.step(rule, from, edge).filter(|&next| self.is_live(next))
    }

    /// The least edge within `range` that an accepted run takes from `from`, and where it leads.
    pub fn first_move(&self, from: Node, range: EdgeRange) -> Option<(Edge, Node)> {
        let rule = self.rule(from.layer);
        let edges = self.model.edges(from.state).filter(|&edge| range.contains(edge));
        let moves = edges.filter_map(|edge| Some((edge, self.follow(rule, from, edge)?)));
        moves.min_by_key(|&(edge, _)| edge)
    }

    /// The move from `from`, if there is only one.
    pub fn forced_move(&self, from: Node) -> Option<(Edge, Node)> {
        let first = self.first_move(from, EdgeRange::ALL)?;
        self.first_move(from, EdgeRange::ALL.after(first.0)).is_none().then_some(first)
    }

    /// The node of the open layer, when the pins before it are whole edges.
    pub fn open_node(&self) -> Option<Node> {
        let (segment, first_layer) = self.shape.open_segment();
        (0..segment.pinned).try_fold(self.entry(first_layer), |node, _| {
            self.first_move(node, EdgeRange::ALL).map(|(_, next)| next)
        })
    }

    /// Whether there is only one accepted run.
    pub fn has_one_run(&self) -> bool {
        let onward = |node, _| self.forced_move(node).filter(|_| !self.ends_word(node));
        (0..self.shape.length()).try_fold(self.entry(0), |n, i| Some(onward(n, i)?.1)).is_some()
    }

    /// Whether a finite word may end at `node`.
    pub fn ends_word(&self, node: Node) -> bool {
        let shape = self.shape;
        shape.is_finite() && node.layer >= shape.shortest && self.model.is_accepting(node.state)
    }

    pub fn is_live(&self, node: Node) -> bool {
        let bit = self.number(node).index();
        let word = self.table.as_ref().get(bit / WORD_BITS);
        word.is_some_and(|word| word >> (bit % WORD_BITS) & 1 == 1)
    }

    /// The number of nodes in a layer, padding included.
    pub fn width(&self) -> usize {
        row_words(self.model.state_count()) * WORD_BITS
    }

    pub fn number(&self, node: Node) -> State {
        State::at(node.layer * self.width() + node.column())
    }

    /// The live node with this number.
    pub fn node(&self, number: State) -> Option<Node> {
        let layer = number.index().checked_div(self.width())?;
        let node = Node::in_column(layer, number.index() - layer * self.width());
        (layer < self.shape.length() + usize::from(self.shape.is_finite()) && self.is_live(node))
            .then_some(node)
    }
}

impl<M: Automaton> Unrolling<'_, M, &mut [u32]> {
    /// Fills the table, adds the work done to `steps`, and tells whether any run is accepted.
    pub fn fill(&mut self, steps: &mut u64) -> bool {
        let (stem, end) = (self.shape.stem.length, self.shape.length());
        let words = row_words(self.model.state_count());
        invariant!(self.table.len() >= (end + 1) * words, "the table is short");
        if self.shape.is_finite() {
            return self.fill_layers(0, end + 1, steps);
        }
        // The cycle goes first: most empty queries have none, and it is the shorter part.
        (stem > 0 || self.model.initial() == self.shape.loop_head)
            && self.fill_layers(stem, end, steps)
            && (stem == 0 || self.fill_layers(0, stem, steps))
    }

    /// Marks the nodes reached from the entry of `first`, then unmarks those that lead nowhere.
    fn fill_layers(&mut self, first: usize, end: usize, steps: &mut u64) -> bool {
        let model = self.model;
        self.clear(first, steps);
        self.mark(self.entry(first), true);
        for layer in first..end - 1 {
            self.clear(layer + 1, steps);
            let mut goes_on = false;
            self.visit(layer, steps, |this, rule, node| {
                for edge in model.edges(node.state) {
                    if let Some(next) = this.step(rule, node, edge) {
                        this.mark(next, true);
                        goes_on = true;
                    }
                }
            });
            if !goes_on && !self.shape.is_finite() {
                return false;
            }
        }
        for layer in (first..end).rev() {
            let has_edges = layer < self.shape.length();
            self.visit(layer, steps, |this, rule, node| {
                let leads_on = |edge| this.follow(rule, node, edge).is_some();
                let goes_on = has_edges && model.edges(node.state).any(leads_on);
                this.mark(node, goes_on || this.ends_word(node));
            });
        }
        self.is_live(self.entry(first))
    }

    /// Calls `action` on each marked node of `layer`.
    fn visit(
        &mut self,
        layer: usize,
        steps: &mut u64,
        mut action: impl FnMut(&mut Self, LayerRule, Node),
    ) {
        let (rule, words) = (self.rule(layer), row_words(self.model.state_count()));
        for word in 0..words {
            let mut bits = self.table.get(layer * words + word).copied().unwrap_or(0);
            while bits != 0 {
                let node =
                    Node::in_column(layer, word * WORD_BITS + bits.trailing_zeros() as usize);
                *steps += self.model.slot_count(node.state) as u64;
                action(self, rule, node);
                bits &= bits - 1;
            }
        }
    }

    fn clear(&mut self, layer: usize, steps: &mut u64) {
        /// The words of the table that cost a step to clear and scan: a judgement of how much
        /// faster that is than following an edge.
        const WORDS_PER_STEP: usize = 8;
        let words = row_words(self.model.state_count());
        *steps += (words / WORDS_PER_STEP) as u64;
        self.table.get_mut(layer * words..(layer + 1) * words).unwrap_or_default().fill(0);
    }

    fn mark(&mut self, node: Node, live: bool) {
        let bit = self.number(node).index();
        if let Some(word) = self.table.get_mut(bit / WORD_BITS) {
            let shift = bit % WORD_BITS;
            *word = *word & !(1 << shift) | u32::from(live) << shift;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Deterministic;

    #[test]
    fn a_cycle_must_meet_an_accepting_state_and_return() {
        // A ring of three states, of which only state 1 accepts. Letter 1 stays put.
        let next = [1, 0, 2, 1, 0, 2].map(State);
        let model = &Deterministic::new(2, State(0), &next, &[false, true, false]).unwrap();
        let runs = |stem, cycle| {
            let (shape, table) = (&Shape::lasso(State(0), stem, cycle), &mut [u32::MAX; 8][..]);
            let mut unrolling = Unrolling { model, shape, pins: &[], table };
            unrolling.fill(&mut 0).then(|| unrolling.has_one_run())
        };
        assert_eq!([runs(0, 2), runs(1, 3), runs(0, 4)], [None, Some(true), Some(false)]);
    }
}

//! The one shape that emptiness, inclusion and `Accepted?` reduce to.
//!
//! Each asks for a reachable cycle that visits a *wanted* node and no *barrier*. In the product
//! of a system and a deterministic specification, the wanted nodes are those that the system
//! accepts, and the barriers those that the specification accepts.

use core::cell::Cell;

use super::CheckError;
use crate::model::{Automaton, Deterministic, Letter, State};

/// A node, as a pair of states, so that following an edge needs no division.
pub(crate) type Node = [u32; 2];

pub(crate) trait Graph {
    /// One more than the largest index.
    fn size(&self) -> usize;
    fn index(&self, node: Node) -> u32;
    fn node(&self, index: u32) -> Node;
    fn start(&self) -> Node;
    fn slot_count(&self, node: Node) -> u32;
    fn step(&self, node: Node, slot: u32) -> Option<(Letter, Node)>;
    fn is_wanted(&self, node: Node) -> bool;
    fn is_barrier(&self, node: Node) -> bool;

    /// The system and specification, if the nodes are all their pairs, in order.
    fn sides(&self) -> Option<(&impl Automaton, Deterministic<'_>)> {
        None::<(&Deterministic<'_>, _)>
    }

    /// The slots that are not empty, each with its letter and target.
    #[inline]
    fn steps(&self, node: Node) -> impl Iterator<Item = (u32, Letter, Node)> {
        (0..self.slot_count(node)).filter_map(move |slot| {
            self.step(node, slot).map(|(letter, target)| (slot, letter, target))
        })
    }
}

/// One automaton, whose accepting states are wanted.
pub(crate) struct Alone<'a, A>(pub &'a A);

impl<A: Automaton> Graph for Alone<'_, A> {
    fn size(&self) -> usize {
        self.0.state_count()
    }

    fn index(&self, [state, _]: Node) -> u32 {
        state
    }

    fn node(&self, index: u32) -> Node {
        [index, 0]
    }

    fn start(&self) -> Node {
        self.node(self.0.initial().0)
    }

    fn slot_count(&self, [state, _]: Node) -> u32 {
        self.0.slot_count(State(state)) as u32
    }

    fn step(&self, [state, _]: Node, slot: u32) -> Option<(Letter, Node)> {
        let edge = self.0.edge(State(state), slot as usize)?;
        Some((edge.letter, self.node(edge.target.0)))
    }

    fn is_wanted(&self, [state, _]: Node) -> bool {
        self.0.is_accepting(State(state))
    }

    fn is_barrier(&self, _: Node) -> bool {
        false
    }
}

/// A system run against a specification. For a tree this is M′ of Algorithm 1.
pub(crate) struct Against<'a, A> {
    system: &'a A,
    spec: Deterministic<'a>,
    met_unknown_letter: Cell<bool>,
}

impl<'a, A: Automaton> Against<'a, A> {
    pub fn new(system: &'a A, spec: Deterministic<'a>) -> Self {
        Self { system, spec, met_unknown_letter: Cell::new(false) }
    }

    /// A search's `answer`, unless it skipped an edge whose letter the specification lacks.
    pub fn vouch<T>(&self, answer: T) -> Result<T, CheckError> {
        if self.met_unknown_letter.get() { Err(CheckError::UnknownLetter) } else { Ok(answer) }
    }
}

impl<A: Automaton> Graph for Against<'_, A> {
    fn size(&self) -> usize {
        self.system.state_count().saturating_mul(self.spec.state_count())
    }

    #[inline]
    fn index(&self, [system, spec]: Node) -> u32 {
        system.wrapping_mul(self.spec.state_count() as u32).wrapping_add(spec)
    }

    #[inline]
    fn node(&self, index: u32) -> Node {
        let width = (self.spec.state_count() as u32).max(1);
        [index / width, index % width]
    }

    fn start(&self) -> Node {
        [self.system.initial().0, self.spec.initial().0]
    }

    #[inline]
    fn slot_count(&self, [system, _]: Node) -> u32 {
        self.system.slot_count(State(system)) as u32
    }

    #[inline]
    fn step(&self, [system, spec]: Node, slot: u32) -> Option<(Letter, Node)> {
        let edge = self.system.edge(State(system), slot as usize)?;
        let Some(next) = self.spec.step(State(spec), edge.letter) else {
            self.met_unknown_letter.set(true);
            return None;
        };
        Some((edge.letter, [edge.target.0, next.0]))
    }

    #[inline]
    fn is_wanted(&self, [system, _]: Node) -> bool {
        self.system.is_accepting(State(system))
    }

    #[inline]
    fn is_barrier(&self, [_, spec]: Node) -> bool {
        self.spec.is_accepting(State(spec))
    }

    fn sides(&self) -> Option<(&impl Automaton, Deterministic<'_>)> {
        Some((self.system, self.spec))
    }
}

//! The automaton that an oracle is asked about.

use super::unrolling::Unrolling;
use crate::model::{Automaton, Edge, State};

/// A subset query: is every word of this automaton in the hidden language?
///
/// It reads the same sort of words as the model. Its state numbers are sparse and some slots are
/// empty, so walk it from [`initial`](Automaton::initial).
///
/// The first query is the model itself. For infinite words the paper's method then asks about the
/// model with a single accepting state, unless all its states accept. In all other queries every
/// edge lies on an accepted run, and for infinite words every state accepts.
#[derive(Debug)]
pub struct SubsetQuery<'a, M>(pub(super) View<'a, M>);

#[derive(Debug)]
pub(super) enum View<'a, M> {
    /// The model M, or M_q, in which only one state accepts.
    Model {
        model: &'a M,
        only: Option<State>,
    },
    /// One lasso, which needs no table however long it is.
    Lasso {
        pins: &'a [Edge],
        stem: usize,
    },
    Unrolled(Unrolling<'a, M>),
}

impl<M: Automaton> Automaton for SubsetQuery<'_, M> {
    fn state_count(&self) -> usize {
        match &self.0 {
            View::Model { model, .. } => model.state_count(),
            View::Lasso { pins, .. } => pins.len(),
            View::Unrolled(runs) => (runs.shape.length() + 1) * runs.width(),
        }
    }

    fn initial(&self) -> State {
        match &self.0 {
            View::Model { model, .. } => model.initial(),
            View::Lasso { .. } => State(0),
            View::Unrolled(runs) => runs.number(runs.entry(0)),
        }
    }

    fn is_accepting(&self, state: State) -> bool {
        match &self.0 {
            View::Model { model, only } => only.map_or(model.is_accepting(state), |q| q == state),
            View::Unrolled(runs) if runs.shape.is_finite() => {
                runs.node(state).is_some_and(|node| runs.ends_word(node))
            }
            _ => true,
        }
    }

    fn slot_count(&self, state: State) -> usize {
        match &self.0 {
            View::Model { model, .. } => model.slot_count(state),
            View::Lasso { .. } => 1,
            View::Unrolled(runs) => runs.node(state).map_or(0, |n| runs.model.slot_count(n.state)),
        }
    }

    fn edge(&self, state: State, slot: usize) -> Option<Edge> {
        match &self.0 {
            View::Model { model, .. } => model.edge(state, slot),
            View::Lasso { pins, stem } => {
                let pin = pins.get(state.index()).filter(|_| slot == 0)?;
                let next = if state.index() + 1 == pins.len() { *stem } else { state.index() + 1 };
                Some(Edge { target: State::at(next), ..*pin })
            }
            View::Unrolled(runs) => {
                let node = runs.node(state).filter(|node| node.layer < runs.shape.length())?;
                let edge = runs.model.edge(node.state, slot)?;
                let next = runs.follow(runs.rule(node.layer), node, edge)?;
                Some(Edge { target: runs.number(next), ..edge })
            }
        }
    }
}

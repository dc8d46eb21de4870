//! Signatures, by which a large basis is looked up instead of searched.
//!
//! L# compares each transition with every state, which takes quadratic time. So in a large machine
//! one *probe* word is asked after every state and transition. The outputs on it are a node's
//! *signature*. Nodes with different signatures are apart, so only those of one class are compared.
//! Until then the probe is empty, and all nodes are in one class.

use rustc_hash::FxHashMap;

use crate::automata::Word;
use crate::learn::mealy::tree::{Node, ObservationTree};
use crate::model::{Letter, State};

/// A state and an input. Those of newer states compare greater.
pub(in crate::learn::mealy) type Transition = (State, Letter);

/// The states and transitions with one signature.
#[derive(Default)]
pub(super) struct Class {
    /// In ascending order.
    pub states: Vec<State>,
    pub transitions: Vec<Transition>,
}

pub(super) struct Signatures {
    probe: Word,
    classes: FxHashMap<Word, Class>,
}

impl Signatures {
    pub fn new(probe: Word) -> Self {
        Self { probe, classes: FxHashMap::default() }
    }

    pub fn probe(&self) -> &[Letter] {
        &self.probe
    }

    /// The class of `node`, if the probe has been asked after it.
    pub fn class(&mut self, tree: &ObservationTree, node: Node) -> Option<&mut Class> {
        Some(self.classes.entry(tree.outputs(node, &self.probe)?).or_default())
    }
}

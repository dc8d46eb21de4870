//! Mealy machines.

use super::Alphabet;
use crate::model::{Letter, State};

/// What a Mealy machine does on an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reaction {
    /// A letter of the output alphabet.
    pub output: Letter,
    /// The state reached.
    pub target: State,
}

/// A deterministic machine that answers each input with an output.
///
/// A complete one is the paper's regular ω-tree, with the inputs as directions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MealyMachine {
    /// The input events.
    pub inputs: Alphabet,
    /// The output events.
    pub outputs: Alphabet,
    /// A name for each state.
    pub state_names: Vec<String>,
    /// Where every run starts.
    pub initial: State,
    /// Entry `q * inputs + a` is state `q`'s reaction to input `a`. A file may leave some out.
    pub reactions: Vec<Option<Reaction>>,
}

impl MealyMachine {
    /// The number of states.
    pub fn state_count(&self) -> usize {
        self.state_names.len()
    }

    /// The reactions of `state`, by input.
    #[inline]
    pub fn row(&self, state: State) -> &[Option<Reaction>] {
        let inputs = self.inputs.names().len();
        &self.reactions[state.index() * inputs..][..inputs]
    }

    /// The reaction of `state` to `input`.
    #[inline]
    pub fn react(&self, state: State, input: Letter) -> Option<Reaction> {
        self.row(state)[input.index()]
    }
}

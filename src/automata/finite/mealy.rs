//! Mealy machines.

use crate::automata::labels::Alphabet;
use crate::automata::word::Word;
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

    /// The outputs on `word`, as far as the machine can read it.
    pub fn outputs_on(&self, word: &[Letter]) -> Word {
        let reactions = word.iter().scan(self.initial, |state, &input| {
            let Reaction { output, target } = self.react(*state, input)?;
            *state = target;
            Some(output)
        });
        reactions.collect()
    }

    /// The state that `word` leads to from `state`, if the machine can read it all.
    pub fn state_after(&self, state: State, word: &[Letter]) -> Option<State> {
        word.iter().try_fold(state, |state, &input| Some(self.react(state, input)?.target))
    }

    /// The machine with its inputs numbered as in `inputs`. It has no reaction to a new one.
    #[must_use]
    pub fn over(&self, inputs: &Alphabet) -> Self {
        let own: Vec<_> = inputs.names().map(|name| self.inputs.position(name)).collect();
        let row = |state| own.iter().map(move |&input| self.row(state)[input?]);
        let reactions = State::range(self.state_count()).flat_map(row).collect();
        Self { inputs: inputs.clone(), reactions, ..self.clone() }
    }
}

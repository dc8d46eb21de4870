//! Runs of a system that its specification rejects.

use crate::Result;
use crate::automata::{AnyWord, LassoBuf, Model, Word};
use crate::memory::check_memory;
use crate::model::Letter;

/// What a model does at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// A letter of the model's alphabet: for a Mealy machine, the input.
    pub letter: Letter,
    /// The output, for a Mealy machine.
    pub output: Option<Letter>,
}

/// Steps that a system can take and its specification rejects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The steps taken once.
    pub stem: Vec<Step>,
    /// The steps repeated for ever. None if the word is finite, or the system idles after `stem`.
    pub cycle: Vec<Step>,
    /// Whether the system idles after `stem`.
    pub idles: bool,
    /// How many steps of `stem` already break the property, whatever follows. No word of the system
    /// does so sooner. Only [`api::check`](crate::api::check()) looks for this.
    pub bad_prefix: Option<usize>,
}

impl Counterexample {
    pub(super) fn finite(stem: Vec<Step>) -> Self {
        Self { stem, cycle: Vec::new(), idles: false, bad_prefix: None }
    }

    /// Fails unless there is room to spell it out in the names of `system`.
    pub(super) fn spellable(self, system: &Model) -> Result<Self> {
        let steps = || self.stem.iter().chain(&self.cycle);
        let inputs = system.alphabet().bytes_to_spell(steps().map(|step| step.letter));
        let outputs = system
            .outputs()
            .map_or(0, |names| names.bytes_to_spell(steps().filter_map(|step| step.output)));
        check_memory(inputs.saturating_add(outputs)).map(|()| self)
    }

    /// The bad prefix and no cycle, or else `stem` and `cycle`.
    pub fn shortest_steps(&self) -> (&[Step], &[Step]) {
        self.bad_prefix.map_or((&self.stem, &self.cycle), |length| (&self.stem[..length], &[]))
    }

    /// The letters of the bad prefix, or else [`word`](Self::word).
    pub fn shortest_word(&self) -> AnyWord {
        let prefix = |length| Self::finite(self.stem[..length].to_vec()).word();
        self.bad_prefix.map_or_else(|| self.word(), prefix)
    }

    /// The letters read: for a Mealy machine, the inputs that replay it.
    pub fn word(&self) -> AnyWord {
        let letters = |steps: &[Step]| steps.iter().map(|step| step.letter).collect::<Word>();
        if self.cycle.is_empty() {
            AnyWord::Finite(letters(&self.stem))
        } else {
            AnyWord::Infinite(LassoBuf::new(&letters(&self.stem), &letters(&self.cycle)))
        }
    }
}

//! The generators for Mealy machines and DFAs.

use super::complete::HsiSuite;
use super::driver::{Generators, Guidance};
use super::guided::GuidedSuite;
use super::hints::{Hints, Tests};
use super::machine::Machine;
use super::suite::Suite;
use crate::Result;
use crate::automata::Word;
use crate::learn::Testing;

/// Every way of testing applies to a finite machine.
pub(crate) struct FiniteTests {
    hints: Hints,
}

impl Generators for FiniteTests {
    type Query = Word;
    type Hypothesis<'h> = Machine;

    fn new(_: usize, _: Testing) -> Result<Self> {
        Ok(Self { hints: Hints::default() })
    }

    fn take_hints(&mut self, hints: &Hints) {
        self.hints = hints.clone();
    }

    fn directed<'a>(&'a self, machine: &'a Self::Hypothesis<'_>) -> Result<Tests<'a, Word>> {
        self.hints.tests(machine)
    }

    fn guided<'a>(
        &'a mut self,
        machine: &'a Self::Hypothesis<'_>,
        guidance: Guidance<'a, Word>,
    ) -> Result<Box<dyn Suite<Word> + 'a>> {
        Ok(Box::new(GuidedSuite::new(machine, &self.hints.runs, guidance)?))
    }

    fn complete<'a>(
        machine: &'a Self::Hypothesis<'_>,
        extra_states: usize,
    ) -> Result<Option<Box<dyn Suite<Word> + 'a>>> {
        Ok(Some(Box::new(HsiSuite::new(machine, extra_states)?)))
    }
}

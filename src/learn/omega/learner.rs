//! The learner of parity automata: a family, and the automaton that was last built from it.

use super::family::Family;
use super::loops::Lassos;
use crate::Result;
use crate::automata::{Alphabet, DeterministicBuf, LassoBuf, ParityBuf};
use crate::learn::rounds::Refiner;
use crate::learn::testing::{SystemUnderTest, Tester};
use crate::learn::weak::{LassoTests, Subject};
use crate::learn::{Comparison, Options, Session};

pub(super) struct OmegaLearner<K: Lassos> {
    family: Family<K>,
    hypothesis: ParityBuf,
    /// The leading automaton from which the hypothesis was built.
    residuals: DeterministicBuf,
}

impl<K: Lassos> OmegaLearner<K> {
    pub fn new(letters: usize, alphabet: &Alphabet, options: &Options) -> Self {
        let residuals = DeterministicBuf::new(letters, false);
        let hypothesis = ParityBuf::from(&residuals);
        Self { family: Family::new(letters, alphabet, options), hypothesis, residuals }
    }

    /// Tests the hypothesis in place of an equivalence query.
    pub fn test(
        &self,
        tester: &mut Tester<LassoTests>,
        system: &mut dyn SystemUnderTest<LassoBuf>,
    ) -> Result<Comparison<LassoBuf>> {
        tester.test(&Subject::parity(&self.hypothesis, self.family.leading()), system)
    }

    /// The hypothesis with as few states as can be found, or as it is once the run is cancelled.
    pub fn shrunk(&self) -> ParityBuf {
        self.hypothesis.shrunk(&self.residuals).unwrap_or_else(|_| self.hypothesis.clone())
    }
}

impl<K: Lassos> Refiner<K, ParityBuf> for OmegaLearner<K> {
    fn start(&mut self, session: &mut Session<K>) -> Result<()> {
        self.family.start(session)
    }

    fn hypothesis(&self) -> &ParityBuf {
        &self.hypothesis
    }

    /// The answer is then known, and settling heeds all that are.
    fn refine(&mut self, session: &mut Session<K>, lasso: &LassoBuf) -> Result<bool> {
        session.refutes(lasso, self.hypothesis.accepts(lasso))
    }

    fn settle(&mut self, session: &mut Session<K>) -> Result<()> {
        self.hypothesis = self.family.settle(session)?;
        self.residuals = self.family.leading().graph().automaton().clone();
        session.meter().set_states(self.hypothesis.state_count());
        Ok(())
    }

    fn stop_guessing(&mut self, session: &mut Session<K>) -> Result<bool> {
        self.family.stop_guessing(session)
    }
}

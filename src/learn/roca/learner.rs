//! The loop that grows a segment of the behaviour graph and proposes its decompositions.

use super::decompose::decompose_with;
use super::tester::Tester;
use crate::Result;
use crate::automata::{OneCounterBuf, Word};
use crate::learn::dfa::DfaLearner;
use crate::learn::{Algorithm, Comparison, Evidence, Roca, Session};

pub(super) struct Learner {
    /// Its states truly differ, but the edges near its frontier are wrong.
    segment: DfaLearner<Roca>,
    /// Every counterexample so far, and whether the target accepts it.
    examples: Vec<(Word, bool)>,
    /// The decomposition that is being put to the teacher. Otherwise the segment itself is.
    proposal: Option<OneCounterBuf>,
    /// The size of the segment when it was last decomposed.
    decomposed_at: usize,
}

impl Learner {
    pub fn new(letters: usize, algorithm: Algorithm) -> Self {
        let segment = DfaLearner::new(letters, algorithm);
        Self { segment, examples: Vec::new(), proposal: None, decomposed_at: 0 }
    }

    pub fn into_hypothesis(self) -> OneCounterBuf {
        self.proposal.unwrap_or_else(|| OneCounterBuf::from_dfa(self.segment.hypothesis()))
    }

    pub fn run(&mut self, session: &mut Session<Roca>, tester: &mut Tester) -> Result<Evidence> {
        self.segment.start(session)?;
        let g = 10;
        loop {
            let finite = OneCounterBuf::from_dfa(self.segment.hypothesis());
            let size = finite.state_count();
            let verdict = self.examine(&finite, session, tester)?;
            // Tests miss the frontier of a deep segment, so passing them does not settle anything.
            let due = match &verdict {
                Ok(Evidence::Proved) => false,
                Ok(_) => true,
                Err(_) => size > self.decomposed_at + self.decomposed_at / g,
            };
            if due {
                self.decomposed_at = size;
                self.proposal = self.decompose(&finite, session)?;
                if let Some(proposal) = self.proposal.clone()
                    && let Ok(evidence) = self.examine(&proposal, session, tester)?
                {
                    return Ok(evidence);
                }
                self.proposal = None;
            }
            if let (false, Ok(evidence)) = (self.fit_examples(session)?, verdict) {
                return Ok(evidence);
            }
        }
    }

    /// An equivalence query.
    fn examine(
        &mut self,
        hypothesis: &OneCounterBuf,
        session: &mut Session<Roca>,
        tester: &mut Tester,
    ) -> Result<Result<Evidence, ()>> {
        session.meter().set_states(hypothesis.state_count());
        let mut comparison = session.compare(hypothesis, |word| hypothesis.accepts(word))?;
        if comparison == Comparison::Unknown {
            comparison = tester.test(hypothesis, &self.examples, session)?;
        }
        Ok(match comparison {
            Comparison::Equal(evidence) => Ok(evidence),
            Comparison::Different(word) => {
                let accepted = !hypothesis.accepts(&word);
                self.examples.push((word, accepted));
                Err(())
            }
            Comparison::Unknown => unreachable!(),
        })
    }

    /// A decomposition of the segment that fits every example.
    fn decompose(
        &mut self,
        finite: &OneCounterBuf,
        session: &mut Session<Roca>,
    ) -> Result<Option<OneCounterBuf>> {
        let stop = session.meter().stop_flag();
        let examples = &self.examples;
        let mut judge = |automaton: &OneCounterBuf| {
            let loses = |(word, accepted): &(Word, bool)| {
                automaton.accepts(word) != *accepted && finite.accepts(word) == *accepted
            };
            if examples.iter().rev().any(loses) {
                return Ok(false);
            }
            let Some(word) = automaton.quick_difference(finite) else { return Ok(true) };
            Ok(session.confirm(&word)? == automaton.accepts(&word))
        };
        let automaton = decompose_with(self.segment.hypothesis(), &mut judge, stop)?;
        let fits = |automaton: &OneCounterBuf| {
            examples.iter().all(|(word, accepted)| automaton.accepts(word) == *accepted)
        };
        Ok(automaton.filter(fits))
    }

    /// Grows the segment until it is right on every example, and tells whether it had to.
    fn fit_examples(&mut self, session: &mut Session<Roca>) -> Result<bool> {
        let mut grew = false;
        while let Some((word, accepted)) = self
            .examples
            .iter_mut()
            .find(|(word, accepted)| self.segment.accepts(word) != *accepted)
        {
            grew |= self.segment.refine(session, word)?;
            // A noisy teacher's answer may have been corrected on the way.
            *accepted = self.segment.accepts(word);
        }
        Ok(grew)
    }
}

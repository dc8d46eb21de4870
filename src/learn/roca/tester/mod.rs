//! Testing a one-counter hypothesis when the teacher cannot compare.
//!
//! Random words seldom return to a zero counter, and seldom stay alive in a strict language. So the
//! tests start from words that the hypothesis or an earlier counterexample suggests, and pump them.

mod atlas;
mod edits;
mod generator;
mod guided;
mod sweep;

use self::guided::Guided;
use crate::automata::{OneCounterBuf, Word};
use crate::learn::testing::Sampling;
use crate::learn::{Comparison, Options, Roca, Session, Testing};
use crate::{Error, Remedy, Result};

/// Answers the equivalence queries of one run.
pub(super) enum Tester {
    Guided(Guided),
    Sampled(Sampling),
}

impl Tester {
    pub fn new(letters: usize, options: &Options) -> Result<Self> {
        match options.testing.validate()? {
            Testing::Guided { effort } => {
                Ok(Self::Guided(Guided::new(letters, effort, options.seed)))
            }
            Testing::Sampled { epsilon, delta } => {
                Ok(Self::Sampled(Sampling::new(letters, epsilon, delta, options.seed)?))
            }
            Testing::Complete { .. } => {
                Err(Error::unsupported("there is no complete test suite for a counter")
                    .with_remedy(
                        Remedy::Effort,
                        "learn a DFA if the counter is bounded, or else raise the effort",
                    ))
            }
        }
    }

    /// A word on which `hypothesis` is wrong, or the evidence for it.
    pub fn test(
        &mut self,
        hypothesis: &OneCounterBuf,
        examples: &[(Word, bool)],
        session: &mut Session<Roca>,
    ) -> Result<Comparison<Word>> {
        match self {
            Self::Guided(guided) => guided.test(hypothesis, examples, session),
            Self::Sampled(sampling) => {
                let tests = (0..sampling.next_round()?).map(|_| sampling.word());
                let failure = session.first_failure(tests, |word| hypothesis.accepts(word))?;
                Ok(failure
                    .map_or(Comparison::Equal(sampling.evidence("words")), Comparison::Different))
            }
        }
    }
}

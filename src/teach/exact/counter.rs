//! The exact teacher of a one-counter language.

use crate::Result;
use crate::automata::{OneCounterBuf, Word};
use crate::budget::Cancellation;
use crate::graph::Equivalence;
use crate::learn::{Comparison, Evidence, Roca, Teacher};

/// Answers from a known one-counter automaton, with shortest counterexamples.
///
/// It reports [`Evidence::Proved`] only when it has a proof, and otherwise the length up to which
/// the hypothesis is right.
#[derive(Clone, Debug)]
pub struct ExactRoca {
    target: OneCounterBuf,
}

impl ExactRoca {
    /// A teacher that hides `target`.
    pub fn new(target: OneCounterBuf) -> Self {
        Self { target }
    }
}

impl Teacher<Roca> for ExactRoca {
    fn ask(&mut self, word: &Word) -> Result<bool> {
        Ok(self.target.accepts(word))
    }

    fn compare(&mut self, hypothesis: &OneCounterBuf) -> Result<Comparison<Word>> {
        let equivalence = self.target.compare(hypothesis);
        // A cancelled comparison stops early, and its bound must not pass for evidence.
        Cancellation::current().check()?;
        Ok(match equivalence {
            Equivalence::Proved => Comparison::Equal(Evidence::Proved),
            Equivalence::Different(word) => Comparison::Different(word),
            Equivalence::UpTo { length } => Comparison::Equal(Evidence::Bounded(format!(
                "the model agrees with its target on all words of up to {length} letters"
            ))),
        })
    }

    fn is_reliable(&self) -> bool {
        true
    }
}

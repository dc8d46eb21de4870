//! The exact teachers for models with a counter.

use crate::automata::{CounterMealyMachine, OneCounterBuf, Word};
use crate::budget::Cancellation;
use crate::graph::Equivalence;
use crate::learn::{Comparison, CounterMealy, Evidence, Mealy, Roca, Teacher};
use crate::{Error, Result};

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
        comparison(self.target.compare(hypothesis))
    }

    fn is_reliable(&self) -> bool {
        true
    }
}

/// Answers from a known Mealy machine with a counter, as [`ExactRoca`] does for a language.
#[derive(Clone, Debug)]
pub struct ExactCounterMealy {
    target: CounterMealyMachine,
}

impl ExactCounterMealy {
    /// A teacher that hides `target`. A query fails where that has no reaction.
    pub fn new(target: CounterMealyMachine) -> Self {
        Self { target }
    }
}

impl Teacher<Mealy> for ExactCounterMealy {
    fn ask(&mut self, word: &Word) -> Result<Vec<String>> {
        let CounterMealyMachine { inputs, outputs, .. } = &self.target;
        let emitted = self.target.outputs_on(word);
        if let Some(input) = word.get(emitted.len()) {
            let (input, step) = (inputs.name(input.index()), emitted.len() + 1);
            let cause =
                format!("the target has no transition on {input:?} at step {step} of a query");
            return Err(Error::unsupported(cause)
                .with_help("a target must answer every input: add the transition"));
        }
        super::output_names(&emitted, outputs)
    }

    fn is_reliable(&self) -> bool {
        true
    }
}

impl Teacher<CounterMealy> for ExactCounterMealy {
    fn ask(&mut self, word: &Word) -> Result<Vec<String>> {
        Teacher::<Mealy>::ask(self, word)
    }

    fn compare(&mut self, hypothesis: &CounterMealyMachine) -> Result<Comparison<Word>> {
        if hypothesis.inputs != self.target.inputs {
            return Err(Error::input("the hypothesis and the target have different inputs"));
        }
        comparison(self.target.compare(hypothesis))
    }

    fn is_reliable(&self) -> bool {
        true
    }
}

fn comparison(equivalence: Equivalence) -> Result<Comparison<Word>> {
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

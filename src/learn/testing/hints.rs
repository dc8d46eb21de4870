//! What the user knows about the target besides its letters. Hints give tests and never answers, so
//! a wrong one costs only queries.

use std::fmt::Debug;
use std::sync::Arc;

use super::machine::Machine;
use crate::automata::Word;
use crate::{Error, Result};

/// Tests that are drawn one at a time, until one fails.
pub(crate) type Tests<'a, Q> = Box<dyn Iterator<Item = Q> + 'a>;

/// Something that knows where a hypothesis may be wrong, such as an earlier model.
pub(crate) trait TestSource: Debug + Send + Sync {
    /// Finitely many words, which `hypothesis` must pass before its random tests.
    fn tests<'a>(&'a self, hypothesis: &'a Machine) -> Result<Tests<'a, Word>>;
}

/// What guides the tests of a Mealy machine or a DFA besides the hypothesis.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Runs that matter, such as a normal session. They are asked first, and tests explore around
    /// them.
    pub runs: Vec<Word>,
    pub(crate) sources: Vec<Arc<dyn TestSource>>,
}

impl Hints {
    /// Refuses a run that is not over `letters` letters.
    pub(super) fn check(&self, letters: usize) -> Result<()> {
        match self.runs.iter().flatten().find(|letter| letter.index() >= letters) {
            Some(letter) => Err(Error::input(format!(
                "a known run has the letter {}, and the alphabet only {letters}",
                letter.0
            ))),
            None => Ok(()),
        }
    }

    /// The runs, and then the tests of each source.
    pub(super) fn tests<'a>(&'a self, hypothesis: &'a Machine) -> Result<Tests<'a, Word>> {
        let directed = self.sources.iter().map(|source| source.tests(hypothesis));
        let directed = directed.collect::<Result<Vec<_>>>()?.into_iter().flatten();
        Ok(Box::new(self.runs.iter().cloned().chain(directed)))
    }
}

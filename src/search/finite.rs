//! R*: a shortest counterexample among finite words (Theorem 7, appendix A).
//!
//! It first finds the least length at which the oracle refuses the model's words. It then fixes
//! their letters from left to right, each time to one with which the oracle still says no.
//!
//! The length must come first. Extending a prefix without it can go on for ever, as with a, aa,
//! aaa, … when the hidden language is Σ* minus a*b.

use super::options::Method;
use super::paper::spell_stem;
use super::pinning::Pinning;
use super::shape::Shape;
use super::state::{CONTRADICTION, Reply, Resumable, SearchState};
use crate::model::{Automaton, State};

#[derive(Debug)]
pub(super) struct RStar {
    method: Method,
    /// No counterexample is shorter.
    at_least: usize,
    /// Some counterexample is no longer.
    at_most: Option<usize>,
    /// How many lengths in a row have had no word of the model.
    gap: usize,
    word: Option<Shape>,
    pinning: Pinning,
}

impl RStar {
    pub fn new(method: Method) -> Self {
        Self { method, at_least: 0, at_most: None, gap: 0, word: None, pinning: Pinning::default() }
    }

    pub fn run<M: Automaton>(&mut self, search: &mut SearchState<M>) -> Resumable<Shape> {
        let word = match &mut self.word {
            Some(word) => word,
            None => {
                let word = self.find_length(search)?;
                self.word.insert(word)
            }
        };
        match self.method {
            Method::Fast => self.pinning.finish(search, word)?,
            Method::Paper => spell_stem(search, word)?,
        }
        Ok(*word)
    }

    /// The paper tries each length in turn. The fast method doubles, and then bisects.
    fn find_length<M: Automaton>(&mut self, search: &mut SearchState<M>) -> Resumable<Shape> {
        let (model, states) = (&search.model, search.model.state_count());
        let accepting =
            State::range(states).find(|&q| model.is_accepting(q)).ok_or(CONTRADICTION)?;
        while self.at_most != Some(self.at_least) {
            let shortest = self.at_least;
            let longest = match (self.method, self.at_most) {
                (Method::Paper, _) => shortest,
                (Method::Fast, None) => shortest + shortest.saturating_sub(2),
                (Method::Fast, Some(at_most)) => shortest.midpoint(at_most),
            };
            match search.ask(Shape::finite(accepting, shortest, longest))? {
                Reply::Outside => self.at_most = Some(longest),
                Reply::Inside => (self.at_least, self.gap) = (longest + 1, 0),
                Reply::Empty => {
                    (self.at_least, self.gap) = (longest + 1, self.gap + longest + 1 - shortest)
                }
            }
            // By the pumping lemma, a model with no word at `states` lengths in a row has no longer
            // one. So the oracle has said yes to all its words, after saying no to the whole.
            if self.gap >= states {
                return Err(CONTRADICTION);
            }
        }
        Ok(Shape::finite(accepting, self.at_least, self.at_least))
    }
}

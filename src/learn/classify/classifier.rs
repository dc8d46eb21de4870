//! What the classification tree and the observation table have in common.

use super::{Graph, Language, Witness};
use crate::Result;
use crate::learn::Session;
use crate::model::{Letter, State};

/// A structure that decides where the edges of a hypothesis lead.
pub(crate) trait Classifier<K: Language> {
    /// The states and edges. They are always a complete automaton, even after an error.
    fn graph(&self) -> &Graph;

    /// The same, to mark states as accepting.
    fn graph_mut(&mut self) -> &mut Graph;

    /// An experiment on which two states differ, unless they are the same.
    fn separator(&self, one: State, other: State) -> Option<&K::Query>;

    /// Gives the first state its edges, after trying it on `experiments`. Call it once.
    fn start(&mut self, session: &mut Session<K>, experiments: Vec<K::Query>) -> Result<()>;

    /// Adds a state or moves an edge, unless the witness turns out to rest on a wrong answer.
    fn refine(&mut self, session: &mut Session<K>, witness: &Witness<K::Query>) -> Result<()>;

    /// Asks about the guessed edges that `word` crosses from `state`, until one of them moves.
    fn check_guesses(&mut self, _: &mut Session<K>, _state: State, _word: &[Letter]) -> Result<()> {
        Ok(())
    }

    /// Asks about every guessed edge, guesses no more, and tells whether there were any.
    fn stop_guessing(&mut self, _: &mut Session<K>) -> Result<bool> {
        Ok(false)
    }
}

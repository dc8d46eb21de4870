//! Telling states apart: the classification tree and the observation table.
//!
//! Both keep a [`Graph`] whose states are known to differ, and both are generic over the
//! [`Experiment`] that shows it: a finite word for DFAs and counters, a lasso for weak automata.

mod experiment;
mod graph;
mod guesses;
mod table;
mod tree;

pub(crate) use experiment::{Experiment, Language, Witness};
pub(crate) use graph::{Graph, table_width};
pub(crate) use guesses::Guessing;
pub(crate) use table::ObservationTable;
pub(crate) use tree::ClassificationTree;

use super::Session;
use crate::Result;
use crate::model::State;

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
}

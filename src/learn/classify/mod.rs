//! Telling states apart: the classification tree and the observation table.
//!
//! Both keep a [`Graph`] whose states are known to differ, and both are generic over the
//! [`Experiment`] that shows it: a finite word for DFAs and counters, a lasso for weak automata.

mod classifier;
mod experiment;
mod graph;
mod guesses;
mod table;
mod tree;
mod witness;

pub(crate) use classifier::Classifier;
pub(crate) use experiment::{Experiment, Language};
pub(crate) use graph::{Graph, table_width};
pub(crate) use guesses::Guessing;
pub(crate) use table::ObservationTable;
pub(crate) use tree::ClassificationTree;
pub(crate) use witness::Witness;

//! Letters, lassos, word automata, regular trees and one-counter automata.
//!
//! Each automaton is a view that borrows its tables, so it can live in flash, in a C array or in
//! a `Vec`. A view is validated once, when it is made. Firmware that makes an automaton at
//! run time, or keeps a word, owns the tables in a builder of fixed capacity.

mod automaton;
mod builders;
mod counter;
mod deterministic;
mod invariant;
mod lasso;
mod nondeterministic;
mod shape;
mod tree;

pub use automaton::{Automaton, Edge, Letter, State};
pub use builders::{DeterministicBuilder, LassoBuilder, NondeterministicBuilder, TreeBuilder};
pub use counter::{Action, Configuration, Instruction, OneCounter, Overflow, Rule, Zone};
pub use deterministic::Deterministic;
pub(crate) use invariant::invariant;
pub use lasso::Lasso;
pub use nondeterministic::Nondeterministic;
pub use shape::ShapeError;
pub use tree::Tree;

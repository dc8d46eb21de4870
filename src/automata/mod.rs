//! Growable automata with names and labels, and the operations on them.
//!
//! | To | Use |
//! |---|---|
//! | Hold a model of any kind | [`Model`], [`Document`] |
//! | Check, compare, run or minimise one | [`check`], [`equivalent`], [`accepts`], [`minimize`](crate::verify::minimize) |
//! | Work on a language of infinite words | [`Property`], [`OmegaAutomaton`], [`Guards`] |
//! | Judge finite traces | [`VerdictMachine`] |
//! | Work on tables that know letters by number | [`DeterministicBuf`], [`ParityBuf`], [`witness`] |
//!
//! Besides the errors that it lists, a long operation fails when its job is
//! [cancelled](crate::Cancellation).

pub mod counter;
mod document;
mod finite;
mod labels;
mod omega;
mod parity;
mod tables;
pub mod witness;
mod word;

pub use crate::graph::{Components, Equivalence};
pub use counter::{CounterAutomaton, CounterMealyMachine, OneCounterBuf};
pub use document::{Document, Model, Requirement};
pub use finite::{FiniteAutomaton, MealyMachine, Reaction};
pub use labels::{Alphabet, Guard, Guards, Region};
pub(crate) use labels::{Preimages, diagrams};
pub use omega::{Acceptance, Marks, OmegaAutomaton, Property, Transition, VerdictMachine};
pub(crate) use omega::{LassoRun, RunStep, relabel};
pub(crate) use parity::NestedLoops;
pub use parity::ParityBuf;
pub use tables::{DeterministicBuf, NondeterministicBuf, TreeBuf};
pub use word::{AnyWord, LassoBuf, Word};

pub use crate::verify::{Agreement, CheckOptions, accepts, check, equivalent};

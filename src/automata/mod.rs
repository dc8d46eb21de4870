//! Growable automata with names and labels, and the operations on them.

mod acceptance;
mod alphabet;
mod components;
pub mod counter;
mod document;
mod finite;
mod guards;
mod mealy;
mod omega;
mod tables;
mod verdicts;
pub mod witness;
mod word;

pub use acceptance::{Acceptance, Marks};
pub use alphabet::Alphabet;
pub use components::Components;
pub use counter::{CounterAutomaton, OneCounterBuf};
pub use document::{Document, Model, Requirement};
pub use finite::FiniteAutomaton;
pub use guards::{Guard, Guards};
pub use mealy::{MealyMachine, Reaction};
pub use omega::{OmegaAutomaton, Property, Transition};
pub use tables::{DeterministicBuf, NondeterministicBuf, TreeBuf};
pub use verdicts::VerdictMachine;
pub use word::{AnyWord, LassoBuf, Word};

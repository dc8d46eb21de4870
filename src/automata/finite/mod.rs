//! Machines that read finite words: acceptors and Mealy machines.

mod acceptor;
mod difference;
mod mealy;
mod minimize;

pub use acceptor::FiniteAutomaton;
pub use mealy::{MealyMachine, Reaction};

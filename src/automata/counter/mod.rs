//! Owned one-counter automata: comparing, unfolding and reducing them.

mod automaton;
mod behaviour;
mod completion;
mod effort;
mod equivalence;
mod invariant;
mod lassos;
mod lockstep;
mod mealy;
mod reduce;
mod signatures;
mod trim;
mod turns;
mod unfold;

pub use crate::graph::Equivalence;
pub(crate) use automaton::Position;
pub use automaton::{CounterAutomaton, OneCounterBuf};
pub(crate) use behaviour::Behaviour;
pub(crate) use lassos::endless_run;
pub use mealy::CounterMealyMachine;
pub(crate) use mealy::Exchange;
pub use unfold::Segment;

//! Automata on infinite words, with symbolic labels and any acceptance condition.

mod acceptance;
mod automaton;
mod buchi;
mod cycles;
mod deterministic;
mod emptiness;
mod explore;
mod inclusion;
mod minimize;
mod obligations;
mod parity;
mod product;
pub(crate) mod relabel;
mod residuals;
mod safra;
mod simulation;
mod subsets;
mod tabulation;
mod verdicts;
mod weak;

pub use acceptance::{Acceptance, Marks};
pub use automaton::{OmegaAutomaton, Property, Transition};
pub(crate) use emptiness::{LassoRun, RunStep};
pub(super) use explore::Explored;
pub(super) use subsets::MAX_SUBSETS;
pub use verdicts::VerdictMachine;

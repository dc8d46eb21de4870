//! Growable automata with names and labels, and the operations on them.
//!
//! | To | Use |
//! |---|---|
//! | Hold a model of any kind | [`Model`], [`Document`] |
//! | Check, compare, run or minimise one | [`check`], [`equivalent`], [`accepts`], [`minimize`] |
//! | Work on a language of infinite words | [`Property`], [`OmegaAutomaton`], [`Guards`] |
//! | Judge finite traces | [`VerdictMachine`] |
//! | Work on tables that know letters by number | [`DeterministicBuf`], [`witness`] |

mod acceptance;
mod alphabet;
mod buchi;
pub mod counter;
mod cycles;
mod deterministic;
mod difference;
mod document;
mod emptiness;
mod explore;
mod finite;
mod guards;
mod inclusion;
mod mealy;
mod minimize;
mod obligations;
mod omega;
mod partition;
mod product;
pub(crate) mod relabel;
mod residuals;
mod safra;
mod shadow;
mod subsets;
mod tables;
mod verdicts;
mod weak;
pub mod witness;
mod word;

pub use crate::graph::{Components, Equivalence};
pub use acceptance::{Acceptance, Marks};
pub use alphabet::Alphabet;
pub use counter::{CounterAutomaton, OneCounterBuf};
pub use deterministic::MAX_TABLE_ENTRIES;
pub use document::{Document, Model, Requirement};
pub use emptiness::{Move, Run};
pub use finite::FiniteAutomaton;
pub use guards::{Guard, Guards};
pub use mealy::{MealyMachine, Reaction};
pub use omega::{OmegaAutomaton, Property, Transition};
pub use partition::Region;
pub use subsets::MAX_SUBSETS;
pub use tables::{DeterministicBuf, NondeterministicBuf, TreeBuf};
pub use verdicts::{Outlook, VerdictMachine};
pub use word::{AnyWord, LassoBuf, Word};

pub use crate::verify::{Agreement, CheckOptions, accepts, check, equivalent};

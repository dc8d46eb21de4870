//! The teacher trait and the learners.
//!
//! A learner sees its target only through a [`Teacher`]. Each has the same shape:
//! `learn(teacher, alphabet, options)` gives a [`Learned`] model with the [`Evidence`] for it.

mod classify;
pub(crate) mod conformance;
mod headroom;
mod meter;
mod options;
mod outcome;
mod query;
mod rounds;
mod session;
mod teacher;
pub(crate) mod testing;

pub mod dfa;
pub mod mealy;
pub mod omega;
pub mod passive;
pub mod roca;
pub mod tree;
pub mod weak;

pub(crate) use classify::table_width;
pub use conformance::Conformance;
use meter::Purpose;
pub use meter::{Meter, Phase};
pub use options::{Algorithm, Options, Testing};
pub use outcome::{Counts, Evidence, Learned, Outvoted};
pub(crate) use query::Query;
use session::Session;
pub use teacher::{Comparison, CounterMealy, Dfa, Kind, Mealy, Omega, Roca, Teacher, Trees, Weak};
pub use testing::Hints;

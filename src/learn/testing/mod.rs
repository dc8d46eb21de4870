//! Testing a hypothesis when the teacher cannot compare.
//!
//! One [`Tester`] serves every learner. It picks the method, runs the tests in batches on a
//! [`SystemUnderTest`], and counts those that are new. A kind of model supplies only its
//! [`Generators`]; [`FiniteTests`] are those of Mealy machines and DFAs. Nothing here needs a
//! learner, so any model can be tested against any session.

mod complete;
mod counting;
mod driver;
mod finite;
mod guided;
mod hints;
mod judge;
mod machine;
mod previous;
mod random;
mod requirements;
mod routes;
mod sampling;
mod separators;
mod suite;
mod system;

pub(crate) use counting::{ENDLESS, doubled_turns, endless_counter, short_cycles};
pub(crate) use driver::{Generators, Guidance, Tester};
pub(crate) use finite::FiniteTests;
pub use hints::Hints;
pub(crate) use hints::{TestSource, Tests};
pub(crate) use judge::{Judge, examine_answers, place_number};
pub(crate) use machine::{Machine, is_sink};
pub(crate) use random::{Rng, geometric};
pub(crate) use suite::{Progress, Suite};
pub(crate) use system::{Acceptor, SystemUnderTest};

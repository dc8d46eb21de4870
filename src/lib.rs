//! Learn an automaton by questioning a black box, check systems against it, and run it as a
//! monitor.
//!
//! With no features the crate is the core: `no_std`, with no allocation, recursion or panic.
//!
//! | Module | Job |
//! |---|---|
//! | [`model`] | Letters, lassos, automata and trees, as borrowed views and fixed-size builders |
//! | [`check`] | Products, `Accepted?`, emptiness and inclusion |
//! | [`search`] | Counterexamples from yes/no subset queries |
//! | [`monitor`] | Stored images, and stepping through them |
//! | [`sample`] | Random words for a stated (ε, δ), and a device's self-test |
//!
//! The `std` feature adds the host's layer. Start with `api`.
//!
//! | Module | Job |
//! |---|---|
//! | `api` | Whole jobs, one call each: load, learn, check, compile, watch |
//! | `automata` | Growable, named automata of each kind |
//! | `spec` | Requirements in LTL, and their translation. It is also called `ltl` |
//! | `verify` | Checking one model against another, equivalence, and the search on a host |
//! | `compile` | From an automaton to a monitor image |
//! | `format` | HOA, BA, DOT, `.roca`, words, pictures, C and Rust output |
//! | `trace` | Reading event logs and running monitors over them |
//! | `learn` | The teacher trait and the learners |
//! | `teach` | Teachers: a known model, a process, a serial device, a journal |
//!
//! Three private modules serve them all: `graph` has the searches, `budget` the limits on long
//! work and its `Cancellation`, and `memory` refuses work that there is no room for.

#![cfg_attr(not(feature = "std"), no_std)]
#![forbid(unsafe_code)]
// Only the core is compiled without `std`, so these bind the core alone.
#![cfg_attr(
    not(any(feature = "std", test)),
    deny(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic)
)]

mod log;

pub mod check;
pub mod model;
pub mod monitor;
pub mod sample;
pub mod search;

#[cfg(feature = "std")]
pub mod api;
#[cfg(feature = "std")]
pub mod automata;
#[cfg(feature = "std")]
mod budget;
#[cfg(feature = "std")]
pub mod compile;
#[cfg(feature = "std")]
mod error;
#[cfg(feature = "std")]
pub mod format;
#[cfg(feature = "std")]
mod graph;
#[cfg(feature = "std")]
pub mod learn;
#[cfg(feature = "std")]
mod memory;
#[cfg(feature = "std")]
pub mod spec;
#[cfg(feature = "std")]
pub mod teach;
#[cfg(feature = "std")]
pub mod trace;
#[cfg(feature = "std")]
pub mod verify;

#[cfg(feature = "std")]
pub use budget::Cancellation;
#[cfg(feature = "std")]
pub use error::{Error, ErrorKind, Place, Remedy, Result};
#[cfg(feature = "std")]
pub use spec as ltl;

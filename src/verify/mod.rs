//! Questions about whole models: does one meet another, are two equal, which word shows it.

mod checker;
mod checking;
mod comparison;
mod counterexample;
mod counting;
mod dead_ends;
mod differences;
mod matching;
mod prefix;
pub mod subset;
mod system;
mod unknowns;

pub(crate) use checker::Checker;
pub use checking::{CheckOptions, check, check_each};
pub(crate) use checking::{compares_finite_words, property_of};
pub use comparison::{Agreement, Answer, Difference, accepts, equivalent, minimize};
pub(crate) use comparison::{as_one_counter, incomparable};
pub use counterexample::{Counterexample, Step};
pub(crate) use dead_ends::{DeadEnds, accepts_every_run, dead_end_of};
pub use differences::{Differences, differences};
pub(crate) use unknowns::equivalent_where_known;

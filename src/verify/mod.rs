//! Questions about whole models: does one meet another, are two equal, which word shows it.

mod checking;
mod comparison;
mod differences;
mod matching;
pub mod subset;
mod system;

pub use checking::{CheckOptions, Counterexample, check, check_each};
pub use comparison::{Agreement, Answer, Difference, accepts, equivalent, minimize};
pub(crate) use comparison::{as_one_counter, incomparable};
pub use differences::{Differences, differences};
pub use system::Step;

//! What edges read: named letters, and sets of them.

mod alphabet;
mod guards;
mod projections;
mod regions;

pub use alphabet::Alphabet;
pub use guards::{Guard, Guards};
pub use regions::Region;

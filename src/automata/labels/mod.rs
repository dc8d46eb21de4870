//! What edges read: named letters, and sets of them.

mod alphabet;
pub(crate) mod diagrams;
mod guards;
mod preimages;
mod regions;
mod store;
mod weights;

pub use alphabet::Alphabet;
pub use guards::{Guard, Guards};
pub(crate) use preimages::Preimages;
pub use regions::Region;

//! Exact teachers, which hide a known model.

mod counter;
mod mealy;
mod tree;
mod words;

pub use counter::*;
pub use mealy::*;
pub use tree::*;
pub use words::*;

//! Stored monitor images, their validation, and stepping through them.

mod verdict;

pub use verdict::Verdict;

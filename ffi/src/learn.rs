//! The hosted interface, `lariat_learn.h`.

// cbindgen reads this file as a crate's root, so the paths are spelt out.
#[path = "learn/boundary.rs"]
pub mod boundary;
#[path = "learn/cancellation.rs"]
pub mod cancellation;
#[path = "learn/options.rs"]
pub mod options;

#[path = "learn/document.rs"]
pub mod document;
#[path = "learn/learners.rs"]
pub mod learners;

#[path = "learn/checking.rs"]
pub mod checking;
#[path = "learn/testing.rs"]
pub mod testing;

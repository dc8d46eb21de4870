//! What each fuzz target checks. The seeded mutation tests in `tests/formats` run these too.
//!
//! Each returns whether its input was accepted, and panics only on a fault in Lariat.

mod fenced;
mod images;
mod logs;
mod models;
mod sets;
mod teachers;

pub use images::{image, trace};
pub use logs::{stamped, text, vcd};
pub use models::{ba, dot, hoa, ltl, roca, word};
pub use sets::set;
pub use teachers::{journal, reply};

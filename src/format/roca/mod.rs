//! The `.roca` format: a one-counter automaton as lines of text.
//!
//! ```
//! use lariat::format::roca;
//!
//! let text = "roca v1
//! ## never more answers than requests
//! alphabet request answer
//! initial open
//! final open
//! open request any -> open inc
//! open answer nonzero -> open dec
//! ";
//! assert_eq!(roca::write(&roca::read(text)?)?, text);
//! # Ok::<(), lariat::Error>(())
//! ```

pub(super) mod keywords;
mod reader;
mod tokens;
mod writer;

pub(super) use reader::recognizes;
pub use reader::{read, read_automaton};
pub use writer::write;

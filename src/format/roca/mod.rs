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

mod reader;
mod tokens;
mod writer;

pub use reader::{read, read_automaton, recognizes};
pub use writer::{write, write_automaton};

use crate::model::Instruction;

/// The comment that marks the model of a run that was cut short.
const UNFINISHED: &str = "#! unfinished";

/// Each test, and the values of "the counter is not zero" that pass it.
pub(super) const TESTS: [(&str, &[bool]); 3] =
    [("zero", &[false]), ("nonzero", &[true]), ("any", &[false, true])];

/// In the order of the instructions' values.
pub(super) const INSTRUCTIONS: [(&str, Instruction); 4] = [
    ("nop", Instruction::Nop),
    ("inc", Instruction::Inc),
    ("dec", Instruction::Dec),
    ("reset", Instruction::Reset),
];

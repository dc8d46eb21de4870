//! Exact teachers, which hide a known model.

mod counter;
mod lasso;
mod mealy;
mod resumed;
mod tree;
mod words;

pub use counter::{ExactCounterMealy, ExactRoca};
pub use mealy::ExactMealy;
pub use tree::ExactTrees;
pub use words::{ExactDfa, ExactOmega, ExactWeak};

use crate::Result;
use crate::automata::Alphabet;
use crate::memory::check_memory;
use crate::model::Letter;

/// A Mealy machine's answer, unless its copies of long names are too much for the memory.
fn output_names(emitted: &[Letter], outputs: &Alphabet) -> Result<Vec<String>> {
    let names = emitted.iter().map(|output| outputs.name(output.index()));
    check_memory(names.clone().map(str::len).sum())?;
    Ok(names.map(String::from).collect())
}

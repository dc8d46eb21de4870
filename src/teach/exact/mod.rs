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

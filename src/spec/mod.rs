//! Formulas of linear temporal logic, and their translation to automata.
//!
//! | Stage | Module |
//! |---|---|
//! | Text to tokens | `lexer`, and `words` for names that begin with an operator's letter |
//! | Tokens to a formula and its negation | `parser`, `formula` |
//! | What a formula asks of this letter and of the rest | `expansion`, `obligations` |
//! | The automaton | `tableau` |

mod expansion;
mod formula;
mod lexer;
mod obligations;
mod parser;
mod specification;
mod tableau;
mod words;

pub use expansion::MAX_STEPS;
pub use parser::MAX_NESTING;
pub(crate) use specification::read_apart;
pub use specification::{Specification, read};
pub use tableau::MAX_STATES;

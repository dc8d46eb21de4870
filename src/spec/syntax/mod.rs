//! From text to syntax trees.
//!
//! | Stage | Module |
//! |---|---|
//! | Tokens, in lines that go on while a bracket is open | `lexer`, `literals` |
//! | Which words are operators and which are names | `words` |
//! | Declarations and requirements | `statements` |
//! | Formulas and terms | `parser` |

mod lexer;
mod literals;
mod parser;
mod statements;
mod tree;
mod words;

pub(super) use literals::spell_time;
pub(super) use parser::{MAX_NESTING, too_deep};
pub(super) use statements::parse;
pub(super) use tree::{
    Bounds, Definition, Expression, File, Form, Function, Infix, Literal, Prefix,
};

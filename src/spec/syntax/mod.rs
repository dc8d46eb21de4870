//! From text to syntax trees.

mod lexer;
mod parser;
mod tree;
mod words;

pub(super) use parser::parse;
pub(super) use tree::{Expression, Infix, Prefix, Statement, Window};

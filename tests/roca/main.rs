//! One-counter automata: their files, equivalence, decomposition and learning.

#[path = "../common/mod.rs"]
mod common;

mod black_box;
mod corpus;
mod decomposition;
mod equivalence;
mod files;
mod learning;
mod reference;
mod targets;

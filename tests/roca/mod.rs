//! One-counter automata: their files, equivalence, decomposition and learning.

mod black_box;
mod corpus;
mod decomposition;
mod equivalence;
mod files;
mod learning;
mod reference;
mod targets;

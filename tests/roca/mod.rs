//! One-counter automata: their files, equivalence, decomposition and learning.

mod black_box;
mod capacities;
mod corpus;
mod decomposition;
mod equivalence;
mod files;
mod hidden;
mod learning;
mod outputs;
mod reference;
mod targets;

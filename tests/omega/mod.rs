//! The learner of all ω-regular languages, parity tables, and the trees of Büchi languages.

mod reference;

mod command;
mod corpus;
mod learning;
mod tables;

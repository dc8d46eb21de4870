//! Operations on automata, verdicts, and the commands `check`, `equiv` and `accepts`.

#[path = "../common/mod.rs"]
mod common;

mod acceptance;
mod commands;
mod corpus;
mod labels;
mod reference;
mod spot;
mod tables;
mod verdicts;

//! Operations on automata, verdicts, and the commands `check`, `equiv` and `accepts`.

mod acceptance;
mod commands;
mod corpus;
mod labels;
mod reference;
mod spot;
mod tables;
mod verdicts;

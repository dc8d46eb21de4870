//! The DFA and weak learners, their exact teachers, and the session beneath them.

pub mod targets;
mod teachers;

mod black_box;
mod budgets;
mod corpus;
mod exact;
mod faults;
mod shortest;

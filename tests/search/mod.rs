//! Counterexamples from subset queries, and learning tree languages.

mod command;
mod economy;
mod examples;
mod faults;
mod harness;
mod instances;
mod large;
mod learning;
mod pitfalls;
mod random;
mod strategies;

//! Counterexamples from subset queries, and learning tree languages.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the suite of the core uses the rest")]
#[path = "../core/reference.rs"]
mod reference;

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

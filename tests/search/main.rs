//! Counterexamples from subset queries, and learning tree languages.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the suite of the core uses the rest")]
#[path = "../core/reference.rs"]
mod reference;

mod economy;
mod harness;
mod instances;
mod random;

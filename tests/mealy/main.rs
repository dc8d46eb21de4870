//! Learning Mealy machines, testing hypotheses, and sampling.

#[path = "../common/mod.rs"]
mod common;
mod device;

mod corpus;
mod evidence;
mod learning;
mod noise;
mod sampling;
mod self_test;

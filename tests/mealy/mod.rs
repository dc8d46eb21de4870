//! Learning Mealy machines, testing hypotheses, and sampling.

pub mod device;
mod implementations;

mod corpus;
mod counters;
mod devices;
mod evidence;
mod learning;
mod noise;
mod sampling;
mod self_test;

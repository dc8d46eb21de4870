//! Learning Mealy machines, testing hypotheses, and sampling.

mod device;

mod corpus;
mod evidence;
mod learning;
mod noise;
mod sampling;
mod self_test;

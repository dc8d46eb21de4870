//! Sampling in place of an equivalence query, on the host and on a device.
//!
//! A model that agrees with its target on [`Confidence::samples`] independent words is probably
//! approximately correct (Angluin 1987): with probability at least 1 − δ it is wrong on at most a
//! share ε of words. The share is measured in the distribution of the [`Sampler`], and says
//! nothing about words that it seldom draws.

mod confidence;
mod sampler;
mod self_test;

pub use confidence::Confidence;
pub use sampler::Sampler;
pub use self_test::{Device, Mismatch, SelfTest, SelfTestError};

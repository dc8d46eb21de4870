//! Sampled self-tests.

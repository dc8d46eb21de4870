//! Reading and writing models and words.

pub mod roca;

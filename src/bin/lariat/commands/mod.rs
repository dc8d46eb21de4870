//! One module for each command, with its `Arguments` and `run`.

pub mod accepts;
pub mod check;
pub mod compile;
pub mod convert;
pub mod diff;
pub mod equiv;
pub mod info;
pub mod learn;
pub mod monitor;
pub mod search;
pub mod test;

//! Running the core's set monitor on a host, where time has 64 bits and failures have names.

mod earliest;
mod judge;
mod judges;
mod log;
mod obligation;
mod part;
mod plan;
mod run;
mod stepper;

pub(crate) use obligation::{has_deadline, under_always};
pub(crate) use plan::Plan;
pub use stepper::Stepper;

//! From an automaton to a monitor image.

mod build;
mod counter;
mod decision;
mod diagram;
mod explain;
mod live;
mod names;
mod pack;
mod rows;
pub(crate) mod set;

pub(crate) use build::CAUTIOUS;
pub(crate) use build::remark_on;
pub use build::{image, verdict_machine};
pub use explain::{total_states, trace_to};
pub use names::Names;
pub use pack::Compiled;

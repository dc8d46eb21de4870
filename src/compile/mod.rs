//! From an automaton to a monitor image.

mod build;
mod counter;
mod decision;
mod explain;
mod live;
mod names;
mod pack;
mod rows;
pub(crate) mod set;
mod wide;

pub(crate) use build::{CAUTIOUS, remark_on};
pub use build::{image, verdict_machine};
pub use explain::{total_states, trace_to};
pub use names::Names;
pub use pack::Compiled;

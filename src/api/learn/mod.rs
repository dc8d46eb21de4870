//! Learning as a whole job: from a source to a teacher, and from the learner to a file and a report.

mod connect;
mod destination;
mod hints;
mod job;
pub(super) mod kinds;
mod logs;
mod report;
mod salvage;
mod task;

pub(super) use connect::{Connected, supervision};
pub(super) use hints::with_hints;
pub use job::learn;
pub(super) use kinds::Recipe;
pub use task::{LearnOptions, LearningTask, Source};

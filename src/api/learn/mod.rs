//! Learning as a whole job: from a source to a teacher, and from the learner to a file and a report.

mod destination;
mod job;
mod kinds;
mod report;
mod salvage;
mod task;
mod traces;

pub use job::learn;
pub use task::{LearnOptions, LearningTask, Source};

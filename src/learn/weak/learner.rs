//! What the two learners of weak languages have in common.

use super::conflict::Findings;
use crate::learn::Weak;
use crate::learn::classify::Classifier;
use crate::learn::rounds::Refiner;

/// What a learner offers besides refining.
pub(super) trait WeakLearner: Refiner<Weak> {
    /// As [`Refiner::hypothesis`], with the words that reach its states and tell them apart.
    fn classifier(&self) -> &dyn Classifier<Weak>;

    /// What its conflicts have shown.
    fn findings(&self) -> Findings;
}

//! The settings of a learning run.

use super::{Hints, Meter};

/// The structure in which a learner keeps its states apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// A classification tree, which asks fewer queries.
    #[default]
    Tree,
    /// An observation table: Angluin's L*, or Maler and Pnueli's learner.
    Table,
}

/// How a hypothesis is tested when the teacher cannot compare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Testing {
    /// Random tests guided by the hypothesis.
    Guided {
        /// Scales their number; 1 is the default.
        effort: f64,
    },
    /// A suite that finds any difference from a finite machine of bounded size.
    Complete {
        /// How many more states than the hypothesis the target may have.
        extra_states: usize,
    },
    /// Independent samples from a distribution fixed before learning.
    Sampled {
        /// The share of words on which the model may be wrong.
        epsilon: f64,
        /// The chance that it is wrong on more.
        delta: f64,
    },
}

impl Default for Testing {
    fn default() -> Self {
        Self::Guided { effort: 1.0 }
    }
}

/// The settings of a learning run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The learner.
    pub algorithm: Algorithm,
    /// The stand-in for equivalence queries.
    pub testing: Testing,
    /// The same seed and answers give the same run.
    pub seed: u64,
    /// The budget and running cost. Use a new one for each run.
    pub meter: Meter,
    /// What else guides the tests.
    pub hints: Hints,
}

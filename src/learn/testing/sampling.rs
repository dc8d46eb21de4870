//! The sampling form of a run's equivalence queries, for every learner.

use crate::automata::Word;
use crate::learn::Evidence;
use crate::sample::{Confidence, Sampler};
use crate::{Error, Result};

/// The samples of one run, and the claim that passing them supports.
pub(crate) struct Sampling {
    /// The one source of randomness, whose distribution does not depend on any hypothesis.
    pub(crate) sampler: Sampler,
    confidence: Confidence,
    epsilon: f64,
    delta: f64,
    round: u32,
    samples: u32,
}

impl Sampling {
    pub(crate) fn new(letters: usize, epsilon: f64, delta: f64, seed: u64) -> Result<Self> {
        let confidence = Confidence::new(epsilon as f32, delta as f32).ok_or_else(|| {
            let cause =
                format!("epsilon {epsilon} and delta {delta} must both lie between 0 and 1");
            Error::input(cause).with_help("0.01 is usual for each")
        })?;
        let sampler = Sampler::new(letters as u64, Sampler::MEAN_LENGTH, seed)
            .ok_or_else(|| Error::input("there are no letters to sample"))?;
        Ok(Self { sampler, confidence, epsilon, delta, round: 0, samples: 0 })
    }

    /// Starts the next equivalence query, and gives its number of samples. A sample whose answer
    /// is already known counts, and must be checked like any other.
    pub(crate) fn next_round(&mut self) -> Result<u32> {
        self.round += 1;
        self.samples = self.confidence.samples(self.round).ok_or_else(|| {
            let cause = format!("epsilon {} needs more than {} samples", self.epsilon, u32::MAX);
            Error::limit(cause).with_help("choose a larger epsilon")
        })?;
        Ok(self.samples)
    }

    /// The next random word.
    pub(crate) fn word(&mut self) -> Word {
        self.sampler.word().collect()
    }

    /// What passing this round shows about `what` was drawn, such as "words".
    pub(crate) fn evidence(&self, what: &str) -> Evidence {
        let Self { epsilon, delta, samples, .. } = self;
        Evidence::Tested(format!(
            "the model passed {samples} independent samples: except with probability {delta}, it \
             is wrong on at most a share {epsilon} of random {what} (uniform letters, geometric \
             length with mean {})",
            Sampler::MEAN_LENGTH
        ))
    }
}

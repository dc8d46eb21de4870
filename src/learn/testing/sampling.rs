//! Angluin's sampling form of equivalence queries (1987), for every learner.
//!
//! Each query becomes independent samples from a distribution that is fixed before learning. Later
//! queries take more, so that the chances of passing a bad hypothesis add up to at most delta.

use super::suite::{Progress, Suite};
use crate::automata::{LassoBuf, Word};
use crate::learn::{Evidence, Query};
use crate::sample::{Confidence, Sampler};
use crate::{Error, Result};

/// A query that can be drawn without regard to any hypothesis.
pub(crate) trait Sample: Query {
    /// What is drawn, for the claim.
    const PLURAL: &str;

    fn draw(sampler: &mut Sampler) -> Self;
}

impl Sample for Word {
    const PLURAL: &str = "words";

    fn draw(sampler: &mut Sampler) -> Self {
        sampler.word().collect()
    }
}

impl Sample for LassoBuf {
    const PLURAL: &str = "lassos u(av)^ω, from a letter a and words u, v";

    fn draw(sampler: &mut Sampler) -> Self {
        let (stem, mut cycle) = (Word::draw(sampler), vec![sampler.letter()]);
        cycle.extend(sampler.word());
        Self::new(&stem, &cycle)
    }
}

/// The samples of one run, and the claim that passing them supports.
pub(super) struct Sampling {
    sampler: Sampler,
    confidence: Confidence,
    epsilon: f64,
    delta: f64,
    round: u32,
    samples: u32,
}

impl Sampling {
    pub(super) fn new(letters: usize, epsilon: f64, delta: f64, seed: u64) -> Result<Self> {
        let confidence = Confidence::new(epsilon as f32, delta as f32).ok_or_else(|| {
            let cause =
                format!("epsilon {epsilon} and delta {delta} must both lie between 0 and 1");
            Error::input(cause).with_help("0.01 is usual for each")
        })?;
        let sampler = Sampler::new(letters as u64, Sampler::MEAN_LENGTH, seed)
            .ok_or_else(|| Error::input("there are no letters to sample"))?;
        Ok(Self { sampler, confidence, epsilon, delta, round: 0, samples: 0 })
    }

    /// Starts the next equivalence query.
    pub(super) fn next_round(&mut self) -> Result<()> {
        self.round += 1;
        self.samples = self.confidence.samples(self.round).ok_or_else(|| {
            let cause = format!("epsilon {} needs more than {} samples", self.epsilon, u32::MAX);
            Error::limit(cause).with_help("choose a larger epsilon")
        })?;
        Ok(())
    }
}

impl<Q: Sample> Suite<Q> for Sampling {
    /// A sample whose answer is already known counts, and is checked like any other.
    fn next(&mut self, progress: &Progress) -> Option<Q> {
        (progress.drawn < self.samples as usize).then(|| Q::draw(&mut self.sampler))
    }

    fn evidence(&self, _: &Progress) -> Evidence {
        let Self { epsilon, delta, samples, .. } = self;
        Evidence::Tested(format!(
            "the model passed {samples} independent samples: except with probability {delta}, it \
             is wrong on at most a share {epsilon} of random {} (uniform letters, geometric \
             length with mean {})",
            Q::PLURAL,
            Sampler::MEAN_LENGTH
        ))
    }
}

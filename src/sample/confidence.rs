//! How many samples a stated (ε, δ) needs.

use core::f32::consts::LN_2;

/// The claim "with probability at least 1 − δ, wrong on at most a share ε of words".
///
/// ```
/// use lariat::sample::Confidence;
///
/// let confidence = Confidence::new(0.01, 0.05).unwrap();
/// assert_eq!(confidence.samples(0), Some(300));
/// assert_eq!(confidence.samples(1), Some(369));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Confidence {
    epsilon: f32,
    delta: f32,
}

impl Confidence {
    /// `None` unless both lie strictly between 0 and 1.
    pub fn new(epsilon: f32, delta: f32) -> Option<Self> {
        let in_range = |share| (f32::MIN_POSITIVE..1.0).contains(&share);
        (in_range(epsilon) && in_range(delta)).then_some(Self { epsilon, delta })
    }

    /// At least ⌈(ln(1/δ) + `round` · ln 2) / ε⌉, or `None` if that passes `u32::MAX`.
    ///
    /// A single test is round 0. A learner's equivalence queries are rounds 1, 2, …, so that
    /// their chances of passing a bad model, δ/2, δ/4, …, add up to δ at most.
    pub fn samples(self, round: u32) -> Option<u32> {
        // Every operation below errs by at most one unit in the last place, and so may the
        // caller's conversion of ε and δ to `f32`. These margins keep the result from falling short.
        const SLACK: f32 = 8.0 * f32::EPSILON;
        let logarithm = round as f32 * LN_2 - libm::logf(self.delta) + SLACK;
        let bound = logarithm / self.epsilon * (1.0 + SLACK);
        (bound < u32::MAX as f32).then(|| bound as u32 + 1)
    }
}

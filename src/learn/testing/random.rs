//! The randomness of guided tests.

use rand::RngExt;

/// A named algorithm, so that a seed gives the same tests on every platform.
pub(crate) type Rng = rand::rngs::Xoshiro256PlusPlus;

/// A count that is geometric with this mean, and may be 0.
pub(crate) fn geometric(rng: &mut Rng, mean: u32) -> usize {
    (0..).take_while(|_| rng.random_ratio(mean, mean + 1)).count()
}

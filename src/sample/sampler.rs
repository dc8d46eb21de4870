//! Seeded random words.

use crate::model::Letter;

/// Draws independent words: uniform letters, and a geometric length.
///
/// Before each letter a word ends with chance 1 / (`mean_length` + 1). Only integers are used, so
/// a seed gives the same words on every machine. The generator is SplitMix64.
///
/// ```
/// use lariat::sample::Sampler;
///
/// let mut sampler = Sampler::new(3, 20, 7).unwrap();
/// let letters: usize = (0..1000).map(|_| sampler.word().count()).sum();
/// assert!((18_000..22_000).contains(&letters));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sampler {
    state: u64,
    last_letter: u32,
    mean_length: u32,
}

impl Sampler {
    /// The mean length of the words that the learners draw. A judgement.
    pub const MEAN_LENGTH: u32 = 20;

    /// A sampler over the first `letters` letters. `None` unless there are from 1 to 2³².
    pub fn new(letters: u64, mean_length: u32, seed: u64) -> Option<Self> {
        let last_letter = u32::try_from(letters.checked_sub(1)?).ok()?;
        Some(Self { state: seed, last_letter, mean_length })
    }

    /// The letters of the next word, which may be empty.
    pub fn word(&mut self) -> impl Iterator<Item = Letter> {
        core::iter::from_fn(|| (self.up_to(self.mean_length) > 0).then(|| self.letter())).fuse()
    }

    /// One uniform letter.
    pub fn letter(&mut self) -> Letter {
        Letter(self.up_to(self.last_letter))
    }

    /// Uniform in `0..=last`, by rejection, which needs no division.
    fn up_to(&mut self, last: u32) -> u32 {
        let mask = u32::MAX.unbounded_shr(last.leading_zeros());
        loop {
            let drawn = self.bits() & mask;
            if drawn <= last {
                return drawn;
            }
        }
    }

    fn bits(&mut self) -> u32 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) as u32
    }
}

//! Ultimately periodic words.

use super::{Letter, ShapeError};

/// The infinite word `stem cycle cycle cycle …`, written u(v)^ω in the papers.
///
/// ```
/// use lariat::model::{Lasso, Letter};
///
/// let word = Lasso::new(&[Letter(0)], &[Letter(1), Letter(2)])?;
/// assert!(word.letters().take(4).eq([0, 1, 2, 1].map(Letter)));
/// # Ok::<(), lariat::model::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Lasso<'a> {
    pub(crate) stem: &'a [Letter],
    pub(crate) cycle: &'a [Letter],
}

impl<'a> Lasso<'a> {
    /// The word as it is spelled.
    ///
    /// # Errors
    /// If `cycle` is empty.
    pub const fn new(stem: &'a [Letter], cycle: &'a [Letter]) -> Result<Self, ShapeError> {
        if cycle.is_empty() { Err(ShapeError::Empty) } else { Ok(Self { stem, cycle }) }
    }

    /// The letters read once.
    pub const fn stem(&self) -> &'a [Letter] {
        self.stem
    }

    /// The letters repeated for ever. Never empty.
    pub const fn cycle(&self) -> &'a [Letter] {
        self.cycle
    }

    /// The endless sequence of letters.
    pub fn letters(&self) -> impl Iterator<Item = Letter> + use<'a> {
        self.stem.iter().chain(self.cycle.iter().cycle()).copied()
    }

    /// The shortest spelling of a word that is stored as stem and cycle end to end.
    ///
    /// Both parts of the result are slices of `letters`. Two lassos spell the same infinite word
    /// exactly when their shortest spellings are equal.
    ///
    /// # Errors
    /// If no letter follows the stem.
    pub fn shortest(letters: &'a [Letter], stem_length: usize) -> Result<Self, ShapeError> {
        let cycle = letters.get(stem_length..).unwrap_or_default();
        let repeats_after = |period: &usize| {
            cycle.len().is_multiple_of(*period)
                && cycle.iter().skip(*period).zip(cycle).all(|(a, b)| a == b)
        };
        let period = (1..=cycle.len()).find(repeats_after).ok_or(ShapeError::Empty)?;
        let start = (0..stem_length)
            .rfind(|&at| letters.get(at) != letters.get(at + period))
            .map_or(0, |at| at + 1);
        Self::new(
            letters.get(..start).unwrap_or_default(),
            letters.get(start..start + period).unwrap_or_default(),
        )
    }
}

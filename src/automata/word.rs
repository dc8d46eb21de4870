//! Owned finite and infinite words.

use crate::model::{Lasso, Letter};

/// A finite word.
pub type Word = Vec<Letter>;

/// An owned [`Lasso`] in its shortest spelling, so that equal infinite words compare equal.
///
/// ```
/// use lariat::{automata::LassoBuf, model::Letter};
///
/// let (a, b) = (Letter(0), Letter(1));
/// assert_eq!(LassoBuf::new(&[a], &[b, a, b, a]), LassoBuf::new(&[], &[a, b]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LassoBuf {
    letters: Word,
    stem_length: usize,
}

impl LassoBuf {
    /// The word `stem cycle cycle …`.
    ///
    /// # Panics
    /// If `cycle` is empty.
    pub fn new(stem: &[Letter], cycle: &[Letter]) -> Self {
        Self::from_letters([stem, cycle].concat(), stem.len())
    }

    /// The word whose stem and cycle lie end to end in `letters`.
    ///
    /// # Panics
    /// If no letter is left for the cycle.
    pub fn from_letters(mut letters: Word, stem_length: usize) -> Self {
        let shortest = Lasso::shortest(&letters, stem_length).expect("a lasso needs a cycle");
        let (stem_length, period) = (shortest.stem().len(), shortest.cycle().len());
        letters.truncate(stem_length + period);
        Self { letters, stem_length }
    }

    /// The letters read once.
    pub fn stem(&self) -> &[Letter] {
        &self.letters[..self.stem_length]
    }

    /// The letters repeated for ever.
    pub fn cycle(&self) -> &[Letter] {
        &self.letters[self.stem_length..]
    }

    /// The borrowed form.
    pub fn view(&self) -> Lasso<'_> {
        Lasso { stem: self.stem(), cycle: self.cycle() }
    }
}

impl From<Lasso<'_>> for LassoBuf {
    fn from(lasso: Lasso<'_>) -> Self {
        Self::new(lasso.stem(), lasso.cycle())
    }
}

/// A word that a user typed or is shown, which may be of either length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyWord {
    /// A finite word.
    Finite(Word),
    /// An ultimately periodic infinite word.
    Infinite(LassoBuf),
}

impl AnyWord {
    /// Its letters, with those of a cycle once.
    pub(crate) fn letters(&self) -> &[Letter] {
        match self {
            Self::Finite(letters) => letters,
            Self::Infinite(lasso) => &lasso.letters,
        }
    }
}

//! Experiments: what follows a word in a query that asks which state the word reaches.

use crate::automata::{DeterministicBuf, LassoBuf, Word};
use crate::learn::{Kind, Query};
use crate::model::Letter;

/// A finite or infinite word that can follow a finite one.
pub(crate) trait Experiment: Query {
    /// The word `prefix`, then this one.
    fn after(&self, prefix: &[Letter]) -> Self {
        self.after_both(prefix, &[])
    }

    /// The words `first` and `second`, then this one.
    fn after_both(&self, first: &[Letter], second: &[Letter]) -> Self;

    /// What is left without the first `count` letters.
    fn skip(&self, count: usize) -> Self;

    /// Whether `automaton` accepts it.
    fn is_accepted_by(&self, automaton: &DeterministicBuf) -> bool;

    /// Its letters, to its end if it has one.
    fn letters(&self) -> impl Iterator<Item = Letter>;

    /// Its distinct suffixes, the shortest first, grouped where they are suffixes of each other.
    fn suffixes(&self) -> impl Iterator<Item = Vec<Self>>;
}

impl Experiment for Word {
    fn after_both(&self, first: &[Letter], second: &[Letter]) -> Self {
        [first, second, self].concat()
    }

    fn skip(&self, count: usize) -> Self {
        self[count..].to_vec()
    }

    fn is_accepted_by(&self, automaton: &DeterministicBuf) -> bool {
        automaton.view().accepts_word(self)
    }

    fn letters(&self) -> impl Iterator<Item = Letter> {
        self.iter().copied()
    }

    fn suffixes(&self) -> impl Iterator<Item = Vec<Self>> {
        (0..=self.len()).rev().map(|count| vec![self.skip(count)])
    }
}

impl Experiment for LassoBuf {
    fn after_both(&self, first: &[Letter], second: &[Letter]) -> Self {
        let stem_length = first.len() + second.len() + self.stem().len();
        Self::from_letters([first, second, self.stem(), self.cycle()].concat(), stem_length)
    }

    fn skip(&self, count: usize) -> Self {
        if let Some(stem) = self.stem().get(count..) {
            return Self::new(stem, self.cycle());
        }
        let (read, unread) =
            self.cycle().split_at((count - self.stem().len()) % self.cycle().len());
        Self::from_letters([unread, read].concat(), 0)
    }

    fn is_accepted_by(&self, automaton: &DeterministicBuf) -> bool {
        automaton.view().accepts_lasso(self.view())
    }

    fn letters(&self) -> impl Iterator<Item = Letter> {
        self.view().letters()
    }

    fn suffixes(&self) -> impl Iterator<Item = Vec<Self>> {
        let rotations = (self.stem().len()..self.symbols()).map(|count| self.skip(count)).collect();
        let longer = (0..self.stem().len()).rev().map(|count| vec![self.skip(count)]);
        std::iter::once(rotations).chain(longer)
    }
}

/// A [`Kind`] of target that is a set of words.
pub(crate) trait Language: Kind<Query: Experiment, Answer = bool> {}

impl<K: Kind<Query: Experiment, Answer = bool>> Language for K {}

//! The result of looking for a difference between two languages.

use crate::model::Letter;

/// How a search for a difference ended. The witness `W` is a finite word unless stated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Equivalence<W = Vec<Letter>> {
    /// There is no difference.
    Proved,
    /// This shows a difference.
    Different(W),
    /// Neither a difference nor a proof was found.
    UpTo {
        /// No word of at most this many letters shows a difference.
        length: usize,
    },
}

impl<W> Equivalence<W> {
    /// The witness, if a difference was found. `None` is not a proof.
    pub fn witness(self) -> Option<W> {
        match self {
            Self::Different(witness) => Some(witness),
            _ => None,
        }
    }
}

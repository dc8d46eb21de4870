//! The checks that make a view valid.

use super::{Edge, State};

/// Why some tables do not describe an automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum ShapeError {
    /// A table's length does not follow from the numbers of states and letters.
    #[error("a table has {found} entries where {expected} are needed")]
    Length {
        /// The length needed.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// An edge or the start names a state that does not exist.
    #[error("state {0} does not exist")]
    NoSuchState(u32),
    /// An edge reads a letter outside the alphabet.
    #[error("letter {0} is not in the alphabet")]
    NoSuchLetter(u32),
    /// The offsets of the states' edges do not rise from zero.
    #[error("the edge offsets do not rise from zero")]
    Offsets,
    /// A lasso has no cycle, or a tree no directions.
    #[error("a cycle or a tree's arity is empty")]
    Empty,
    /// A builder has no room left.
    #[error("the builder is full")]
    Full,
}

pub(super) fn check_length(found: usize, expected: usize) -> Result<(), ShapeError> {
    if found == expected { Ok(()) } else { Err(ShapeError::Length { expected, found }) }
}

pub(super) fn check_state(state: State, states: usize) -> Result<(), ShapeError> {
    if state.index() < states { Ok(()) } else { Err(ShapeError::NoSuchState(state.0)) }
}

pub(super) fn check_edge(edge: Edge, states: usize, letters: usize) -> Result<(), ShapeError> {
    if edge.letter.index() >= letters {
        return Err(ShapeError::NoSuchLetter(edge.letter.0));
    }
    check_state(edge.target, states)
}

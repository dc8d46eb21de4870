//! Why a check gave no answer.

/// Why a check gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum CheckError {
    /// The workspace is too small.
    #[error("the workspace needs {needed} words")]
    Workspace {
        /// The words that it needs.
        needed: usize,
    },
    /// The tables for a stored automaton are too small.
    #[error("the storage needs room for {states} states and {edges} edges")]
    Storage {
        /// The states that it must hold.
        states: usize,
        /// The edges that it must hold.
        edges: usize,
    },
    /// The product has more states than 32 bits can number.
    #[error("the product has more states than 32 bits can number")]
    TooLarge,
    /// An edge reads a letter that the other automaton's alphabet lacks.
    #[error("an edge reads a letter outside the alphabet")]
    UnknownLetter,
}

impl CheckError {
    /// The first `needed` words of `workspace` and the rest, for a search of `states` states.
    pub(super) fn reserve(
        workspace: &mut [u32],
        states: usize,
        needed: usize,
    ) -> Result<(&mut [u32], &mut [u32]), Self> {
        if states >= u32::MAX as usize {
            return Err(Self::TooLarge);
        }
        workspace.split_at_mut_checked(needed).ok_or(Self::Workspace { needed })
    }
}

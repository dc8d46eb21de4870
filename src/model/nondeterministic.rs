//! Word automata that may be nondeterministic or partial.

use super::shape::{check_edge, check_length, check_state};
use super::{Automaton, Edge, ShapeError, State};

/// An automaton stored as a list of edges for each state.
///
/// ```
/// use lariat::model::{Automaton, Edge, Letter, Nondeterministic, State};
///
/// // In the end, only letter 1.
/// let edges = [(0, 0), (1, 0), (1, 1), (1, 1)]
///     .map(|(letter, target)| Edge { letter: Letter(letter), target: State(target) });
/// let automaton = Nondeterministic::new(2, State(0), &[0, 3, 4], &edges, &[false, true])?;
/// assert_eq!(automaton.edges(State(0)).count(), 3);
/// # Ok::<(), lariat::model::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Nondeterministic<'a> {
    pub(crate) letters: usize,
    pub(crate) initial: State,
    pub(crate) offsets: &'a [u32],
    pub(crate) edges: &'a [Edge],
    pub(crate) accepting: &'a [bool],
}

impl<'a> Nondeterministic<'a> {
    /// State `q` has the edges `edges[offsets[q]..offsets[q + 1]]`; `accepting` has an entry a
    /// state, and `offsets` one more.
    ///
    /// # Errors
    /// If a table has the wrong length, the offsets do not rise from zero, or an edge names a
    /// state or a letter that does not exist.
    pub fn new(
        letters: usize,
        initial: State,
        offsets: &'a [u32],
        edges: &'a [Edge],
        accepting: &'a [bool],
    ) -> Result<Self, ShapeError> {
        check_length(offsets.len(), accepting.len() + 1)?;
        // `is_sorted` would link a panic into firmware.
        let falls = offsets.iter().zip(offsets.iter().skip(1)).any(|(this, next)| this > next);
        if offsets.first() != Some(&0) || falls {
            return Err(ShapeError::Offsets);
        }
        check_length(edges.len(), offsets.last().map_or(0, |&end| end as usize))?;
        check_state(initial, accepting.len())?;
        edges.iter().try_for_each(|&edge| check_edge(edge, accepting.len(), letters))?;
        Ok(Self { letters, initial, offsets, edges, accepting })
    }

    /// The size of the alphabet.
    pub const fn letter_count(&self) -> usize {
        self.letters
    }

    /// The edges that leave `state`.
    #[inline]
    pub fn row(&self, state: State) -> &'a [Edge] {
        match self.offsets.get(state.index()..) {
            Some(&[start, end, ..]) => self.edges.get(start as usize..end as usize).unwrap_or(&[]),
            _ => &[],
        }
    }
}

impl Automaton for Nondeterministic<'_> {
    #[inline]
    fn state_count(&self) -> usize {
        self.accepting.len()
    }

    #[inline]
    fn initial(&self) -> State {
        self.initial
    }

    #[inline]
    fn is_accepting(&self, state: State) -> bool {
        self.accepting.get(state.index()) == Some(&true)
    }

    #[inline]
    fn slot_count(&self, state: State) -> usize {
        self.row(state).len()
    }

    #[inline]
    fn edge(&self, state: State, slot: usize) -> Option<Edge> {
        self.row(state).get(slot).copied()
    }
}

//! Complete deterministic word automata.

use super::shape::{check_length, check_state};
use super::{Automaton, Edge, Lasso, Letter, ShapeError, State};

/// A complete deterministic automaton: a DFA on finite words, a Büchi automaton on infinite ones.
///
/// ```
/// use lariat::model::{Deterministic, Lasso, Letter, State};
///
/// // Infinitely often letter 1.
/// let next = [0, 1, 0, 1].map(State);
/// let automaton = Deterministic::new(2, State(0), &next, &[false, true])?;
/// assert!(automaton.accepts_lasso(Lasso::new(&[], &[Letter(1), Letter(0)])?));
/// assert!(!automaton.accepts_lasso(Lasso::new(&[Letter(1)], &[Letter(0)])?));
/// # Ok::<(), lariat::model::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Deterministic<'a> {
    pub(crate) letters: usize,
    pub(crate) initial: State,
    pub(crate) next: &'a [State],
    pub(crate) accepting: &'a [bool],
}

impl<'a> Deterministic<'a> {
    /// State `q` goes to `next[q * letters + a]` on letter `a`; `accepting` has an entry a state.
    ///
    /// # Errors
    /// If a table has the wrong length, or names a state that does not exist.
    pub fn new(
        letters: usize,
        initial: State,
        next: &'a [State],
        accepting: &'a [bool],
    ) -> Result<Self, ShapeError> {
        check_length(next.len(), accepting.len().saturating_mul(letters))?;
        check_state(initial, accepting.len())?;
        next.iter().try_for_each(|&target| check_state(target, accepting.len()))?;
        Ok(Self { letters, initial, next, accepting })
    }

    /// The size of the alphabet.
    pub const fn letter_count(&self) -> usize {
        self.letters
    }

    /// The successor of `state`, or `None` if it or `letter` does not exist.
    #[inline]
    pub fn step(&self, state: State, letter: Letter) -> Option<State> {
        let cell = state.index().wrapping_mul(self.letters).wrapping_add(letter.index());
        self.next.get(cell).copied().filter(|_| letter.index() < self.letters)
    }

    /// The state that `word` leads to from `state`.
    #[inline]
    pub fn run(&self, state: State, word: &[Letter]) -> Option<State> {
        word.iter().try_fold(state, |state, &letter| self.step(state, letter))
    }

    /// Whether the finite `word` ends in an accepting state.
    pub fn accepts_word(&self, word: &[Letter]) -> bool {
        self.run(self.initial, word).is_some_and(|state| self.is_accepting(state))
    }

    /// Whether the run on `word` visits an accepting state infinitely often.
    pub fn accepts_lasso(&self, word: Lasso<'_>) -> bool {
        self.lasso_verdict(word).unwrap_or(false)
    }

    /// The state after each turn of the cycle repeats in the end. Brent's method finds the repeat
    /// with no memory: it waits for one saved state to return, twice as long each time.
    fn lasso_verdict(&self, word: Lasso<'_>) -> Option<bool> {
        let mut state = self.run(self.initial, word.stem())?;
        let mut turns = 1_usize;
        loop {
            let (saved, mut accepting) = (state, false);
            for _ in 0..turns {
                for &letter in word.cycle() {
                    state = self.step(state, letter)?;
                    accepting |= self.is_accepting(state);
                }
                if state == saved {
                    return Some(accepting);
                }
            }
            turns = turns.saturating_mul(2);
        }
    }
}

impl Automaton for Deterministic<'_> {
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
    fn slot_count(&self, _: State) -> usize {
        self.letters
    }

    #[inline]
    fn edge(&self, state: State, slot: usize) -> Option<Edge> {
        let letter = Letter::at(slot);
        Some(Edge { letter, target: self.step(state, letter)? })
    }

    #[inline]
    fn choice_count(&self, _: State) -> usize {
        1
    }

    #[inline]
    fn successor(&self, state: State, letter: Letter, _: usize) -> Option<State> {
        self.step(state, letter)
    }
}

//! The product of two automata, computed on the fly.

use super::CheckError;
use crate::model::{Automaton, Deterministic, Edge, Letter, State, Tree};

/// Which states of a [`Product`] accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Accepting {
    /// Those where both sides do: the intersection of finite-word languages, or of weak ones.
    Both,
    /// Those where either does: the union, if both automata are complete.
    Either,
    /// Those where only the left does: the difference of finite-word or weak languages, if the
    /// right is complete and deterministic.
    LeftOnly,
    /// The intersection of Büchi languages. The product has twice the states, as it waits for
    /// each side in turn.
    BothInfinitelyOften,
}

/// Two automata reading the same word. It stores nothing; [`store`](Self::store) writes it out.
///
/// ```
/// use lariat::check::{Accepting, Product, accepted_word, witness_words};
/// use lariat::model::{Deterministic, Letter, State};
///
/// let (by_two, by_three) = ([1, 0].map(State), [1, 2, 0].map(State));
/// let odd = Deterministic::new(1, State(0), &by_two, &[false, true])?;
/// let thirds = Deterministic::new(1, State(0), &by_three, &[true, false, false])?;
/// let both = Product::new(&odd, &thirds, Accepting::Both)?;
/// let mut workspace = [0; witness_words(2 * 3)];
/// assert_eq!(accepted_word(&both, &mut workspace)?, Some(&[Letter(0); 3][..]));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Product<'a, L, R> {
    left: &'a L,
    right: &'a R,
    accepting: Accepting,
    reads_directions: bool,
}

impl<'a> Product<'a, Tree<'a>, Deterministic<'a>> {
    /// M′ of Algorithm 1: it reads directions, and accepts those of the paths that `spec` accepts.
    ///
    /// # Errors
    /// If the tree has more letters than `spec`, or as for [`new`](Self::new).
    pub fn of_tree(tree: &'a Tree<'a>, spec: &'a Deterministic<'a>) -> Result<Self, CheckError> {
        if tree.letter_count() > spec.letter_count() {
            return Err(CheckError::UnknownLetter);
        }
        Ok(Self { reads_directions: true, ..Self::new(tree, spec, Accepting::Both)? })
    }
}

impl<'a, L: Automaton, R: Automaton> Product<'a, L, R> {
    /// The product that accepts as `accepting` says.
    ///
    /// # Errors
    /// If its states cannot be numbered in 32 bits.
    pub fn new(left: &'a L, right: &'a R, accepting: Accepting) -> Result<Self, CheckError> {
        let product = Self { left, right, accepting, reads_directions: false };
        if product.state_count() < u32::MAX as usize {
            Ok(product)
        } else {
            Err(CheckError::TooLarge)
        }
    }

    /// The states of both sides in `state`.
    #[inline]
    pub fn sides(&self, state: State) -> (State, State) {
        let (pair, width) = (state.0 >> self.turn_bits(), self.right.state_count().max(1) as u32);
        (State(pair.checked_div(width).unwrap_or(0)), State(pair.checked_rem(width).unwrap_or(0)))
    }

    fn turn_bits(&self) -> u32 {
        u32::from(self.accepting == Accepting::BothInfinitelyOften)
    }

    fn waits_for_right(&self, state: State) -> bool {
        state.0 & self.turn_bits() == 1
    }

    fn join(&self, left: State, right: State, waits_for_right: bool) -> State {
        let pair = left.0.wrapping_mul(self.right.state_count() as u32).wrapping_add(right.0);
        State(pair << self.turn_bits() | u32::from(waits_for_right) & self.turn_bits())
    }
}

impl<L: Automaton, R: Automaton> Automaton for Product<'_, L, R> {
    fn state_count(&self) -> usize {
        let pairs = self.left.state_count().saturating_mul(self.right.state_count());
        pairs.saturating_mul(1 << self.turn_bits())
    }

    fn initial(&self) -> State {
        self.join(self.left.initial(), self.right.initial(), false)
    }

    #[inline]
    fn is_accepting(&self, state: State) -> bool {
        let (left, right) = self.sides(state);
        let (left, right) = (self.left.is_accepting(left), self.right.is_accepting(right));
        match self.accepting {
            Accepting::Both => left && right,
            Accepting::Either => left || right,
            Accepting::LeftOnly => left && !right,
            Accepting::BothInfinitelyOften => right && self.waits_for_right(state),
        }
    }

    #[inline]
    fn slot_count(&self, state: State) -> usize {
        let (left, right) = self.sides(state);
        self.left.slot_count(left).saturating_mul(self.right.choice_count(right))
    }

    #[inline]
    fn edge(&self, state: State, slot: usize) -> Option<Edge> {
        let (left, right) = self.sides(state);
        let choices = self.right.choice_count(right);
        let edge = self.left.edge(left, slot.checked_div(choices)?)?;
        let next = self.right.successor(right, edge.letter, slot.checked_rem(choices)?)?;
        let waits_for_right = if self.waits_for_right(state) {
            !self.right.is_accepting(right)
        } else {
            self.left.is_accepting(left)
        };
        Some(Edge {
            letter: if self.reads_directions { Letter::at(slot) } else { edge.letter },
            target: self.join(edge.target, next, waits_for_right),
        })
    }
}

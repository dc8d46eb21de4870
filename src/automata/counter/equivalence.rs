//! Equivalence of one-counter automata: a search for a difference, in turn with one for a proof.

use super::{OneCounterBuf, Position, difference, invariant, lockstep};
use crate::automata::Word;
pub use crate::graph::Equivalence;

/// Each round of a comparison does eight times the work of the one before.
const ROUNDS: usize = 6;

/// The search stops at this many pairs of configurations, unless the automata are larger.
const MAX_PAIRS: usize = 1 << 21;

impl OneCounterBuf {
    /// Compares the languages of two automata that number their letters alike.
    ///
    /// ```
    /// use lariat::automata::{OneCounterBuf, counter::Equivalence};
    /// use lariat::model::{Instruction, Letter, Rule, State};
    ///
    /// let looping = |instruction| {
    ///     let rules = vec![Rule::new(State(0), instruction); 2];
    ///     OneCounterBuf::from_tables(1, State(0), rules, vec![true])
    /// };
    /// let counting = looping(Instruction::Inc)?;
    /// assert_eq!(counting.compare(&looping(Instruction::Nop)?), Equivalence::Proved);
    /// let stuck = looping(Instruction::Dec)?;
    /// assert_eq!(counting.compare(&stuck), Equivalence::Different(vec![Letter(0)]));
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn compare(&self, other: &Self) -> Equivalence {
        self.compare_within(other, ROUNDS)
    }

    /// A shortest word on which they differ, if a short search finds one.
    pub(crate) fn quick_difference(&self, other: &Self) -> Option<Word> {
        self.separate(self.start(), other, other.start())
    }

    /// As [`quick_difference`](Self::quick_difference), from the positions `own` and `theirs`.
    pub(crate) fn separate(&self, own: Position, other: &Self, theirs: Position) -> Option<Word> {
        match difference::search([self, other], [own, theirs], self.first_round(other)) {
            Equivalence::Different(word) => Some(word),
            _ => None,
        }
    }

    /// How many pairs the first round of a comparison visits.
    fn first_round(&self, other: &Self) -> usize {
        32 * (self.state_count() + other.state_count())
    }

    /// As [`compare`](Self::compare), giving up after `rounds` rounds.
    pub(crate) fn compare_within(&self, other: &Self, rounds: usize) -> Equivalence {
        let (automata, start) = ([self, other], [self.start(), other.start()]);
        let least = self.first_round(other);
        let mut outcome = Equivalence::UpTo { length: 0 };
        for round in 0..rounds {
            let pairs = (least << (3 * round)).min(MAX_PAIRS).max(least);
            outcome = difference::search(automata, start, pairs);
            if !matches!(outcome, Equivalence::UpTo { .. }) {
                break;
            }
            if lockstep::prove(automata, pairs) || invariant::prove(automata, &[start], pairs) {
                return Equivalence::Proved;
            }
        }
        outcome
    }
}

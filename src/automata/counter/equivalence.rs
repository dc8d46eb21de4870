//! Equivalence of one-counter automata.
//!
//! There are infinitely many configurations, so Hopcroft and Karp's search finds every difference
//! in the end, but seldom shows that there is none. A search for an invariant does the opposite.
//! The two take turns, with more room in each round, until one succeeds or the rounds run out.

use super::automaton::{OneCounterBuf, Position};
use super::{invariant, lockstep};
use crate::automata::word::Word;
use crate::budget::Cancellation;
use crate::graph::{self, Equivalence, unlinked_nodes};
use crate::memory::check_memory;
use crate::model::Letter;

/// Each round of a comparison does eight times the work of the one before. Six take the
/// smallest automata to the limit below.
const ROUNDS: usize = 6;

/// The search stops at this many pairs of configurations, unless the automata are larger. A
/// judgement, which bounds memory.
const MAX_PAIRS: usize = 1 << 21;
/// With many letters it stops sooner, after this many steps from pairs. A judgement, which bounds time.
const MAX_STEPS: usize = 1 << 29;
/// The memory that either search takes for a pair.
const BYTES_PER_PAIR: usize = 200;

impl OneCounterBuf {
    /// Compares the languages of two automata that number their letters alike. A comparison that is
    /// cancelled ends with [`Equivalence::UpTo`].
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
        let max_pairs = self.first_round(other);
        search([self, other], [own, theirs], &|pairs| pairs > max_pairs).witness()
    }

    /// How many pairs the first round of a comparison visits: by judgement, 32 for each state.
    fn first_round(&self, other: &Self) -> usize {
        32 * (self.state_count() + other.state_count())
    }

    /// As [`compare`](Self::compare), giving up after `rounds` rounds.
    pub(crate) fn compare_within(&self, other: &Self, rounds: usize) -> Equivalence {
        let (automata, start) = ([self, other], [self.start(), other.start()]);
        // The proofs know nothing of capacities, but then there are finitely many configurations.
        let is_bounded = self.capacity.or(other.capacity).is_some();
        if self == other || !is_bounded && lockstep::prove(automata) {
            return Equivalence::Proved;
        }
        let (least, cancellation) = (self.first_round(other), Cancellation::current());
        let most = MAX_PAIRS.min(MAX_STEPS / self.letters.max(1)).max(least);
        let (mut outcome, mut tried) = (Equivalence::UpTo { length: 0 }, 0);
        for round in 0..rounds {
            let mut room = least.saturating_mul(1 << (3 * round)).min(most);
            while check_memory(room.saturating_mul(BYTES_PER_PAIR)).is_err() {
                room /= 2;
            }
            if room <= std::mem::replace(&mut tried, room) {
                break;
            }
            let gives_up = |pairs| pairs > room || pairs > least && cancellation.is_cancelled();
            outcome = search(automata, start, &gives_up);
            if !matches!(outcome, Equivalence::UpTo { .. }) || cancellation.is_cancelled() {
                break;
            }
            if !is_bounded && invariant::prove(automata, &[start], room) {
                return Equivalence::Proved;
            }
        }
        outcome
    }
}

/// Hopcroft and Karp's search from the positions `start`, until it `gives_up` at a number of pairs.
fn search(
    [one, other]: [&OneCounterBuf; 2],
    start: [Position; 2],
    gives_up: &dyn Fn(usize) -> bool,
) -> Equivalence {
    let agreeing =
        |[p, q]: [Position; 2]| (one.accepts_at(p) == other.accepts_at(q)).then_some([p, q]);
    let step = |[p, q]: [Position; 2], a: Letter| agreeing([one.step(p, a), other.step(q, a)]);
    let letters = one.letters.max(other.letters);
    // Most steps of a sparse automaton reject on both sides, and those need no look-up.
    let mut is_unlinked = unlinked_nodes();
    let is_new = |pair| pair != [None; 2] && is_unlinked(pair);
    graph::shortest_difference(agreeing(start), letters, step, is_new, gives_up)
}

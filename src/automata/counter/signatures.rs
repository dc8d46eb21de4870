//! A guess at which configurations are equivalent, by some rounds of Moore's refinement.
//!
//! Each round hashes a configuration's acceptance together with its successors' hashes from the
//! round before. After n rounds, those that accept the same words of up to n letters hash alike.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::automaton::{OneCounterBuf, Position};
use crate::budget::Cancellation;
use crate::model::{Configuration, Letter, State};

/// The most transitions that one grouping of configurations may follow. A judgement.
pub(super) const MAX_SIGNATURE_STEPS: usize = 1 << 28;

/// For each configuration, a hash of the words up to some length that it accepts.
pub(super) struct Signatures {
    states: usize,
    /// The dead position, then the configurations by counter and state.
    hashes: Vec<u64>,
}

impl Signatures {
    /// For words of `length` letters and counters up to `depth + 1`, unless that is too much work.
    pub fn new(automaton: &OneCounterBuf, depth: usize, length: usize) -> Option<Self> {
        let states = automaton.state_count();
        let size = |round: usize| depth.checked_add(2 + length - round)?.checked_mul(states);
        let steps = size(length / 2)?.checked_mul(length * automaton.letters.max(1));
        steps.filter(|&steps| steps <= MAX_SIGNATURE_STEPS)?;
        let mut signatures = Self { states, hashes: vec![0; 1 + (depth + 3 + length) * states] };
        for round in 0..=length {
            Cancellation::current().check().ok()?;
            let configurations = (0..size(round)?).map(|cell| {
                let (state, counter) = (State::at(cell % states), (cell / states) as u32);
                Some(Configuration { state, counter })
            });
            let hash = |position| {
                let successors = Letter::range(automaton.letters)
                    .map(|letter| signatures.of(automaton.step(position, letter)));
                let accepting = u64::from(automaton.accepts_at(position));
                successors.fold(accepting, |hash, next| FxBuildHasher.hash_one((1, hash, next)))
            };
            signatures.hashes = [None].into_iter().chain(configurations).map(hash).collect();
        }
        Some(signatures)
    }

    pub fn of(&self, position: Position) -> u64 {
        let cell = |at: Configuration| 1 + at.counter as usize * self.states + at.state.index();
        self.hashes[position.map_or(0, cell)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Instruction, Rule};

    #[test]
    fn counters_are_told_apart_up_to_the_length_of_the_words() {
        let rules = vec![Rule::REJECT, Rule::new(State(0), Instruction::Dec)];
        let countdown = OneCounterBuf::from_tables(1, State(0), rules, vec![true]).unwrap();
        let signatures = Signatures::new(&countdown, 5, 3).unwrap();
        let of = |counter| signatures.of(Some(Configuration { state: State(0), counter }));
        assert!(of(2) != of(3) && of(3) == of(4));
    }
}

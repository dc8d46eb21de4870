//! Making a learned automaton small, without asking anything.

use super::decompose::decompose_with;
use crate::automata::OneCounterBuf;
use crate::automata::counter::{Behaviour, Equivalence};

/// An automaton that is proved equal to `automaton`, and is no larger.
pub(super) fn simplify(automaton: OneCounterBuf) -> OneCounterBuf {
    let smaller = decompose_again(&automaton).filter(|other| {
        other.state_count() < automaton.state_count()
            && other.compare_within(&automaton, 3) == Equivalence::Proved
    });
    smaller.unwrap_or(automaton).reduce()
}

/// The learner stops at the first segment that decomposes, which may be too short to show that its
/// period can be shortened. The automaton itself gives a longer one for nothing.
fn decompose_again(automaton: &OneCounterBuf) -> Option<OneCounterBuf> {
    let segment = Behaviour::of(automaton)?.into_segment()?;
    let finite = OneCounterBuf::from_dfa(&segment);
    let mut judge = |other: &OneCounterBuf| {
        let word = other.quick_difference(&finite);
        Ok(word.is_none_or(|word| other.accepts(&word) == automaton.accepts(&word)))
    };
    decompose_with(&segment, &mut judge).ok()?
}

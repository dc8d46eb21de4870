//! A proof of equivalence for two automata that treat their counters alike, such as a model and a
//! copy with other names.
//!
//! Their counters are always equal, so pairs of control states make an invariant. Unlike the search
//! of `invariant`, this one costs the same however long the periods are.

use rustc_hash::FxHashSet;

use super::OneCounterBuf;
use crate::model::Letter;

/// Whether the same letters and tests always give the same instructions and the same acceptance,
/// as far as at most `max_pairs` pairs of states show.
pub(super) fn prove(automata: [&OneCounterBuf; 2], max_pairs: usize) -> bool {
    let [one, other] = automata.map(OneCounterBuf::view);
    let letters = Letter::range(one.letter_count().max(other.letter_count()));
    let cells = letters.flat_map(|letter| [(letter, false), (letter, true)]);
    let mut waiting = vec![(one.start().state, other.start().state)];
    let mut seen = FxHashSet::from_iter(waiting.clone());
    while let Some((p, q)) = waiting.pop() {
        if one.is_accepting(p) != other.is_accepting(q) || seen.len() > max_pairs {
            return false;
        }
        for (letter, nonzero) in cells.clone() {
            match (one.rule(p, letter, nonzero).action(), other.rule(q, letter, nonzero).action()) {
                (None, None) => {}
                (Some(ours), Some(theirs)) if ours.instruction == theirs.instruction => {
                    let next = (ours.target, theirs.target);
                    waiting.extend(seen.insert(next).then_some(next));
                }
                _ => return false,
            }
        }
    }
    true
}

//! Explaining a counterexample that counts high by a capacity.
//!
//! Given to the segment, such a word would cost a state for every count on its way. Instead the
//! least count at which climbing goes wrong is found by doubling and bisection.

use std::num::NonZeroU32;

use super::heights::{Heights, height};
use super::simplify::simplify;
use crate::Result;
use crate::automata::{OneCounterBuf, Word};
use crate::learn::{Roca, Session};

/// Below this, a count is spelled out in states; a judgement. Wrong guesses fail at low counts.
const LEAST_CAPACITY: u32 = 8;

/// `endless` with a capacity, if the target has one that `word` comes up against.
pub(super) fn bound(
    endless: &OneCounterBuf,
    word: &Word,
    session: &mut Session<Roca>,
) -> Result<Option<OneCounterBuf>> {
    if height(endless, word) < LEAST_CAPACITY {
        return Ok(None);
    }
    // An automaton with a capacity cannot be simplified, and its period should be 1.
    let endless = simplify(endless.clone());
    let ceiling = height(&endless, word) + 2;
    let capacity = find(&endless, LEAST_CAPACITY, ceiling, climbs, session)?;
    Ok(capacity.map(|capacity| endless.with_capacity(Some(capacity))))
}

/// The usual tests of whether the target climbs to `counter`.
pub(super) fn climbs(heights: &Heights<'_>, counter: u32) -> Vec<Word> {
    /// The control states in which each count is tried; a judgement.
    const STATES_TRIED: usize = 8;
    heights.climbs(counter, STATES_TRIED)
}

/// The count just below the first, after `least` and up to `ceiling`, whose `tests` fail.
pub(super) fn find(
    endless: &OneCounterBuf,
    least: u32,
    ceiling: u32,
    tests: impl Fn(&Heights<'_>, u32) -> Vec<Word>,
    session: &mut Session<Roca>,
) -> Result<Option<NonZeroU32>> {
    let mut fails = |counter| -> Result<bool> {
        // No word may pass the count on its way there.
        for word in tests(&Heights::new(endless, counter), counter) {
            if session.refutes(&word, endless.accepts(&word))? {
                return Ok(true);
            }
        }
        Ok(false)
    };
    if fails(least)? {
        return Ok(None);
    }
    let (mut good, mut bad) = (least, least);
    while bad == good {
        if good >= ceiling {
            return Ok(None);
        }
        bad = good.saturating_mul(2).min(ceiling);
        if !fails(bad)? {
            good = bad;
        }
    }
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        *(if fails(middle)? { &mut bad } else { &mut good }) = middle;
    }
    Ok(NonZeroU32::new(good))
}

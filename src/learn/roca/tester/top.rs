//! Tests of a hypothesis with a capacity: every short word from each control state at the top.

use rustc_hash::FxHashMap;

use crate::Result;
use crate::automata::{OneCounterBuf, Word};
use crate::learn::roca::heights::{Heights, gauges, separator};
use crate::learn::testing::SystemUnderTest;
use crate::model::{Configuration, Letter};

/// The letters in all these tests, at effort 1; a judgement.
const SYMBOLS: f64 = 2e6;

/// The longest word that is tried, before an ending.
const LONGEST_DETOUR: usize = 4;

/// What the tests add to the evidence, or one that failed. The shortest words come first.
pub(super) fn test(
    hypothesis: &OneCounterBuf,
    capacity: u32,
    effort: f64,
    system: &mut dyn SystemUnderTest<Word>,
) -> Result<Result<String, Word>> {
    let heights = Heights::new(hypothesis, capacity);
    let starts: Vec<_> = heights.at(capacity).collect();
    let Some(shortest) = starts.iter().map(|(_, word)| word.len()).min() else {
        return Ok(Ok(format!("; its capacity of {capacity} was not reached")));
    };
    let (endless, ceiling) = (hypothesis.clone().with_capacity(None), capacity + 1);
    // Where only the top shows the count, no other test has checked what a rule does to it.
    let lower = [capacity / 2, 1, 0].into_iter().flat_map(|counter| heights.at(counter));
    let hidden = lower.filter(|&(at, _)| {
        let higher = Configuration { counter: at.counter + 1, ..at };
        separator(&endless, [Some(at), Some(higher)], ceiling).is_none()
    });
    let (mut known, mut left) = (FxHashMap::default(), SYMBOLS * effort);
    let mut level: Vec<_> = hidden.chain(starts).map(|(at, word)| (Some(at), word)).collect();
    'levels: for length in 1..=LONGEST_DETOUR {
        let mut next = Vec::new();
        for (position, word) in &level {
            for letter in Letter::range(hypothesis.letter_count()) {
                // However high the top is, each rule there is tried.
                if left <= 0.0 && length > 1 {
                    break 'levels;
                }
                let (word, reached) =
                    ([&word[..], &[letter]].concat(), hypothesis.step(*position, letter));
                let mut gauges =
                    |at| known.entry(at).or_insert_with(|| gauges(hypothesis, at)).clone();
                let mut endings = gauges(reached);
                if endings.is_empty() {
                    // A letter that is refused here may do as lower down, do nothing, or start again.
                    endings = gauges(endless.step(*position, letter));
                    let others = [*position, hypothesis.start()];
                    endings
                        .extend(others.into_iter().filter_map(|at| gauges(at).into_iter().next()));
                }
                let mut tests = vec![word.clone()];
                tests.extend(endings.iter().map(|ending| [&word[..], ending].concat()));
                left -= tests.iter().map(Vec::len).sum::<usize>() as f64;
                if let Some(word) = system.first_failure(&tests)? {
                    return Ok(Err(word));
                }
                next.extend(reached.map(|_| (reached, word)));
            }
        }
        level = next;
    }
    Ok(Ok(format!("; its counter is full at {capacity}, which takes {shortest} letters to reach")))
}

//! The last tests of a hypothesis: at its capacity, or in search of one.

use super::CounterTests;
use crate::automata::{Alphabet, OneCounterBuf, Word};
use crate::learn::roca::heights::{Heights, endings, separator};
use crate::learn::testing::{SystemUnderTest, Tester};
use crate::learn::{Comparison, Evidence, Options, Testing, table_width};
use crate::model::{Configuration, Letter};
use crate::{Cancellation, ErrorKind, Result};

/// The greatest capacity that is looked for at effort 1, and at any effort.
const CAPACITY: f64 = 65_536.0;
const MAX_CAPACITY: f64 = 1_048_576.0;

/// The letters in all tests at the capacity, at effort 1; a judgement.
const SYMBOLS_AT_THE_TOP: f64 = 2e6;

/// The longest word that is tried there, before an ending.
const LONGEST_DETOUR: usize = 4;

/// All the tests of a one-counter hypothesis.
pub(in crate::learn) struct CounterTester {
    tester: Tester<CounterTests>,
    /// That of guided tests. Samples speak only of their distribution, and get no further tests.
    effort: Option<f64>,
}

impl CounterTester {
    pub fn new(alphabet: &Alphabet, options: &Options) -> Result<Self> {
        let effort =
            if let Testing::Guided { effort } = options.testing { Some(effort) } else { None };
        Ok(Self { tester: Tester::new(table_width(alphabet)?, options)?, effort })
    }

    /// A counterexample to `hypothesis`, or the evidence for it. The `examples` are earlier ones.
    pub fn test(
        &mut self,
        hypothesis: &OneCounterBuf,
        examples: &[(Word, bool)],
        system: &mut dyn SystemUnderTest<Word>,
    ) -> Result<Comparison<Word>> {
        let comparison = self.tester.test(&(hypothesis, examples), system)?;
        let (Comparison::Equal(Evidence::Tested(passed)), Some(effort)) =
            (&comparison, self.effort)
        else {
            return Ok(comparison);
        };
        let outcome = match hypothesis.capacity() {
            Some(capacity) => at_the_top(hypothesis, capacity.get(), effort, system)?,
            None => doubling(hypothesis, effort, system)?,
        };
        Ok(match outcome {
            Ok(remark) => Comparison::Equal(Evidence::Tested(format!("{passed}{remark}"))),
            Err(word) => Comparison::Different(word),
        })
    }
}

/// What the tests add to the evidence, or one that failed.
type Outcome = std::result::Result<String, Word>;

/// Climbs to ever higher counts, for as long as the system can answer such long words.
fn doubling(
    hypothesis: &OneCounterBuf,
    effort: f64,
    system: &mut dyn SystemUnderTest<Word>,
) -> Result<Outcome> {
    let top = (CAPACITY * effort).min(MAX_CAPACITY) as u32;
    // A counter may hold a little less than what it counts, such as the depth less one.
    let heights = Heights::new(hypothesis, top + 2);
    let (mut tested, mut obstacle) = (None, String::new());
    for counter in (0..u32::BITS).rev().map(|halvings| top >> halvings).filter(|&it| it >= 256) {
        let tests = heights.climbs(counter + 2, (4 * top / counter).min(8) as usize);
        match system.first_failure(&tests) {
            _ if tests.is_empty() => break,
            Ok(None) => tested = Some(counter + 2),
            Ok(Some(word)) => return Ok(Err(word)),
            Err(error) if matches!(error.kind(), ErrorKind::Oracle | ErrorKind::Budget) => {
                Cancellation::current().check()?;
                let cause = error.cause().lines().next().unwrap_or_default();
                obstacle = format!("; a count of {} could not be tested: {cause}", counter + 2);
                break;
            }
            Err(error) => return Err(error),
        }
    }
    let tested =
        tested.map(|counter| format!("; no capacity was found up to a count of {counter}"));
    Ok(Ok(tested.unwrap_or_default() + &obstacle))
}

/// Tries every short word from each control state at the top, the shortest first.
fn at_the_top(
    hypothesis: &OneCounterBuf,
    capacity: u32,
    effort: f64,
    system: &mut dyn SystemUnderTest<Word>,
) -> Result<Outcome> {
    let starts: Vec<_> = Heights::new(hypothesis, capacity).at(capacity).collect();
    let Some(shortest) = starts.iter().map(|(_, word)| word.len()).min() else {
        return Ok(Ok(format!("; its capacity of {capacity} was not reached")));
    };
    let (endless, mut left) = (hypothesis.clone().with_capacity(None), SYMBOLS_AT_THE_TOP * effort);
    let mut level: Vec<_> = starts.into_iter().map(|(at, word)| (Some(at), word)).collect();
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
                let mut tests = vec![word.clone()];
                // A letter that is refused here may be accepted after all, as lower down.
                let lookalike = reached.or_else(|| endless.step(*position, letter));
                let ceiling = capacity.saturating_add(1);
                let higher = lookalike.map(|at| Configuration { counter: at.counter + 1, ..at });
                let endings = endings(&endless, lookalike, ceiling).chain(separator(
                    &endless,
                    [lookalike, higher],
                    ceiling,
                ));
                tests.extend(endings.map(|ending| [&word[..], &ending].concat()));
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

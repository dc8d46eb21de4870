//! The last tests of a hypothesis, which are the long ones: at its capacity, in search of one, and
//! in search of a counter that it lacks.

use rand::SeedableRng;

use super::{CounterTests, cycles, top};
use crate::automata::{Alphabet, OneCounterBuf, Word};
use crate::learn::roca::heights::Heights;
use crate::learn::testing::{Rng, SystemUnderTest, Tester};
use crate::learn::{Comparison, Evidence, Meter, Options, Testing, table_width};
use crate::model::Instruction;
use crate::{ErrorKind, Result};

/// The greatest capacity that is looked for at effort 1, and at any effort.
const CAPACITY: f64 = 65_536.0;
const MAX_CAPACITY: f64 = 1_048_576.0;

/// A second counter cannot be learned, so it is looked for only up to this share of that.
const SECOND_COUNTER: usize = 32;

/// Tests that count this high are very long; a judgement.
const HIGH: usize = 256;

/// Noise that strikes each output makes votes on long words endless. So no longer ones follow a
/// pass that took one more query for each test, and this many besides; a judgement.
const SPARE_REPEATS: u64 = 40;

/// All the tests of a one-counter hypothesis.
pub(in crate::learn) struct CounterTester {
    tester: Tester<CounterTests>,
    /// That of guided tests. Samples speak only of their distribution, and get no further tests.
    effort: Option<f64>,
    rng: Rng,
    meter: Meter,
    /// Whether a system that gives no answer to a very long word is tested only up to there.
    spares_long_words: bool,
}

impl CounterTester {
    /// For a model that is given. Every failure of the system is an error.
    pub fn new(alphabet: &Alphabet, options: &Options) -> Result<Self> {
        let effort =
            if let Testing::Guided { effort } = options.testing { Some(effort) } else { None };
        Ok(Self {
            tester: Tester::new(table_width(alphabet)?, options)?,
            effort,
            rng: Rng::seed_from_u64(options.seed),
            meter: options.meter.clone(),
            spares_long_words: false,
        })
    }

    /// For a learner, whose model stands even if the system cannot take very long words.
    pub fn for_learning(alphabet: &Alphabet, options: &Options) -> Result<Self> {
        Ok(Self { spares_long_words: true, ..Self::new(alphabet, options)? })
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
        let highest = (CAPACITY * effort).min(MAX_CAPACITY) as usize;
        let counts = hypothesis.actions().any(|it| it.3.instruction == Instruction::Inc);
        let turns = if counts { highest / SECOND_COUNTER } else { highest };
        let passes = cycles::passes(hypothesis, turns.max(HIGH / 2), &mut self.rng)?;
        let pumped =
            match self.double(passes, "its short cycles were repeated up to a count of", system)? {
                Ok(remark) => remark,
                Err(word) => return Ok(Comparison::Different(word)),
            };
        let climbed = match hypothesis.capacity() {
            Some(capacity) => top::test(hypothesis, capacity.get(), effort, system)?,
            None if counts => {
                let climbs = climbs(hypothesis, highest);
                self.double(climbs, "no capacity was found up to a count of", system)?
            }
            None => Ok(String::new()),
        };
        Ok(match climbed {
            Ok(remark) => Comparison::Equal(Evidence::Tested(format!("{passed}{pumped}{remark}"))),
            Err(word) => Comparison::Different(word),
        })
    }

    /// Runs the tests of each count in turn. Gives one that failed, or else the `claim` with the
    /// highest count, to add to the evidence.
    fn double(
        &self,
        passes: impl Iterator<Item = (usize, Vec<Word>)>,
        claim: &str,
        system: &mut dyn SystemUnderTest<Word>,
    ) -> Result<Result<String, Word>> {
        let mut remark = String::new();
        for (count, tests) in passes {
            let repeats = self.meter.counts().repeated_queries + SPARE_REPEATS + tests.len() as u64;
            let error = match system.first_failure(&tests) {
                Ok(Some(word)) => return Ok(Err(word)),
                Ok(None) if self.meter.counts().repeated_queries > repeats => {
                    return Ok(Ok(format!(
                        "; {claim} {count}, where wrong replies became too many"
                    )));
                }
                Ok(None) => {
                    remark = format!("; {claim} {count}");
                    continue;
                }
                Err(error) => error,
            };
            // A vote fails only once every test has been answered.
            let is_unanswered = matches!(error.kind(), ErrorKind::Oracle | ErrorKind::Budget)
                && !self.meter.has_run_out()
                && !tests.iter().all(|test| system.knows(test));
            if !(self.spares_long_words && count >= HIGH && is_unanswered) {
                return Err(error);
            }
            self.meter.check()?;
            let cause = error.cause().lines().next().unwrap_or_default();
            return Ok(Ok(format!("{remark}; a count of {count} could not be tested: {cause}")));
        }
        Ok(Ok(remark))
    }
}

/// Ever higher counts up to `highest`, each with tests that climb to it.
fn climbs(hypothesis: &OneCounterBuf, highest: usize) -> impl Iterator<Item = (usize, Vec<Word>)> {
    // A counter may hold a little less than what it counts, such as the depth less one.
    let mut heights = Heights::new(hypothesis, highest as u32 + 2);
    heights.prefer_states_that_show(HIGH as u32);
    let counts = (0..usize::BITS).rev().map(move |halvings| highest >> halvings);
    counts.filter(|&count| count >= HIGH).map_while(move |count| {
        // A capacity stops every climb, so the longest are made in only one control state.
        let tests = heights.climbs(count as u32 + 2, (highest / 8 / count).clamp(1, 8));
        (!tests.is_empty()).then_some((count + 2, tests))
    })
}

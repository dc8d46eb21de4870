//! How many guided tests a hypothesis must pass, and how long they may be.
//!
//! Tests come in rounds, each of which allows longer words than the last. Short counterexamples
//! mend the low part of the segment, where long ones would only push its frontier out. After the
//! rounds come a few tests of any length, which climb to high counters or insert paired runs.
//!
//! The numbers of tests are judgements.

use super::generator::Generator;
use super::sweep::{paired_runs, sweep};
use crate::automata::{OneCounterBuf, Word};
use crate::learn::testing::{Generators, Guidance, Progress, Suite};
use crate::learn::{Evidence, Testing};
use crate::{Error, Remedy, Result};

/// New tests to pass at effort 1: for any hypothesis, and for each of its states and letters.
const TESTS: usize = 5000;
const TESTS_PER_EDGE: usize = 200;

/// The same for a hypothesis that accepts nothing, when a first accepted word takes luck.
const BLIND_TESTS: usize = 30_000;

/// The words of the sweep at effort 1 for each number of runs, and the words with paired runs.
const SWEEP: f64 = 2000.0;

/// The tests at effort 1 for each doubling of the counter.
const CLIMBS: f64 = 16.0;

/// The sweep and the climbs are listed in memory, so they scale only this far.
const MAX_LISTED_EFFORT: f64 = 100.0;

/// The most draws in a round.
const ROUND: u64 = 500;

/// However low the effort, so many rounds let the words grow long enough to show a counter.
const LEAST_ROUNDS: u64 = 12;

/// A small alphabet has few short words, so drawing stops at this many times the tests wanted.
const DRAWS_PER_TEST: u64 = 8;

/// What the tests of one hypothesis hand on to those of the next.
pub(in crate::learn) struct CounterTests {
    /// The words of the sweep that are yet to be asked.
    sweep: Vec<Word>,
    /// The longest test of the current round.
    max_length: usize,
}

impl Generators for CounterTests {
    type Query = Word;
    /// With every counterexample so far, and its answer.
    type Hypothesis<'h> = (&'h OneCounterBuf, &'h [(Word, bool)]);

    fn new(letters: usize, testing: Testing) -> Result<Self> {
        let sweep = match testing {
            Testing::Guided { effort } => {
                sweep(letters, (SWEEP * effort.min(MAX_LISTED_EFFORT)) as usize)
            }
            Testing::Sampled { .. } => Vec::new(),
            Testing::Complete { .. } => {
                let error = Error::unsupported("there is no complete test suite for a counter");
                let help = "learn a DFA if the counter is bounded, or else raise the effort";
                return Err(error.with_remedy(Remedy::Effort, help));
            }
        };
        Ok(Self { sweep, max_length: 1 })
    }

    fn guided<'a>(
        &'a mut self,
        (hypothesis, examples): &'a Self::Hypothesis<'_>,
        Guidance { effort, rng, .. }: Guidance<'a, Word>,
    ) -> Result<Box<dyn Suite<Word> + 'a>> {
        let generator = Generator::new(hypothesis, examples, rng);
        let letters = hypothesis.letter_count();
        let floor = if generator.is_blind() { BLIND_TESTS } else { TESTS };
        let tests = floor + TESTS_PER_EDGE * hypothesis.state_count() * letters;
        let wanted = (tests as f64 * effort).ceil() as u64;
        self.max_length -= self.max_length / 5;
        let round = ROUND.min(wanted.div_ceil(LEAST_ROUNDS));
        Ok(Box::new(Rounds {
            shared: self,
            generator,
            letters,
            effort,
            wanted,
            round,
            draws: 0,
            round_end: round,
            closing: None,
        }))
    }
}

struct Rounds<'a> {
    shared: &'a mut CounterTests,
    generator: Generator<'a>,
    letters: usize,
    effort: f64,
    /// The new tests to pass.
    wanted: u64,
    /// The draws in each round, those made so far, and those at which this round ends.
    round: u64,
    draws: u64,
    round_end: u64,
    /// The tests of any length, once the rounds are over.
    closing: Option<Box<dyn Iterator<Item = Word>>>,
}

impl Rounds<'_> {
    fn end_round(&mut self, progress: &Progress) {
        let max_length = &mut self.shared.max_length;
        *max_length = max_length.saturating_add(1 + *max_length / 16);
        if progress.new_tests < self.wanted && self.draws / DRAWS_PER_TEST < self.wanted {
            self.round_end += self.round;
        } else {
            let count = (CLIMBS * self.effort.min(MAX_LISTED_EFFORT)).ceil() as usize;
            let climbs = self.generator.climbs(count).into_iter();
            let pairs = paired_runs(self.generator.shortest_accepted(), self.letters);
            self.closing = Some(Box::new(climbs.chain(pairs.take((SWEEP * self.effort) as usize))));
        }
    }
}

impl Suite<Word> for Rounds<'_> {
    fn next(&mut self, progress: &Progress) -> Option<Word> {
        loop {
            let max_length = self.shared.max_length;
            if let Some(closing) = &mut self.closing {
                return closing.next();
            } else if let Some(word) = self.shared.sweep.pop_if(|word| word.len() <= max_length) {
                return Some(word);
            } else if self.draws == self.round_end {
                self.end_round(progress);
            } else {
                self.draws += 1;
                if let Some(word) = self.generator.draw(max_length) {
                    return Some(word);
                }
            }
        }
    }

    fn evidence(&self, Progress { new_tests, longest, .. }: &Progress) -> Evidence {
        let aim =
            if self.generator.is_blind() { "for any accepted word" } else { "that pump its loops" };
        Evidence::Tested(format!(
            "the model passed {new_tests} new random tests {aim}, the longest of {longest} \
             letters; behaviour that only a rare word or a higher count reaches may be missing"
        ))
    }

    fn failed(&mut self, counterexample: &Word) {
        if self.closing.is_some() {
            self.shared.max_length = self.shared.max_length.max(counterexample.len());
        }
    }
}

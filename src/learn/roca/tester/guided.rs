//! How many guided tests a hypothesis must pass, and how long they may be.

use rand::SeedableRng;

use super::generator::Generator;
use super::sweep::{paired_runs, sweep};
use crate::Result;
use crate::automata::{OneCounterBuf, Word};
use crate::learn::testing::Rng;
use crate::learn::{Comparison, Evidence, Roca, Session};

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

/// Draws between two steps of the horizon.
const ROUND: u64 = 500;

/// A small alphabet has few short words, so drawing stops at this many times the tests wanted.
const DRAWS_PER_TEST: u64 = 8;

pub(in crate::learn::roca) struct Guided {
    effort: f64,
    random: Rng,
    /// The words of the sweep that are yet to be asked.
    sweep: Vec<Word>,
    /// The longest test. Short counterexamples mend the low part of the segment, where long ones
    /// would only push its frontier out; so this grows only as tests pass.
    horizon: usize,
}

impl Guided {
    pub fn new(letters: usize, effort: f64, seed: u64) -> Self {
        let sweep = sweep(letters, (SWEEP * effort.min(MAX_LISTED_EFFORT)) as usize);
        Self { effort, random: Rng::seed_from_u64(seed), sweep, horizon: 1 }
    }

    pub fn test(
        &mut self,
        hypothesis: &OneCounterBuf,
        examples: &[(Word, bool)],
        session: &mut Session<Roca>,
    ) -> Result<Comparison<Word>> {
        let mut generator = Generator::new(hypothesis, examples, &mut self.random);
        let edges = hypothesis.state_count() * hypothesis.letter_count();
        let floor = if generator.is_blind() { BLIND_TESTS } else { TESTS };
        let wanted = ((floor + TESTS_PER_EDGE * edges) as f64 * self.effort).ceil() as u64;
        let before = session.meter().counts().test_queries;
        let (mut passed, mut draws, mut longest) = (0, 0, 0);
        self.horizon -= self.horizon / 5;
        while passed < wanted && draws / DRAWS_PER_TEST < wanted {
            let horizon = self.horizon;
            let swept = std::iter::from_fn(|| self.sweep.pop_if(|word| word.len() <= horizon));
            // However low the effort, the horizon must get far enough to see a counter.
            let round = ROUND.min(wanted.div_ceil(12));
            let tests = swept.chain((0..round).filter_map(|_| generator.draw(horizon)));
            let tests = tests.inspect(|word| longest = word.len().max(longest));
            if let Some(word) = session.first_failure(tests, |word| hypothesis.accepts(word))? {
                return Ok(Comparison::Different(word));
            }
            self.horizon = horizon.saturating_add(1 + horizon / 16);
            (passed, draws) = (session.meter().counts().test_queries - before, draws + round);
        }
        let climbs =
            generator.climbs((CLIMBS * self.effort.min(MAX_LISTED_EFFORT)).ceil() as usize);
        let shortest = generator.shortest_accepted();
        let pairs = paired_runs(&shortest, hypothesis.letter_count());
        let tests = climbs.into_iter().chain(pairs.take((SWEEP * self.effort) as usize));
        let tests = tests.inspect(|word| longest = word.len().max(longest));
        if let Some(word) = session.first_failure(tests, |word| hypothesis.accepts(word))? {
            self.horizon = self.horizon.max(word.len());
            return Ok(Comparison::Different(word));
        }
        let passed = session.meter().counts().test_queries - before;
        let aim =
            if generator.is_blind() { "for any accepted word" } else { "that pump its loops" };
        Ok(Comparison::Equal(Evidence::Tested(format!(
            "the model passed {passed} new random tests {aim}, the longest of {longest} letters; \
             behaviour that only a rare word or a higher count reaches may be missing"
        ))))
    }
}

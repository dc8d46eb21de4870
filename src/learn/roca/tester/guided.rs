//! How many guided tests a hypothesis must pass, and how long they may be.

use super::Rng;
use super::generator::Generator;
use crate::Result;
use crate::automata::{OneCounterBuf, Word};
use crate::learn::{Comparison, Evidence, Roca, Session};

pub(in crate::learn::roca) struct Guided {
    effort: f64,
    random: Rng,
    /// The longest test. Short counterexamples mend the low part of the segment, where long ones
    /// would only push its frontier out; so this grows only as tests pass.
    horizon: usize,
}

impl Guided {
    pub fn new(effort: f64, random: Rng) -> Self {
        Self { effort, random, horizon: 1 }
    }

    pub fn test(
        &mut self,
        hypothesis: &OneCounterBuf,
        examples: &[(Word, bool)],
        session: &mut Session<Roca>,
    ) -> Result<Comparison<Word>> {
        let mut generator = Generator::new(hypothesis, examples, &mut self.random);
        let cells = hypothesis.state_count() * hypothesis.letter_count();
        let floor = if generator.is_blind() { 30000 } else { 5000 };
        let wanted = ((floor + 200 * cells) as f64 * self.effort).ceil() as u64;
        let start = session.meter().counts().test_queries;
        let round = 500;
        self.horizon = (self.horizon * 8 / 10).max(1);
        let mut passed = 0;
        let mut rounds = 0;
        while passed < wanted && rounds * round < 8 * wanted as usize {
            let horizon = self.horizon;
            let tests = (0..round).filter_map(|_| generator.draw(horizon));
            if let Some(word) = session.first_failure(tests, |word| hypothesis.accepts(word))? {
                return Ok(Comparison::Different(word));
            }
            self.horizon = (self.horizon + 1 + self.horizon / 16).min(1000);
            passed = session.meter().counts().test_queries - start;
            rounds += 1;
        }
        Ok(Comparison::Equal(Evidence::Tested(format!(
            "the model passed {passed} new random tests that pump its loops; behaviour that \
             only a rare word or a high count reaches may be missing"
        ))))
    }
}

//! Testing a finite hypothesis when the teacher cannot compare.
//!
//! One [`Tester`] serves Mealy machines and DFAs. It draws the tests; the learner, as the
//! [`Subject`], runs them through its own cache and judges the answers.

mod complete;
mod guided;
mod machine;
mod routes;
mod sampling;
mod separators;

use rand::{RngExt, SeedableRng};

use super::{Comparison, Evidence, Options, Testing};
use crate::Result;
use crate::automata::Word;
use crate::model::Letter;
use guided::Generator;
pub(crate) use machine::Machine;
pub(crate) use sampling::Sampling;

pub(crate) type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The system under test, beside the hypothesis that it is compared with.
pub(crate) trait Subject {
    /// How many tests it runs at once.
    fn parallelism(&self) -> usize;

    /// Whether the answer to `word` is known, so that the test is free.
    fn knows(&self, word: &[Letter]) -> bool;

    /// Runs `tests`, known or not, and gives a word on which the hypothesis is wrong, if any is.
    fn first_failure(&mut self, tests: &[Word]) -> Result<Option<Word>>;
}

/// Answers the equivalence queries of one run by testing.
pub(crate) struct Tester {
    method: Method,
    rng: Rng,
    counterexamples: Vec<Word>,
}

enum Method {
    Guided { effort: f64 },
    Complete { extra_states: usize },
    Sampled(Sampling),
}

impl Tester {
    /// A tester for words over `letters` letters, at least one. Refuses settings that are out of range.
    pub(crate) fn new(letters: usize, options: &Options) -> Result<Self> {
        options.testing.validate()?;
        let method = match options.testing {
            Testing::Guided { effort } => Method::Guided { effort },
            Testing::Complete { extra_states } => Method::Complete { extra_states },
            Testing::Sampled { epsilon, delta } => {
                Method::Sampled(Sampling::new(letters, epsilon, delta, options.seed)?)
            }
        };
        Ok(Self { method, rng: Rng::seed_from_u64(options.seed), counterexamples: Vec::new() })
    }

    /// A counterexample to `hypothesis`, or the evidence for it. Never `Comparison::Unknown`.
    pub(crate) fn test(
        &mut self,
        hypothesis: &Machine,
        subject: &mut dyn Subject,
    ) -> Result<Comparison<Word>> {
        let comparison = match &mut self.method {
            &mut Method::Guided { effort } => self.test_guided(hypothesis, subject, effort)?,
            // Guided tests refute a wrong guess far sooner than the suite, and reach beyond it.
            &mut Method::Complete { extra_states } => {
                match self.test_guided(hypothesis, subject, 1.0)? {
                    Comparison::Equal(_) => complete::test(hypothesis, subject, extra_states)?,
                    refuted => refuted,
                }
            }
            Method::Sampled(sampling) => {
                let mut samples = 0..sampling.next_round()?;
                let failure = run(subject, |_| samples.next().map(|_| sampling.word()))?;
                conclude(failure, || sampling.evidence("words"))
            }
        };
        if let Comparison::Different(word) = &comparison {
            self.counterexamples.push(word.clone());
        }
        Ok(comparison)
    }

    fn test_guided(
        &mut self,
        hypothesis: &Machine,
        subject: &mut dyn Subject,
        effort: f64,
    ) -> Result<Comparison<Word>> {
        let wanted = (guided::symbols_to_pass(hypothesis) as f64 * effort).ceil() as u64;
        let mut generator = Generator::new(hypothesis, &self.counterexamples, &mut self.rng);
        let (mut tests, mut symbols) = (0_u64, 0);
        let failure = run(subject, |subject| {
            (symbols < wanted).then(|| {
                let (test, is_new) = generator.draw(|word| subject.knows(word));
                if is_new {
                    tests += 1;
                    symbols += test.len() as u64;
                }
                test
            })
        })?;
        Ok(conclude(failure, || {
            Evidence::Tested(format!(
                "the model passed {tests} new random tests ({symbols} symbols) aimed at its \
                 transitions; behaviour that only a rare sequence reaches may be missing"
            ))
        }))
    }
}

/// Runs the tests that `draw` gives until one fails.
fn run(
    subject: &mut dyn Subject,
    mut draw: impl FnMut(&dyn Subject) -> Option<Word>,
) -> Result<Option<Word>> {
    /// Long batches keep every job busy, but what follows a failure in a batch is wasted. So they
    /// grow, up to this many tests a job, as the hypothesis survives.
    const LONGEST_BATCH: usize = 16;
    let jobs = subject.parallelism();
    let mut passed = 0;
    loop {
        let size = if jobs > 1 { (passed / 8).clamp(jobs, LONGEST_BATCH * jobs) } else { 1 };
        let batch: Vec<_> = (0..size).map_while(|_| draw(subject)).collect();
        let failure = subject.first_failure(&batch)?;
        if failure.is_some() || batch.len() < size {
            return Ok(failure);
        }
        passed += size;
    }
}

fn conclude(failure: Option<Word>, evidence: impl FnOnce() -> Evidence) -> Comparison<Word> {
    failure.map_or_else(|| Comparison::Equal(evidence()), Comparison::Different)
}

/// A count that is geometric with this mean, and may be 0.
pub(crate) fn geometric(rng: &mut Rng, mean: u32) -> usize {
    (0..).take_while(|_| rng.random_ratio(mean, mean + 1)).count()
}

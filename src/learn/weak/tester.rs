//! Testing a weak hypothesis with random lassos, when the teacher cannot compare.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::automata::{LassoBuf, Word};
use crate::learn::classify::{Classifier, Experiment};
use crate::learn::testing::{Rng, Sampling, geometric};
use crate::learn::{Comparison, Evidence, Options, Session, Testing, Weak};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// Answers the equivalence queries of one run.
pub(super) enum LassoTester {
    Guided { effort: f64, rng: Rng },
    Sampled(Sampling),
}

impl LassoTester {
    /// New lassos that any hypothesis must pass, so that an early guess of one state does not.
    const LEAST_TESTS: usize = 2000;
    /// More new lassos for each of its edges.
    const TESTS_PER_EDGE: usize = 20;
    /// Draws allowed for each new lasso: over one letter there is only one infinite word.
    const DRAWS_PER_TEST: usize = 20;

    pub fn new(letters: usize, options: &Options) -> Result<Self> {
        match options.testing.validate()? {
            Testing::Guided { effort } => {
                Ok(Self::Guided { effort, rng: Rng::seed_from_u64(options.seed) })
            }
            Testing::Sampled { epsilon, delta } => {
                Sampling::new(letters, epsilon, delta, options.seed).map(Self::Sampled)
            }
            Testing::Complete { .. } => Err(Error::unsupported(
                "a complete test suite exists only for finite machines, not for weak automata",
            )
            .with_help("raise the testing effort instead, or state an epsilon and a delta")),
        }
    }

    /// A counterexample to the hypothesis, or the evidence for it.
    pub fn test(
        &mut self,
        hypothesis: &dyn Classifier<Weak>,
        session: &mut Session<Weak>,
    ) -> Result<Comparison<LassoBuf>> {
        let automaton = hypothesis.graph().automaton();
        let expected = |lasso: &LassoBuf| lasso.is_accepted_by(automaton);
        let (failure, evidence) = match self {
            Self::Guided { effort, rng } => {
                let edges = automaton.state_count() * automaton.letter_count();
                let wanted = (Self::LEAST_TESTS + Self::TESTS_PER_EDGE * edges) as f64 * *effort;
                let meter = session.meter().clone();
                let before = meter.counts().test_queries;
                let passed = || meter.counts().test_queries - before;
                let mut generator = Generator::new(hypothesis, rng);
                let draws = 0..(wanted.ceil() as usize).saturating_mul(Self::DRAWS_PER_TEST);
                let draws = draws.take_while(|_| (passed() as f64) < wanted);
                let failure = session.first_failure(draws.map(|n| generator.draw(n)), expected)?;
                let claim = format!(
                    "the model passed {} new random lassos aimed at its transitions; behaviour \
                     that only a rare sequence reaches may be missing",
                    passed()
                );
                (failure, Evidence::Tested(claim))
            }
            Self::Sampled(sampling) => {
                let samples = (0..sampling.next_round()?).map(|_| sample(sampling));
                let failure = session.first_failure(samples, expected)?;
                (failure, sampling.evidence("lassos u(av)^ω, from a letter a and words u, v"))
            }
        };
        Ok(failure.map_or(Comparison::Equal(evidence), Comparison::Different))
    }
}

fn sample(sampling: &mut Sampling) -> LassoBuf {
    let (stem, mut cycle) = (sampling.word(), vec![sampling.sampler.letter()]);
    cycle.extend(sampling.word());
    LassoBuf::new(&stem, &cycle)
}

/// Draws lassos from several families in turn, as each is blind to some differences.
struct Generator<'a> {
    hypothesis: &'a dyn Classifier<Weak>,
    rng: &'a mut Rng,
    letters: Vec<Letter>,
    /// For each state, the letters that lead to no sink.
    live_letters: Vec<Vec<Letter>>,
}

impl<'a> Generator<'a> {
    fn new(hypothesis: &'a dyn Classifier<Weak>, rng: &'a mut Rng) -> Self {
        let automaton = hypothesis.graph().automaton();
        let states = State::range(automaton.state_count());
        let is_sink = |state| automaton.row(state).iter().all(|&target| target == state);
        let sinks: Vec<_> = states.clone().map(is_sink).collect();
        let letters: Vec<_> = Letter::range(automaton.letter_count()).collect();
        let live_letters = states.map(|state| {
            let is_live = |&letter: &Letter| !sinks[automaton.next(state, letter).index()];
            letters.iter().copied().filter(is_live).collect()
        });
        Self { hypothesis, rng, live_letters: live_letters.collect(), letters }
    }

    fn draw(&mut self, turn: usize) -> LassoBuf {
        let graph = self.hypothesis.graph();
        let start = self.state();
        let access = graph.access(start);
        match turn % 4 {
            // Owes nothing to the hypothesis.
            0 => {
                let stem = word(self.rng, &self.letters, 0, 4);
                LassoBuf::new(&stem, &word(self.rng, &self.letters, 1, 1))
            }
            // Stays where the hypothesis has not yet decided.
            1 => {
                let (stem, end) = self.walk(start, 3);
                let cycle = if self.rng.random() {
                    self.walk(end, 1).0
                } else {
                    word(self.rng, &self.letters, 1, 1)
                };
                LassoBuf::new(&stem, &cycle).after(access)
            }
            // Checks which state such a walk reaches.
            2 => {
                let (mut stem, mut end) = self.walk(start, 3);
                if self.rng.random() {
                    let last = word(self.rng, &self.letters, 1, 0);
                    end = graph.automaton().run(end, &last);
                    stem.extend(last);
                }
                let other = self.state();
                let ending = match self.hypothesis.separator(end, other) {
                    Some(separator) => separator.clone(),
                    None => LassoBuf::new(&[], &word(self.rng, &self.letters, 1, 1)),
                };
                ending.after(&[access, &stem].concat())
            }
            // Repeats a few letters, as counting needs.
            _ => {
                let count = self.rng.random_range(1..=3);
                let few: Vec<_> = self.letters.sample(self.rng, count).copied().collect();
                let stem = word(self.rng, &few, 1, 8);
                let from = if self.rng.random() { &few } else { &self.letters };
                LassoBuf::new(&stem, &word(self.rng, from, 1, 1)).after(access)
            }
        }
    }

    fn state(&mut self) -> State {
        State::at(self.rng.random_range(0..self.live_letters.len()))
    }

    /// At least one letter from `state`, avoiding sinks where it can, and the state reached.
    fn walk(&mut self, mut state: State, mean: u32) -> (Word, State) {
        let automaton = self.hypothesis.graph().automaton();
        let mut word = Word::new();
        for _ in 0..=geometric(self.rng, mean) {
            let live = &self.live_letters[state.index()];
            let choices = if live.is_empty() { &self.letters } else { live };
            let letter = choices[self.rng.random_range(0..choices.len())];
            word.push(letter);
            state = automaton.next(state, letter);
        }
        (word, state)
    }
}

/// `least` of `letters`, and a geometric number more.
fn word(rng: &mut Rng, letters: &[Letter], least: usize, mean: u32) -> Word {
    let length = least + geometric(rng, mean);
    (0..length).map(|_| letters[rng.random_range(0..letters.len())]).collect()
}

//! The tests for a hypothesis about infinite words: random lassos.
//!
//! Four families take turns, as each is blind to some differences. They and the number of tests
//! were tuned on 91 specification patterns, of which they got 99.4% of runs exact; with 500 tests
//! in place of 2,000 it was 98.4%.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::automata::{LassoBuf, Word};
use crate::learn::classify::{Classifier, Experiment};
use crate::learn::testing::{Generators, Guidance, Progress, Rng, Suite, geometric, is_sink};
use crate::learn::{Evidence, Testing, Weak};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// New lassos that any hypothesis must pass, so that an early guess of one state does not.
const LEAST_TESTS: usize = 2000;
/// More new lassos for each of its edges.
const TESTS_PER_EDGE: usize = 20;
/// Draws allowed for each new lasso, as over one letter there is only one; a judgement.
const DRAWS_PER_TEST: usize = 20;

pub(super) struct LassoTests;

impl Generators for LassoTests {
    type Query = LassoBuf;
    type Hypothesis<'h> = dyn Classifier<Weak> + 'h;

    fn new(_: usize, testing: Testing) -> Result<Self> {
        if let Testing::Complete { .. } = testing {
            return Err(Error::unsupported(
                "a complete test suite exists only for finite machines, not for weak automata",
            )
            .with_help("raise the testing effort instead, or state an epsilon and a delta"));
        }
        Ok(Self)
    }

    fn guided<'a>(
        &'a mut self,
        hypothesis: &'a Self::Hypothesis<'_>,
        guidance: Guidance<'a, LassoBuf>,
    ) -> Box<dyn Suite<LassoBuf> + 'a> {
        Box::new(LassoSuite::new(hypothesis, guidance))
    }
}

struct LassoSuite<'a> {
    /// The new lassos to pass.
    wanted: usize,
    hypothesis: &'a dyn Classifier<Weak>,
    rng: &'a mut Rng,
    letters: Vec<Letter>,
    /// For each state, the letters that lead to no sink.
    live_letters: Vec<Vec<Letter>>,
}

impl Suite<LassoBuf> for LassoSuite<'_> {
    fn next(&mut self, &Progress { drawn, new_tests, .. }: &Progress) -> Option<LassoBuf> {
        let is_due = new_tests < self.wanted as u64 && drawn / DRAWS_PER_TEST < self.wanted;
        is_due.then(|| self.draw(drawn))
    }

    fn evidence(&self, Progress { new_tests, .. }: &Progress) -> Evidence {
        Evidence::Tested(format!(
            "the model passed {new_tests} new random lassos aimed at its transitions; behaviour \
             that only a rare sequence reaches may be missing"
        ))
    }
}

impl<'a> LassoSuite<'a> {
    fn new(
        hypothesis: &'a dyn Classifier<Weak>,
        Guidance { effort, rng, .. }: Guidance<'a, LassoBuf>,
    ) -> Self {
        let automaton = hypothesis.graph().automaton();
        let states = State::range(automaton.state_count());
        let sinks: Vec<_> = states.clone().map(|state| is_sink(automaton, state)).collect();
        let letters: Vec<_> = Letter::range(automaton.letter_count()).collect();
        let live_letters = states.map(|state| {
            let is_live = |&letter: &Letter| !sinks[automaton.next(state, letter).index()];
            letters.iter().copied().filter(is_live).collect()
        });
        let tests = LEAST_TESTS + TESTS_PER_EDGE * automaton.state_count() * letters.len();
        let wanted = (tests as f64 * effort).ceil() as usize;
        Self { wanted, hypothesis, rng, live_letters: live_letters.collect(), letters }
    }

    fn draw(&mut self, turn: usize) -> LassoBuf {
        let graph = self.hypothesis.graph();
        let start = self.state();
        let access = graph.access(start);
        match turn % 4 {
            // Uniform letters, whatever the hypothesis.
            0 => {
                let stem = word(self.rng, &self.letters, 0, 4);
                LassoBuf::new(&stem, &word(self.rng, &self.letters, 1, 1))
            }
            // A walk that avoids sinks.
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

//! The tests for a hypothesis about infinite words: random lassos.
//!
//! Four families take turns, as each is blind to some differences. They and the number of tests
//! were tuned on 91 specification patterns, of which they got 99.4% of runs exact; with 500 tests
//! in place of 2,000 it was 98.4%. Where the verdict on a run depends on more than the component
//! in which it ends, two more families try long cycles.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::automata::{DeterministicBuf, LassoBuf, ParityBuf, Word};
use crate::learn::classify::{Classifier, Experiment, Language};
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

/// A hypothesis as its tests see it.
pub(in crate::learn) struct Subject<'h> {
    table: &'h DeterministicBuf,
    /// A word that reaches a state, if any does.
    access: Box<dyn Fn(State) -> Option<Word> + 'h>,
    separator: Box<dyn Fn(State, State) -> Option<&'h LassoBuf> + 'h>,
    parity: Option<&'h ParityBuf>,
}

impl<'h> Subject<'h> {
    pub fn weak(classifier: &'h dyn Classifier<Weak>) -> Self {
        let graph = classifier.graph();
        let access = Box::new(|state| Some(graph.access(state).to_vec()));
        let separator = Box::new(|one, other| classifier.separator(one, other));
        Self { table: graph.automaton(), access, separator, parity: None }
    }

    /// A parity automaton, whose residual languages `leading` tells apart.
    pub fn parity<K: Language<Query = LassoBuf>>(
        automaton: &'h ParityBuf,
        leading: &'h dyn Classifier<K>,
    ) -> Self {
        let access = automaton.graph().access_words();
        let residual =
            move |state| Some(leading.graph().automaton().run(State(0), &access(state)?));
        Self::given(automaton, move |one, other| {
            leading.separator(residual(one)?, residual(other)?)
        })
    }

    /// A parity automaton, whose states `separator` tells apart.
    pub fn given(
        automaton: &'h ParityBuf,
        separator: impl Fn(State, State) -> Option<&'h LassoBuf> + 'h,
    ) -> Self {
        let (table, separator) = (automaton.graph(), Box::new(separator));
        Self { table, access: Box::new(table.access_words()), separator, parity: Some(automaton) }
    }

    fn families(&self) -> usize {
        if self.parity.is_some() { 6 } else { 4 }
    }
}

pub(in crate::learn) struct LassoTests;

impl Generators for LassoTests {
    type Query = LassoBuf;
    type Hypothesis<'h> = Subject<'h>;

    fn new(_: usize, testing: Testing) -> Result<Self> {
        if let Testing::Complete { .. } = testing {
            return Err(Error::unsupported(
                "a complete test suite exists only for finite machines, not for infinite words",
            )
            .with_help("raise the testing effort instead, or state an epsilon and a delta"));
        }
        Ok(Self)
    }

    fn guided<'a>(
        &'a mut self,
        hypothesis: &'a Self::Hypothesis<'_>,
        guidance: Guidance<'a, LassoBuf>,
    ) -> Result<Box<dyn Suite<LassoBuf> + 'a>> {
        Ok(Box::new(LassoSuite::new(hypothesis, guidance)))
    }
}

struct LassoSuite<'a, 'h> {
    /// The new lassos to pass.
    wanted: usize,
    hypothesis: &'a Subject<'h>,
    rng: &'a mut Rng,
    letters: Vec<Letter>,
    /// For each state, the letters that lead to no sink.
    live_letters: Vec<Vec<Letter>>,
}

impl Suite<LassoBuf> for LassoSuite<'_, '_> {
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

impl<'a, 'h> LassoSuite<'a, 'h> {
    fn new(
        hypothesis: &'a Subject<'h>,
        Guidance { effort, rng, .. }: Guidance<'a, LassoBuf>,
    ) -> Self {
        let automaton = hypothesis.table;
        let states = State::range(automaton.state_count());
        let sinks: Vec<_> = states.clone().map(|state| is_sink(automaton, state)).collect();
        let letters: Vec<_> = Letter::range(automaton.letter_count()).collect();
        let live_letters = states.map(|state| {
            let is_live = |&letter: &Letter| !sinks[automaton.next(state, letter).index()];
            letters.iter().copied().filter(is_live).collect()
        });
        let tests = LEAST_TESTS + TESTS_PER_EDGE * automaton.state_count() * letters.len();
        // Each family gets as many, however many there are.
        let wanted = ((tests * hypothesis.families() / 4) as f64 * effort).ceil() as usize;
        Self { wanted, hypothesis, rng, live_letters: live_letters.collect(), letters }
    }

    fn draw(&mut self, turn: usize) -> LassoBuf {
        let Subject { table, access, separator, parity } = self.hypothesis;
        let start = self.state();
        let access = &access(start).unwrap_or_default();
        match (turn % self.hypothesis.families(), parity) {
            // Uniform letters, whatever the hypothesis.
            (0, _) => {
                let stem = word(self.rng, &self.letters, 0, 4);
                LassoBuf::new(&stem, &word(self.rng, &self.letters, 1, 1))
            }
            // A walk that avoids sinks.
            (1, _) => {
                let (stem, end) = self.walk(start, 3);
                let cycle = if self.rng.random() {
                    self.walk(end, 1).0
                } else {
                    word(self.rng, &self.letters, 1, 1)
                };
                LassoBuf::new(&stem, &cycle).after(access)
            }
            // Checks which state such a walk reaches.
            (2, _) => {
                let (mut stem, mut end) = self.walk(start, 3);
                if self.rng.random() {
                    let last = word(self.rng, &self.letters, 1, 0);
                    end = table.run(end, &last);
                    stem.extend(last);
                }
                let other = self.state();
                let ending = match separator(end, other) {
                    Some(separator) => separator.clone(),
                    None => LassoBuf::new(&[], &word(self.rng, &self.letters, 1, 1)),
                };
                ending.after(&[&access[..], &stem].concat())
            }
            // A long cycle.
            (4, _) => {
                let few = self.few_letters();
                let cycle = if self.rng.random() {
                    word(self.rng, &few, 2, 4)
                } else {
                    self.walk(start, 5).0
                };
                LassoBuf::new(access, &cycle)
            }
            // A cycle that avoids the lower priorities, which would hide the others.
            (5, Some(parity)) => {
                let floor = parity.priority(start, word(self.rng, &self.letters, 1, 0)[0]);
                let (mut cycle, end) = self
                    .walk_where(start, 4, |state, letter| parity.priority(state, letter) >= floor);
                if self.rng.random() {
                    cycle.extend(self.walk(end, 1).0);
                }
                LassoBuf::new(access, &cycle)
            }
            // Repeats a few letters, as counting needs.
            _ => {
                let few = self.few_letters();
                let stem = word(self.rng, &few, 1, 8);
                let from = if self.rng.random() { &few } else { &self.letters };
                LassoBuf::new(&stem, &word(self.rng, from, 1, 1)).after(access)
            }
        }
    }

    fn state(&mut self) -> State {
        State::at(self.rng.random_range(0..self.live_letters.len()))
    }

    fn few_letters(&mut self) -> Vec<Letter> {
        let count = self.rng.random_range(1..=3);
        self.letters.sample(self.rng, count).copied().collect()
    }

    /// At least one letter from `state`, avoiding sinks where it can, and the state reached.
    fn walk(&mut self, state: State, mean: u32) -> (Word, State) {
        self.walk_where(state, mean, |_, _| true)
    }

    /// The same, on edges that it `prefers` if a few draws find them.
    fn walk_where(
        &mut self,
        mut state: State,
        mean: u32,
        prefers: impl Fn(State, Letter) -> bool,
    ) -> (Word, State) {
        let mut word = Word::new();
        for _ in 0..=geometric(self.rng, mean) {
            let live = &self.live_letters[state.index()];
            let choices = if live.is_empty() { &self.letters } else { live };
            let mut draw = || choices[self.rng.random_range(0..choices.len())];
            let preferred = (0..DRAWS_PER_TEST).map(|_| draw()).find(|&it| prefers(state, it));
            let letter = preferred.unwrap_or_else(draw);
            word.push(letter);
            state = self.hypothesis.table.next(state, letter);
        }
        (word, state)
    }
}

/// `least` of `letters`, and a geometric number more.
fn word(rng: &mut Rng, letters: &[Letter], least: usize, mean: u32) -> Word {
    let length = least + geometric(rng, mean);
    (0..length).map(|_| letters[rng.random_range(0..letters.len())]).collect()
}

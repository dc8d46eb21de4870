//! A test as it is being written, and the moves from which strategies build it.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::survey::Survey;
use crate::Result;
use crate::automata::Word;
use crate::learn::testing::routes::Routes;
use crate::learn::testing::separators::Separators;
use crate::learn::testing::{Machine, Rng, geometric};
use crate::model::{Letter, State};

pub(super) struct Draft<'a> {
    pub machine: &'a Machine,
    /// The runs that the user knows to matter.
    pub runs: &'a [Word],
    pub counterexamples: &'a [Word],
    pub rng: &'a mut Rng,
    pub survey: Survey<'a>,
    pub access: Routes<'a>,
    /// Routes from wherever a test has got to.
    pub nearby: Routes<'a>,
    pub separators: Separators,
    /// How many random letters [`Self::pad`] adds.
    pub padding: usize,
    pub test: Word,
    /// Where `test` leads.
    pub state: State,
}

impl<'a> Draft<'a> {
    pub fn new(
        machine: &'a Machine,
        runs: &'a [Word],
        counterexamples: &'a [Word],
        rng: &'a mut Rng,
    ) -> Result<Self> {
        Ok(Self {
            survey: Survey::new(machine),
            access: Routes::from_start(machine, rng),
            nearby: Routes::from_start(machine, rng),
            separators: Separators::new(machine, rng)?,
            machine,
            runs,
            counterexamples,
            rng,
            padding: 0,
            test: Word::new(),
            state: State(0),
        })
    }

    /// Chooses again between shortest words of equal length.
    pub fn break_ties_anew(&mut self) {
        self.access = Routes::from_start(self.machine, self.rng);
        // The old words serve as well, if the search for new ones is cut short.
        if let Ok(separators) = Separators::new(self.machine, self.rng) {
            self.separators = separators;
        }
    }

    /// Gives the test, and starts an empty one.
    pub fn finish(&mut self) -> Word {
        self.state = State(0);
        std::mem::take(&mut self.test)
    }

    pub fn push(&mut self, letter: Letter) {
        self.test.push(letter);
        self.state = self.target(letter);
    }

    pub fn push_all(&mut self, word: &[Letter]) {
        word.iter().for_each(|&letter| self.push(letter));
    }

    pub fn push_uniform(&mut self) {
        let letter = self.uniform_letter();
        self.push(letter);
    }

    pub fn push_weighted(&mut self) {
        let letter = self.weighted_letter();
        self.push(letter);
    }

    pub fn pad(&mut self) {
        (0..self.padding).for_each(|_| self.push_uniform());
    }

    /// Follows a shortest path to `goal`, as far as one is known.
    pub fn go(&mut self, goal: State) {
        if self.test.is_empty() {
            return self.push_all(&self.access.word_to(goal));
        }
        while self.state != goal && self.step_towards(goal) {}
    }

    pub fn take(&mut self, (state, letter): (State, Letter)) {
        self.go(state);
        self.push(letter);
    }

    /// Takes a random step of a shortest path to `goal`, and tells whether there was one.
    pub fn step_towards(&mut self, goal: State) -> bool {
        let Some(distances) = self.survey.distances_to(goal) else { return false };
        let (row, here) = (self.machine.table.row(self.state), distances[self.state.index()]);
        let is_nearer =
            |&at: &usize| distances[row[at].index()].is_some_and(|there| Some(there) < here);
        let letter = (0..row.len()).filter(is_nearer).choose(self.rng);
        letter.map(|letter| self.push(Letter::at(letter))).is_some()
    }

    /// A transition with a rare output that can still be reached, or else any from here.
    pub fn landmark(&mut self) -> (State, Letter) {
        for _ in 0..20 {
            let (state, letter) = self.survey.landmark(self.rng);
            if self.survey.distance(self.state, state).is_some() {
                return (state, letter);
            }
        }
        (self.state, self.uniform_letter())
    }

    /// Repeats the letters from position `start` on, at least `turns` times.
    pub fn repeat_from(&mut self, start: usize, turns: usize) {
        let cycle = self.test[start..].to_vec();
        for _ in 0..turns + geometric(self.rng, 4) {
            self.push_all(&cycle);
        }
    }

    /// Takes `mean` steps on average. It takes fewer in a sink, but some, as the target may leave it.
    pub fn wander(&mut self, mean: u32, step: fn(&mut Self)) {
        for _ in 0..geometric(self.rng, mean) {
            if self.gives_up() {
                break;
            }
            step(self);
        }
    }

    /// Whether to stop hunting, which becomes likely in a sink.
    pub fn gives_up(&mut self) -> bool {
        self.in_sink() && self.rng.random_bool(0.4)
    }

    /// Mostly `count` separators, and now and then a letter that none of them may have.
    pub fn push_ending(&mut self, count: usize) {
        if self.rng.random_bool(0.2) { self.push_uniform() } else { self.push_separators(count) }
    }

    /// Words that tell the state reached from others.
    pub fn push_separators(&mut self, count: usize) {
        // An acceptor shows nothing along the way, so only its last separator would count.
        for _ in 0..if self.machine.is_acceptor() { 1 } else { count } {
            let was_in_sink = self.in_sink();
            let separator = self.separators.choose(self.state, self.rng);
            self.push_all(&separator);
            if was_in_sink {
                break;
            }
        }
    }

    pub fn in_sink(&self) -> bool {
        self.survey.sinks[self.state.index()]
    }

    pub fn target(&self, letter: Letter) -> State {
        self.machine.table.next(self.state, letter)
    }

    pub fn letters(&self) -> impl Iterator<Item = Letter> + use<> {
        Letter::range(self.machine.table.letter_count())
    }

    pub fn self_loops(&self) -> Word {
        self.letters().filter(|&letter| self.target(letter) == self.state).collect()
    }

    pub fn uniform_letter(&mut self) -> Letter {
        Letter::at(self.rng.random_range(0..self.machine.table.letter_count()))
    }

    /// A self-loop, or else a [moving letter](Self::moving_letter).
    pub fn weighted_letter(&mut self) -> Letter {
        let state = self.state;
        let stays = self.rng.random_bool(0.4) && self.machine.table.row(state).contains(&state);
        if stays {
            self.letter_by(|_, target| f64::from(target == state))
        } else {
            self.moving_letter()
        }
    }

    /// A letter that leaves the state if any does, drawn by the appeal of its target.
    pub fn moving_letter(&mut self) -> Letter {
        let state = self.state;
        self.letter_by(|survey, target| f64::from(target != state) * survey.appeal[target.index()])
    }

    fn letter_by(&mut self, weight: impl Fn(&Survey<'_>, State) -> f64) -> Letter {
        let row = self.machine.table.row(self.state);
        let mut weights = row.iter().map(|&target| weight(&self.survey, target));
        let mut left = self.rng.random::<f64>() * weights.clone().sum::<f64>();
        let chosen = weights.position(|weight| {
            left -= weight;
            left < 0.0
        });
        chosen.map_or_else(|| self.uniform_letter(), Letter::at)
    }
}

//! Random tests aimed at the transitions of a hypothesis.
//!
//! A test is a shortest path to a state, one letter, a middle that hunts for a state the hypothesis
//! lacks, and an ending that would expose it. No one kind of middle suits every protocol, so
//! several share the symbols.
//!
//! The first four middles, their chances and mean lengths, and the three separators of an ending
//! were tuned on 19 models of real protocols. There, one separator cost 30% more symbols, and
//! leaving out tours or reuse 15%; nearby values changed little. The last two are judgements.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::driver::Guidance;
use super::machine::{Machine, is_sink};
use super::random::{Rng, geometric};
use super::routes::Routes;
use super::separators::Separators;
use super::suite::{Progress, Suite};
use crate::automata::Word;
use crate::learn::Evidence;
use crate::model::{Letter, State};

/// The symbols of new tests that a hypothesis must survive. The floor keeps an early, tiny guess
/// from passing. On the 19 protocols, 100 symbols a transition made 97.8% of runs exact, and 150 made
/// 98.9%. The floors are judgements, as is an acceptor's need for more: its answers are one bit each.
fn symbols_to_pass(hypothesis: &Machine) -> usize {
    let (floor, per_transition) =
        if hypothesis.is_acceptor() { (20_000, 300) } else { (4000, 140) };
    (per_transition * hypothesis.table.state_count() * hypothesis.table.letter_count()).max(floor)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Middle {
    /// A few uniform letters.
    Uniform,
    /// A few letters that favour rarely entered states.
    Walk,
    /// A path to another state, with detours.
    Tour,
    /// The end of an earlier counterexample.
    Reuse,
    /// The same letter over and over, as it takes to exhaust a retry counter.
    Repeat,
    /// A few letters over and over, as it takes to leak a resource.
    Cycle,
}

/// Each middle, and its share of the symbols.
const MIX: [(Middle, usize); 6] = [
    (Middle::Uniform, 6),
    (Middle::Walk, 6),
    (Middle::Tour, 6),
    (Middle::Reuse, 6),
    (Middle::Repeat, 3),
    (Middle::Cycle, 1),
];

/// The tests of one hypothesis.
pub(super) struct GuidedSuite<'a> {
    /// The symbols of new tests to pass.
    wanted: u64,
    machine: &'a Machine,
    counterexamples: &'a [Word],
    rng: &'a mut Rng,
    access: Routes<'a>,
    tour: Routes<'a>,
    separators: Separators,
    /// The weight with which a walk chooses an edge into each state.
    weights: Vec<f64>,
    /// For each middle, the transitions that it has yet to test in this round.
    rounds: [Vec<(State, Letter)>; MIX.len()],
    spent: [usize; MIX.len()],
    test: Word,
    /// Where `test` leads.
    state: State,
}

impl Suite<Word> for GuidedSuite<'_> {
    fn next(&mut self, progress: &Progress) -> Option<Word> {
        (progress.new_symbols < self.wanted).then(|| self.draw(progress))
    }

    fn evidence(&self, Progress { new_tests, new_symbols, .. }: &Progress) -> Evidence {
        Evidence::Tested(format!(
            "the model passed {new_tests} new random tests ({new_symbols} symbols) aimed at its \
             transitions; behaviour that only a rare sequence reaches may be missing"
        ))
    }
}

impl<'a> GuidedSuite<'a> {
    pub(super) fn new(machine: &'a Machine, guidance: Guidance<'a, Word>) -> Self {
        let Guidance { effort, rng, counterexamples } = guidance;
        Self {
            wanted: (symbols_to_pass(machine) as f64 * effort).ceil() as u64,
            access: Routes::from_start(machine, rng),
            tour: Routes::from_start(machine, rng),
            separators: Separators::new(machine, rng),
            weights: weights(machine),
            machine,
            counterexamples,
            rng,
            rounds: Default::default(),
            spent: [0; MIX.len()],
            test: Word::new(),
            state: State(0),
        }
    }

    fn draw(&mut self, progress: &Progress) -> Word {
        // Now and then, ties between shortest words are broken anew.
        if (progress.drawn + 1).is_multiple_of(self.machine.table.state_count().max(50)) {
            self.access = Routes::from_start(self.machine, self.rng);
            self.separators = Separators::new(self.machine, self.rng);
        }
        let due = (0..MIX.len()).min_by_key(|&i| self.spent[i] / MIX[i].1).unwrap_or(0);
        let (state, letter) = self.next_transition(due);
        (self.test, self.state) = (self.access.word_to(state), state);
        self.push(letter);
        // A small alphabet soon runs out of short tests, so they grow until one is new.
        for _ in 0..progress.known_in_a_row / 4 {
            self.push_uniform();
        }
        self.push_middle(MIX[due].0);
        self.push_ending(MIX[due].0);
        self.spent[due] += self.test.len();
        std::mem::take(&mut self.test)
    }

    fn next_transition(&mut self, middle: usize) -> (State, Letter) {
        let round = &mut self.rounds[middle];
        loop {
            if let Some(transition) = round.pop() {
                return transition;
            }
            for state in self.access.reached() {
                round.extend(Letter::range(self.machine.table.letter_count()).map(|a| (state, a)));
            }
            round.shuffle(self.rng);
        }
    }

    fn push_middle(&mut self, middle: Middle) {
        match middle {
            Middle::Uniform => self.wander(3, Self::push_uniform),
            Middle::Walk => self.wander(4, Self::push_weighted),
            Middle::Tour => self.push_tour(),
            Middle::Reuse => match self.counterexamples.choose(self.rng) {
                Some(word) => {
                    let length = 1 + geometric(self.rng, 4);
                    self.push_all(&word[word.len().saturating_sub(length)..]);
                }
                None => self.wander(8, Self::push_uniform),
            },
            Middle::Repeat => self.repeat_from(self.test.len() - 1, 10),
            Middle::Cycle => {
                let start = self.test.len() - 1;
                self.push_weighted();
                self.wander(1, Self::push_weighted);
                self.repeat_from(start, 2);
            }
        }
    }

    /// Repeats the letters from position `start` on, at least `turns` times.
    fn repeat_from(&mut self, start: usize, turns: usize) {
        let cycle = self.test[start..].to_vec();
        for _ in 0..turns + geometric(self.rng, 4) {
            self.push_all(&cycle);
        }
    }

    /// Takes `mean` steps on average. It takes fewer in a sink, but some, as the target may leave it.
    fn wander(&mut self, mean: u32, step: fn(&mut Self)) {
        for _ in 0..geometric(self.rng, mean) {
            if self.in_sink() && self.rng.random_bool(0.4) {
                break;
            }
            step(self);
        }
    }

    fn push_tour(&mut self) {
        /// The goal is among this many nearest states, so a test's cost is bounded; a judgement.
        const REACH: usize = 128;
        const MOST_STEPS: usize = 40;
        self.tour.search(self.state, REACH, None);
        let choice = self.rng.random_range(..self.tour.reached().len());
        let goal = self.tour.reached().nth(choice).unwrap_or(self.state);
        let mut route = self.tour.word_to(goal).into_iter();
        for _ in 0..MOST_STEPS {
            let Some(letter) = route.next() else { break };
            if self.rng.random_bool(0.4) {
                self.push_weighted();
                self.tour.search(self.state, REACH, Some(goal));
                route = self.tour.word_to(goal).into_iter();
            } else {
                self.push(letter);
            }
        }
        if self.rng.random_bool(0.5) {
            self.push_uniform();
        }
    }

    fn push_ending(&mut self, middle: Middle) {
        if middle != Middle::Reuse && self.rng.random_bool(0.2) {
            return self.push_uniform();
        }
        // An acceptor shows nothing along the way, so only its last separator would count.
        for _ in 0..if self.machine.is_acceptor() { 1 } else { 3 } {
            let was_in_sink = self.in_sink();
            let separator = self.separators.of(self.state).choose(self.rng).unwrap_or_default();
            self.test.extend(separator);
            self.state = self.machine.table.run(self.state, separator);
            if was_in_sink {
                break;
            }
        }
    }

    fn push_uniform(&mut self) {
        let letter = self.uniform_letter();
        self.push(letter);
    }

    /// A self-loop, or else an edge drawn by the weight of its target.
    fn push_weighted(&mut self) {
        let (state, row) = (self.state, self.machine.table.row(self.state));
        let stay = self.rng.random_bool(0.4) && row.contains(&state);
        let weight = |&target: &State| match (stay, target == state) {
            (true, true) => 1.0,
            (false, false) => self.weights[target.index()],
            _ => 0.0,
        };
        let mut left = self.rng.random::<f64>() * row.iter().map(weight).sum::<f64>();
        let chosen = row.iter().position(|target| {
            left -= weight(target);
            left < 0.0
        });
        let letter = chosen.map_or_else(|| self.uniform_letter(), Letter::at);
        self.push(letter);
    }

    fn push_all(&mut self, word: &[Letter]) {
        word.iter().for_each(|&letter| self.push(letter));
    }

    fn push(&mut self, letter: Letter) {
        self.test.push(letter);
        self.state = self.machine.table.next(self.state, letter);
    }

    fn in_sink(&self) -> bool {
        is_sink(&self.machine.table, self.state)
    }

    fn uniform_letter(&mut self) -> Letter {
        Letter::at(self.rng.random_range(0..self.machine.table.letter_count()))
    }
}

/// The inverse of each state's in-degree, self-loops apart, and a tenth of that for a sink.
fn weights(machine: &Machine) -> Vec<f64> {
    let states = State::range(machine.table.state_count());
    let mut in_degree = vec![0_u32; machine.table.state_count()];
    for state in states.clone() {
        for target in machine.table.row(state).iter().filter(|&&target| target != state) {
            in_degree[target.index()] += 1;
        }
    }
    let worth = |state| if is_sink(&machine.table, state) { 0.1 } else { 1.0 };
    states.map(|state| worth(state) / f64::from(in_degree[state.index()].max(1))).collect()
}

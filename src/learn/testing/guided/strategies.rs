//! The ways in which a test hunts for a missing state.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::draft::Draft;
use super::survey::WeightedChoice;
use crate::automata::Word;
use crate::learn::testing::geometric;
use crate::model::{Letter, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strategy {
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
    /// Rare outputs in turn, with detours and self-loops whose effect may show only there.
    Quest,
    /// A known run, or a path through rare outputs, with a few letters changed.
    Edit,
    /// A few different letters in a row, as in a handshake that is answered only at its end.
    Flight,
    /// A short cycle of the hypothesis, many times over.
    Pump,
    /// Many of a state's self-loops, and then a way out of it.
    Sweep,
}

type Transition = (State, Letter);

impl Draft<'_> {
    /// Writes a test, which most strategies begin with the transition `start`.
    pub fn hunt(&mut self, strategy: Strategy, start: Transition) {
        match strategy {
            Strategy::Edit => return self.edit(start),
            Strategy::Flight => return self.flight(start.0),
            Strategy::Reuse => return self.reuse(start),
            Strategy::Quest => self.quest(start),
            Strategy::Pump => self.pump(),
            Strategy::Uniform => self.after(start).wander(3, Self::push_uniform),
            Strategy::Walk => {
                let is_long = !self.machine.is_acceptor() && self.rng.random_bool(0.3);
                self.after(start).wander(if is_long { 12 } else { 4 }, Self::push_weighted);
            }
            Strategy::Tour => self.after(start).tour(),
            Strategy::Sweep => self.after(start).sweep(),
            Strategy::Repeat => {
                let last = self.after(start).test.len() - 1;
                self.repeat_from(last, 10);
            }
            Strategy::Cycle => {
                let last = self.after(start).test.len() - 1;
                self.push_weighted();
                self.wander(1, Self::push_weighted);
                self.repeat_from(last, 2);
            }
        }
        self.push_ending(3);
    }

    fn after(&mut self, start: Transition) -> &mut Self {
        self.take(start);
        self.pad();
        self
    }

    fn reuse(&mut self, start: Transition) {
        self.after(start);
        match self.counterexamples.choose(self.rng) {
            Some(word) => {
                let length = 1 + geometric(self.rng, 4);
                self.push_all(&word[word.len().saturating_sub(length)..]);
            }
            None => self.wander(8, Self::push_uniform),
        }
        self.push_separators(3);
    }

    fn tour(&mut self) {
        /// The goal is among this many nearest states, so a test's cost is bounded; a judgement.
        const REACH: usize = 128;
        const MOST_STEPS: usize = 40;
        self.nearby.search(self.state, REACH, None);
        let choice = self.rng.random_range(..self.nearby.reached().len());
        let goal = self.nearby.reached().nth(choice).unwrap_or(self.state);
        let mut route = self.nearby.word_to(goal).into_iter();
        for _ in 0..MOST_STEPS {
            let Some(letter) = route.next() else { break };
            if self.rng.random_bool(0.4) {
                self.push_weighted();
                self.nearby.search(self.state, REACH, Some(goal));
                route = self.nearby.word_to(goal).into_iter();
            } else {
                self.push(letter);
            }
        }
        if self.rng.random_bool(0.5) {
            self.push_uniform();
        }
    }

    fn quest(&mut self, start: Transition) {
        /// The steps of each leg before which a detour may come, and the longest burst of self-loops.
        const MOST: usize = 12;
        if self.rng.random_bool(0.3) {
            self.take(start);
        }
        let lingering = self.rng.random_range(0.2..0.8);
        for _ in 0..3 {
            let (goal, letter) = self.landmark();
            for step in 0.. {
                if step < MOST && self.rng.random_bool(0.45) {
                    self.detour(goal);
                }
                if self.rng.random_bool(0.8) {
                    let burst = (0..MOST).take_while(|_| self.rng.random_bool(lingering)).count();
                    let loops = self.self_loops();
                    self.test.extend((0..burst).filter_map(|_| loops.choose(self.rng)));
                }
                if self.state == goal || !self.step_towards(goal) {
                    break;
                }
            }
            self.push(letter);
            if self.in_sink() {
                break;
            }
        }
        self.pad();
    }

    /// Takes a random step, unless `goal` would be out of reach after it.
    fn detour(&mut self, goal: State) {
        let letter =
            if self.rng.random_bool(0.7) { self.weighted_letter() } else { self.uniform_letter() };
        if self.survey.distance(self.target(letter), goal).is_some() {
            self.push(letter);
        }
    }

    fn edit(&mut self, start: Transition) {
        let mut word = self.known_stretch().unwrap_or_else(|| self.path_through_landmarks(start));
        loop {
            let (at, letter) = (self.rng.random_range(0..word.len()), self.uniform_letter());
            match self.rng.random_range(0..10) {
                0..5 => word.insert(at, letter),
                5..7 => word[at] = letter,
                7 if word.len() > 1 => _ = word.remove(at),
                _ => {
                    let stretch = word[self.rng.random_range(0..=at)..=at].to_vec();
                    word.splice(at..=at, [&word[at..=at], &stretch].concat());
                }
            }
            if !self.rng.random_ratio(2, 7) {
                break;
            }
        }
        // The letters are followed wherever the hypothesis thinks that they lead.
        self.push_all(&word);
        self.pad();
        self.push_ending(2);
    }

    /// Half of the time, a word through a stretch of a known run.
    fn known_stretch(&mut self) -> Option<Word> {
        /// A log may be far longer than a test should be.
        const LONGEST: usize = 48;
        let run = self.runs.choose(self.rng).filter(|run| !run.is_empty() && self.rng.random())?;
        let end = self.rng.random_range(1..=2 * run.len()).min(run.len());
        let (before, stretch) = run[..end].split_at(end.saturating_sub(LONGEST));
        let access = self.access.word_to(self.machine.table.run(State(0), before));
        Some([&access, stretch].concat())
    }

    fn path_through_landmarks(&mut self, start: Transition) -> Word {
        let first = if self.rng.random() { start } else { self.landmark() };
        self.take(first);
        if !self.in_sink() {
            let second = self.landmark();
            self.take(second);
        }
        self.finish()
    }

    fn flight(&mut self, start: State) {
        if self.rng.random_bool(0.85) {
            let entry = self.survey.entry(self.rng);
            self.take(entry);
        } else {
            self.go(start);
        }
        self.pad();
        let weight = |&is_twin: &bool| if is_twin { 4.0 } else { 1.0 };
        let mut weights: Vec<_> = self.survey.twins.iter().map(weight).collect();
        for _ in 0..self.rng.random_range(4..=8).min(weights.len()) {
            let kills = |letter| !self.in_sink() && self.survey.sinks[self.target(letter).index()];
            let odds = self
                .letters()
                .zip(&weights)
                .map(|(a, weight)| if kills(a) { 0.05 * weight } else { *weight });
            let letter = WeightedChoice::new(odds).draw(self.rng);
            weights[letter] *= 0.02;
            self.push(Letter::at(letter));
            if self.gives_up() {
                break;
            }
        }
        self.push_separators(1);
    }

    fn pump(&mut self) {
        let machine = self.machine;
        let transitions = machine.table.state_count() * machine.table.letter_count();
        let mut draws = (0..30).map(|_| machine.transition(self.rng.random_range(0..transitions)));
        let cycle = draws.find_map(|(state, letter)| {
            Some((state, machine.short_cycle(state, letter).filter(|cycle| cycle.len() > 1)?))
        });
        let state = match &cycle {
            Some((state, _)) => *state,
            None => self.survey.landmark(self.rng).0,
        };
        self.go(state);
        let start = self.test.len();
        match cycle {
            Some((_, cycle)) => self.push_all(&cycle),
            None => (0..2).for_each(|_| self.push_weighted()),
        }
        self.repeat_from(start, 7);
        self.pad();
    }

    fn sweep(&mut self) {
        for _ in 0..=geometric(self.rng, 1) {
            if self.gives_up() {
                break;
            }
            let mut loops = self.self_loops();
            loops.shuffle(self.rng);
            loops.truncate(self.rng.random_range(0..=loops.len()));
            self.push_all(&loops);
            let way_out = self.moving_letter();
            self.push(way_out);
        }
    }
}

//! Drawing tests: a word that the hypothesis or an example suggests, and then some edits.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::configurations::ConfigurationGraph;
use super::edits;
use crate::automata::counter::Position;
use crate::automata::{OneCounterBuf, Word};
use crate::learn::testing::{Rng, geometric};
use crate::model::{Configuration, Letter};

/// The longest walk, and the longest word of uniform letters; a judgement.
const LONGEST_WALK: usize = 24;

/// The longest way up to a high counter. Parsers that recurse often give up at a depth of 1000.
const LONGEST_CLIMB: usize = 600;

pub(super) struct Generator<'a> {
    hypothesis: &'a OneCounterBuf,
    graph: ConfigurationGraph,
    examples: &'a [(Word, bool)],
    rng: &'a mut Rng,
}

impl<'a> Generator<'a> {
    pub fn new(
        hypothesis: &'a OneCounterBuf,
        examples: &'a [(Word, bool)],
        rng: &'a mut Rng,
    ) -> Self {
        Self { hypothesis, graph: ConfigurationGraph::new(hypothesis), examples, rng }
    }

    /// Whether the hypothesis accepts nothing, and so gives no guidance.
    pub fn is_blind(&self) -> bool {
        self.graph.live.is_empty()
    }

    /// A shortest word that the hypothesis accepts, or else the empty word.
    pub fn shortest_accepted(&self) -> Word {
        self.graph.completion(self.hypothesis.start()).collect()
    }

    /// A test, unless it comes out longer than `max_length`.
    pub fn draw(&mut self, max_length: usize) -> Option<Word> {
        let length = self.rng.random_range(0..=max_length.min(LONGEST_WALK));
        if self.is_blind() {
            return Some(self.uniform(length));
        }
        let word = match self.rng.random_range(0..13) {
            0..4 => {
                let start = self.position();
                self.probe(self.graph.access(start))
            }
            4..7 => {
                let walk = self.walk(length);
                self.probe(walk)
            }
            _ => self.example(),
        };
        let word = self.edit(word);
        (word.len() <= max_length).then_some(word)
    }

    /// `count` tests at each doubling of the distance from the start, whatever their length. They
    /// find the limit of a counter that the hypothesis takes to be endless.
    pub fn climbs(&mut self, count: usize) -> Vec<Word> {
        let within_reach = |at: &Configuration| {
            at.counter == 0 || self.graph.access(Some(*at)).len() <= LONGEST_CLIMB
        };
        let top = self.graph.live.partition_point(within_reach);
        let ends = (0..usize::BITS).rev().map(|halvings| top >> halvings).filter(|&end| end >= 8);
        let climb = |end: usize| {
            let start = self.graph.live[self.rng.random_range(end - end / 8..end)];
            self.probe(self.graph.access(Some(start)))
        };
        ends.flat_map(|end| std::iter::repeat_n(end, count)).map(climb).collect()
    }

    fn edit(&mut self, mut word: Word) -> Word {
        let times = 1 + geometric(self.rng, 1);
        if self.rng.random_ratio(1, 6) {
            word = edits::pump_runs(&word, times, self.rng);
        }
        for _ in 0..geometric(self.rng, 1) {
            edits::edit(&mut word, self.hypothesis.letter_count(), times, self.rng);
        }
        word
    }

    /// A walk that stays alive and favours some letters, so that the counter drifts.
    fn walk(&mut self, length: usize) -> Word {
        let letters: Vec<_> = Letter::range(self.hypothesis.letter_count())
            .map(|letter| (letter, 1 << (2 * self.rng.random_range(0..3))))
            .collect();
        let (mut word, mut position) = (Word::new(), self.hypothesis.start());
        for _ in 0..length {
            let weight = |&(letter, weight): &(Letter, u32)| {
                let next = self.hypothesis.step(position, letter);
                if self.graph.is_live(next, self.hypothesis) { weight } else { 0 }
            };
            let Ok(&(letter, _)) = letters.choose_weighted(self.rng, weight) else { break };
            word.push(letter);
            position = self.hypothesis.step(position, letter);
        }
        word
    }

    /// An earlier counterexample, more likely a recent one.
    fn example(&mut self) -> Word {
        let oldest = self.rng.random_range(0..self.examples.len().max(1));
        let age = self.rng.random_range(0..=oldest);
        self.examples.iter().rev().nth(age).map(|(word, _)| word.clone()).unwrap_or_default()
    }

    /// Adds a few uniform letters, and then an ending that shows where they led.
    fn probe(&mut self, mut word: Word) -> Word {
        let detour = geometric(self.rng, 3);
        word.extend(self.uniform(detour));
        let hypothesis = self.hypothesis;
        let here = word.iter().fold(hypothesis.start(), |at, &letter| hypothesis.step(at, letter));
        let is_live = self.graph.is_live(here, hypothesis);
        match self.rng.random_range(0..4) {
            0 => {
                let example = self.example();
                word.extend(&example[self.rng.random_range(0..=example.len())..]);
            }
            1 if is_live => word.extend(self.graph.completion(here)),
            _ if is_live => {
                let look_alike = self.look_alike(here);
                word.extend(hypothesis.separate(here, hypothesis, look_alike).unwrap_or_default());
            }
            _ => {
                let look_alike = self.position();
                word.extend(self.graph.completion(look_alike));
            }
        }
        word
    }

    /// A position with which the hypothesis may have confused `here`: low down, or about as high.
    fn look_alike(&mut self, here: Position) -> Position {
        let Configuration { state, counter } = self.position()?;
        let height = if self.rng.random_bool(0.5) { here?.counter.saturating_sub(1) } else { 0 };
        Some(Configuration { state, counter: counter + height })
    }

    /// A live position, nearly always with a low counter.
    fn position(&mut self) -> Position {
        let ceiling = if self.rng.random_ratio(1, 16) { 32 } else { geometric(self.rng, 3) as u32 };
        let low = self.graph.live.partition_point(|at| at.counter <= ceiling);
        self.graph.live[..low.max(1)].choose(self.rng).copied()
    }

    fn uniform(&mut self, length: usize) -> Word {
        let letters = self.hypothesis.letter_count();
        (0..length).map(|_| Letter::at(self.rng.random_range(0..letters))).collect()
    }
}

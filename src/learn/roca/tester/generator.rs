//! Drawing tests: a word that the hypothesis or an example suggests, and then some edits.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::atlas::Atlas;
use super::{Rng, edits};
use crate::automata::counter::Position;
use crate::automata::{OneCounterBuf, Word};
use crate::model::Letter;

pub(super) struct Generator<'a> {
    hypothesis: &'a OneCounterBuf,
    atlas: Atlas,
    examples: &'a [(Word, bool)],
    random: &'a mut Rng,
    k: [usize; 8],
}

impl<'a> Generator<'a> {
    pub fn new(
        hypothesis: &'a OneCounterBuf,
        examples: &'a [(Word, bool)],
        random: &'a mut Rng,
    ) -> Self {
        let k = [3, 3, 3, 1, 24, 2, 3, 6];
        Self { hypothesis, atlas: Atlas::new(hypothesis), examples, random, k }
    }

    /// Whether the hypothesis accepts nothing, and so gives no guidance.
    pub fn is_blind(&self) -> bool {
        self.atlas.live.is_empty()
    }

    /// A test, unless it comes out longer than `horizon`.
    pub fn draw(&mut self, horizon: usize) -> Option<Word> {
        let reach = horizon.min(self.k[4]);
        if self.is_blind() {
            let length = self.random.random_range(0..=reach);
            return Some(self.letters(length));
        }
        let k = self.k;
        let x = self.random.random_range(0..k[0] + k[1] + k[2] + k[3]);
        let mut word = if x < k[0] {
            self.probe(reach)
        } else if x < k[0] + k[1] {
            let w = self.walk(reach);
            self.finish(w)
        } else if x < k[0] + k[1] + k[2] {
            self.example()
        } else {
            self.blind(reach / 2)
        };
        let times = 1 + self.geometric(1);
        if self.random.random_ratio(1, k[7] as u32) {
            word = edits::pump_runs(&word, times, self.random);
        }
        for _ in 0..self.random.random_range(0..=k[6]) {
            edits::edit(&mut word, self.hypothesis.letter_count(), times, self.random);
        }
        (word.len() <= horizon).then_some(word)
    }

    /// Goes to some configuration, tries a few letters, and looks where they led.
    fn probe(&mut self, reach: usize) -> Word {
        let position = self.position(reach);
        let mut word = self.atlas.access(position);
        word.extend(self.blind(self.k[5]));
        self.finish(word)
    }

    /// A walk that stays alive and favours some letters, so that the counter drifts.
    fn walk(&mut self, reach: usize) -> Word {
        let letters: Vec<_> = Letter::range(self.hypothesis.letter_count())
            .map(|letter| (letter, 1 << (2 * self.random.random_range(0..3))))
            .collect();
        let (mut word, mut position) = (Word::new(), self.hypothesis.start());
        for _ in 0..self.random.random_range(0..=reach) {
            let weight = |&(letter, weight): &(Letter, u32)| {
                let next = self.hypothesis.step(position, letter);
                if self.atlas.is_live(next, self.hypothesis) { weight } else { 0 }
            };
            let Ok(&(letter, _)) = letters.choose_weighted(self.random, weight) else { break };
            word.push(letter);
            position = self.hypothesis.step(position, letter);
        }
        word
    }

    /// An earlier counterexample, more likely a recent one.
    fn example(&mut self) -> Word {
        let age = self.skewed(self.examples.len());
        self.examples.iter().rev().nth(age).map(|(word, _)| word.clone()).unwrap_or_default()
    }

    /// Adds an ending that tells the position after `word` from some other.
    fn finish(&mut self, mut word: Word) -> Word {
        let hypothesis = self.hypothesis;
        let here = word.iter().fold(hypothesis.start(), |at, &letter| hypothesis.step(at, letter));
        let other = self.position(4);
        match self.random.random_range(0..4) {
            0 => {
                let example = self.example();
                word.extend(&example[self.random.random_range(0..=example.len())..]);
            }
            _ if !self.atlas.is_live(here, hypothesis) => word.extend(self.atlas.completion(other)),
            1 => word.extend(self.atlas.completion(here)),
            _ => {
                let other = other.zip(here).map(|(o, h)| crate::model::Configuration {
                    counter: if self.random.random_bool(0.5) {
                        o.counter
                    } else {
                        h.counter + o.counter / 2
                    },
                    ..o
                });
                word.extend(hypothesis.separate(here, hypothesis, other).unwrap_or_default())
            }
        }
        word
    }

    /// A live position, whose counter is likely well below `reach`.
    fn position(&mut self, reach: usize) -> Position {
        let ceiling = if reach > 16 && self.random.random_ratio(1, 16) {
            64
        } else {
            1 + self.geometric(1 + reach / 16) as u32
        };
        let candidates = std::iter::repeat_with(|| self.atlas.live.choose(self.random).copied()?);
        candidates.take(64).flatten().find(|at| at.counter <= ceiling).or(self.hypothesis.start())
    }

    /// Uniform letters, `mean` of them on average.
    fn blind(&mut self, mean: usize) -> Word {
        let length = self.geometric(mean);
        self.letters(length)
    }

    fn letters(&mut self, length: usize) -> Word {
        let letters = 0..self.hypothesis.letter_count();
        (0..length).map(|_| Letter::at(self.random.random_range(letters.clone()))).collect()
    }

    fn geometric(&mut self, mean: usize) -> usize {
        (0..).take_while(|_| self.random.random_range(0..=mean) != 0).count()
    }

    /// A number below `end`, or zero; the lower, the likelier.
    fn skewed(&mut self, end: usize) -> usize {
        let last = self.random.random_range(0..end.max(1));
        self.random.random_range(0..=last)
    }
}

//! The ways into and out of the configurations of a hypothesis.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::automata::counter::Position;
use crate::automata::{OneCounterBuf, Word};
use crate::model::{Configuration, Letter};

/// The highest counter that the tests aim for, which is past a limit of 256.
const CEILING: u32 = 300;

/// A letter, and the number of the position at its other end.
type Link = Option<(Letter, usize)>;

/// The positions that a hypothesis reaches below [`CEILING`], nearest first.
pub(super) struct Atlas {
    /// With the last step of a shortest word that leads to each.
    positions: IndexMap<Position, Link, FxBuildHasher>,
    /// The first step of a shortest word from each to acceptance.
    onward: Vec<Link>,
    /// The configurations from which some word is accepted, lowest counter first.
    pub live: Vec<Configuration>,
}

impl Atlas {
    pub fn new(hypothesis: &OneCounterBuf) -> Self {
        let mut positions = IndexMap::from_iter([(hypothesis.start(), None)]);
        let mut sources = vec![Vec::new()];
        let mut next = 0;
        while let Some((&position, _)) = positions.get_index(next) {
            for letter in Letter::range(hypothesis.letter_count()) {
                let successor = hypothesis.step(position, letter);
                if successor.is_some_and(|at| at.counter <= CEILING) {
                    let entry = positions.entry(successor);
                    sources.resize(sources.len().max(entry.index() + 1), Vec::new());
                    sources[entry.index()].push((letter, next));
                    entry.or_insert(Some((letter, next)));
                }
            }
            next += 1;
        }

        let mut is_live: Vec<_> = positions.keys().map(|&at| hypothesis.accepts_at(at)).collect();
        let mut queue: VecDeque<_> = (0..is_live.len()).filter(|&at| is_live[at]).collect();
        let mut onward = vec![None; positions.len()];
        while let Some(target) = queue.pop_front() {
            for &(letter, source) in &sources[target] {
                if !std::mem::replace(&mut is_live[source], true) {
                    onward[source] = Some((letter, target));
                    queue.push_back(source);
                }
            }
        }
        let mut live: Vec<_> =
            positions.keys().zip(is_live).filter_map(|(at, live)| at.filter(|_| live)).collect();
        live.sort_by_key(|at| at.counter);
        Self { positions, onward, live }
    }

    /// Whether some word is accepted from `position`.
    pub fn is_live(&self, position: Position, hypothesis: &OneCounterBuf) -> bool {
        hypothesis.accepts_at(position) || self.first_step(position).is_some()
    }

    /// A shortest word that leads to `position`.
    pub fn access(&self, position: Position) -> Word {
        let last = self.positions.get(&position).copied().flatten();
        let steps = std::iter::successors(last, |&(_, source)| self.positions[source]);
        let mut word: Word = steps.map(|(letter, _)| letter).collect();
        word.reverse();
        word
    }

    /// A shortest word that is accepted from `position`, or the empty word if none is.
    pub fn completion(&self, position: Position) -> impl Iterator<Item = Letter> {
        let steps = std::iter::successors(self.first_step(position), |&(_, at)| self.onward[at]);
        steps.map(|(letter, _)| letter)
    }

    fn first_step(&self, position: Position) -> Link {
        self.onward[self.positions.get_index_of(&position)?]
    }
}

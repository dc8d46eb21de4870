//! The shortest word on which a DFA differs from each of a series of hypotheses.
//!
//! A learner asks about nearly as many hypotheses as the target has states, so searching each from
//! the start takes quadratic time. But each differs from the last in a few edges. So one search of
//! the product goes on from where it stopped, and takes back only the words that cross those edges.
//!
//! It keeps this true: a word one letter longer than an *expanded* one is pending, or is expanded,
//! or reaches the same pair of states as an earlier expanded word. So no difference comes before
//! the first pending word.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use zerocopy::IntoBytes;

use crate::automata::{DeterministicBuf, Word};
use crate::graph::Equivalence;
use crate::model::{Letter, State};

/// A word, as its place in the order by length and then alphabet. The empty word is 0.
type Rank = u64;

/// A state of the hypothesis, and one of the target.
type Pair = (State, State);

/// The words that it may examine in all, for each edge of the target. Where hypotheses change
/// much, it is faster to start afresh. The value is a judgement.
const STEPS_PER_EDGE: usize = 16;

/// The words that were found to reach one pair.
#[derive(Clone, Debug)]
struct Arrivals {
    expanded: Rank,
    later: Vec<Rank>,
}

#[derive(Clone, Debug)]
pub(super) struct ResumedSearch {
    letters: Rank,
    /// The tables of the last hypothesis.
    next: Vec<State>,
    accepting: Vec<bool>,
    pending: BTreeSet<Rank>,
    expanded: FxHashMap<Rank, Pair>,
    arrivals: BTreeMap<Pair, Arrivals>,
    steps_left: usize,
}

impl ResumedSearch {
    pub fn new(target: &DeterministicBuf) -> Self {
        Self {
            letters: target.letter_count() as Rank,
            next: Vec::new(),
            accepting: Vec::new(),
            pending: BTreeSet::from([0]),
            expanded: FxHashMap::default(),
            arrivals: BTreeMap::new(),
            steps_left: STEPS_PER_EDGE * target.state_count() * target.letter_count(),
        }
    }

    /// The first of the shortest differences. `None` if this search is of no further use: its steps
    /// are spent, its words are too long to rank, or `hypothesis` has not grown from the last one.
    pub fn compare(
        &mut self,
        target: &DeterministicBuf,
        hypothesis: &DeterministicBuf,
    ) -> Option<Equivalence> {
        self.follow(hypothesis)?;
        while let Some(word) = self.pending.pop_first() {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let pair = match self.split_last(word) {
                None => (State(0), State(0)),
                Some((stem, letter)) => match self.expanded.get(&stem) {
                    Some(&(ours, theirs)) => {
                        (hypothesis.next(ours, letter), target.next(theirs, letter))
                    }
                    None => continue,
                },
            };
            if hypothesis.is_accepting(pair.0) != target.is_accepting(pair.1) {
                self.pending.insert(word);
                return Some(Equivalence::Different(self.spell(word)));
            }
            self.arrive(word, pair)?;
        }
        Some(Equivalence::Proved)
    }

    /// Takes back the words that cross an edge which `hypothesis` has moved.
    fn follow(&mut self, hypothesis: &DeterministicBuf) -> Option<()> {
        /// So many edges are compared at once, as bytes.
        const BLOCK: usize = 256;
        let view = hypothesis.view();
        self.accepting.extend(view.accepting.strip_prefix(&self.accepting[..])?);
        let (kept, added) = view.next.split_at(self.next.len());
        let (letters, mut moved) = (hypothesis.letter_count(), Vec::new());
        for (block, (old, new)) in self.next.chunks_mut(BLOCK).zip(kept.chunks(BLOCK)).enumerate() {
            if old.as_bytes() != new.as_bytes() {
                let changes = (0..old.len()).filter(|&at| old[at] != new[at]);
                moved.extend(changes.map(|at| block * BLOCK + at));
                old.copy_from_slice(new);
            }
        }
        self.next.extend(added);
        for edge in moved {
            let (source, letter) = (State::at(edge / letters), (edge % letters) as Rank);
            let pairs = self.arrivals.range((source, State(0))..=(source, State(u32::MAX)));
            let crossing = pairs.map(|(_, words)| words.expanded * self.letters + 1 + letter);
            crossing.collect::<Vec<_>>().into_iter().for_each(|word| self.take_back(word));
        }
        Some(())
    }

    /// Expands `word`, unless an earlier word reaches `pair`.
    fn arrive(&mut self, word: Rank, pair: Pair) -> Option<()> {
        match self.arrivals.get_mut(&pair) {
            Some(words) if words.expanded == word => return Some(()),
            Some(words) if words.expanded < word => {
                words.later.push(word);
                return Some(());
            }
            Some(&mut Arrivals { expanded, .. }) => self.take_back(expanded),
            None => {}
        }
        word.checked_add(1)?.checked_mul(self.letters)?;
        self.arrivals.insert(pair, Arrivals { expanded: word, later: Vec::new() });
        self.expanded.insert(word, pair);
        self.pending.extend(self.extensions(word));
        Some(())
    }

    /// Makes `word` pending again, and forgets all that was found beyond it.
    fn take_back(&mut self, word: Rank) {
        self.pending.insert(word);
        let mut stack = vec![word];
        while let Some(word) = stack.pop() {
            let pair = self.expanded.remove(&word);
            if let Some(words) = pair.and_then(|pair| self.arrivals.remove(&pair)) {
                self.pending.extend(words.later);
                stack.extend(self.extensions(word));
            }
        }
    }

    fn extensions(&self, word: Rank) -> impl Iterator<Item = Rank> + use<> {
        word * self.letters + 1..=(word + 1) * self.letters
    }

    fn split_last(&self, word: Rank) -> Option<(Rank, Letter)> {
        let before = word.checked_sub(1)?;
        Some((before / self.letters, Letter((before % self.letters) as u32)))
    }

    fn spell(&self, word: Rank) -> Word {
        let steps = std::iter::successors(self.split_last(word), |step| self.split_last(step.0));
        let mut letters: Word = steps.map(|(_, letter)| letter).collect();
        letters.reverse();
        letters
    }
}

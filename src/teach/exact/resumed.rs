//! The shortest word on which a DFA differs from each of a series of hypotheses.
//!
//! A learner asks about nearly as many hypotheses as the target has states, so searching each from
//! the start takes quadratic time. But each differs from the last in a few edges. So one search of
//! the product goes on from where it stopped, and takes back only the words that cross those edges.
//!
//! It keeps this true: a word one letter longer than an *expanded* one is pending, or is expanded,
//! or reaches the same pair of states as an earlier expanded word. So no difference comes before
//! the first pending word.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::RangeInclusive;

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
    /// Runs of words that differ only in their last letter, as the first and the last. They may overlap.
    pending: BinaryHeap<Reverse<(Rank, Rank)>>,
    expanded: BTreeMap<Rank, Pair>,
    /// The extensions of the expanded words from this one on are pending too. Most such words are
    /// taken back before their turn, so those extensions are not listed.
    frontier: Rank,
    /// By the pair's first state, and then its second.
    arrivals: Vec<FxHashMap<State, Arrivals>>,
    steps_left: usize,
}

impl ResumedSearch {
    pub fn new(target: &DeterministicBuf) -> Self {
        Self {
            letters: target.letter_count() as Rank,
            next: Vec::new(),
            accepting: Vec::new(),
            pending: BinaryHeap::from([Reverse((0, 0))]),
            expanded: BTreeMap::new(),
            frontier: 0,
            arrivals: Vec::new(),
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
        // Whatever becomes pending meanwhile is later than the word at hand.
        let mut unexamined = 0;
        while let Some((first, last)) = self.next_pending() {
            let stem = match self.split_last(first) {
                None => None,
                Some((stem, _)) => match self.expanded.get(&stem) {
                    Some(&pair) => Some((stem, pair)),
                    None => continue,
                },
            };
            for word in first.max(unexamined)..=last {
                self.steps_left = self.steps_left.checked_sub(1)?;
                let pair = stem.map_or((State(0), State(0)), |(stem, (ours, theirs))| {
                    let letter = Letter((word - 1 - stem * self.letters) as u32);
                    (hypothesis.next(ours, letter), target.next(theirs, letter))
                });
                if hypothesis.is_accepting(pair.0) != target.is_accepting(pair.1) {
                    self.pending.push(Reverse((word, last)));
                    return Some(Equivalence::Different(self.spell(word)));
                }
                self.arrive(word, pair)?;
                unexamined = word + 1;
            }
        }
        Some(Equivalence::Proved)
    }

    /// Takes the first run of pending words. Those that are listed come before all others.
    fn next_pending(&mut self) -> Option<(Rank, Rank)> {
        if let Some(Reverse(run)) = self.pending.pop() {
            return Some(run);
        }
        let (&word, _) = self.expanded.range(self.frontier..).next()?;
        self.frontier = word + 1;
        Some(self.extensions(word).into_inner())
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
        self.arrivals.resize_with(hypothesis.state_count(), FxHashMap::default);
        for edge in moved {
            let (source, letter) = (State::at(edge / letters), (edge % letters) as Rank);
            let pairs = self.arrivals[source.index()].values();
            let crossing = pairs.map(|words| words.expanded * self.letters + 1 + letter);
            crossing.collect::<Vec<_>>().into_iter().for_each(|word| self.take_back(word));
        }
        Some(())
    }

    /// Expands `word`, unless an earlier word reaches `pair`.
    fn arrive(&mut self, word: Rank, pair: Pair) -> Option<()> {
        match self.arrivals[pair.0.index()].get_mut(&pair.1) {
            Some(words) if words.expanded == word => return Some(()),
            Some(words) if words.expanded < word => {
                words.later.push(word);
                return Some(());
            }
            Some(&mut Arrivals { expanded, .. }) => self.take_back(expanded),
            None => {}
        }
        word.checked_add(1)?.checked_mul(self.letters)?;
        self.arrivals[pair.0.index()]
            .insert(pair.1, Arrivals { expanded: word, later: Vec::new() });
        self.expanded.insert(word, pair);
        if word < self.frontier {
            self.pending.push(Reverse(self.extensions(word).into_inner()));
        }
        Some(())
    }

    /// Makes `word` pending again, and forgets all that was found beyond it.
    fn take_back(&mut self, word: Rank) {
        if !self.is_behind_frontier(word) {
            return;
        }
        let alone = |word| Reverse((word, word));
        self.pending.push(alone(word));
        let mut stack = vec![word];
        while let Some(word) = stack.pop() {
            let pair = self.expanded.remove(&word);
            if let Some(words) =
                pair.and_then(|(ours, theirs)| self.arrivals[ours.index()].remove(&theirs))
            {
                self.pending.extend(words.later.into_iter().map(alone));
                stack.extend(self.extensions(word).filter(|&it| self.is_behind_frontier(it)));
            }
        }
    }

    /// Whether `word` has had its turn, as any that is expanded has.
    fn is_behind_frontier(&self, word: Rank) -> bool {
        word <= self.frontier * self.letters
    }

    fn extensions(&self, word: Rank) -> RangeInclusive<Rank> {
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

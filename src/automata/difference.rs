//! Shortest words that tell two deterministic machines apart, by a breadth-first search of pairs.
//!
//! For equivalence this is Hopcroft and Karp's algorithm: union-find skips each pair that follows
//! from earlier ones, so at most one pair is visited for each state.

use rustc_hash::FxHashSet;

use super::{DeterministicBuf, MealyMachine, OmegaAutomaton, Word};
use crate::Result;
use crate::model::{Letter, State};

type Pair = [State; 2];

/// What two machines do on one letter.
enum Outcome {
    Differ,
    /// Nothing that follows matters.
    Stop,
    Agree(Pair),
}

impl DeterministicBuf {
    /// A shortest finite word that just one of the two accepts. They must have as many letters.
    ///
    /// ```
    /// use lariat::{automata::DeterministicBuf, model::{Letter, State}};
    ///
    /// let even = DeterministicBuf::from_tables(1, vec![State(1), State(0)], vec![true, false])?;
    /// let all = DeterministicBuf::new(1, true);
    /// assert_eq!(even.shortest_difference(&all), Some(vec![Letter(0)]));
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn shortest_difference(&self, other: &Self) -> Option<Word> {
        let is_new = unless_implied([self.state_count(), other.state_count()]);
        self.search(other, is_new, |ours, theirs| ours != theirs)
    }

    /// A shortest finite word that this automaton accepts and `other` does not.
    pub(crate) fn shortest_excluded(&self, other: &Self) -> Result<Option<Word>> {
        each_pair_once(|is_new| self.search(other, is_new, |ours, theirs| ours && !theirs))
    }

    fn search(
        &self,
        other: &Self,
        is_new: impl FnMut(Pair) -> bool,
        differ: impl Fn(bool, bool) -> bool,
    ) -> Option<Word> {
        assert_eq!(self.letter_count(), other.letter_count(), "the alphabets differ");
        let differ =
            |[left, right]: Pair| differ(self.is_accepting(left), other.is_accepting(right));
        if differ([State(0); 2]) {
            return Some(Word::new());
        }
        search([State(0); 2], self.letter_count(), is_new, |[left, right], letter| {
            let next = [self.next(left, letter), other.next(right, letter)];
            if differ(next) { Outcome::Differ } else { Outcome::Agree(next) }
        })
    }
}

impl MealyMachine {
    /// A shortest input word whose last output differs, or that just one machine can read. They
    /// must have the same inputs in the same order; outputs are matched by name.
    pub fn shortest_difference(&self, other: &Self) -> Option<Word> {
        self.search(other, unless_implied([self.state_count(), other.state_count()]), true)
    }

    /// A shortest input word that this machine reads and `other` does not answer in the same way.
    pub(crate) fn shortest_excluded(&self, other: &Self) -> Result<Option<Word>> {
        each_pair_once(|is_new| self.search(other, is_new, false))
    }

    fn search(
        &self,
        other: &Self,
        is_new: impl FnMut(Pair) -> bool,
        both_ways: bool,
    ) -> Option<Word> {
        assert_eq!(self.inputs, other.inputs, "the inputs differ");
        let theirs: Vec<_> =
            self.outputs.names().map(|name| other.outputs.position(name)).collect();
        let (start, inputs) = ([self.initial, other.initial], self.inputs.names().len());
        search(start, inputs, is_new, |[left, right], input| {
            match (self.react(left, input), other.react(right, input)) {
                (None, reaction) if reaction.is_none() || !both_ways => Outcome::Stop,
                (Some(a), Some(b)) if theirs[a.output.index()] == Some(b.output.index()) => {
                    Outcome::Agree([a.target, b.target])
                }
                _ => Outcome::Differ,
            }
        })
    }
}

/// A pair of states, and the earlier visit and letter that lead to it.
struct Visit {
    pair: Pair,
    from: Option<(u32, Letter)>,
}

fn search(
    start: Pair,
    letters: usize,
    mut is_new: impl FnMut(Pair) -> bool,
    step: impl Fn(Pair, Letter) -> Outcome,
) -> Option<Word> {
    is_new(start);
    let (mut visits, mut current) = (vec![Visit { pair: start, from: None }], 0);
    while let Some(&Visit { pair, .. }) = visits.get(current as usize) {
        for letter in Letter::range(letters) {
            let from = Some((current, letter));
            match step(pair, letter) {
                Outcome::Differ => {
                    let trail =
                        std::iter::successors(from, |&(visit, _)| visits[visit as usize].from);
                    let mut word: Word = trail.map(|(_, letter)| letter).collect();
                    word.reverse();
                    return Some(word);
                }
                Outcome::Agree(pair) if is_new(pair) => visits.push(Visit { pair, from }),
                Outcome::Agree(_) | Outcome::Stop => {}
            }
        }
        current += 1;
    }
    None
}

/// Admits a pair of states, of machines with these `sizes`, unless earlier pairs link the two.
fn unless_implied(sizes: [usize; 2]) -> impl FnMut(Pair) -> bool {
    let mut parents: Vec<_> = (0..sizes[0] + sizes[1]).collect();
    move |[left, right]| {
        let left = root(&mut parents, left.index());
        let right = root(&mut parents, sizes[0] + right.index());
        parents[right] = left;
        left != right
    }
}

#[inline]
fn root(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}

/// Runs a `search` that visits every reachable pair, up to the limit on the size of a product.
fn each_pair_once(
    search: impl FnOnce(&mut dyn FnMut(Pair) -> bool) -> Option<Word>,
) -> Result<Option<Word>> {
    let mut seen = FxHashSet::default();
    let word =
        search(&mut |pair| seen.len() <= OmegaAutomaton::MAX_TRANSITIONS && seen.insert(pair));
    if word.is_none() {
        OmegaAutomaton::check_size(seen.len())?;
    }
    Ok(word)
}

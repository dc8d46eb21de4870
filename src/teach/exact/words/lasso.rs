//! The shortest lasso on which two weak automata differ.
//!
//! In the product of weak automata, a cycle is a difference just if its pairs disagree on
//! acceptance. A lasso of length L lies within L steps of the start, so the product is built
//! breadth first, searched whenever its disagreements have doubled, and left once it is as deep as
//! the best lasso is long.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::product::{Arrival, Product, spell};
use crate::Result;
use crate::automata::{Components, DeterministicBuf, LassoBuf, Word};
use crate::model::{Letter, State};

/// With this many edges of the product built, a known difference is not improved on.
const ENOUGH_EDGES: usize = 1 << 22;

pub(super) fn shortest_difference(
    left: &DeterministicBuf,
    right: &DeterministicBuf,
) -> Result<Option<LassoBuf>> {
    let mut product = Product::new(left, right);
    let (mut best, mut length, mut searched) = (None, usize::MAX, 0);
    loop {
        product.expand_level()?;
        let is_last = |length| product.is_complete() || length <= product.depth();
        if is_last(length) || product.disagreements().len() > 2 * searched {
            searched = product.disagreements().len();
            if let Some((stem, cycle)) = Disagreements::new(&product).shortest_lasso(length) {
                length = stem.len() + cycle.len();
                best = Some(LassoBuf::new(&stem, &cycle));
            }
        }
        if is_last(length) || (best.is_some() && product.edge_count() >= ENOUGH_EDGES) {
            return Ok(best);
        }
    }
}

/// The part of a product whose pairs disagree, renumbered in the same order.
struct Disagreements<'a> {
    product: &'a Product<'a>,
    /// By source and letter, the edges that stay in this part.
    next: Vec<Option<State>>,
}

impl<'a> Disagreements<'a> {
    fn new(product: &'a Product<'a>) -> Self {
        let mut numbers = vec![None; product.pair_count()];
        for (number, pair) in product.disagreements().iter().enumerate() {
            numbers[pair.index()] = Some(State::at(number));
        }
        let targets = product.disagreements().iter().flat_map(|&pair| product.row(pair));
        Self { product, next: targets.map(|target| numbers[target.index()]).collect() }
    }

    fn row(&self, state: State) -> &[Option<State>] {
        let letters = self.product.letter_count();
        &self.next[state.index() * letters..][..letters]
    }

    /// The stem and cycle of the shortest difference, if it has at most `limit` letters.
    fn shortest_lasso(&self, mut limit: usize) -> Option<(Word, Word)> {
        let pairs = self.product.disagreements();
        let successors = |state| self.row(state).iter().flatten().copied();
        let components = Components::new(pairs.len(), successors);
        // A shortest lasso enters its cycle at the earliest pair, so an edge leads back to that.
        let mut is_entry = vec![false; pairs.len()];
        for state in State::range(pairs.len()) {
            for target in successors(state).filter(|&target| target <= state) {
                is_entry[target.index()] |= components.of(target) == components.of(state);
            }
        }
        let mut best = None;
        for entry in State::range(pairs.len()).filter(|state| is_entry[state.index()]) {
            let arrival = self.product.arrival(pairs[entry.index()]);
            let distance = arrival.distance as usize;
            let may_visit = |state| state > entry && components.of(state) == components.of(entry);
            if let Some(cycle) = self.cycle(entry, limit.saturating_sub(distance), may_visit) {
                limit = distance + cycle.len() - 1;
                best = Some((spell(arrival, |pair| self.product.arrival(pair)), cycle));
            }
        }
        best
    }

    /// The shortest cycle through `entry`, if it has at most `limit` letters.
    fn cycle(&self, entry: State, limit: usize, may_visit: impl Fn(State) -> bool) -> Option<Word> {
        let (mut arrivals, mut queue) = (FxHashMap::default(), VecDeque::from([(entry, 1)]));
        while let Some((from, distance)) = queue.pop_front()
            && distance as usize <= limit
        {
            for (letter, &target) in self.row(from).iter().enumerate() {
                let Some(target) = target else { continue };
                let arrival = Arrival { from, letter: Letter::at(letter), distance };
                if target == entry {
                    return Some(spell(arrival, |state| {
                        arrivals.get(&state).copied().unwrap_or_default()
                    }));
                }
                if may_visit(target) && !arrivals.contains_key(&target) {
                    arrivals.insert(target, arrival);
                    queue.push_back((target, distance + 1));
                }
            }
        }
        None
    }
}

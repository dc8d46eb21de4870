//! The shortest lasso on which two weak automata differ.
//!
//! In a weak automaton all the states of a cycle accept, or none does. So a cycle of the product is
//! a difference just if its pairs *disagree*: one state accepts and the other does not. A lasso of
//! length L lies within L steps of the start. The product is therefore built a level at a time, and
//! only until it is as deep as the best lasso is long. It is searched for cycles whenever the
//! number of disagreeing pairs has doubled, so that all those searches cost about as much as the
//! last.

use rustc_hash::FxHashSet;

use crate::Result;
use crate::automata::{DeterministicBuf, LassoBuf, Word};
use crate::graph::{Components, Product, SearchTree, ShortestPaths};
use crate::model::{Letter, State};

/// The most pairs that are expanded: by judgement, as many as a check may reach.
const MAX_PAIRS: usize = 1 << 24;

/// With this many edges built, a known difference is not improved on. The value is a judgement.
const ENOUGH_EDGES: usize = 1 << 22;

/// A pair of the product, and its distance from the start.
type Located = (State, usize);

pub(super) fn shortest_difference(
    left: &DeterministicBuf,
    right: &DeterministicBuf,
) -> Result<Option<LassoBuf>> {
    let max_edges = MAX_PAIRS.saturating_mul(left.letter_count());
    let mut product = Product::new((State(0), State(0)), left.state_count(), max_edges);
    let (mut disagreeing, mut searched) = (Vec::new(), 0);
    let (mut best, mut length) = (None, usize::MAX);
    for distance in 0.. {
        for (number, &(p, q)) in product.pairs().iter().enumerate().skip(product.expanded()) {
            if left.is_accepting(p) != right.is_accepting(q) {
                disagreeing.push((State::at(number), distance));
            }
        }
        product
            .expand_level(|p| left.row(p).iter().copied().enumerate(), |q, a| right.row(q)[a])?;
        let is_last = |length| product.is_complete() || length <= distance + 1;
        if is_last(length) || disagreeing.len() > 2 * searched {
            searched = disagreeing.len();
            let part = Disagreements::new(&product, &disagreeing);
            if let Some(((entry, stem), cycle)) = part.shortest_lasso(length) {
                length = stem + cycle.len();
                best = Some((entry, cycle));
            }
        }
        if is_last(length) || (best.is_some() && product.targets().len() >= ENOUGH_EDGES) {
            break;
        }
    }
    Ok(best.and_then(|(entry, cycle)| {
        let mut paths = ShortestPaths::dense(product.pairs().len());
        let edges = |pair| (0..).map(Letter).zip(product.row(pair).iter().copied());
        paths.search([State(0)], edges, |pair| pair == entry);
        Some(LassoBuf::new(&paths.path_to(entry)?, &cycle))
    }))
}

/// The part of a product whose pairs disagree, renumbered in the same order.
struct Disagreements<'a> {
    product: &'a Product,
    pairs: &'a [Located],
    /// For each pair of the product, its number in this part.
    numbers: Vec<Option<State>>,
}

impl<'a> Disagreements<'a> {
    fn new(product: &'a Product, pairs: &'a [Located]) -> Self {
        let mut numbers = vec![None; product.pairs().len()];
        for (number, (pair, _)) in pairs.iter().enumerate() {
            numbers[pair.index()] = Some(State::at(number));
        }
        Self { product, pairs, numbers }
    }

    /// The edges that stay in this part.
    fn edges(&self, state: State) -> impl Iterator<Item = (Letter, State)> {
        let row = self.product.row(self.pairs[state.index()].0).iter().enumerate();
        row.filter_map(|(letter, target)| Some((Letter::at(letter), self.numbers[target.index()]?)))
    }

    /// The cycle of the shortest difference and where it is entered, if at most `limit` letters do.
    fn shortest_lasso(&self, mut limit: usize) -> Option<(Located, Word)> {
        let (count, successors) = (self.pairs.len(), |state| self.edges(state).map(|(_, to)| to));
        let components = Components::new(count, successors);
        // A shortest lasso enters its cycle at the earliest pair, so an edge leads back to that.
        let mut is_entry = vec![false; count];
        for state in State::range(count) {
            for target in successors(state).filter(|&target| target <= state) {
                is_entry[target.index()] |= components.of(target) == components.of(state);
            }
        }
        let mut best = None;
        for entry in State::range(count).filter(|state| is_entry[state.index()]) {
            let (pair, distance) = self.pairs[entry.index()];
            let may_visit = |state| state > entry && components.of(state) == components.of(entry);
            if let Some(cycle) = self.cycle(entry, limit.saturating_sub(distance), may_visit) {
                limit = distance + cycle.len() - 1;
                best = Some(((pair, distance), cycle));
            }
        }
        best
    }

    /// The shortest cycle through `entry`, if it has at most `limit` letters.
    fn cycle(&self, entry: State, limit: usize, may_visit: impl Fn(State) -> bool) -> Option<Word> {
        let (mut tree, mut seen) = (SearchTree::new(), FxHashSet::default());
        tree.push_start((entry, 0));
        while let Some((source, distance)) = tree.pop()
            && distance < limit
        {
            for (letter, target) in self.edges(source) {
                if target == entry {
                    tree.push(letter, (entry, distance + 1));
                    return Some(tree.path(tree.len() - 1));
                } else if may_visit(target) && seen.insert(target) {
                    tree.push(letter, (target, distance + 1));
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_far_short_cycle_beats_a_near_long_one() {
        // Letter 0 leads into a ring of four states. Letter 1, twice, leads to a loop.
        let next = [1, 5, 2, 2, 3, 3, 4, 4, 1, 1, 0, 6, 6, 6].map(State).into();
        let accepting = (0..7).map(|state| state != 0 && state != 5).collect();
        let left = DeterministicBuf::from_tables(2, next, accepting).unwrap();
        let found = shortest_difference(&left, &DeterministicBuf::new(2, false)).unwrap();
        assert_eq!(found, Some(LassoBuf::new(&[Letter(1); 2], &[Letter(0)])));
        assert_eq!(shortest_difference(&left, &left).unwrap(), None);
    }
}

//! A shortest word that tells two deterministic machines apart.
//!
//! The machines read each word side by side, breadth first, until they disagree. Entering every new
//! pair of states takes time for the whole product, and is what inclusion needs. For equivalence,
//! Hopcroft and Karp (1971) skip a pair that a chain of earlier pairs links: a word that separates
//! it also separates a pair of the chain, and no later. Each pair entered joins two sets of a
//! union-find structure, so there are fewer pairs than the two machines have states.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::equivalence::Equivalence;
use super::paths::SearchTree;
use super::union_find::UnionFind;
use crate::model::{Letter, State};

/// Searches the pairs that `step` leads to from `start`. In both, `None` is a disagreement.
///
/// A pair is entered if `is_new` says so. Before each is expanded, `gives_up` is told how many have
/// been entered. To leave out all that follows a letter, `step` returns the pair that it was given.
pub(crate) fn shortest_difference<N: Copy>(
    start: Option<[N; 2]>,
    letters: usize,
    step: impl Fn([N; 2], Letter) -> Option<[N; 2]>,
    mut is_new: impl FnMut([N; 2]) -> bool,
    mut gives_up: impl FnMut(usize) -> bool,
) -> Equivalence {
    let Some(start) = start else { return Equivalence::Different(Vec::new()) };
    let (mut tree, mut entry) = (SearchTree::new(), 0);
    is_new(start);
    tree.push_start(start);
    while let Some(pair) = tree.pop() {
        if gives_up(tree.len()) {
            return Equivalence::UpTo { length: tree.labels_back(entry).count() };
        }
        for letter in Letter::range(letters) {
            match step(pair, letter) {
                None => return Equivalence::Different([tree.path(entry), vec![letter]].concat()),
                Some(next) if is_new(next) => tree.push(letter, next),
                Some(_) => {}
            }
        }
        entry += 1;
    }
    Equivalence::Proved
}

/// Hopcroft and Karp's `is_new`, for machines with these numbers of states.
pub(crate) fn unlinked_states(sizes: [usize; 2]) -> impl FnMut([State; 2]) -> bool {
    let mut sets = UnionFind::new(sizes[0] + sizes[1]);
    move |[left, right]| sets.union(left.0, sizes[0] as u32 + right.0)
}

/// As [`unlinked_states`], for nodes that have no numbers, such as configurations with a counter.
pub(crate) fn unlinked_nodes<N: Copy + Hash + Eq>() -> impl FnMut([N; 2]) -> bool {
    let (mut sets, mut numbers) = (UnionFind::new(0), [(); 2].map(|()| FxHashMap::default()));
    move |pair| {
        let [left, right] =
            [0, 1].map(|side| *numbers[side].entry(pair[side]).or_insert_with(|| sets.push()));
        sets.union(left, right)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Compares counting modulo 6 with counting modulo `period`. Both accept the multiples of 3.
    fn compare(period: u32, max_pairs: usize) -> Equivalence {
        let step = |[p, q]: [u32; 2], _| {
            Some([(p + 1) % 6, (q + 1) % period]).filter(|[p, q]| (p % 3 == 0) == (q % 3 == 0))
        };
        shortest_difference(Some([0, 0]), 1, step, unlinked_nodes(), |pairs| pairs > max_pairs)
    }

    #[test]
    fn a_proof_needs_fewer_pairs_than_there_are_states() {
        // The product has 30 pairs.
        assert_eq!(compare(15, 6 + 15), Equivalence::Proved);
    }

    #[test]
    fn a_search_finds_the_shortest_word_or_says_how_far_it_came() {
        assert_eq!(compare(7, 99), Equivalence::Different(vec![Letter(0); 7]));
        assert_eq!(compare(7, 4), Equivalence::UpTo { length: 4 });
    }
}

//! Tests that are listed in full, not drawn: every word of a few runs, such as a³ b⁵, and every
//! pair of runs in a given word. These find the branches of a counting language that the hypothesis
//! gives no hint of.

use std::cmp::Reverse;

use crate::automata::Word;
use crate::model::Letter;

// Judgements, which keep the listed words few.
const MOST_RUNS: u32 = 6;
const LONGEST_RUN: usize = 16;
const LONGEST_INSERTION: usize = 3;

/// For each number of runs, all the words whose runs are short enough that there are at most
/// `allowance`. The shortest come last.
pub(super) fn sweep(letters: usize, allowance: usize) -> Vec<Word> {
    let mut words = Vec::new();
    for runs in 1..=MOST_RUNS {
        let patterns = letters.saturating_mul((letters - 1).saturating_pow(runs - 1));
        let fits = |length: &usize| patterns.saturating_mul(length.pow(runs)) <= allowance;
        let Some(longest) = (1..=LONGEST_RUN).rfind(fits) else { break };
        let add_run = |word: &Word| {
            let others = Letter::range(letters).filter(|letter| word.last() != Some(letter));
            let runs = others.flat_map(|letter| (1..=longest).map(move |n| vec![letter; n]));
            runs.map(|run| [&word[..], &run].concat()).collect::<Vec<_>>()
        };
        let longer = |words: Vec<Word>, _| words.iter().flat_map(add_run).collect();
        words.extend((0..runs).fold(vec![Word::new()], longer));
    }
    words.sort_by_key(|word| Reverse(word.len()));
    words
}

/// Every u xⁿ v yⁿ w where `word` is u v w, the lowest n first. A loop that counts up shows only
/// together with the loop that counts down, and random edits seldom hit both among many letters.
pub(super) fn paired_runs(word: Word, letters: usize) -> impl Iterator<Item = Word> {
    let cuts = (0..=word.len()).flat_map(|end| (0..=end).map(move |start| (start, end)));
    let pairs =
        Letter::range(letters).flat_map(move |x| Letter::range(letters).map(move |y| (x, y)));
    let shapes = (1..=LONGEST_INSERTION).flat_map(move |n| cuts.clone().map(move |cut| (n, cut)));
    shapes.flat_map(move |(n, (start, end))| {
        let [u, v, w] = [&word[..start], &word[start..end], &word[end..]].map(<[_]>::to_vec);
        pairs.clone().map(move |(x, y)| [&u[..], &vec![x; n], &v, &vec![y; n], &w].concat())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_lists_each_word_once_and_the_shortest_last() {
        // Eight words of one run up to four letters long, eight of two runs up to two, and two for
        // each further number of runs.
        let words = sweep(2, 8);
        assert_eq!(rustc_hash::FxHashSet::from_iter(&words).len(), 8 + 8 + 4 * 2);
        assert!(words.len() == 24 && words.is_sorted_by_key(|word| Reverse(word.len())));
    }
}

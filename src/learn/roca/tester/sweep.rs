//! Every word of a few runs, such as a³ b⁵. These find the branches of a counting language that
//! the hypothesis gives no hint of.

use std::cmp::Reverse;

use crate::automata::Word;
use crate::model::Letter;

const MOST_RUNS: u32 = 6;
const LONGEST_RUN: usize = 16;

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

//! Small changes to a word that are likely to change its count and keep its shape.

use rand::RngExt;

use crate::automata::Word;
use crate::learn::testing::Rng;
use crate::model::Letter;

/// The longest factor that is pumped; a judgement.
const LONGEST_LOOP: usize = 6;

/// Repeats a factor `times` more times, or inserts, replaces or drops a letter.
pub(super) fn edit(word: &mut Word, letters: usize, times: usize, rng: &mut Rng) {
    let at = rng.random_range(0..=word.len());
    let end = |length: usize| word.len().min(at + length);
    let letter = Letter::at(rng.random_range(0..letters));
    let (replaced, inserted) = match rng.random_range(0..8) {
        0 | 1 => (at..at, word[at..end(rng.random_range(1..=2))].repeat(times)),
        2 | 3 => (at..at, word[at..end(rng.random_range(1..=LONGEST_LOOP))].repeat(times)),
        4 | 5 => (at..at, vec![letter; rng.random_range(1..=2)]),
        6 => (at..end(1), vec![letter]),
        _ => (at..end(1), Word::new()),
    };
    word.splice(replaced, inserted);
}

/// Cuts `word` into runs yᵏ and lengthens several alike, as from aⁿ bⁿ to aⁿ⁺¹ bⁿ⁺¹.
pub(super) fn pump_runs(word: &[Letter], times: usize, rng: &mut Rng) -> Word {
    let (mut pumped, mut rest) = (Word::new(), word);
    let pumps_single_letters = rng.random_bool(0.5);
    while !rest.is_empty() {
        let (period, length) = leading_run(rest);
        let chance = if length > period {
            0.8
        } else if pumps_single_letters {
            0.5
        } else {
            0.0
        };
        if rng.random_bool(chance) {
            let rate = if rng.random_bool(0.8) { 1 } else { rng.random_range(2..=3) };
            pumped.extend(rest[..period].repeat(rate * times));
        }
        pumped.extend(&rest[..length]);
        rest = &rest[length..];
    }
    pumped
}

/// The period and length of the longest run yᵏ, k > 1, that starts `word`; or else of one letter.
fn leading_run(word: &[Letter]) -> (usize, usize) {
    let runs = (1..=LONGEST_LOOP.min(word.len() / 2)).rev().map(|period| {
        let copies = word.chunks(period).take_while(|&copy| copy == &word[..period]).count();
        (period, period * copies)
    });
    runs.filter(|(period, length)| length > period)
        .max_by_key(|&(_, length)| length)
        .unwrap_or((1, 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_leading_run_is_the_longest_repetition() {
        let run =
            |text: &str| leading_run(&Word::from_iter(text.bytes().map(|c| Letter(c.into()))));
        assert_eq!(["aaab", "aabaabc", "abc"].map(run), [(1, 3), (3, 6), (1, 1)]);
    }
}

//! The automata of random formulas, against evaluating the formulas on lassos directly.

use lariat::automata::{Alphabet, LassoBuf};
use lariat::model::Letter;
use rand::RngExt;

use crate::common::{Rng, rng};
use crate::ltl::property;

/// A formula's text, and its truth at each position of each of some lassos.
struct Sample {
    text: String,
    truth: Vec<bool>,
}

/// Several lassos end to end: each position's letter, and the position after it.
struct Positions {
    letters: Vec<Letter>,
    next: Vec<usize>,
    starts: Vec<(usize, LassoBuf)>,
}

impl Positions {
    fn random(rng: &mut Rng, letter_count: u32) -> Self {
        let mut all = Self { letters: Vec::new(), next: Vec::new(), starts: Vec::new() };
        for _ in 0..12 {
            let (start, stem) = (all.letters.len(), rng.random_range(0..5));
            let length = stem + rng.random_range(1..5);
            let word: Vec<_> =
                (0..length).map(|_| Letter(rng.random_range(0..letter_count))).collect();
            all.letters.extend(&word);
            all.next.extend((start + 1..start + length).chain([start + stem]));
            all.starts.push((start, LassoBuf::from_letters(word, stem)));
        }
        all
    }

    fn each(&self, truth: impl FnMut(usize) -> bool) -> Vec<bool> {
        (0..self.letters.len()).map(truth).collect()
    }

    /// The positions from `at` on, far enough to have gone round its lasso.
    fn future(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| Some(self.next[at])).take(16)
    }
}

fn sample(rng: &mut Rng, size: usize, alphabet: &Alphabet, words: &Positions) -> Sample {
    if size <= 1 {
        let name = alphabet.name(rng.random_range(0..3));
        let truth = words.each(|at| alphabet.names_in(words.letters[at]).any(|n| n == name));
        return Sample { text: name.to_owned(), truth };
    }
    if size == 2 || rng.random_bool(0.45) {
        let Sample { text, truth: a } = sample(rng, size - 1, alphabet, words);
        let (low, width) = (rng.random_range(0..2), rng.random_range(0..4));
        let window = |at| words.future(at).skip(low).take(width + 1).map(|at| a[at]);
        let (operator, truth) = match rng.random_range(0..7) {
            0 => ("!".into(), words.each(|at| !a[at])),
            1 => ("X".into(), words.each(|at| a[words.next[at]])),
            2 => ("F".into(), words.each(|at| words.future(at).any(|at| a[at]))),
            3 | 4 => ("G".into(), words.each(|at| words.future(at).all(|at| a[at]))),
            5 => (format!("F[{low}:{}]", low + width), words.each(|at| window(at).any(|a| a))),
            _ => (format!("G[{low}:{}]", low + width), words.each(|at| window(at).all(|a| a))),
        };
        return Sample { text: format!("{operator}({text})"), truth };
    }
    let left_size = rng.random_range(1..size - 1);
    let left = sample(rng, left_size, alphabet, words);
    let right = sample(rng, size - 1 - left_size, alphabet, words);
    let (a, b) = (&left.truth, &right.truth);
    // Each of U, W, R and M is decided by `b` at the first position where it stops waiting.
    let first =
        |at, stops: &dyn Fn(usize) -> bool| words.future(at).find(|&at| stops(at)).map(|at| b[at]);
    let until = |at| first(at, &|at| b[at] || !a[at]);
    let release = |at| first(at, &|at| a[at] || !b[at]);
    let (operator, truth) = match rng.random_range(0..9) {
        0 => ("&", words.each(|at| a[at] && b[at])),
        1 => ("|", words.each(|at| a[at] || b[at])),
        2 => ("->", words.each(|at| !a[at] || b[at])),
        3 => ("<->", words.each(|at| a[at] == b[at])),
        4 => ("xor", words.each(|at| a[at] != b[at])),
        5 => ("U", words.each(|at| until(at).unwrap_or(false))),
        6 => ("W", words.each(|at| until(at).unwrap_or(true))),
        7 => ("M", words.each(|at| release(at).unwrap_or(false))),
        _ => ("R", words.each(|at| release(at).unwrap_or(true))),
    };
    Sample { text: format!("({}) {operator} ({})", left.text, right.text), truth }
}

#[test]
fn automata_accept_the_words_on_which_their_formulas_hold() {
    let names = ["a", "b", "c"];
    let alphabets = [Alphabet::propositions(names).unwrap(), Alphabet::events(names).unwrap()];
    let (mut rng, mut negations) = (rng(1), 0);
    for case in 0..2500 {
        let alphabet = &alphabets[usize::from(case % 4 == 0)];
        let words = Positions::random(&mut rng, alphabet.letter_count() as u32);
        let Sample { text, truth } = sample(&mut rng, 2 + case % 9, alphabet, &words);
        let property = property(&text, Some(alphabet));
        negations += usize::from(property.negation.is_some());
        for (start, word) in &words.starts {
            assert_eq!(property.automaton.accepts(word).unwrap(), truth[*start], "{text} {word:?}");
            if let Some(negation) = &property.negation {
                assert_eq!(negation.accepts(word).unwrap(), !truth[*start], "!{text} {word:?}");
            }
        }
    }
    assert!(negations > 200, "{negations}");
}

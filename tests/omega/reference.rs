//! Random parity automata, and their languages by brute force.

use lariat::automata::{Alphabet, LassoBuf, Model, ParityBuf, Word};
use lariat::model::{Letter, State};
use rand::RngExt;

use crate::common::Rng;

/// Uniform edges, and uniform priorities below `priorities`.
pub fn random_parity(rng: &mut Rng, states: usize, letters: usize, priorities: u32) -> ParityBuf {
    let next = (0..states * letters).map(|_| State::at(rng.random_range(0..states))).collect();
    let priorities = (0..states * letters).map(|_| rng.random_range(0..priorities)).collect();
    ParityBuf::from_tables(letters, next, priorities).unwrap()
}

/// The letters and the table of a formula.
pub fn formula(text: &str) -> (Alphabet, ParityBuf) {
    let Model::Omega(property) = lariat::ltl::read(text, None).unwrap().model else { panic!() };
    (property.automaton.alphabet.clone(), property.parity_table().unwrap())
}

/// After as many turns as there are states the run repeats, and as many more show all that recurs.
pub fn accepts(automaton: &ParityBuf, lasso: &LassoBuf) -> bool {
    let turns = lasso.cycle().repeat(automaton.state_count());
    let lead = [lasso.stem(), &turns].concat();
    let mut state = lead.iter().fold(State(0), |state, &letter| automaton.next(state, letter));
    let priorities = turns.iter().map(|&letter| {
        let priority = automaton.priority(state, letter);
        state = automaton.next(state, letter);
        priority
    });
    priorities.min().unwrap().is_multiple_of(2)
}

/// Every lasso of at most `length` letters.
pub fn lassos(letters: usize, length: usize) -> Vec<LassoBuf> {
    let (mut words, mut all) = (vec![Word::new()], Vec::new());
    for length in 1..=length {
        let longer = |word: Word| Letter::range(letters).map(move |a| [&word[..], &[a]].concat());
        words = words.into_iter().flat_map(longer).collect();
        for word in &words {
            all.extend((0..length).map(|stem| LassoBuf::from_letters(word.clone(), stem)));
        }
    }
    all
}

/// Holds the two against each other, by the product and on every short lasso.
pub fn assert_same_language(one: &ParityBuf, other: &ParityBuf) {
    assert_eq!(one.shortest_difference(other).unwrap(), None);
    let letters = one.letter_count();
    for lasso in lassos(letters, (7 / letters.max(2).ilog2() as usize).max(1)) {
        assert_eq!(accepts(one, &lasso), accepts(other, &lasso), "{lasso:?}");
    }
}

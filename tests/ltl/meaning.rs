//! The automata of random formulas, against evaluating the formulas on lassos directly.

use std::cell::Cell;

use lariat::automata::{Alphabet, LassoBuf};
use lariat::model::Letter;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::property::for_all;
use crate::ltl::formulas::{Formula, NAMES, future_formulas, mixed_formulas};
use crate::ltl::property;

/// How many of the formulas needed their negation.
fn compare(cases: u32, formulas: impl Strategy<Value = Formula>) -> usize {
    let alphabets = [Alphabet::propositions(NAMES).unwrap(), Alphabet::events(NAMES).unwrap()];
    let lassos = vec((vec(0..24_u32, 0..5), vec(0..24_u32, 1..5)), 12);
    let negations = Cell::new(0);
    for_all(cases, (formulas, prop::bool::weighted(0.25), lassos), |(formula, events, lassos)| {
        let alphabet = &alphabets[usize::from(events)];
        let spell = |numbers: &[u32]| -> Vec<_> {
            numbers.iter().map(|number| Letter(number % alphabet.letter_count() as u32)).collect()
        };
        let property = property(&formula.to_string(), Some(alphabet));
        negations.set(negations.get() + usize::from(property.negation.is_some()));
        for (stem, cycle) in lassos {
            let word = LassoBuf::new(&spell(&stem), &spell(&cycle));
            let holds = formula.holds_on(&word, alphabet);
            assert_eq!(property.automaton.accepts(&word).unwrap(), holds, "{formula} {word:?}");
            if let Some(negation) = &property.negation {
                assert_eq!(negation.accepts(&word).unwrap(), !holds, "!{formula} {word:?}");
            }
        }
    });
    negations.get()
}

#[test]
fn automata_accept_the_words_on_which_their_formulas_hold() {
    assert!(compare(2500, future_formulas()) > 200);
}

#[test]
fn so_do_those_with_past_operators_windows_and_counts() {
    assert!(compare(1000, mixed_formulas()) > 50);
}

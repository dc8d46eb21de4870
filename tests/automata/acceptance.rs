//! Emptiness, inclusion and conversions under any acceptance condition, against brute force.

use std::cell::Cell;

use lariat::ErrorKind;
use lariat::automata::{Agreement, AnyWord, Property, equivalent};
use lariat::verify::Answer;

use crate::automata::reference::{accepts, automata, lassos, properties};
use crate::common::property::for_all;

#[test]
fn membership_and_emptiness_agree_with_brute_force() {
    let (words, empty) = (lassos(4), Cell::new(0));
    for_all(400, automata(2), |automaton| {
        let (buchi, trimmed) = (automaton.to_buchi().unwrap(), automaton.trimmed().unwrap());
        let witness = automaton.accepted_lasso().unwrap();
        assert_eq!(witness.is_none(), automaton.is_empty().unwrap());
        assert!(witness.as_ref().is_none_or(|word| accepts(&automaton, word)));
        empty.set(empty.get() + usize::from(witness.is_none()));
        for word in &words {
            let expected = accepts(&automaton, word);
            assert!(witness.is_some() || !expected);
            for form in [&automaton, &buchi, &trimmed] {
                assert_eq!(form.accepts(word).unwrap(), expected, "{word:?}");
            }
        }
    });
    assert!((40..360).contains(&empty.get()), "{empty:?} of the languages are empty");
}

#[test]
fn inclusion_agrees_with_brute_force() {
    let (words, failing) = (lassos(5), Cell::new(0));
    for_all(600, (automata(2), properties()), |(system, spec)| {
        let excluded = |word| accepts(&system, word) && !accepts(&spec.automaton, word);
        let found = system.excluded_word(&spec).unwrap();
        match &found {
            Some(word) => assert!(excluded(word)),
            None => assert!(!words.iter().any(excluded)),
        }
        failing.set(failing.get() + usize::from(found.is_some()));
    });
    assert!((101..500).contains(&failing.get()), "{failing:?} fail");
}

#[test]
fn a_complement_has_the_other_words() {
    let words = lassos(4);
    for_all(400, automata(2), |automaton| {
        let property = Property::from(automaton);
        let complement = property.complement().unwrap();
        for word in &words {
            assert_ne!(complement.accepts(word).unwrap(), accepts(&property.automaton, word));
        }
    });
}

#[test]
fn a_minimal_weak_table_has_the_same_words() {
    let (words, larger) = (lassos(5), Cell::new(0));
    for_all(600, properties(), |property| match property.weak_table() {
        Ok(table) => {
            assert_eq!(table.minimize_weak().state_count(), table.state_count());
            larger.set(larger.get() + usize::from(table.state_count() > 2));
            for word in &words {
                let expected = accepts(&property.automaton, word);
                assert_eq!(table.view().accepts_lasso(word.view()), expected);
            }
        }
        Err(error) => assert_eq!(error.kind(), ErrorKind::Unsupported),
    });
    assert!(larger.get() > 30, "only {larger:?} tables have more than two states");
}

#[test]
fn a_difference_names_the_side_that_accepts() {
    for_all(200, (automata(1), automata(1)), |(a, b)| {
        assert_eq!(equivalent(&a.clone().into(), &a.clone().into()).unwrap(), Agreement::Equal);
        if let Agreement::Different(found) =
            equivalent(&a.clone().into(), &b.clone().into()).unwrap()
        {
            let AnyWord::Infinite(word) = found.word else { panic!("the word is finite") };
            let accepted = found.answers.map(|answer| answer == Answer::Accepted);
            assert_eq!(accepted, [accepts(&a, &word), accepts(&b, &word)]);
        }
    });
}

//! Emptiness, inclusion and conversions under any acceptance condition, against brute force.

use lariat::ErrorKind;
use lariat::automata::{Agreement, AnyWord, Property, equivalent};
use lariat::verify::Answer;

use crate::automata::reference::{accepts, lassos, random_automaton};
use crate::common::rng;

#[test]
fn membership_and_emptiness_agree_with_brute_force() {
    let (mut rng, words, mut empty) = (rng(1), lassos(4), 0);
    for _ in 0..400 {
        let automaton = random_automaton(&mut rng, false);
        let (buchi, trimmed) = (automaton.to_buchi().unwrap(), automaton.trimmed().unwrap());
        let witness = automaton.accepted_lasso().unwrap();
        assert_eq!(witness.is_none(), automaton.is_empty().unwrap());
        assert!(witness.as_ref().is_none_or(|word| accepts(&automaton, word)));
        empty += usize::from(witness.is_none());
        for word in &words {
            let expected = accepts(&automaton, word);
            assert!(witness.is_some() || !expected);
            for form in [&automaton, &buchi, &trimmed] {
                assert_eq!(
                    form.accepts(word).unwrap(),
                    expected,
                    "{word:?} {:?} {:?} {}",
                    automaton.acceptance,
                    form.acceptance,
                    form.state_count()
                );
            }
        }
    }
    assert!((40..360).contains(&empty), "{empty} of the languages are empty");
}

#[test]
fn inclusion_agrees_with_brute_force() {
    let (mut rng, words, mut outcomes) = (rng(3), lassos(5), [0; 2]);
    for case in 0..600 {
        let system = random_automaton(&mut rng, false);
        let spec = Property::from(random_automaton(&mut rng, case % 2 == 0));
        let excluded = |word| accepts(&system, word) && !accepts(&spec.automaton, word);
        let found = system.excluded_word(&spec).unwrap();
        match &found {
            Some(word) => assert!(excluded(word), "{system:?} {spec:?}"),
            None => assert!(!words.iter().any(excluded), "{system:?} {spec:?}"),
        }
        outcomes[usize::from(found.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn a_complement_has_the_other_words() {
    let (mut rng, words) = (rng(4), lassos(4));
    for _ in 0..400 {
        let property = Property::from(random_automaton(&mut rng, false));
        let complement = property.complement().unwrap();
        for word in &words {
            assert_ne!(complement.accepts(word).unwrap(), accepts(&property.automaton, word));
        }
    }
}

#[test]
fn a_minimal_weak_table_has_the_same_words() {
    let (mut rng, words, mut larger) = (rng(5), lassos(5), 0);
    for case in 0..600 {
        let property = Property::from(random_automaton(&mut rng, case % 2 == 0));
        match property.weak_table() {
            Ok(table) => {
                assert_eq!(table.minimize_weak().state_count(), table.state_count());
                larger += usize::from(table.state_count() > 2);
                for word in &words {
                    let expected = accepts(&property.automaton, word);
                    assert_eq!(table.view().accepts_lasso(word.view()), expected);
                }
            }
            Err(error) => assert_eq!(error.kind(), ErrorKind::Unsupported),
        }
    }
    assert!(larger > 30, "only {larger} tables have more than two states");
}

#[test]
fn a_difference_names_the_side_that_accepts() {
    let mut rng = rng(6);
    for _ in 0..200 {
        let [a, b] = [(); 2].map(|()| random_automaton(&mut rng, true));
        assert_eq!(equivalent(&a.clone().into(), &a.clone().into()).unwrap(), Agreement::Equal);
        if let Agreement::Different(found) =
            equivalent(&a.clone().into(), &b.clone().into()).unwrap()
        {
            let AnyWord::Infinite(word) = found.word else { panic!("the word is finite") };
            let accepted = found.answers.map(|answer| answer == Answer::Accepted);
            assert_eq!(accepted, [accepts(&a, &word), accepts(&b, &word)]);
        }
    }
}

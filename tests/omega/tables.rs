//! Parity tables against brute force, and against the automata that they come from.

use lariat::automata::{self, AnyWord, Model, OmegaAutomaton, ParityBuf, Property};
use lariat::format::{self, Format, ReadOptions};
use lariat::model::State;
use rand::RngExt;

use crate::common::rng;
use crate::omega::reference::{accepts, assert_same_language, lassos, random_parity};
use crate::weak::targets::events;

#[test]
fn a_difference_is_found_whenever_brute_force_finds_one() {
    let (all, mut equal) = (lassos(2, 6), 0);
    for seed in 0..150 {
        let rng = &mut rng(seed);
        let [one, other] = [0, 1].map(|_| random_parity(rng, 1 + seed as usize % 3, 2, 4));
        assert!(all.iter().all(|lasso| one.accepts(lasso) == accepts(&one, lasso)));
        let differs = |lasso: &_| accepts(&one, lasso) != accepts(&other, lasso);
        match one.shortest_difference(&other).unwrap() {
            Some(lasso) => assert!(differs(&lasso), "{seed}"),
            None if all.iter().any(differs) => panic!("{seed}"),
            None => equal += 1,
        }
    }
    assert!(equal > 5);
}

#[test]
fn a_table_survives_being_written_and_read() {
    for seed in 0..60 {
        let table = random_parity(&mut rng(seed), 4, 2, 1 + seed as u32 % 7);
        let model = Model::from(OmegaAutomaton::from_parity(events(2), &table).unwrap());
        let text = format::write(&model.into(), Format::Hoa).unwrap();
        assert!(text.contains("acc-name: "), "{text}");
        let read = format::read(&text, &ReadOptions::default()).unwrap().model;
        let Model::Omega(property) = read else { panic!() };
        assert_same_language(&property.parity_table().unwrap(), &table);
    }
}

#[test]
fn any_acceptance_condition_becomes_parity() {
    let conditions =
        ["Inf(0)&Inf(1)&Inf(2)", "Fin(0)&Inf(1) | Fin(2)&Inf(0)", "Fin(2)|Fin(1)&Inf(0)"];
    for seed in 0..36 {
        let (rng, choices) = (&mut rng(seed), 2 + seed as usize % 2);
        let mut text = format!(
            "HOA: v1 States: 2 Start: 0 AP: 1 \"p\" Acceptance: 3 {} --BODY--",
            conditions[seed as usize % 3]
        );
        for state in 0..2 {
            text += &format!(" State: {state}");
            for label in &["0", "!0", "0"][..choices] {
                let [target, one, other] = [2, 3, 3].map(|limit| rng.random_range(0..limit));
                text += &format!(" [{label}] {target} {{{one} {other}}}");
            }
        }
        let model = format::read(&(text + " --END--"), &ReadOptions::default()).unwrap().model;
        let Model::Omega(property) = &model else { panic!() };
        let table = property.parity_table().unwrap();
        for lasso in lassos(2, 4) {
            let expected = automata::accepts(&model, &AnyWord::Infinite(lasso.clone())).unwrap();
            assert_eq!(accepts(&table, &lasso), expected, "{seed} {lasso:?}");
        }
    }
}

#[test]
fn just_the_buchi_languages_have_buchi_tables() {
    let property = |table| Property::from(OmegaAutomaton::from_parity(events(2), &table).unwrap());
    for seed in 0..60 {
        let table = random_parity(&mut rng(seed), 4, 2, 2);
        assert_same_language(&(&property(table.clone()).buchi_table().unwrap()).into(), &table);
    }
    let persistence = ParityBuf::from_tables(2, vec![State(0); 2], vec![1, 2]).unwrap();
    assert!(property(persistence).buchi_table().is_err());
}

#[test]
fn tables_that_do_not_fit_are_refused() {
    assert!(ParityBuf::from_tables(2, vec![State(0); 2], vec![0]).is_err());
    assert!(ParityBuf::from_tables(2, vec![State(0), State(1)], vec![0, 0]).is_err());
    let [two, three] = [2, 3].map(|letters| random_parity(&mut rng(0), 1, letters, 2));
    assert!(two.shortest_difference(&three).is_err());
}

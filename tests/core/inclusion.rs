//! Emptiness and inclusion, in the core and through the host's wrappers.

use std::cell::Cell;

use lariat::automata::{DeterministicBuf, NondeterministicBuf, witness};
use lariat::check::{Witness, accepted_word, witness_words};
use lariat::model::{Automaton, Letter, State};

use crate::common::property::for_all;
use crate::core::reference::{accepts, accepts_finite, binary_words, dirty, edge, is_included};
use crate::core::strategies::{specs, systems};

#[test]
fn inclusion_agrees_with_brute_force() {
    let excluded = Cell::new(0);
    for_all(8000, (systems(1..12), specs(2, 1..6, 0.3)), |(system, spec)| {
        let pairs = system.view().state_count() * spec.view().state_count();
        let (system, mut workspace) = (system.view(), dirty(witness_words(pairs)));
        let found = Witness::excluded_lasso(&system, spec.view(), &mut workspace).unwrap();
        assert_eq!(found.is_none(), is_included(&system, &spec));
        let on_host = witness::excluded_word(&system, spec.view()).unwrap();
        assert_eq!(on_host, found.map(|path| path.labels.into()));
        if let Some(path) = found {
            assert!(accepts(&system, path.labels) && !accepts(&spec.view(), path.labels));
            excluded.set(excluded.get() + 1);
        }
    });
    assert!(excluded.get() > 1500, "{excluded:?}");
}

#[test]
fn emptiness_agrees_with_brute_force() {
    let nothing = DeterministicBuf::new(2, false);
    for_all(3000, systems(1..8), |system| {
        let states = system.view().state_count();
        let (system, mut workspace) = (system.view(), dirty(witness_words(states)));
        let found = Witness::accepted_lasso(&system, &mut workspace).unwrap();
        assert_eq!(found.is_none(), is_included(&system, &nothing));
        assert!(found.is_none_or(|path| accepts(&system, path.labels)));

        let shortest = binary_words(6).find(|word| accepts_finite(&system, word));
        let found = accepted_word(&system, &mut workspace).unwrap();
        assert_eq!(found.map(<[_]>::len), shortest.map(|word| word.len()));
        assert!(found.is_none_or(|word| accepts_finite(&system, word)));
    });
}

/// The full product has 4·10¹⁰ states, which no workspace could hold.
#[test]
fn two_large_automata_in_step_need_only_their_reachable_product() {
    let size = 200_000;
    let rows = (0..size).map(|state| (true, [edge(0, (state + 1) % size)]));
    let system = NondeterministicBuf::from_rows(1, State(0), rows).unwrap();
    let next = (0..size).map(|state| State((state + 1) % size)).collect();
    let mut spec = DeterministicBuf::from_tables(1, next, vec![false; size as usize]).unwrap();
    let word = witness::excluded_word(&system.view(), spec.view()).unwrap().unwrap();
    assert_eq!(word.cycle(), [Letter(0)]);
    spec.set_accepting(State(size - 1), true);
    assert_eq!(witness::excluded_word(&system.view(), spec.view()).unwrap(), None);
}

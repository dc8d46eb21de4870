//! Emptiness and inclusion, in the core and through the host's wrappers.

use lariat::automata::{DeterministicBuf, NondeterministicBuf, witness};
use lariat::check::{Witness, accepted_word, witness_words};
use lariat::model::{Letter, State};
use rand::RngExt;

use crate::common::rng;
use crate::core::reference::{
    accepts, accepts_finite, binary_words, dirty, edge, is_included, random_spec, random_system,
};

#[test]
fn inclusion_agrees_with_brute_force() {
    let (mut rng, mut excluded) = (rng(5), 0);
    for case in 0..8000 {
        let (states, spec_states) = (rng.random_range(1..12), rng.random_range(1..6));
        let system = random_system(&mut rng, 2, states);
        let spec = random_spec(&mut rng, 2, spec_states, 0.3);
        let (system, mut workspace) = (system.view(), dirty(witness_words(states * spec_states)));
        let found = Witness::excluded_lasso(&system, spec.view(), &mut workspace).unwrap();
        assert_eq!(found.is_none(), is_included(&system, &spec), "case {case}");
        let on_host = witness::excluded_word(&system, spec.view()).unwrap();
        assert_eq!(on_host, found.map(|path| path.labels.into()));
        if let Some(path) = found {
            assert!(accepts(&system, path.labels) && !accepts(&spec.view(), path.labels));
            excluded += 1;
        }
    }
    assert!(excluded > 1500, "{excluded}");
}

#[test]
fn emptiness_agrees_with_brute_force() {
    let (mut rng, nothing) = (rng(6), DeterministicBuf::new(2, false));
    for _ in 0..3000 {
        let states = rng.random_range(1..8);
        let system = random_system(&mut rng, 2, states);
        let (system, mut workspace) = (system.view(), dirty(witness_words(states)));
        let found = Witness::accepted_lasso(&system, &mut workspace).unwrap();
        assert_eq!(found.is_none(), is_included(&system, &nothing));
        assert!(found.is_none_or(|path| accepts(&system, path.labels)));

        let shortest = binary_words(6).find(|word| accepts_finite(&system, word));
        let found = accepted_word(&system, &mut workspace).unwrap();
        assert_eq!(found.map(<[_]>::len), shortest.map(|word| word.len()));
        assert!(found.is_none_or(|word| accepts_finite(&system, word)));
    }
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

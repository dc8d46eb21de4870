//! `Accepted?`: the verdict in two bits a state, and the witness.

use std::cell::Cell;

use lariat::automata::{DeterministicBuf, TreeBuf};
use lariat::check::{
    CheckError, OwnedWitness, accepted, rejected_path, verdict_words, witness_words,
};
use lariat::model::{Automaton, Letter, ShapeError, State};
use rand::RngExt;

use crate::common::{property::for_all, rng};
use crate::core::reference::{accepts, dirty, edge, is_included, random_spec, random_tree};
use crate::core::strategies::{specs, trees};

/// The verdict in the least workspace, once the witness search has agreed and been confirmed.
fn decide(tree: &TreeBuf, spec: &DeterministicBuf) -> bool {
    let (tree, spec) = (tree.view(), spec.view());
    let states = tree.state_count() * spec.state_count();
    let verdict = accepted(tree, spec, &mut dirty(verdict_words(states))).unwrap();
    let mut workspace = dirty(witness_words(states));
    let witness = rejected_path(tree, spec, &mut workspace).unwrap();
    assert_eq!(verdict, witness.is_none());
    if let Some(path) = witness {
        assert!(!accepts(&spec, path.labels));
        let steps = path.labels.stem().len() + 3 * path.labels.cycle().len();
        let mut node = State(0);
        for (direction, label) in path.directions.letters().zip(path.labels.letters()).take(steps) {
            let child = tree.child(node, direction.index()).unwrap();
            assert_eq!(child.letter, label);
            node = child.target;
        }
    }
    verdict
}

#[test]
fn agrees_with_brute_force() {
    let yes = Cell::new(0);
    for arity in 1..=3 {
        for_all(2000, (trees(3, 1..9, arity), specs(3, 1..9, 0.6)), |(tree, spec)| {
            let expected = is_included(&tree.view(), &spec);
            assert_eq!(decide(&tree, &spec), expected);
            yes.set(yes.get() + usize::from(expected));
        });
    }
    assert!((1500..4500).contains(&yes.get()), "{yes:?}");
}

#[test]
fn finds_a_cycle_that_one_depth_first_search_misses() {
    let tree = TreeBuf::new(2, 2, vec![edge(1, 0), edge(0, 0)]).unwrap();
    let next = [2, 1, 2, 0, 1, 0].map(State).to_vec();
    let spec = DeterministicBuf::from_tables(2, next, vec![false, true, false]).unwrap();
    assert!(!decide(&tree, &spec));
}

/// Rejecting states only lead upward, so paths are long, yet the answer is yes until one edge is
/// turned back. Both stacks overflow many times.
#[test]
fn recovers_what_does_not_fit_in_its_stacks() {
    let (mut rng, mut verdicts) = (rng(2), [0, 0]);
    for case in 0..120 {
        let tree = random_tree(&mut rng, 3, 12, 2 + case % 2);
        let mut spec = random_spec(&mut rng, 3, 300, if case % 4 < 2 { 0.02 } else { 0.4 });
        spec.set_accepting(State(299), true);
        let rejecting: Vec<_> = State::range(300).filter(|&q| !spec.is_accepting(q)).collect();
        for (&state, letter) in rejecting.iter().flat_map(|q| (0..3).map(move |a| (q, a))) {
            let upward = State((state.0 + rng.random_range(1..4)).min(299));
            spec.set_next(state, Letter(letter), upward);
        }
        assert!(decide(&tree, &spec));
        let late = rejecting[rng.random_range(20..rejecting.len())];
        spec.set_next(late, Letter(0), State(late.0 - rng.random_range(0..3)));
        verdicts[usize::from(decide(&tree, &spec))] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 10), "{verdicts:?}");
}

/// Wide, shallow products, which are swept. One edge is turned back in each, and may close a cycle.
#[test]
fn sweeping_agrees_with_the_search_for_a_witness() {
    let (mut rng, mut verdicts) = (rng(12), [0, 0]);
    for case in 0..1500 {
        let (nodes, states) = (rng.random_range(1..40), rng.random_range(32..130));
        let tree = random_tree(&mut rng, 3, nodes, 1 + case % 4);
        let mut spec = random_spec(&mut rng, 3, states, 0.3);
        spec.set_accepting(State::at(states - 1), true);
        for (state, letter) in
            State::range(states).flat_map(|q| Letter::range(3).map(move |a| (q, a)))
        {
            while !spec.is_accepting(state) && spec.next(state, letter) <= state {
                spec.set_next(state, letter, State::at(rng.random_range(0..states)));
            }
        }
        let state = State::at(rng.random_range(0..states));
        spec.set_next(state, Letter(0), state);
        verdicts[usize::from(decide(&tree, &spec))] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn a_product_of_128_by_128_fits_in_4500_bytes() {
    assert!(verdict_words(128 * 128) * 4 <= 4500);
}

#[test]
fn says_how_much_room_it_needs() {
    let (tree, spec) = (random_tree(&mut rng(3), 2, 9, 2), random_spec(&mut rng(4), 2, 7, 0.5));
    let needed = verdict_words(63);
    let verdict = accepted(tree.view(), spec.view(), &mut dirty(needed - 1));
    assert_eq!(verdict, Err(CheckError::Workspace { needed }));
    let needed = witness_words(63);
    let mut workspace = dirty(needed - 1);
    let witness = rejected_path(tree.view(), spec.view(), &mut workspace);
    assert_eq!(witness, Err(CheckError::Workspace { needed }));
}

#[test]
fn a_label_outside_the_alphabet_is_no_pass() {
    let tree = TreeBuf::new(3, 1, vec![edge(2, 0)]).unwrap();
    let spec = DeterministicBuf::new(2, false);
    assert_eq!(accepted(tree.view(), spec.view(), &mut dirty(200)), Err(CheckError::UnknownLetter));
}

#[test]
fn an_owned_witness_outlives_its_workspace() {
    let tree = TreeBuf::new(2, 1, vec![edge(0, 1), edge(1, 1)]).unwrap();
    let nothing = DeterministicBuf::new(2, false);
    let mut workspace = dirty(witness_words(2));
    let path = rejected_path(tree.view(), nothing.view(), &mut workspace).unwrap().unwrap();
    assert_eq!(OwnedWitness::<1>::try_from(path).err(), Some(ShapeError::Full));
    let kept = OwnedWitness::<2>::try_from(path).unwrap();
    drop(workspace);
    assert!(kept.labels.view().unwrap().letters().take(3).eq([0, 1, 1].map(Letter)));
    assert!(kept.directions.view().unwrap().letters().take(3).eq([Letter(0); 3]));
}

//! The exact teachers' counterexamples, against brute force and a plain search.

use lariat::ErrorKind;
use lariat::automata::{DeterministicBuf, LassoBuf, Word};
use lariat::learn::{Comparison, Evidence, Teacher, Weak};
use lariat::model::{Letter, State};
use lariat::teach::exact::{ExactDfa, ExactWeak};
use rand::RngExt;

use crate::common::rng;
use crate::weak::targets::{random_dfa, random_weak};
use crate::weak::teachers::Tabular;

/// The first difference whose cycle returns to the same pair of states, by length, then by the
/// length of the stem, then alphabetically.
fn first_difference(left: &DeterministicBuf, right: &DeterministicBuf) -> Option<LassoBuf> {
    let pair = |word: &[Letter]| (left.run(State(0), word), right.run(State(0), word));
    let shapes = (1..=10).flat_map(|length| (0..length).map(move |stem| (length, stem)));
    let words = shapes.flat_map(|(length, stem)| {
        let word = move |bits: u32| (0..length).rev().map(|at| Letter(bits >> at & 1)).collect();
        (0..1 << length).map(move |bits| -> (Word, _) { (word(bits), stem) })
    });
    words
        .filter(|(word, stem)| pair(&word[..*stem]) == pair(word))
        .map(|(word, stem)| LassoBuf::from_letters(word, stem))
        .find(|lasso| Weak::accepts(left, lasso) != Weak::accepts(right, lasso))
}

#[test]
fn the_counterexample_is_the_first_of_the_shortest() {
    let mut longest = 0;
    for seed in 0..400 {
        let mut rng = rng(seed);
        let [left, right] = [(); 2].map(|()| random_weak(&mut rng, 14, 2, 1 + seed as usize % 3));
        let Some(expected) = first_difference(&left, &right) else { continue };
        longest = longest.max(expected.stem().len() + expected.cycle().len());
        let found = ExactWeak::new(left).unwrap().compare(&right).unwrap();
        assert_eq!(found, Comparison::Different(expected), "{seed}");
    }
    assert!(longest >= 6);
}

#[test]
fn a_dfa_teacher_answers_a_series_of_hypotheses_as_it_would_each_alone() {
    for seed in 0..300 {
        let (rng, letters) = (&mut rng(seed), 1 + seed as usize % 4);
        let target = random_dfa(rng, 90, letters);
        let (mut teacher, mut guess) = (ExactDfa::new(target.clone()), target.clone());
        for _ in 0..40 {
            let [state, other] =
                [(); 2].map(|()| State::at(rng.random_range(0..guess.state_count())));
            let letter = Letter::at(rng.random_range(0..letters));
            match rng.random_range(0..100) {
                0 => guess.set_accepting(state, rng.random()),
                1..20 => _ = guess.add_state(rng.random()),
                20..60 => guess.set_next(state, letter, other),
                // Mends the edges on the way to the difference.
                _ => {
                    let mut state = State(0);
                    for letter in target.shortest_difference(&guess).unwrap_or_default() {
                        guess.set_next(state, letter, target.next(state, letter));
                        state = target.next(state, letter);
                    }
                }
            }
            let expected = target.shortest_difference(&guess);
            let expected =
                expected.map_or(Comparison::Equal(Evidence::Proved), Comparison::Different);
            assert_eq!(teacher.compare(&guess).unwrap(), expected, "{seed}");
        }
    }
}

#[test]
fn a_difference_may_be_longer_than_a_number_can_rank() {
    let next: Vec<_> = (0..100).flat_map(|state| [0, (state + 1) % 100]).collect();
    let lock = table(&next, &Vec::from_iter((0..100).map(|state| state == 99)));
    let found = ExactDfa::new(lock).compare(&DeterministicBuf::new(2, false)).unwrap();
    assert_eq!(found, Comparison::Different(vec![Letter(1); 99]));
}

fn table(next: &[u32], accepting: &[bool]) -> DeterministicBuf {
    let next = next.iter().copied().map(State).collect();
    DeterministicBuf::from_tables(2, next, accepting.to_vec()).unwrap()
}

#[test]
fn acceptance_off_cycles_makes_no_difference() {
    let mut teacher = ExactWeak::new(table(&[1, 1, 1, 1], &[false, true])).unwrap();
    let everything = DeterministicBuf::new(2, true);
    assert_eq!(teacher.compare(&everything).unwrap(), Comparison::Equal(Evidence::Proved));
}

#[test]
fn automata_that_are_not_weak_are_refused() {
    let infinitely_often = table(&[0, 1, 0, 1], &[false, true]);
    assert_eq!(ExactWeak::new(infinitely_often).unwrap_err().kind(), ErrorKind::Unsupported);

    // Its accepting state lies only on cycles that also have a rejecting one.
    let every_other_step = table(&[1, 1, 0, 0], &[false, true]);
    let mut teacher = ExactWeak::new(DeterministicBuf::new(2, false)).unwrap();
    assert_eq!(teacher.compare(&every_other_step).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(
        teacher.compare(&DeterministicBuf::new(3, true)).unwrap_err().kind(),
        ErrorKind::Input
    );
}

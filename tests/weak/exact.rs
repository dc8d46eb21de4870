//! With an equivalence oracle, the result is the target's minimal automaton.

use lariat::automata::{DeterministicBuf, LassoBuf, Word};
use lariat::learn::{Algorithm, Comparison, Evidence, Options, Teacher, Weak, dfa, weak};
use lariat::model::{Letter, State};
use lariat::teach::exact::{ExactDfa, ExactWeak};
use proptest::collection::vec;
use proptest::strategy::Strategy;
use rand::RngExt;

use crate::common::property::for_all;
use crate::common::{Rng, rng};
use crate::weak::targets::{deadline, events, propositions, random_weak};
use crate::weak::teachers::{ALGORITHMS, Comparing, Tabular, options};

fn small_weak(rng: &mut Rng, letters: usize) -> DeterministicBuf {
    let (states, layers) = (rng.random_range(1..30), rng.random_range(1..8));
    random_weak(rng, states, letters, layers)
}

fn teacher(target: &DeterministicBuf) -> ExactWeak {
    ExactWeak::new(target.clone()).unwrap()
}

/// A minimal DFA of at most 40 states and 4 letters.
fn any_dfa() -> impl Strategy<Value = DeterministicBuf> {
    (1..=40_usize, 1..=4_usize).prop_flat_map(|(states, letters)| {
        let next = vec((0..states).prop_map(State::at), states * letters);
        (next, vec(proptest::bool::ANY, states)).prop_map(move |(next, accepting)| {
            DeterministicBuf::from_tables(letters, next, accepting).unwrap().minimize_finite()
        })
    })
}

#[test]
fn random_dfas_are_learned() {
    for_all(300, any_dfa(), |target| {
        let letters = target.letter_count();
        for algorithm in ALGORITHMS {
            let mut teacher = ExactDfa::new(target.clone());
            let learned =
                dfa::learn(&mut teacher, &events(letters), &options(algorithm, 0)).unwrap();
            assert_eq!((&learned.model, learned.evidence), (&target, Evidence::Proved));
            assert!(learned.counts.equivalence_queries <= target.state_count() as u64);
            assert_eq!(learned.counts.repeated_queries + learned.counts.test_queries, 0);
        }
    });
}

#[test]
fn random_weak_automata_are_learned() {
    for seed in 0..400 {
        let alphabets = [events(1), events(2), events(3), propositions(2), propositions(3)];
        let alphabet = &alphabets[seed as usize % alphabets.len()];
        let target = small_weak(&mut rng(seed), alphabet.letter_count() as usize);
        for algorithm in ALGORITHMS {
            let learned =
                weak::learn(&mut teacher(&target), alphabet, &options(algorithm, 0)).unwrap();
            assert_eq!((&learned.model, learned.evidence), (&target, Evidence::Proved), "{seed}");
            assert_eq!(learned.counts.states, target.state_count());
        }
    }
}

/// A long random difference if one turns up, or else the shortest.
fn rambling(
    rng: &mut Rng,
    target: &DeterministicBuf,
    guess: &DeterministicBuf,
) -> Comparison<LassoBuf> {
    let letters = target.letter_count();
    let mut word = |longest| -> Word {
        (0..rng.random_range(1..longest))
            .map(|_| Letter::at(rng.random_range(0..letters)))
            .collect()
    };
    let mut lassos = (0..50).map(|_| LassoBuf::new(&word(40), &word(12)));
    match lassos.find(|lasso| Weak::accepts(target, lasso) != Weak::accepts(guess, lasso)) {
        Some(lasso) => Comparison::Different(lasso),
        None => teacher(target).compare(guess).unwrap(),
    }
}

#[test]
fn counterexamples_need_not_be_short() {
    for seed in 0..200 {
        let (mut rng, alphabet) = (rng(seed), propositions(1 + seed as usize % 3));
        let target = small_weak(&mut rng, alphabet.letter_count() as usize);
        for algorithm in ALGORITHMS {
            let compare = |guess: &DeterministicBuf| Ok(rambling(&mut rng, &target, guess));
            let mut teacher = Comparing { members: teacher(&target), compare };
            let learned = weak::learn(&mut teacher, &alphabet, &options(algorithm, 0)).unwrap();
            assert_eq!(learned.model, target, "{seed}");
        }
    }
}

#[test]
fn propositions_that_do_not_matter_cost_little() {
    // p3 until p7, among ten propositions.
    let mut until = DeterministicBuf::new(1024, false);
    let (failed, met) = (until.add_state(false), until.add_state(true));
    for letter in Letter::range(1024) {
        let holds = |proposition: u32| letter.0 >> proposition & 1 == 1;
        let waits = if holds(3) { State(0) } else { failed };
        until.set_next(State(0), letter, if holds(7) { met } else { waits });
    }
    let (until, mut rng) = (until.minimize_weak(), rng(1));
    let compare = |guess: &DeterministicBuf| Ok(rambling(&mut rng, &until, guess));
    let mut teacher = Comparing { members: teacher(&until), compare };
    let learned = weak::learn(&mut teacher, &propositions(10), &Options::default()).unwrap();
    assert_eq!(learned.model, until);
    assert!(learned.counts.queries() < 100, "{:?}", learned.counts);
}

/// A chain that moves on whenever the letter changes. Until its end it looks like "only
/// finitely many 1", which is not weak.
fn alternations(changes: usize) -> DeterministicBuf {
    let mut chain = DeterministicBuf::new(2, true);
    for change in 0..changes {
        let next = chain.add_state(change % 2 == 1);
        chain.set_next(State::at(change), Letter::at(1 - change % 2), next);
    }
    chain.minimize_weak()
}

#[test]
fn long_deadlines_and_alternations_are_learned() {
    let cases = [(Algorithm::Tree, 150), (Algorithm::Table, 40)];
    for (algorithm, size) in cases {
        for target in [deadline(size), alternations(size)] {
            let learned = weak::learn(&mut teacher(&target), &events(2), &options(algorithm, 0));
            assert_eq!(learned.unwrap().model, target);
        }
    }
}

#[test]
fn guessing_is_given_up_where_it_does_not_pay() {
    let target = random_weak(&mut rng(1), 100, 16, 4);
    let [guessing, plain] = [propositions(4), events(16)].map(|alphabet| {
        weak::learn(&mut teacher(&target), &alphabet, &Options::default()).unwrap().counts
    });
    assert!(guessing.equivalence_queries < 50, "{guessing:?}");
    assert!(guessing.queries() * 4 < plain.queries() * 5, "{guessing:?} {plain:?}");
}

#[test]
fn known_answers_replace_most_equivalence_queries() {
    let target = random_weak(&mut rng(1), 500, 3, 6);
    let learned = weak::learn(&mut teacher(&target), &events(3), &Options::default()).unwrap();
    assert_eq!(learned.model, target);
    assert!(learned.counts.equivalence_queries < 50, "{:?}", learned.counts);
}

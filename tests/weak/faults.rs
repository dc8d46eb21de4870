//! Teachers that are wrong now and then, toss coins, or contradict themselves.

use lariat::automata::{Alphabet, DeterministicBuf, LassoBuf, Word};
use lariat::learn::{Comparison, Dfa, Options, Teacher, Weak, dfa, weak};
use lariat::model::Letter;
use lariat::teach::exact::ExactWeak;
use lariat::{Error, ErrorKind};
use rand::RngExt;

use crate::common::rng;
use crate::weak::targets::{deadline, events, propositions, random_dfa, random_weak};
use crate::weak::teachers::{ALGORITHMS, BlackBox, Comparing, Tabular, options};

fn survives_noise<K: Tabular>(target: &DeterministicBuf, noise: f64, seed: u64) {
    for algorithm in ALGORITHMS {
        let mut teacher = BlackBox::<K>::new(target, seed);
        teacher.noise = noise;
        let learned = K::learn(&mut teacher, &events(3), &options(algorithm, seed)).unwrap();
        assert_eq!(learned.model, *target, "{} {algorithm:?} {noise} {seed}", K::NAME);
        assert!(learned.evidence.to_string().contains("outvoted as noise"));
    }
}

#[test]
fn wrong_answers_leave_no_trace() {
    for seed in 0..20 {
        let noise = if seed % 4 == 0 { 0.05 } else { 0.01 };
        survives_noise::<Dfa>(&random_dfa(&mut rng(seed), 30, 3), noise, seed);
        survives_noise::<Weak>(&random_weak(&mut rng(seed), 30, 3, 3), noise, seed);
    }
}

#[test]
fn an_equivalence_oracle_outvotes_noisy_answers() {
    for seed in 0..40 {
        let target = random_weak(&mut rng(seed), 20, 8, 3);
        for algorithm in ALGORITHMS {
            let mut members = BlackBox::<Weak>::new(&target, seed);
            members.noise = 0.03;
            let mut exact = ExactWeak::new(target.clone()).unwrap();
            let compare = |guess: &DeterministicBuf| exact.compare(guess);
            let mut teacher = Comparing { members, compare };
            let learned = weak::learn(&mut teacher, &propositions(3), &options(algorithm, seed));
            assert_eq!(learned.unwrap().model, target, "{seed}");
        }
    }
}

#[test]
fn a_tossed_coin_is_reported_with_its_word_and_both_answers() {
    let alphabet = Alphabet::events(["wait", "toss"]).unwrap();
    for seed in 0..20 {
        for algorithm in ALGORITHMS {
            let mut rng = rng(seed);
            let mut coin = |word: &Word| word.contains(&Letter(1)) && rng.random();
            let error = dfa::learn(&mut coin, &alphabet, &options(algorithm, seed)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Oracle);
            for part in ["not deterministic", "toss", "true", "false"] {
                assert!(error.cause().contains(part), "{error}");
            }
        }
    }
}

/// The error of learning a deadline from a teacher whose counterexample is always `lasso`.
fn stubborn(lasso: &LassoBuf, reliable: bool, options: &Options) -> Error {
    let target = deadline(3);
    let mut members = BlackBox::<Weak>::new(&target, 0);
    members.reliable = reliable;
    let compare = |_: &DeterministicBuf| Ok(Comparison::Different(lasso.clone()));
    weak::learn(&mut Comparing { members, compare }, &events(2), options).unwrap_err()
}

#[test]
fn a_counterexample_that_is_none_is_an_error() {
    for (algorithm, reliable) in ALGORITHMS.into_iter().flat_map(|a| [(a, false), (a, true)]) {
        let lasso = LassoBuf::new(&[Letter(0)], &[Letter(1)]);
        let error = stubborn(&lasso, reliable, &options(algorithm, 0));
        assert_eq!(error.kind(), ErrorKind::Oracle);
        assert!(error.cause().contains("`e0; cycle{e1}` as a counterexample"), "{error}");
    }
    let compare = |_: &DeterministicBuf| Ok(Comparison::Different(Word::new()));
    let mut teacher = Comparing { members: |_: &Word| true, compare };
    let error = dfa::learn(&mut teacher, &events(2), &Options::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Oracle);
}

#[test]
fn a_counterexample_with_a_foreign_letter_is_an_error() {
    let error = stubborn(&LassoBuf::new(&[], &[Letter(2)]), true, &Options::default());
    assert!(error.cause().contains("outside the alphabet"), "{error}");
}

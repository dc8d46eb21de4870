//! Learning with no equivalence oracle.

use lariat::ErrorKind;
use lariat::automata::{DeterministicBuf, LassoBuf, Word};
use lariat::learn::{Comparison, Dfa, Evidence, Options, Teacher, Testing, Weak, dfa, weak};
use lariat::model::{Letter, State};
use lariat::teach::exact::ExactWeak;

use crate::common::rng;
use crate::weak::targets::{deadline, events, propositions, random_dfa, random_weak};
use crate::weak::teachers::{ALGORITHMS, BlackBox, Comparing, Tabular, options};

fn spelling(lasso: &LassoBuf) -> Word {
    [lasso.stem(), lasso.cycle()].concat()
}

fn is_learned<K: Tabular>(target: &DeterministicBuf, options: &Options) -> bool {
    let mut teacher = BlackBox::<K>::new(target, 0);
    let learned = K::learn(&mut teacher, &events(target.letter_count()), options).unwrap();
    assert!(matches!(learned.evidence, Evidence::Tested(_)), "{}", learned.evidence);
    learned.model == *target
}

#[test]
fn testing_finds_random_targets() {
    for seed in 0..15 {
        let (size, letters) = (5 + 3 * seed as usize, 2 + seed as usize % 3);
        for algorithm in ALGORITHMS {
            let target = random_dfa(&mut rng(seed), size, letters);
            assert!(is_learned::<Dfa>(&target, &options(algorithm, seed)), "{seed}");
            let target = random_weak(&mut rng(seed), size, letters, 3);
            assert!(is_learned::<Weak>(&target, &options(algorithm, seed)), "{seed}");
        }
    }
}

#[test]
fn testing_finds_the_end_of_a_deadline() {
    assert!(
        (0..5)
            .all(|seed| is_learned::<Weak>(&deadline(25), &Options { seed, ..Options::default() }))
    );
}

#[test]
fn guessed_edges_are_asked_before_a_model_passes() {
    // One valuation of 1,024 matters, and the effort allows only a handful of tests.
    let alarm = |run: &LassoBuf| spelling(run).contains(&Letter(0b10_0110_1001));
    let mut teacher = |run: &LassoBuf| spelling(run)[0] == Letter(0) || alarm(run);
    let options = Options { testing: Testing::Guided { effort: 0.2 }, ..Options::default() };
    let learned = weak::learn(&mut teacher, &propositions(10), &options).unwrap();
    let rare = LassoBuf::new(&[Letter(1), Letter(0b10_0110_1001)], &[Letter(2)]);
    assert!(Weak::accepts(&learned.model, &rare));
    assert_eq!(learned.model.state_count(), 3);
}

#[test]
fn guessed_edges_are_asked_if_the_teacher_only_tests() {
    // Eventually p0 or p2. One counterexample shows only one of them.
    let mut target = DeterministicBuf::new(8, false);
    let met = target.add_state(true);
    for letter in Letter::range(8).filter(|letter| letter.0 & 0b101 != 0) {
        target.set_next(State(0), letter, met);
    }
    let mut exact = ExactWeak::new(target.clone()).unwrap();
    // It sees nothing wrong with any hypothesis of several states.
    let compare = |guess: &DeterministicBuf| match guess.state_count() {
        1 => exact.compare(guess),
        _ => Ok(Comparison::Equal(Evidence::Tested("it looks fine".into()))),
    };
    let mut teacher = Comparing { members: BlackBox::<Weak>::new(&target, 0), compare };
    let learned = weak::learn(&mut teacher, &propositions(3), &Options::default()).unwrap();
    assert_eq!(learned.model, target);
}

#[test]
fn the_counts_are_what_the_teacher_saw() {
    let target = random_weak(&mut rng(2), 30, 3, 3);
    for reliable in [false, true] {
        let mut teacher = BlackBox::<Weak>::new(&target, 0);
        teacher.reliable = reliable;
        let counts = weak::learn(&mut teacher, &events(3), &Options::default()).unwrap().counts;
        let distinct = teacher.asked.len() as u64;
        assert_eq!(counts.membership_queries + counts.test_queries, distinct);
        assert_eq!(counts.repeated_queries, teacher.asked.values().sum::<u64>() - distinct);
        let symbols =
            teacher.asked.iter().map(|(lasso, times)| spelling(lasso).len() as u64 * times);
        assert_eq!(counts.symbols, symbols.sum::<u64>());
        assert_eq!(counts.repeated_queries == 0, reliable);
        assert!(counts.repeated_queries * 10 < distinct, "{counts:?}");
    }
}

fn runs_in_parallel<K: Tabular>(target: &DeterministicBuf) {
    for algorithm in ALGORITHMS {
        let run = || {
            let mut teacher = BlackBox::<K>::new(target, 0);
            teacher.jobs = 3;
            let learned = K::learn(&mut teacher, &events(4), &options(algorithm, 7)).unwrap();
            assert!(learned.model == *target && teacher.largest_batch >= 3);
            assert!(teacher.asked.values().all(|&times| times <= 2));
            teacher.asked
        };
        assert!(run() == run(), "the same seed asks the same");
    }
}

#[test]
fn parallel_jobs_get_batches() {
    runs_in_parallel::<Dfa>(&random_dfa(&mut rng(3), 20, 4));
    runs_in_parallel::<Weak>(&random_weak(&mut rng(3), 20, 4, 2));
}

#[test]
fn sampling_states_its_claim() {
    let testing = Testing::Sampled { epsilon: 0.001, delta: 0.05 };
    let options = || Options { testing, ..Options::default() };
    assert!(is_learned::<Dfa>(&random_dfa(&mut rng(4), 8, 2), &options()));
    assert!(is_learned::<Weak>(&deadline(3), &options()));
    let learned = weak::learn(&mut |_: &LassoBuf| true, &events(2), &options()).unwrap();
    assert!(learned.evidence.to_string().contains("share 0.001 of random lassos"));
}

#[test]
fn a_complete_suite_is_for_finite_words_only() {
    let options = Options { testing: Testing::Complete { extra_states: 2 }, ..Options::default() };
    let mut is_even = |word: &Word| word.len().is_multiple_of(2);
    assert_eq!(dfa::learn(&mut is_even, &events(2), &options).unwrap().evidence.name(), "bounded");
    let refusal = weak::learn(&mut |_: &LassoBuf| true, &events(2), &options).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Unsupported);
}

#[test]
fn an_alphabet_with_one_infinite_word_is_tested_in_finite_time() {
    let learned = weak::learn(&mut |_: &LassoBuf| true, &events(1), &Options::default()).unwrap();
    assert_eq!(learned.model, DeterministicBuf::new(1, true));
}

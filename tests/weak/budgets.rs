//! Runs that cannot finish, and inputs that are refused.

use lariat::automata::{LassoBuf, Word};
use lariat::learn::{Evidence, Meter, Options, Testing, dfa, weak};
use lariat::model::Letter;
use lariat::teach::exact::ExactWeak;
use lariat::{Cancellation, ErrorKind};

use crate::common::rng;
use crate::weak::targets::{events, propositions, random_weak};
use crate::weak::teachers::{ALGORITHMS, options};

/// The N of "no weak automaton of at most N states fits", or 0.
fn too_few(evidence: &Evidence) -> usize {
    let Evidence::Unfinished(reason) = evidence else { panic!("{evidence}") };
    let claim = reason.split_once("no weak automaton of at most ");
    claim.map_or(0, |(_, rest)| rest.split(' ').next().unwrap().parse().unwrap())
}

#[test]
fn a_language_that_is_not_weak_ends_at_the_budget() {
    for algorithm in ALGORITHMS {
        let options = Options { meter: Meter::new(50_000), ..options(algorithm, 0) };
        let mut infinitely_often = |run: &LassoBuf| run.cycle().contains(&Letter(1));
        let learned = weak::learn(&mut infinitely_often, &events(2), &options).unwrap();
        assert!(too_few(&learned.evidence) >= 10, "{}", learned.evidence);
        assert!(learned.counts.symbols < 500_000);
    }
}

#[test]
fn every_budget_leaves_a_minimal_weak_model_and_a_true_claim() {
    for seed in 0..12 {
        let target = random_weak(&mut rng(seed), 12, 2, 1 + seed as usize % 6);
        for algorithm in ALGORITHMS {
            let mut claimed = 0;
            for budget in 0.. {
                let options = Options { meter: Meter::new(budget), ..options(algorithm, 0) };
                let mut teacher = ExactWeak::new(target.clone()).unwrap();
                let learned = weak::learn(&mut teacher, &events(2), &options).unwrap();
                assert!(learned.counts.queries() <= budget);
                assert_eq!(learned.model, learned.model.minimize_weak());
                assert!(ExactWeak::new(learned.model).is_ok());
                if learned.evidence == Evidence::Proved {
                    break;
                }
                claimed = claimed.max(too_few(&learned.evidence));
            }
            assert_eq!(claimed, target.state_count() - 1, "{seed}");
        }
    }
}

#[test]
fn a_language_that_is_not_regular_leaves_the_model_so_far() {
    let options = Options { meter: Meter::new(3000), ..Options::default() };
    let mut balanced = |word: &Word| 2 * word.iter().filter(|a| a.0 == 0).count() == word.len();
    let learned = dfa::learn(&mut balanced, &events(2), &options).unwrap();
    assert_eq!(learned.evidence, Evidence::Unfinished("the budget of 3000 queries ran out".into()));
    assert!(learned.model.view().accepts_word(&[0, 0, 1, 1].map(Letter)));
}

#[test]
fn an_interrupt_ends_the_run_at_the_next_query() {
    let options = Options::default();
    let (stop, mut asked) = (Cancellation::default(), 0);
    let mut teacher = |word: &Word| {
        asked += 1;
        if asked == 20 {
            stop.cancel();
        }
        word.len().is_multiple_of(3)
    };
    let learned = stop.run(|| dfa::learn(&mut teacher, &events(2), &options)).unwrap();
    assert_eq!(learned.evidence, Evidence::Unfinished("the run was interrupted".into()));
    assert_eq!(asked, 20);
}

#[test]
fn bad_settings_are_refused_before_any_query() {
    let mut teacher = |_: &LassoBuf| -> bool { panic!("nothing may be asked") };
    let wide = weak::learn(&mut teacher, &propositions(17), &Options::default()).unwrap_err();
    assert!(wide.kind() == ErrorKind::Limit && wide.cause().contains("65536"), "{wide}");
    let empty = weak::learn(&mut teacher, &events(0), &Options::default()).unwrap_err();
    assert_eq!(empty.kind(), ErrorKind::Input);
    for testing in [Testing::Guided { effort: 0.0 }, Testing::Sampled { epsilon: 2.0, delta: 0.1 }]
    {
        let options = Options { testing, ..Options::default() };
        let error = weak::learn(&mut teacher, &events(2), &options).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
    }
}

#[test]
fn only_a_hypothesis_that_is_judged_counts_as_an_equivalence_query() {
    let learned = weak::learn(&mut |_: &LassoBuf| true, &events(2), &Options::default()).unwrap();
    assert_eq!(learned.counts.equivalence_queries, 1);
}

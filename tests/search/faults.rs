//! Too little room, and oracles that do not tell the truth.

use lariat::automata::{AnyWord, NondeterministicBuf};
use lariat::model::Automaton;
use lariat::search::{Method, Progress, Search, SearchError, Words, workspace_words};
use lariat::verify::subset;
use lariat::{Cancellation, ErrorKind, Result};
use proptest::collection::vec;
use proptest::prelude::any;

use crate::common::property::for_all;
use crate::core::reference::{accepts, accepts_finite, dirty};
use crate::search::harness::{METHODS, converse, degree, solve};
use crate::search::instances::*;
use crate::search::strategies;

fn needle(cycle: &str) -> Instance {
    Instance::infinite(everything(2), all_but(2, &[], &word(cycle)))
}

#[test]
fn each_error_names_a_workspace_that_gets_further() {
    let instance = needle("aabab");
    for method in METHODS {
        let (mut size, mut attempts) = (0, 0);
        loop {
            let mut workspace = dirty(size);
            let model = instance.model.view();
            let mut search = Search::new(model, Words::Infinite, method, u64::MAX, &mut workspace);
            let Err(error) = search.run(|query| instance.includes(query)) else { break };
            assert_eq!(search.next_query().err(), Some(error));
            let SearchError::Workspace { needed } = error else { panic!("{error}") };
            assert!(needed > size);
            (size, attempts) = (needed, attempts + 1);
        }
        assert!(attempts > 2 && size <= workspace_words(1, 20), "{size} after {attempts}");
    }
}

#[test]
fn a_query_waits_for_its_answer_and_a_stray_answer_is_ignored() {
    let instance = needle("aabab");
    let (model, mut workspace) = (instance.model.view(), dirty(workspace_words(1, 64)));
    let mut search = Search::new(model, Words::Infinite, Method::Fast, u64::MAX, &mut workspace);
    for (expected, is_subset) in solve(&instance, Method::Fast).queries {
        search.answer(!is_subset);
        for _ in 0..2 {
            let Ok(Progress::Ask(query)) = search.next_query() else { panic!("it ended early") };
            assert_eq!(NondeterministicBuf::reachable(2, &query).unwrap(), expected);
        }
        search.answer(is_subset);
    }
    assert!(matches!(search.next_query(), Ok(Progress::Done(_))));
}

#[test]
fn growing_the_workspace_asks_nothing_again() {
    let instance = needle(&("a".repeat(150) + "b"));
    assert_eq!(instance.cost(Method::Fast), solve(&instance, Method::Fast).queries.len());
}

#[test]
fn a_large_alphabet_costs_its_logarithm() {
    let cycle = [900, 333].map(lariat::model::Letter);
    let instance = Instance::infinite(everything(1000), avoiding(1000, &cycle));
    assert!(instance.cost(Method::Fast) < 150);
}

#[test]
fn random_answers_give_a_word_of_the_model_or_an_error() {
    for words in [Words::Finite, Words::Infinite] {
        let instances = strategies::instance(Family::Nondeterministic, words, 5);
        for_all(500, (instances, vec(any::<bool>(), 64)), |(Instance { model, .. }, answers)| {
            for method in METHODS {
                let mut answers = answers.iter().cycle();
                let transcript =
                    converse(&model, (words, method, 5000), |_| *answers.next().unwrap());
                assert!(match transcript.result {
                    Ok(Some(AnyWord::Finite(word))) => accepts_finite(&model.view(), &word),
                    Ok(Some(AnyWord::Infinite(word))) => accepts(&model.view(), word.view()),
                    _ => true,
                });
            }
        });
    }
}

#[test]
fn a_cancelled_search_asks_nothing_more() {
    let (instance, cancellation, mut queries) = (needle("aabab"), Cancellation::default(), 0);
    let mut oracle = |query: &NondeterministicBuf| {
        let answer = instance.includes(&query.view());
        queries += 1;
        if queries == 3 {
            cancellation.cancel();
        }
        Ok(answer)
    };
    let (model, settings) = (instance.model.view(), subset::Settings::default());
    let search = || subset::counterexample(&model, 2, Words::Infinite, settings, &mut oracle);
    let error = cancellation.run(search).unwrap_err();
    assert_eq!((error.cause(), queries), ("the run was interrupted", 3));
}

#[test]
fn an_oracle_that_rejects_only_sets_of_several_words_is_caught() {
    for method in METHODS {
        let is_single = |query: &NondeterministicBuf| degree(&query.view()) <= 1;
        let transcript = converse(&everything(2), (Words::Finite, method, 10_000), is_single);
        assert_eq!(transcript.result, Err(SearchError::Contradiction));
    }
}

fn with_one_no(model: &NondeterministicBuf, words: Words, method: Method) -> lariat::Error {
    let mut answers = std::iter::once(false);
    let mut oracle =
        |_: &NondeterministicBuf| -> Result<bool> { Ok(answers.next().unwrap_or(true)) };
    let settings = subset::Settings { method, max_steps: Some(10_000), max_queries: None };
    subset::counterexample(&model.view(), 2, words, settings, &mut oracle).unwrap_err()
}

#[test]
fn a_first_no_that_nothing_bears_out_is_the_oracles_fault() {
    let models = [everything(2), automaton(2, "0:a1,b1 1*:a2 2*:"), automaton(2, "0:a0,b1 1*:a0")];
    for (model, method) in models.iter().flat_map(|model| METHODS.map(|method| (model, method))) {
        assert_eq!(with_one_no(model, Words::Finite, method).kind(), ErrorKind::Oracle);
        if model.view().state_count() < 3 {
            assert_eq!(with_one_no(model, Words::Infinite, method).kind(), ErrorKind::Oracle);
        }
    }
}

#[test]
fn a_wrong_no_is_noticed_long_before_the_budget() {
    let mut queries = 0;
    let mut oracle = |_: &NondeterministicBuf| {
        queries += 1;
        Ok(queries > 1)
    };
    let (model, settings) = (everything(2), subset::Settings::default());
    let error = subset::counterexample(&model.view(), 2, Words::Infinite, settings, &mut oracle);
    assert_eq!((error.unwrap_err().kind(), queries), (ErrorKind::Oracle, 1002));
}

#[test]
fn a_host_asks_nothing_about_an_empty_model() {
    let model = automaton(2, "0:a0,b1 1*:");
    let mut oracle = |_: &NondeterministicBuf| -> Result<bool> { panic!("it was asked") };
    let word =
        subset::counterexample(&model.view(), 2, Words::Infinite, <_>::default(), &mut oracle);
    assert_eq!(word.unwrap(), None);
}

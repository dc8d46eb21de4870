//! Inputs on which a literal reading of the paper hangs or errs.

use lariat::automata::{AnyWord, DeterministicBuf, NondeterministicBuf, witness};
use lariat::check::{Accepting, Product};
use lariat::model::{Automaton, Lasso, State};
use lariat::search::{Method, SearchError, TreeError, Words};

use crate::common::rng;
use crate::core::reference::{accepts, binary_words, random_system};
use crate::search::examples::boker_tree;
use crate::search::harness::{METHODS, converse, has_no_infinite_word, only_word, solve, to_tree};
use crate::search::instances::*;

fn against_nothing(model: &str) -> AnyWord {
    only_word(&Instance::infinite(automaton(2, model), DeterministicBuf::new(2, false)))
}

#[test]
fn lengths_are_not_searched_in_nested_loops() {
    assert_eq!(against_nothing("0:a1 1*:a1"), AnyWord::Infinite(lasso("", "a")));
    assert_eq!(against_nothing("0*:a1 1:b0"), AnyWord::Infinite(lasso("", "ab")));
}

/// Its length is |M|·|T_L|, which Lemma 16 says is never needed.
#[test]
fn a_loop_has_at_least_one_letter() {
    assert_eq!(against_nothing("0*:a0"), AnyWord::Infinite(lasso("", "a")));
}

#[test]
fn a_loop_may_pass_through_its_state_midway() {
    let instance = Instance::infinite(everything(2), all_but(2, &[], &word("ab")));
    assert_eq!(only_word(&instance), AnyWord::Infinite(lasso("", "ab")));
}

#[test]
fn a_tree_leaves_out_dead_ends_and_the_empty_language_has_none() {
    assert_eq!(to_tree(&automaton(2, "0*:a0,b1 1*:"), 2), Ok(tree(2, "0:a0,a0")));
    assert_eq!(to_tree(&automaton(2, "0*:a1 1*:"), 2), Err(TreeError::Empty));
    assert_eq!(to_tree(&everything(3), 2), Err(TreeError::Degree(0)));
}

#[test]
fn padding_a_tree_adds_no_path() {
    let mut rng = rng(6);
    for _ in 0..200 {
        let system = random_system(&mut rng, 2, 4);
        let system = system.view();
        let rows = State::range(4).map(|state| (true, system.edges(state)));
        let safety = NondeterministicBuf::from_rows(2, system.initial(), rows).unwrap();
        let tree = to_tree(&safety, 3).ok();
        for (stem, cycle) in
            binary_words(2).flat_map(|u| binary_words(3).map(move |v| (u.clone(), v)))
        {
            let Ok(word) = Lasso::new(&stem, &cycle) else { continue };
            let is_path = tree.as_ref().is_some_and(|tree| accepts(&tree.view(), word));
            assert_eq!(is_path, accepts(&safety.view(), word), "{safety:?}");
        }
    }
}

/// Lemma 9. It needs all states of a query to accept, and rules out asking about M_q.
#[test]
fn every_query_about_a_tree_can_be_asked_as_a_tree() {
    for arity in 1..=3 {
        for instance in Instance::failing(7, Family::Tree(arity), 8).take(100) {
            for (query, is_subset) in METHODS.into_iter().flat_map(|m| solve(&instance, m).queries)
            {
                let tree = to_tree(&query, arity).unwrap();
                let rejected = witness::rejected_path(tree.view(), instance.hidden.view());
                assert_eq!(rejected.unwrap().is_none(), is_subset);
            }
        }
    }
}

const OFTEN_B: &str = "0:a0,b1 1*:a0,b1";

#[test]
fn repeating_a_star_b_does_not_let_in_a_for_ever() {
    let instance = Instance::infinite(automaton(2, OFTEN_B), all_but(2, &[], &word("aabab")));
    for (query, _) in METHODS.into_iter().flat_map(|method| solve(&instance, method).queries) {
        assert!(!accepts(&query.view(), lasso("", "a").view()));
    }
}

#[test]
fn an_automaton_with_one_accepting_state_is_no_tree() {
    assert_eq!(to_tree(&automaton(2, OFTEN_B), 2), Err(TreeError::NotAccepting(0)));
}

#[test]
fn a_state_that_leads_to_no_counterexample_does_not_hold_up_the_others() {
    assert_eq!(against_nothing("0*:a1 1*:a1"), AnyWord::Infinite(lasso("", "a")));
    let instance = Instance::infinite(paths(&boker_tree()), language(2, "0*:b0"));
    for method in METHODS {
        assert!(solve(&instance, method).result.unwrap().is_some());
    }
}

#[test]
fn the_budget_runs_out_even_if_no_query_is_worth_asking() {
    for method in METHODS {
        let transcript =
            converse(&automaton(1, "0*:a1 1*:"), (Words::Infinite, method, 1000), |_| false);
        assert_eq!((transcript.result, transcript.queries.len()), (Err(SearchError::Budget), 1));
    }
}

/// "In the end only a" has no deterministic Büchi automaton, and Findperiod builds y = aaa….
#[test]
fn a_language_outside_the_class_ends_at_the_budget() {
    let often_b = automaton(2, OFTEN_B);
    let is_subset = |query: &NondeterministicBuf| {
        let (query, often_b) = (query.view(), often_b.view());
        let both = Product::new(&query, &often_b, Accepting::BothInfinitelyOften).unwrap();
        has_no_infinite_word(&both)
    };
    let transcript = converse(&everything(2), (Words::Infinite, Method::Paper, 100_000), is_subset);
    assert_eq!(transcript.result, Err(SearchError::Budget));
}

#[test]
fn accepted_finds_a_cycle_that_one_depth_first_search_misses() {
    let (tree, spec) = (tree(2, "0:b0,a0"), language(2, "0:a2,b1 1*:a2,b0 2:a1,b0"));
    let path = witness::rejected_path(tree.view(), spec.view()).unwrap().unwrap();
    assert!(!spec.view().accepts_lasso(path.view()));
}

#[test]
fn a_tree_of_arity_one_needs_no_second_query() {
    let instance = Instance::infinite(paths(&tree(2, "0:a1 1:b2 2:a1")), language(2, "0*:b0"));
    assert_eq!(solve(&instance, Method::Fast).queries.len(), 1);
}

#[test]
fn a_subset_ends_the_search_at_the_first_query() {
    for (words, method) in
        [Words::Finite, Words::Infinite].into_iter().flat_map(|w| METHODS.map(|m| (w, m)))
    {
        let transcript = converse(&everything(2), (words, method, 1000), |_| true);
        assert_eq!((transcript.result, transcript.queries.len()), (Ok(None), 1));
    }
}

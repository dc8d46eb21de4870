//! Both methods on thousands of random instances.

use std::cell::Cell;

use lariat::automata::{AnyWord, NondeterministicBuf, witness};
use lariat::model::{Automaton, Edge, State};
use lariat::search::{Method, Words};
use lariat::verify::subset;

use rand::RngExt;

use crate::common::property::for_all;
use crate::common::rng;
use crate::core::reference::{accepts, accepts_finite};
use crate::search::harness::{METHODS, degree, solve, to_tree};
use crate::search::instances::{Family, Instance};
use crate::search::strategies;

/// Whether `query` has `word` and, as far as its edges tell, no other.
fn is_just(query: &NondeterministicBuf, word: &AnyWord) -> bool {
    let query = query.view();
    let has_word = match word {
        AnyWord::Finite(word) => accepts_finite(&query, word),
        AnyWord::Infinite(word) => accepts(&query, word.view()),
    };
    let mut layer = vec![query.initial()];
    has_word
        && (0..4 * query.state_count()).all(|_| {
            let edges: Vec<_> = layer.iter().flat_map(|&state| query.edges(state)).collect();
            layer = edges.iter().map(|edge| edge.target).collect();
            layer.sort();
            layer.dedup();
            edges.iter().all(|edge| edge.letter == edges[0].letter)
        })
}

fn check_family(family: Family, words: Words) {
    let found = Cell::new(0);
    for_all(1000, strategies::instance(family, words, 10), |instance| {
        for method in METHODS {
            let transcript = solve(&instance, method);
            let Ok(Some(word)) = &transcript.result else { continue };
            found.set(found.get() + 1);
            let (last_no, _) = transcript.queries.iter().rfind(|(_, yes)| !yes).unwrap();
            assert!(is_just(last_no, word), "{method:?} on {instance:?}");
            if let Family::Tree(arity) = family {
                for query in transcript.queries.iter().map(|(query, _)| query.view()) {
                    assert!(State::range(query.state_count()).all(|q| query.is_accepting(q)));
                    assert!(degree(&query) <= arity);
                }
            }
        }
    });
    let found = found.get();
    assert!((400..1900).contains(&found), "both verdicts must be common, not {found} in 2000");
}

#[test]
fn deterministic_finite_acceptors() {
    check_family(Family::Deterministic, Words::Finite);
}

#[test]
fn nondeterministic_finite_acceptors() {
    check_family(Family::Nondeterministic, Words::Finite);
}

#[test]
fn deterministic_buchi_automata() {
    check_family(Family::Deterministic, Words::Infinite);
}

#[test]
fn nondeterministic_buchi_automata() {
    check_family(Family::Nondeterministic, Words::Infinite);
}

#[test]
fn trees() {
    for arity in 1..=3 {
        check_family(Family::Tree(arity), Words::Infinite);
    }
}

/// Edges go forward or only a little way back, which makes many components.
#[test]
fn a_host_searches_large_trees_with_few_queries() {
    let (mut rng, mut queries, mut searches) = (rng(9), 0, 0);
    while searches < 200 {
        let Instance { hidden, .. } =
            Instance::random(&mut rng, Family::Tree(2), Words::Infinite, 6);
        let rows = (0..200_usize).map(|state| {
            let targets = state.saturating_sub(2)..(state + 9).min(200);
            let edge =
                |letter| Edge { letter, target: State::at(rng.random_range(targets.clone())) };
            (true, crate::search::instances::word("ab").into_iter().map(edge).collect::<Vec<_>>())
        });
        let model = NondeterministicBuf::from_rows(hidden.letter_count(), State(0), rows).unwrap();
        let mut last_no = None;
        let mut oracle = |query: &NondeterministicBuf| {
            let path = witness::rejected_path(to_tree(query, 2).unwrap().view(), hidden.view())?;
            (queries, last_no) =
                (queries + 1, path.as_ref().map(|_| query.clone()).or(last_no.take()));
            Ok(path.is_none())
        };
        let (model, letters) = (model.view(), hidden.letter_count());
        let settings = subset::Settings { method: Method::Fast, ..<_>::default() };
        let found = subset::counterexample(&model, letters, Words::Infinite, settings, &mut oracle);
        let Some(word @ AnyWord::Infinite(lasso)) = &found.unwrap() else { continue };
        assert!(accepts(&model, lasso.view()) && !hidden.view().accepts_lasso(lasso.view()));
        assert!(is_just(&last_no.unwrap(), word));
        searches += 1;
    }
    assert!(queries < 30 * searches, "{queries}");
}

//! Rare bad words in large models, which a host finds within its default budget.

use lariat::automata::{AnyWord, NondeterministicBuf, witness};
use lariat::model::{Automaton, Edge, Letter, State};
use lariat::search::Words;
use lariat::verify::subset;
use rand::RngExt;

use crate::common::rng;
use crate::search::harness::{degree, is_deterministic};
use crate::search::instances::{
    Family, Instance, all_but, automaton, avoiding, language, random_word, word,
};

/// The queries of a search, each of which is checked, as is the word that it finds.
fn queries(instance: &Instance) -> usize {
    let is_safety = |a: &NondeterministicBuf| {
        State::range(a.view().state_count()).all(|q| a.view().is_accepting(q))
    };
    let (model, mut count) = (instance.model.view(), 0);
    let (most_edges, keeps_determinism) = (degree(&model), is_deterministic(&model));
    let mut oracle = |query: &NondeterministicBuf| {
        assert!(degree(&query.view()) <= most_edges);
        assert!(is_deterministic(&query.view()) || !keeps_determinism);
        assert!(is_safety(query) || !is_safety(&instance.model));
        count += 1;
        Ok(instance.includes(&query.view()))
    };
    let letters = instance.letters();
    let found =
        subset::counterexample(&model, letters, Words::Infinite, <_>::default(), &mut oracle);
    let Some(AnyWord::Infinite(lasso)) = found.unwrap() else { panic!("there is a bad word") };
    let others = all_but(letters, lasso.stem(), lasso.cycle());
    assert!(witness::excluded_word(&model, others.view()).unwrap().is_some(), "not the model's");
    assert!(!instance.hidden.view().accepts_lasso(lasso.view()));
    count
}

#[test]
fn one_bad_lasso_in_a_random_model() {
    let mut rng = rng(5);
    for states in [100, 300, 1000, 3000] {
        // The bad word leads through states 0 to 15, and then back to 4.
        let bad = random_word(&mut rng, 3, 16);
        let rows = (0..states).map(|q| {
            let edge = |letter| {
                let onward =
                    (bad.get(q) == Some(&letter)).then_some(if q == 15 { 4 } else { q + 1 });
                Edge { letter, target: State::at(onward.unwrap_or(rng.random_range(0..states))) }
            };
            (true, Letter::range(3).map(edge).collect::<Vec<_>>())
        });
        let model = NondeterministicBuf::from_rows(3, State(0), rows).unwrap();
        let count = queries(&Instance::infinite(model, all_but(3, &bad[..4], &bad[4..])));
        assert!(count < 1000, "{count} queries in {states} states");
    }
}

#[test]
fn rare_words_on_a_long_ring() {
    let ring = |other_edge: &dyn Fn(usize) -> String| {
        let rows = (0..10_000).map(|q| format!("{q}*:a{}{}", (q + 1) % 10_000, other_edge(q)));
        automaton(3, &rows.collect::<Vec<_>>().join(" "))
    };
    let parallel = ring(&|q| format!(",b{}", (q + 1) % 10_000));
    let one_wait = ring(&|q| if q == 7000 { format!(",b{q}") } else { String::new() });
    let many_waits = ring(&|q| format!(",{}{q}", if q == 7000 { 'c' } else { 'b' }));
    let a_recurs = language(3, "0:a1,b0,c0 1*:a1,b0,c0");
    assert!(queries(&Instance::infinite(parallel.clone(), a_recurs)) < 200);
    for (model, factor) in [(parallel, "abba"), (one_wait, "abba"), (many_waits, "acca")] {
        assert!(queries(&Instance::infinite(model, avoiding(3, &word(factor)))) < 200);
    }
}

#[test]
fn random_models_and_languages() {
    for family in [Family::Deterministic, Family::Nondeterministic, Family::Tree(2)] {
        let most = Instance::failing(2017, family, 150).take(100).map(|i| queries(&i)).max();
        assert!(most < Some(500), "{family:?}: {most:?}");
    }
}

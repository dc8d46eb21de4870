//! The examples of Angluin, Antonopoulos and Fisman.

use std::collections::BTreeSet;

use lariat::automata::{AnyWord, TreeBuf};
use lariat::check::{Accepting, Product, verdict_words};
use lariat::model::{Automaton, Letter, State};
use lariat::search::{TreeAcceptor, Words};

use crate::search::harness::{METHODS, has_no_infinite_word, only_word, solve};
use crate::search::instances::*;

#[test]
fn everything_minus_a_star_b_has_the_counterexample_b() {
    let hidden = language(2, "0*:a0,b1 1:a2,b2 2*:a2,b2");
    let instance = Instance { model: everything(2), hidden, words: Words::Finite };
    assert_eq!(only_word(&instance), AnyWord::Finite(word("b")));
}

#[test]
fn abbaccadd_is_found_though_shorter_periods_look_promising() {
    let instance = Instance::infinite(everything(4), all_but(4, &[], &word("abbaccadd")));
    assert_eq!(only_word(&instance), AnyWord::Infinite(lasso("", "abbaccadd")));
}

/// Every node in 1*2 has the label a, and every other has b.
pub fn boker_tree() -> TreeBuf {
    tree(2, "0:b0,a1 1:b1,b1")
}

#[test]
fn no_path_of_the_tree_of_boker_et_al_has_infinitely_many_a() {
    let (tree, often_a) = (boker_tree(), language(2, "0:a1,b0 1*:a1,b0"));
    let (tree, often_a) = (tree.view(), often_a.view());
    let both = Product::new(&tree, &often_a, Accepting::BothInfinitelyOften).unwrap();
    assert!(has_no_infinite_word(&both));
}

/// So Lemma 1's containment is strict: a run must move to state 1 at some node of the path 1^ω,
/// and from there it cannot label that node's children.
#[test]
fn a_nondeterministic_acceptor_of_its_paths_rejects_that_tree() {
    let (tree, words) = (boker_tree(), automaton(2, "0:a0,b0,b1 1*:b1"));
    let (tree, words) = (tree.view(), words.view());
    assert_eq!(tree.child(State(0), 0).unwrap().target, State(0));
    let can_read = |letter| words.edges(State(1)).any(|edge| edge.letter == letter);
    assert!(!tree.edges(State(0)).all(|child| can_read(child.letter)));
    for path in [lasso("", "b"), lasso("a", "b"), lasso("bba", "b")] {
        assert!(crate::core::reference::accepts(&words, path.view()));
    }
}

#[test]
fn the_tree_acceptor_runs_the_word_automaton_down_each_direction() {
    let words = language(2, "0*:a1,b0 1*:b1");
    let acceptor = TreeAcceptor::new(words.view(), 2);
    let step = |state, labels| acceptor.step(State(state), &word(labels)).map(Vec::from_iter);
    assert_eq!(step(0, "ba"), Some(vec![State(0), State(1)]));
    assert_eq!(step(1, "ab"), Some(vec![State(2), State(1)]));
    assert_eq!((step(0, "b"), step(0, "bc"), step(3, "ab")), (None, None, None));

    let mut workspace = [0; verdict_words(2 * 3)];
    let mut accepts = |tree: TreeBuf| acceptor.accepts(tree.view(), &mut workspace).unwrap();
    assert!(accepts(boker_tree()) && !accepts(tree(2, "0:b0,a0")) && !accepts(tree(2, "0:b0")));
}

/// The tree t_n of Lemma 6, with `root` and `last` as the children of its first and last nodes.
fn lemma_6(n: usize, root: &str, last: &str, letters: &str) -> TreeBuf {
    let chain = (1..=n).map(|i| {
        let children: Vec<_> = letters.chars().map(|a| format!("{a}{}", i + 1)).collect();
        format!("{i}:{} ", children.join(","))
    });
    tree(3, &format!("0:{root} {}{}:{last}", chain.collect::<String>(), n + 1))
}

/// The number of different nonempty languages that a prefix leaves of the tree's paths.
fn residuals(tree: &TreeBuf) -> usize {
    let (tree, mut sets) = (tree.view(), vec![BTreeSet::from([State(0)])]);
    let (mut next, mut accepting) = (Vec::new(), Vec::new());
    while let Some(set) = sets.get(accepting.len()).cloned() {
        for letter in Letter::range(3) {
            let edges = set.iter().flat_map(|&node| tree.edges(node));
            let after =
                edges.filter(|edge| edge.letter == letter).map(|edge| edge.target).collect();
            next.push(State::at(sets.iter().position(|set| *set == after).unwrap_or_else(|| {
                sets.push(after);
                sets.len() - 1
            })));
        }
        accepting.push(!set.is_empty());
    }
    let prefixes = lariat::automata::DeterministicBuf::from_tables(3, next, accepting).unwrap();
    prefixes.minimize_finite().state_count() - 1
}

#[test]
fn the_paths_of_lemma_6s_trees_need_exponential_deterministic_automata() {
    for n in 1..=6 {
        assert_eq!(residuals(&lemma_6(n, "b0,a1", "a0,a1", "ab")), (4 << n) - 1);
        assert_eq!(residuals(&lemma_6(n, "a0,b0,a1", "c0,c0,c0", "aba")), 2 << n);
    }
}

#[test]
fn the_search_does_not_determinise_those_trees() {
    let model = paths(&lemma_6(20, "b0,a1", "a0,a1", "ab"));
    let instance = Instance::infinite(model, avoiding(3, &word("abab")));
    for method in METHODS {
        let queries = solve(&instance, method).queries;
        assert!(queries.iter().all(|(query, _)| query.view().state_count() < 2000));
    }
}

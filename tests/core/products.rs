//! Products, on the fly and stored.

use std::cell::Cell;

use lariat::automata::NondeterministicBuf;
use lariat::check::{Accepting, CheckError, Product};
use lariat::model::{Automaton, Edge, Lasso, State};

use crate::common::property::for_all;
use crate::core::reference::{accepts, accepts_finite, binary_words, dirty};
use crate::core::strategies::{specs, systems, trees};

fn small_lassos(mut visit: impl FnMut(Lasso<'_>)) {
    for (stem, cycle) in binary_words(2).flat_map(|u| binary_words(3).map(move |v| (u.clone(), v)))
    {
        Lasso::new(&stem, &cycle).into_iter().for_each(&mut visit);
    }
}

#[test]
fn finite_products_are_intersection_union_and_difference() {
    for_all(200, (specs(2, 1..5, 0.5), specs(2, 1..4, 0.5)), |(a, b)| {
        let (a, b) = (a.view(), b.view());
        for word in binary_words(4) {
            let (in_a, in_b) = (a.accepts_word(&word), b.accepts_word(&word));
            let of = |rule| accepts_finite(&Product::new(&a, &b, rule).unwrap(), &word);
            assert_eq!(of(Accepting::Both), in_a && in_b);
            assert_eq!(of(Accepting::Either), in_a || in_b);
            assert_eq!(of(Accepting::LeftOnly), in_a && !in_b);
        }
    });
}

#[test]
fn the_buchi_product_is_the_intersection() {
    let in_both = Cell::new(0);
    for_all(400, (systems(1..4), systems(1..4)), |(a, b)| {
        let (a, b) = (a.view(), b.view());
        let product = Product::new(&a, &b, Accepting::BothInfinitelyOften).unwrap();
        small_lassos(|word| {
            assert_eq!(accepts(&product, word), accepts(&a, word) && accepts(&b, word));
            in_both.set(in_both.get() + usize::from(accepts(&product, word)));
        });
    });
    assert!(in_both.get() > 100, "{in_both:?}");
}

#[test]
fn the_tree_product_accepts_the_directions_of_accepted_paths() {
    for_all(100, (trees(3, 1..4, 2), specs(3, 1..4, 0.4)), |(tree, spec)| {
        let (tree, spec) = (tree.view(), spec.view());
        let product = Product::of_tree(&tree, &spec).unwrap();
        small_lassos(|directions| {
            let labels = directions.letters().scan(State(0), |node, direction| {
                let child = tree.child(*node, direction.index())?;
                *node = child.target;
                Some(child.letter)
            });
            // With three nodes, the labels repeat after three turns, with a period of six.
            let turn = directions.cycle().len();
            let stem = directions.stem().len() + 3 * turn;
            let labels: Vec<_> = labels.take(stem + 6 * turn).collect();
            let labels = Lasso::shortest(&labels, stem).unwrap();
            assert_eq!(accepts(&product, directions), spec.accepts_lasso(labels));
        });
    });
}

#[test]
fn a_stored_product_is_its_reachable_part() {
    for_all(200, (systems(1..6), specs(2, 1..5, 0.5)), |(a, b)| {
        let (a, b) = (a.view(), b.view());
        let product = Product::new(&a, &b, Accepting::BothInfinitelyOften).unwrap();
        let mut workspace = dirty(2 * product.state_count());
        let refusal = product.store(2, &mut workspace, |_, _| Default::default());
        let Err(CheckError::Storage { states, edges }) = refusal else {
            panic!("empty storage must be refused");
        };
        let (mut offsets, mut flags) = (dirty(states + 1), vec![true; states]);
        let mut edges = vec![Edge::default(); edges];
        let stored = product
            .store(2, &mut workspace, |_, _| (&mut offsets, &mut edges, &mut flags))
            .unwrap();
        assert_eq!(stored, NondeterministicBuf::reachable(2, &product).unwrap().view());
    });
}

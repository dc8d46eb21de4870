//! Learning from exact teachers, black boxes and trees.

use lariat::automata::{LassoBuf, OmegaAutomaton, ParityBuf, Property, TreeBuf};
use lariat::learn::{Algorithm, Evidence, Meter, Options, omega, tree, weak};
use lariat::model::Letter;
use lariat::teach::exact::{ExactOmega, ExactTrees};
use rand::RngExt;

use crate::common::rng;
use crate::omega::reference::{accepts, assert_same_language, formula, random_parity};
use crate::weak::targets::events;

#[test]
fn random_targets_are_learned_exactly_and_buchi_ones_as_buchi() {
    for seed in 0..120 {
        let (letters, priorities) = (2 + seed as usize % 2, 2 + seed as u32 % 5);
        let target = random_parity(&mut rng(seed), 1 + seed as usize % 4, letters, priorities);
        let algorithm = if seed % 7 == 0 { Algorithm::Table } else { Algorithm::Tree };
        let options = Options { algorithm, ..Options::default() };
        let mut teacher = ExactOmega::new(target.clone());
        let learned = omega::learn(&mut teacher, &events(letters), &options).unwrap();
        assert_eq!(learned.evidence, Evidence::Proved, "{seed}");
        assert_same_language(&learned.model, &target);
        assert!(learned.model.is_buchi() || !target.is_buchi(), "{seed}");
    }
}

#[test]
fn buchi_targets_of_20_states_are_within_reach() {
    for seed in [2, 3, 4] {
        let target = random_parity(&mut rng(seed), 20, 4, 2);
        let mut teacher = ExactOmega::new(target.clone());
        let learned = omega::learn(&mut teacher, &events(4), &Options::default()).unwrap();
        assert_same_language(&learned.model, &target);
        assert!(learned.model.is_buchi() && learned.model.state_count() <= 20);
    }
}

#[test]
fn well_known_properties_get_their_smallest_automata() {
    for (text, states, is_buchi) in [
        ("GF a", 1, true),
        ("FG a", 1, false),
        ("G(req -> F ack)", 2, true),
        ("GF a -> GF b", 1, false),
        ("GF a & GF b", 2, true),
        ("GF(a & X a)", 2, true),
        ("a U b", 3, true),
    ] {
        let (alphabet, target) = formula(text);
        let mut teacher = ExactOmega::new(target.clone());
        let exact = omega::learn(&mut teacher, &alphabet, &Options::default()).unwrap();
        let mut black_box = |lasso: &LassoBuf| accepts(&target, lasso);
        let tested = omega::learn(&mut black_box, &alphabet, &Options::default()).unwrap();
        assert_eq!([&exact, &tested].map(|it| it.evidence.name()), ["proved", "tested"]);
        for model in [exact.model, tested.model] {
            assert_same_language(&model, &target);
            assert!(model.state_count() <= states && model.is_buchi() == is_buchi, "{text}");
        }
    }
}

#[test]
fn wrong_answers_are_outvoted() {
    let (alphabet, target) = formula("G(req -> F ack) & FG(req | !ack)");
    for seed in 0..3 {
        let mut rng = rng(seed);
        let mut noisy = |lasso: &LassoBuf| accepts(&target, lasso) != rng.random_bool(0.03);
        let learned = omega::learn(&mut noisy, &alphabet, &Options::default()).unwrap();
        assert!(learned.evidence.to_string().contains("outvoted"), "{}", learned.evidence);
        assert_same_language(&learned.model, &target);
    }
}

#[test]
fn every_budget_leaves_a_model() {
    let (alphabet, target) = formula("G(a -> F b) & GF c");
    let run = |budget| {
        let options = Options { meter: Meter::new(budget), ..Options::default() };
        omega::learn(&mut ExactOmega::new(target.clone()), &alphabet, &options).unwrap()
    };
    for budget in 0..run(u64::MAX).counts.queries() {
        let learned = run(budget);
        assert!(learned.evidence.name() == "unfinished" && learned.counts.queries() <= budget);
    }
}

#[test]
fn the_weak_learner_soon_points_to_this_one() {
    let (alphabet, target) = formula("G(req -> F ack)");
    let options = Options::default();
    let learned =
        weak::learn(&mut |it: &LassoBuf| target.accepts(it), &alphabet, &options).unwrap();
    assert_eq!(options.meter.suggested_kind(), Some("omega"));
    assert!(learned.counts.symbols < 1_000_000, "{:?}", learned.counts);
}

#[test]
fn the_trees_of_random_buchi_languages_are_learned() {
    let mut not_weak = 0;
    for seed in 0..24 {
        let (target, arity) = (random_parity(&mut rng(seed), 3, 2, 2), 1 + seed as usize % 3);
        let property = Property::from(OmegaAutomaton::from_parity(events(2), &target).unwrap());
        not_weak += usize::from(property.weak_table().is_err());
        let mut teacher = ExactTrees::new(property.buchi_table().unwrap(), arity, seed).unwrap();
        // A small budget shortens the pumping by which the weak learner finds that it is beaten.
        let options = Options { meter: Meter::new(5000), ..Options::default() };
        let learned = tree::learn(&mut teacher, &events(2), arity, &options).unwrap();
        assert_eq!(learned.evidence, Evidence::Proved, "{seed}");
        assert_same_language(&ParityBuf::from(&learned.model), &target);
    }
    assert!(not_weak >= 8, "{not_weak}");
}

#[test]
fn trees_whose_language_is_not_buchi_leave_the_run_unfinished() {
    // The tests are trees with one path, whose last node leads back to the start of its cycle.
    let mut in_the_end_only_0 = |tree: &TreeBuf| {
        let cycle = tree.nodes().skip(tree.nodes().last().unwrap()[0].target.index());
        cycle.flatten().all(|edge| edge.letter == Letter(0))
    };
    let learned = tree::learn(&mut in_the_end_only_0, &events(2), 1, &Options::default()).unwrap();
    let evidence = learned.evidence.to_string();
    assert!(evidence.starts_with("unfinished") && evidence.contains("no deterministic Büchi"));
}

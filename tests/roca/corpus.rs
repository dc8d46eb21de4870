//! The targets of the corpus.

use lariat::automata::Word;
use lariat::automata::counter::Equivalence;
use lariat::learn::Options;

use crate::common;
use crate::roca::learning::learn_exactly;
use crate::roca::targets;

const RANDOM: [&str; 3] = ["plain", "reset", "sparse"];

#[test]
#[ignore = "needs the corpus"]
fn the_named_hard_and_minoca_targets_are_learned_and_proved() {
    for (name, target) in ["named", "hard", "minoca"].into_iter().flat_map(targets::corpus) {
        learn_exactly(&name, &target);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_random_targets_come_out_small_for_few_queries() {
    let recorded = common::corpus_table("roca/prototype.tsv");
    let (mut queries, mut allowed, mut ratios) = (0, 0, Vec::new());
    for (name, target) in RANDOM.into_iter().flat_map(targets::corpus) {
        let learned = learn_exactly(&name, &target);
        let row = recorded.iter().find(|row| row["file"] == name).unwrap();
        allowed += row["membership_queries"].parse::<u64>().unwrap();
        queries += learned.counts.membership_queries;
        ratios.push(learned.model.state_count() as f64 / target.state_count() as f64);
    }
    ratios.sort_by(f64::total_cmp);
    assert!(queries <= allowed, "{queries} queries against {allowed}");
    assert!(ratios[ratios.len() / 2] <= 1.0 && ratios[ratios.len() - 1] <= 3.0, "{ratios:?}");
}

/// The targets of these folders that testing alone gets wrong, and how many there are in all.
fn misses(folders: &[&str]) -> (Vec<String>, usize) {
    let all: Vec<_> = folders.iter().copied().flat_map(targets::corpus).collect();
    let missed = all.iter().filter(|(_, target)| {
        let mut black_box = |word: &Word| target.accepts(word);
        let learned = targets::learn(&mut black_box, target.letter_count(), &Options::default());
        learned.model.compare(target) != Equivalence::Proved
    });
    (missed.map(|(name, _)| name.clone()).collect(), all.len())
}

#[test]
#[ignore = "needs the corpus"]
fn testing_alone_gets_the_named_targets_and_nearly_all_random_ones() {
    assert_eq!(misses(&["named"]).0, [""; 0]);
    let (missed, all) = misses(&RANDOM);
    println!("exact on {} of {all}; wrong on {missed:?}", all - missed.len());
    assert!(missed.len() * 20 <= all);
}

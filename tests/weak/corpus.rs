//! The corpus and published patterns: results against Spot, and queries against ROLL and AALpy.

use std::path::{Path, PathBuf};

use lariat::learn::{Algorithm, Options, Weak, dfa, weak};
use lariat::teach::exact::{ExactDfa, ExactWeak};

use crate::common::{corpus, corpus_files, corpus_table, lariat, rng, spot};
use crate::weak::targets::{conjunctions, load, propositions, words_with_counterexamples};
use crate::weak::teachers::{BlackBox, options};

fn weak_files() -> Vec<PathBuf> {
    [corpus_files("weak/patterns"), corpus_files("weak/random")].concat()
}

fn check_with_spot(file: &Path, algorithm: &str) {
    let folder = tempfile::tempdir().unwrap();
    let result = folder.path().join("learned.hoa");
    let learn = ["learn", "weak", "--algorithm", algorithm, "--target"];
    lariat().args(learn).arg(file).arg("-o").arg(&result).assert().success();
    let [target, learned] = [file, &result].map(|path| std::fs::read_to_string(path).unwrap());
    let equivalent = format!("--equivalent-to={}", file.display());
    let filters = [&*equivalent, "--is-deterministic", "--is-weak", "--is-complete", "--stats=%s"];
    let minimal = ["--deterministic", "--high", "--complete", "--buchi", "--sbacc", "--stats=%s"];
    let (size, least) = (spot("autfilt", &filters, &learned), spot("autfilt", &minimal, &target));
    assert!(!size.is_empty() && size == least, "{}: {size:?} for {least}", file.display());
}

#[test]
#[ignore = "needs Spot and the corpus"]
fn spot_finds_every_result_equivalent_and_minimal() {
    let files = weak_files();
    assert_eq!(files.len(), 141);
    for file in files {
        check_with_spot(&file, "tree");
        if load(&file).1.state_count() <= 300 {
            check_with_spot(&file, "table");
        }
    }
}

/// Lariat's and ROLL's (membership, equivalence) queries, summed over the files that `select` picks
/// by name and size.
fn totals(select: impl Fn(&str, u64) -> bool) -> [(f64, f64); 2] {
    let mut sums = [(0.0, 0.0); 2];
    for row in corpus_table("weak/peers.tsv") {
        let number = |column: &str| row[column].parse::<u64>().unwrap();
        if row["learner"] == "roll-tree" && select(&row["file"], number("states")) {
            let (alphabet, target) = load(&corpus("weak").join(&row["file"]));
            let mut teacher = ExactWeak::new(target).unwrap();
            let counts = weak::learn(&mut teacher, &alphabet, &Options::default()).unwrap().counts;
            sums[0].0 += words_with_counterexamples(counts) as f64;
            sums[0].1 += counts.equivalence_queries as f64;
            sums[1].0 += number("membership_queries") as f64;
            sums[1].1 += number("equivalence_queries") as f64;
        }
    }
    sums
}

#[test]
#[ignore = "needs the corpus"]
fn the_tree_learner_asks_less_than_roll() {
    let [ours, roll] = totals(|file, _| file.starts_with("patterns"));
    assert!((ours.0 + ours.1) / (roll.0 + roll.1) <= 0.40, "{ours:?} {roll:?}");
    let [ours, roll] = totals(|file, states| file.starts_with("random") && states >= 300);
    assert!(ours.0 / roll.0 <= 0.90 && ours.1 / roll.1 <= 0.10, "{ours:?} {roll:?}");
}

#[test]
#[ignore = "needs Spot"]
fn guessing_pays_on_conjunctions_of_patterns() {
    let (mut queries, mut edges) = (0, 0);
    for target in conjunctions(&mut rng(2027), 200) {
        let mut teacher = ExactWeak::new(target.clone()).unwrap();
        let learned = weak::learn(&mut teacher, &propositions(5), &Options::default()).unwrap();
        assert_eq!(learned.model, target);
        queries += learned.counts.queries();
        edges += (target.state_count() * target.letter_count()) as u64;
    }
    println!("{queries} queries for {edges} edges");
    assert!(100 * queries <= 64 * edges, "{queries} queries for {edges} edges");
}

#[test]
#[ignore = "needs the corpus"]
fn the_patterns_are_learned_without_an_equivalence_oracle() {
    let (mut runs, mut right) = (0, 0);
    for file in corpus_files("weak/patterns") {
        let (alphabet, target) = load(&file);
        for seed in 0..5 {
            let mut teacher = BlackBox::<Weak>::new(&target, seed);
            let learned = weak::learn(&mut teacher, &alphabet, &options(Algorithm::Tree, seed));
            runs += 1;
            right += u32::from(learned.unwrap().model == target);
        }
    }
    assert!(100 * right >= 98 * runs, "{right} of {runs}");
}

#[test]
#[ignore = "needs the corpus"]
fn dfas_take_no_more_words_than_aalpy_asks() {
    let mut compared = 0;
    for row in corpus_table("files/aalpy.tsv") {
        let algorithm = match &*row["algorithm"] {
            "KV" if row["file"].starts_with("dot-dfa/random") => Algorithm::Tree,
            "Lstar" if row["file"].starts_with("dot-dfa/random") => Algorithm::Table,
            _ => continue,
        };
        let (alphabet, target) = load(&corpus("files").join(&row["file"]));
        let mut teacher = ExactDfa::new(target.clone());
        let learned = dfa::learn(&mut teacher, &alphabet, &options(algorithm, 0)).unwrap();
        assert_eq!(learned.model, target);
        let theirs: u64 = row["distinct_words_asked"].parse().unwrap();
        assert!(learned.counts.membership_queries <= theirs);
        // Its words include the counterexamples. With those, the two are level.
        assert!(100 * words_with_counterexamples(learned.counts) <= 103 * theirs, "{row:?}");
        compared += 1;
    }
    assert_eq!(compared, 8);
}

//! The one-counter learner: its time, its queries, the size of its results, and how the
//! decomposition scales. No other black-box learner of these automata has public code to run.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/roca/targets.rs"]
mod targets;

use lariat::automata::{DeterministicBuf, OneCounterBuf};
use lariat::learn::roca::decompose;
use lariat::learn::{Evidence, Learned, Options};
use lariat::model::{Letter, State};
use lariat::teach::exact::ExactRoca;

use crate::common;
use crate::measure::{compare, report, seconds};

pub fn run() {
    let minoca = targets::corpus("minoca");
    let times = minoca.iter().map(|(_, target)| seconds(1, || learn_exactly(target)) * 1e3);
    report("MinOCA's 15-state targets, median time", "ms", median(times.collect()));

    queries_and_sizes(&["plain", "reset", "sparse"].map(targets::corpus).concat());

    let families = [targets::PLAIN, targets::RESET, targets::SPARSE].into_iter().cycle();
    let large =
        families.zip(0..6).map(|(family, seed)| family.counting(100, 3, &mut common::rng(seed)));
    let times = large.map(|target| seconds(1, || learn_exactly(&target)));
    report("Six 100-state targets, median time", "s", median(times.collect()));

    let target = targets::PLAIN.counting(8, 2, &mut common::rng(0));
    growth("a segment that repeats", [50, 500].map(|depth| target.unfold(depth).unwrap().graph));
    growth("a segment of aⁿbⁿcⁿ", [30, 100].map(three_equal_runs));
}

fn learn_exactly(target: &OneCounterBuf) -> Learned<OneCounterBuf> {
    let mut teacher = ExactRoca::new(target.clone());
    let learned = targets::learn(&mut teacher, target.letter_count(), &Options::default());
    assert_eq!(learned.evidence, Evidence::Proved);
    learned
}

fn queries_and_sizes(random: &[(String, OneCounterBuf)]) {
    let recorded = common::corpus_table("roca/prototype.tsv");
    let (mut queries, mut theirs, mut ratios) = (0, 0.0, Vec::new());
    for (name, target) in random {
        let (learned, row) =
            (learn_exactly(target), recorded.iter().find(|row| row["file"] == *name));
        theirs += row.unwrap()["membership_queries"].parse::<f64>().unwrap();
        queries += learned.counts.membership_queries;
        ratios.push(learned.model.state_count() as f64 / target.state_count() as f64);
    }
    compare(
        "330 random targets, membership",
        "queries",
        queries as f64,
        "the corpus's record",
        theirs,
    );
    let no_larger = ratios.iter().filter(|&&ratio| ratio <= 1.0).count();
    report("Their results that are no larger than the target", "of 330", no_larger as f64);
    report("Result size to target size, worst", "×", ratios.iter().copied().fold(0.0, f64::max));
    report("Result size to target size, median", "×", median(ratios));
}

/// The exponent with which the time grows from the smaller segment to the larger.
fn growth(what: &str, segments: [DeterministicBuf; 2]) {
    let [small, large] = segments.each_ref().map(DeterministicBuf::state_count);
    let [quick, slow] = segments.map(|segment| seconds(3, || decompose(&segment)));
    report(&format!("Decomposing {what}, {large} states"), "ms", slow * 1e3);
    let exponent = (slow / quick).ln() / (large as f64 / small as f64).ln();
    report(
        &format!("Growth from {small} states (the paper's is n² log n)"),
        "as exponent",
        exponent,
    );
}

/// The DFA of aⁿbⁿcⁿ for n from 1 to `most`.
fn three_equal_runs(most: usize) -> DeterministicBuf {
    let mut tree = DeterministicBuf::new(3, false);
    let dead = tree.add_state(false);
    Letter::range(3).for_each(|letter| tree.set_next(State(0), letter, dead));
    for n in 1..=most {
        let end = (0..3 * n).map(|at| Letter::at(at / n)).fold(State(0), |state, letter| {
            if tree.next(state, letter) == dead {
                let new = tree.add_state(false);
                Letter::range(3).for_each(|letter| tree.set_next(new, letter, dead));
                tree.set_next(state, letter, new);
            }
            tree.next(state, letter)
        });
        tree.set_accepting(end, true);
    }
    tree.minimize_finite()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

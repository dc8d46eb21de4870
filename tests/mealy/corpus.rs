//! The 19 models of real protocol implementations.

use lariat::automata::MealyMachine;
use lariat::learn::Evidence;

use crate::common::corpus_table;
use crate::mealy::device::{Device, Fault, is_exact, learn_exactly, real_models};

fn mqtt_and_tls() -> impl Iterator<Item = (String, MealyMachine)> {
    real_models()
        .into_iter()
        .filter(|(name, _)| name.starts_with("mqtt") || name.starts_with("tls"))
}

#[test]
#[ignore = "needs the corpus"]
fn an_exact_teacher_is_asked_less_than_by_aalpy() {
    let (mut queries, mut symbols) = (0, 0);
    for (name, target) in real_models() {
        let learned = learn_exactly(&target);
        assert!(
            learned.evidence == Evidence::Proved && is_exact(&learned.model, &target),
            "{name}"
        );
        queries += learned.counts.membership_queries;
        symbols += learned.counts.symbols;
    }
    let rows = corpus_table("files/aalpy.tsv").into_iter();
    let rows =
        rows.filter(|row| row["file"].starts_with("dot-mealy") && row["algorithm"] == "Lsharp");
    let theirs: u64 = rows.map(|row| row["queries_run"].parse::<u64>().unwrap()).sum();
    println!("{queries} queries and {symbols} symbols; AALpy asks {theirs} queries");
    assert!(queries <= theirs);
}

#[test]
#[ignore = "needs the corpus"]
fn testing_alone_finds_the_real_models() {
    const SEEDS: usize = 10;
    let (models, mut right, mut symbols) = (real_models(), 0, [0; SEEDS]);
    for (name, target) in &models {
        let runs = symbols.iter_mut().zip(0..).map(|(symbols, seed)| {
            let learned = Device::new(target).learn(seed);
            *symbols += learned.counts.symbols;
            usize::from(is_exact(&learned.model, target))
        });
        let exact: usize = runs.sum();
        println!("{name}: {exact} of {SEEDS}");
        assert!(exact * 5 >= SEEDS * 4, "{name}");
        right += exact;
    }
    println!("{right} of {} runs are exact; symbols by seed: {symbols:?}", SEEDS * models.len());
    assert!(right * 100 >= 97 * SEEDS * models.len());
    assert!(symbols.iter().all(|&symbols| symbols <= 1_500_000));
}

#[test]
#[ignore = "needs the corpus"]
fn wrong_replies_do_no_harm() {
    for fault in [Fault::Swapped, Fault::Lost, Fault::Stale] {
        for rate in [0.01, 0.05] {
            let mut symbols = 0;
            for (name, target) in mqtt_and_tls() {
                for seed in 0..10 {
                    let learned = Device::noisy(&target, (rate, fault), seed).learn(seed);
                    assert!(is_exact(&learned.model, &target), "{name} {fault:?} {rate} {seed}");
                    symbols += learned.counts.symbols;
                }
            }
            println!("{fault:?} at {rate}: {symbols} symbols");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn confirming_costs_little_without_noise() {
    let [guarded, trusting] = [false, true].map(|reliable| {
        let mut symbols = 0;
        for (_, target) in mqtt_and_tls() {
            for seed in 0..10 {
                let mut device = Device::new(&target);
                device.reliable = reliable;
                symbols += device.learn(seed).counts.symbols;
            }
        }
        symbols
    });
    println!("{guarded} symbols with confirmation, {trusting} without");
    assert!(guarded * 100 <= trusting * 110);
}

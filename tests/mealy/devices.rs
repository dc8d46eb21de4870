//! Default tests on models of real implementations, the five industrial ones apart.

use std::path::Path;

use lariat::automata::{Alphabet, MealyMachine, Model};
use lariat::format::{self, ReadOptions};
use rand::seq::SliceRandom;

use crate::common::{corpus_files, rng};
use crate::mealy::device::{Device, Fault, is_exact};

/// The families that no tuning has seen.
const HELD_OUT: [&str; 10] = [
    "bank",
    "bitvise",
    "ble-ti",
    "bsafe",
    "edhoc-rise",
    "hbmqtt",
    "passport",
    "tcp",
    "tinydtls",
    "xray",
];

/// The models whose file names are `wanted`, with those names.
fn models(wanted: impl Fn(&str) -> bool) -> Vec<(String, MealyMachine)> {
    let read = |path: &Path| {
        let name = path.file_name()?.to_str()?.strip_suffix(".dot").filter(|name| wanted(name))?;
        let text = std::fs::read_to_string(path).unwrap();
        match format::read(&text, &ReadOptions::default()).unwrap().model {
            Model::Mealy(machine) => Some((name.to_owned(), machine)),
            _ => panic!("{name} is no Mealy machine"),
        }
    };
    corpus_files("devices").iter().filter_map(|path| read(path)).collect()
}

fn is_held_out(name: &str) -> bool {
    HELD_OUT.iter().any(|family| name.split("--").next() == Some(family))
}

/// The seeds to run: `few`, unless `LARIAT_SEEDS` asks for more.
fn seeds(few: u64) -> u64 {
    std::env::var("LARIAT_SEEDS").map_or(few, |count| count.parse().unwrap())
}

/// The share of exact runs, and the geometric mean of their symbols. Odd seeds shuffle the inputs.
fn learn_all(title: &str, models: &[(String, MealyMachine)], seeds: u64) -> (f64, f64) {
    let (mut exact, mut logarithms) = (0, 0.0);
    for (name, target) in models {
        for seed in 0..seeds {
            let mut inputs: Vec<_> = target.inputs.names().collect();
            if seed % 2 == 1 {
                inputs.shuffle(&mut rng(seed));
            }
            let target = target.over(&Alphabet::events(inputs).unwrap());
            let learned = Device::new(&target).learn(seed);
            assert_eq!(learned.evidence.name(), "tested", "{name}, seed {seed}");
            logarithms += (learned.counts.symbols as f64).ln();
            if is_exact(&learned.model, &target) {
                exact += 1;
            } else {
                println!("missed: {name}, seed {seed}");
            }
        }
    }
    let runs = models.len() as f64 * seeds as f64;
    let mean = (logarithms / runs).exp();
    println!("{title}: {exact} of {runs} runs are exact, at {mean:.0} symbols");
    (f64::from(exact) / runs, mean)
}

#[test]
#[ignore = "needs the corpus"]
fn real_implementations_are_learned_by_default() {
    let tuning = models(|name| !is_held_out(name) && !name.starts_with("asml"));
    let held_out = models(is_held_out);
    let (tuned, tuned_cost) = learn_all("tuning", &tuning, seeds(1));
    let (unseen, unseen_cost) = learn_all("held out", &held_out, seeds(1));
    assert!(tuned >= 0.96 && unseen >= 0.98);
    let share = tuning.len() as f64 / (tuning.len() + held_out.len()) as f64;
    assert!(tuned_cost.powf(share) * unseen_cost.powf(1.0 - share) <= 50_000.0);
}

#[test]
#[ignore = "needs the corpus"]
fn even_noise_is_no_reason_to_doubt_a_model() {
    let targets = models(|name| {
        name.ends_with("regular") && name.contains("1.0.2")
            || name.ends_with("ActiveMQ__non_clean")
            || name.ends_with("lockout3")
    });
    for (rate, fault) in
        [(0.01, Fault::Swapped), (0.05, Fault::Swapped), (0.01, Fault::Lost), (0.05, Fault::Lost)]
    {
        let runs =
            targets.iter().flat_map(|(_, target)| (0..seeds(3)).map(move |seed| (target, seed)));
        let good = runs.clone().filter(|&(target, seed)| {
            let learned = Device::noisy(target, (rate, fault), seed).learn(seed);
            learned.evidence.name() == "tested" && is_exact(&learned.model, target)
        });
        let (good, runs) = (good.count(), runs.count());
        println!("{fault:?} at {rate}: {good} of {runs} runs are exact and finished");
        assert!(runs > 0 && 30 * good >= 29 * runs);
    }
}

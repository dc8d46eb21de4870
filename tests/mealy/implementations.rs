//! Models of real implementations, and how often the default tests find them.

use std::path::Path;

use lariat::automata::{Alphabet, MealyMachine, Model};
use lariat::format::{self, ReadOptions};
use rand::seq::SliceRandom;

use super::device::{Device, Fault, is_exact};
use crate::common::{corpus_files, project, rng};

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

type Named = (String, MealyMachine);

fn read(path: &Path) -> Named {
    let text = std::fs::read_to_string(path).unwrap();
    match format::read(&text, &ReadOptions::default()).unwrap().model {
        Model::Mealy(machine) => (path.file_stem().unwrap().display().to_string(), machine),
        _ => panic!("{path:?} holds no Mealy machine"),
    }
}

/// The models whose names are `wanted`.
pub fn models(wanted: impl Fn(&str) -> bool) -> Vec<Named> {
    let is_wanted = |path: &Path| {
        path.file_name().unwrap().to_str().unwrap().strip_suffix(".dot").is_some_and(&wanted)
    };
    corpus_files("devices").iter().filter(|path| is_wanted(path)).map(|path| read(path)).collect()
}

pub fn is_held_out(name: &str) -> bool {
    HELD_OUT.iter().any(|family| name.split("--").next() == Some(family))
}

/// Behaviour that random walks seldom find: a delayed effect, silent steps, and a counter.
pub fn hard_cases() -> [(&'static str, Vec<Named>); 4] {
    let family = |prefix: &str| models(|name| name.starts_with(prefix));
    let handshake = read(&project("tests/oracle/fixtures/silent-handshake.dot"));
    [
        ("Redis", family("redis--")),
        ("Pion DTLS", family("pion--")),
        ("FTP lockouts", family("ftp--lockout")),
        ("a silent handshake", vec![handshake]),
    ]
}

/// How some runs of the learner went.
#[derive(Debug, Default)]
pub struct Runs {
    pub count: usize,
    /// The model and seed of each run that was not exact, or did not finish.
    pub missed: Vec<(String, u64)>,
    symbol_logarithms: f64,
}

impl Runs {
    fn run(&mut self, name: &str, mut device: Device<'_>, seed: u64) {
        let learned = device.learn(seed);
        self.count += 1;
        self.symbol_logarithms += (learned.counts.symbols as f64).ln();
        if learned.evidence.name() != "tested" || !is_exact(&learned.model, device.target) {
            self.missed.push((name.to_owned(), seed));
        }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            missed: [self.missed, other.missed].concat(),
            symbol_logarithms: self.symbol_logarithms + other.symbol_logarithms,
        }
    }

    /// The share that were exact.
    pub fn share(&self) -> f64 {
        1.0 - self.missed.len() as f64 / self.count as f64
    }

    /// The geometric mean of their symbols.
    pub fn symbols(&self) -> f64 {
        (self.symbol_logarithms / self.count as f64).exp()
    }
}

/// Learns each model once for each seed. Odd seeds shuffle the inputs.
pub fn learn_all(models: &[Named], seeds: u64) -> Runs {
    let mut runs = Runs::default();
    for (name, target) in models {
        for seed in 0..seeds {
            let mut inputs: Vec<_> = target.inputs.names().collect();
            if seed % 2 == 1 {
                inputs.shuffle(&mut rng(seed));
            }
            runs.run(name, Device::new(&target.over(&Alphabet::events(inputs).unwrap())), seed);
        }
    }
    runs
}

/// Learns a TLS server, an MQTT broker and an FTP server whose replies are sometimes wrong.
pub fn learn_noisily(noise: (f64, Fault), seeds: u64) -> Runs {
    let mut runs = Runs::default();
    for (name, target) in models(|name| {
        name.ends_with("regular") && name.contains("1.0.2")
            || name.ends_with("ActiveMQ__non_clean")
            || name.ends_with("lockout3")
    }) {
        (0..seeds).for_each(|seed| runs.run(&name, Device::noisy(&target, noise, seed), seed));
    }
    runs
}

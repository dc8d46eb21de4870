//! How often the default tests find the models of real implementations, and for how many symbols.

use crate::mealy::device::{self, Fault};
use crate::measure::report;
use implementations::{Runs, hard_cases, is_held_out, learn_all, learn_noisily, models};

#[path = "../../tests/mealy/implementations.rs"]
mod implementations;

pub fn run() {
    let is_industrial = |name: &str| name.starts_with("asml");
    let tuning = learn_all(&models(|name| !is_held_out(name) && !is_industrial(name)), 20);
    show("tuned on", &tuning);
    let held_out = learn_all(&models(is_held_out), 20);
    show("held out", &held_out);
    show("both", &tuning.with(held_out));
    for (name, targets) in hard_cases() {
        show(name, &learn_all(&targets, 100));
    }
    show("industrial", &learn_all(&models(is_industrial), 3));
    for rate in [0.01, 0.05] {
        show(&format!("{rate} of replies wrong"), &learn_noisily((rate, Fault::Swapped), 10));
    }
}

fn show(work: &str, runs: &Runs) {
    let exact = runs.count - runs.missed.len();
    let (count, percent) = (runs.count, 100.0 * runs.share());
    report(&format!("{work}: {exact} of {count} exact, {percent:.2}%"), "symbols", runs.symbols());
    for missed in runs.missed.chunk_by(|one, other| one.0 == other.0) {
        report(&format!("… missed {}", missed[0].0), "runs", missed.len() as f64);
    }
}

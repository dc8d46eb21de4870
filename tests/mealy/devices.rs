//! Default tests on models of real implementations, the five industrial ones apart.

use crate::mealy::device::Fault;
use crate::mealy::implementations::{hard_cases, is_held_out, learn_all, learn_noisily, models};

#[test]
#[ignore = "needs the corpus"]
fn real_implementations_are_learned_by_default() {
    let tuning = learn_all(&models(|name| !is_held_out(name) && !name.starts_with("asml")), 1);
    let held_out = learn_all(&models(is_held_out), 1);
    assert!(tuning.share() >= 0.96 && held_out.share() >= 0.98, "{tuning:?} {held_out:?}");
    assert!(tuning.with(held_out).symbols() <= 50_000.0);
}

#[test]
#[ignore = "needs the corpus"]
fn what_random_walks_miss_is_found() {
    for (name, targets) in hard_cases() {
        let runs = learn_all(&targets, 3);
        assert!(runs.share() >= 0.97, "{name}: {runs:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn even_noise_is_no_reason_to_doubt_a_model() {
    for (rate, fault) in
        [(0.01, Fault::Swapped), (0.05, Fault::Swapped), (0.01, Fault::Lost), (0.05, Fault::Lost)]
    {
        let runs = learn_noisily((rate, fault), 3);
        assert!(runs.share() >= 29.0 / 30.0, "{fault:?} at {rate}: {runs:?}");
    }
}

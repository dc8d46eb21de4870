//! Models and logs of real implementations.

use lariat::format::svg;
use lariat::learn::passive;
use lariat::trace::Sessions;

use super::pictures::assert_readable;
use super::previous::symbols_until_exact;
use super::*;
use crate::common::corpus_files;

/// The models whose names contain one of `parts`, in the order of their names.
fn devices(parts: &[&str]) -> Vec<(String, MealyMachine)> {
    let named = corpus_files("devices").into_iter().filter_map(|path| {
        let name = path.file_name()?.to_str()?.strip_suffix(".dot")?.to_owned();
        parts.iter().any(|part| name.contains(part)).then(|| {
            (
                name,
                machine_of(load(&std::fs::read_to_string(path).unwrap()).document().unwrap())
                    .clone(),
            )
        })
    });
    named.collect()
}

fn share_inputs(one: &MealyMachine, other: &MealyMachine) -> bool {
    let (ours, theirs) = (&one.inputs, &other.inputs);
    ours.names().len() == theirs.names().len()
        && ours.names().all(|name| theirs.position(name).is_some())
}

#[test]
#[ignore = "needs the corpus"]
fn tests_tell_any_two_versions_of_openssl_apart() {
    let (versions, mut pairs, mut shortest) = (devices(&["openssl--"]), 0, 0);
    for (name, model) in &versions {
        for (other, system) in versions.iter().filter(|(_, system)| share_inputs(model, system)) {
            let system = system.over(&model.inputs);
            let Some(best) = model.shortest_difference(&system) else { continue };
            let found =
                counterexample(model, &system, 0).unwrap_or_else(|| panic!("{name}, {other}"));
            (pairs, shortest) = (pairs + 1, shortest + usize::from(found.len() == best.len()));
        }
    }
    println!("{shortest} of {pairs} counterexamples are shortest");
    assert!(pairs > 200 && shortest * 100 >= 99 * pairs);
}

#[test]
#[ignore = "needs the corpus"]
fn tests_find_mutants() {
    let (mut mutants, mut shortest) = (0, 0);
    for (seed, (name, model)) in (0..).zip(devices(&["--"])) {
        let rng = &mut rng(seed);
        let differing = std::iter::repeat_with(|| mutant(&model, rng))
            .filter_map(|system| Some((model.shortest_difference(&system)?, system)));
        for (best, system) in differing.take(2) {
            let found = counterexample(&model, &system, seed).unwrap_or_else(|| panic!("{name}"));
            (mutants, shortest) = (mutants + 1, shortest + usize::from(found.len() == best.len()));
        }
    }
    println!("{shortest} of {mutants} counterexamples are shortest");
    assert!(shortest * 100 >= 95 * mutants);
}

#[test]
#[ignore = "needs the corpus"]
fn the_version_before_cuts_the_cost_of_an_openssl_server() {
    let mut series = [
        devices(&["openssl--openssl_"]),
        devices(&["_server_regular"]),
        devices(&["openssl--servers_"]),
    ];
    series[1].retain(|(name, _)| name.starts_with("openssl"));
    let (mut alone, mut helped) = (0, 0);
    for pair in series.iter().flat_map(|versions| versions.windows(2)) {
        let [(_, before), (name, target)] = pair else { unreachable!() };
        for seed in 0..3 {
            let with =
                symbols_until_exact(target, Some(before), seed).unwrap_or_else(|| panic!("{name}"));
            // A run that fails without help has no cost to compare with.
            if let Some(without) = symbols_until_exact(target, None, seed) {
                (alone, helped) = (alone + without, helped + with);
            }
        }
    }
    println!("{helped} symbols with the version before, {alone} without");
    assert!(100 * helped <= 60 * alone);
}

#[test]
#[ignore = "needs the corpus"]
fn the_jsse_client_is_learned_from_a_damaged_copy() {
    let (_, target) = devices(&["clients_jsse"]).remove(0);
    for seed in 0..2 {
        let (rng, mut copy) = (&mut rng(seed), target.clone());
        for _ in 0..5 {
            let edge =
                copy.reactions[rng.random_range(0..target.reactions.len())].as_mut().unwrap();
            edge.target = State::at(rng.random_range(0..target.state_count()));
        }
        println!(
            "{} symbols",
            symbols_until_exact(&target, Some(&copy), seed).expect("it is exact")
        );
    }
}

/// The share of the sessions in `log` that `model` gets wrong or does not know, in per cent.
fn mispredicted(model: &MealyMachine, log: &str) -> f64 {
    let is_right = |session: &&str| {
        let steps = session.split(' ').skip(2).filter_map(|step| step.split_once('/'));
        let (inputs, expected): (Vec<_>, Vec<_>) = steps.unzip();
        let word: Option<Word> =
            inputs.iter().map(|name| model.inputs.position(name).map(Letter::at)).collect();
        word.is_some_and(|word| outputs(model, &word) == expected)
    };
    let sessions = log.lines().skip(1);
    100.0 - 100.0 * sessions.clone().filter(is_right).count() as f64 / sessions.count() as f64
}

#[test]
#[ignore = "needs the corpus"]
fn models_from_logs_predict_fresh_sessions() {
    let logs = corpus_files("logs").into_iter().map(|path| path.display().to_string());
    let errors = logs.filter(|path| path.ends_with(".long.dat")).map(|path| {
        let read = |kind| std::fs::read_to_string(path.replace(".long.", kind)).unwrap();
        let mut sessions = Sessions::default();
        sessions.read(read(".long.").as_bytes(), None).unwrap();
        let model = passive::learn(&sessions, 0).unwrap().model;
        assert!(mispredicted(&model, &read(".long.")) < 1e-9, "{path}");
        mispredicted(&model, &read(".fresh."))
    });
    let errors: Vec<_> = errors.collect();
    let mean = |errors: &[f64]| errors.iter().sum::<f64>() / errors.len() as f64;
    // Every third log was kept out of the tuning.
    let unseen: Vec<_> = errors.iter().copied().skip(2).step_by(3).collect();
    println!(
        "{:.2}% in all, {:.2}% on the logs set aside: {errors:.1?}",
        mean(&errors),
        mean(&unseen)
    );
    assert!(mean(&errors) <= 5.5);
}

#[test]
#[ignore = "needs the corpus"]
fn pictures_of_protocols_fit_a_page() {
    let mut models = devices(&["ftp--", "redis--", "MQTT", "emq--"]);
    models.retain(|(_, machine)| machine.state_count() <= 25);
    assert_eq!(models.len(), 21);
    for (name, machine) in models {
        assert_readable(&svg::draw(&Model::Mealy(machine).into(), None).unwrap(), &name);
    }
}

//! The Mealy learner beside AALpy's L#, and its growth with the target.

use std::process::Command;

use lariat::automata::{MealyMachine, Reaction};
use lariat::model::State;

use crate::common::{project, rng};
use crate::measure::{compare, output, report, scratch, seconds};
use device::{Device, is_exact, learn_exactly, random_machine, real_models};

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/mealy/device.rs"]
pub mod device;

pub fn run() {
    let real: Vec<_> = real_models().into_iter().map(|(_, model)| model.minimize()).collect();
    beside_aalpy("19 real models", &real);
    let random = |states| random_machine([states, 10, 4], &mut rng(1)).minimize();
    beside_aalpy("random, 100 states", &[random(100)]);

    growth([1_000, 10, 4], [4_000, 10, 4]);
    growth([1_000, 2, 2], [4_000, 2, 2]);
    growth([100, 25, 4], [100, 200, 4]);
    growth([1_000, 25, 4], [1_000, 200, 4]);

    for target in [100, 1000].map(random) {
        let states = target.state_count();
        let time = seconds(1, || assert!(is_exact(&Device::new(&target).learn(0).model, &target)));
        report(&format!("random, {states} states, by testing"), "ms", time * 1e3);
    }
    let symbols = real.iter().map(|target| Device::new(target).learn(0).counts.symbols);
    report("19 real models, by testing", "symbols", symbols.sum::<u64>() as f64);
}

/// The time with an exact teacher, for two random machines with so many states, inputs and outputs.
fn growth(small: [usize; 3], large: [usize; 3]) {
    let [small, large] = [small, large].map(|sizes @ [_, inputs, outputs]| {
        let target = random_machine(sizes, &mut rng(2)).minimize();
        let (states, mut queries) = (target.state_count(), 0);
        let time = seconds(2, || queries = learn_exactly(&target).counts.queries());
        let work = format!("random, {states} states, {inputs} inputs, {outputs} outputs");
        report(&format!("{work}, exact teacher"), "ms", time * 1e3);
        report("… asked", "queries", queries as f64);
        time
    });
    report("… time of the larger against the smaller", "times", large / small);
}

/// Both sides have an exact teacher, whose time is included.
fn beside_aalpy(work: &str, targets: &[MealyMachine]) {
    let (mut their_time, mut their_queries) = (0.0, 0.0);
    for target in targets {
        assert_eq!(target.initial, State(0));
        let pair = |Reaction { output, target }| [output.0, target.0];
        let row = |state| target.row(state).iter().map(|&it| it.map(pair)).collect::<Vec<_>>();
        let rows: Vec<_> = State::range(target.state_count()).map(row).collect();
        let (script, file) = (project("benches/peers/mealy_aalpy.py"), scratch("mealy.json"));
        std::fs::write(&file, serde_json::to_vec(&rows).unwrap()).unwrap();
        let printed = output(Command::new("python3").arg(script).arg(file));
        let (time, queries): (f64, f64) = serde_json::from_str(&printed).unwrap();
        their_time += time;
        their_queries += queries;
    }
    let learn_all = || targets.iter().map(|it| learn_exactly(it).counts.membership_queries).sum();
    let queries: u64 = learn_all();
    compare(work, "ms", seconds(1, learn_all) * 1e3, "AALpy L#", their_time * 1e3);
    compare(work, "queries", queries as f64, "AALpy L#", their_queries);
}

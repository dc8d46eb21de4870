//! Seeded inputs, as files.
//!
//! `system` is a black box: a line for each state, with an output and a target for each input.
//! As a Büchi automaton, it accepts the words on which it gives output 1 infinitely often.

use std::fmt::Write;
use std::path::Path;

use lariat::automata::{MealyMachine, Model, Reaction};
use lariat::format::{self, Format};
use lariat::model::{Letter, State};
use rand::RngExt;

use crate::common::rng;
use crate::mealy::device::{machine, random_machine};

/// Nothing was tuned on the inputs of this seed.
const SEED: u64 = 2;

/// The steps in a log: over three minutes of a loop of 10 ms.
const STEPS: usize = 20_000;

fn write(folder: &Path, name: &str, contents: impl AsRef<[u8]>) {
    std::fs::write(folder.join(name), contents).unwrap();
}

/// The Booleans and the numbers that so many requirements speak of.
fn signals(requirements: usize) -> (usize, usize) {
    (requirements / 2, requirements / 8)
}

/// Requirements about the past, which is all that Reelay takes, in both spellings.
pub fn requirements(folder: &Path, count: usize) {
    let ((booleans, numbers), mut rng) = (signals(count), rng(SEED));
    let mut ours: String = (0..booleans).map(|at| format!("signal b{at}\n")).collect();
    ours.extend((0..numbers).map(|at| format!("signal n{at}: i16\n")));
    let mut theirs = String::new();
    for number in 0..count {
        let [a, b, c] = [(); 3].map(|()| format!("b{}", rng.random_range(0..booleans)));
        let high = format!("n{} > {}", rng.random_range(0..numbers), rng.random_range(700..1000));
        let low = rng.random_range(1..20);
        let far = low + rng.random_range(20..500);
        let (lariat, reelay) = match number % 4 {
            0 => (format!("{high} & {a} -> {b}"), format!("({{{high}}} and {{{a}}}) -> {{{b}}}")),
            1 => (
                format!("{a} & Y !{a} -> O[{low}:{far}] {b}"),
                format!("({{{a}}} and pre(not {{{a}}})) -> once[{low}:{far}] {{{b}}}"),
            ),
            2 => (
                format!("H[0:{far}] {high} -> {a} | {b}"),
                format!("(historically[0:{far}] {{{high}}}) -> ({{{a}}} or {{{b}}})"),
            ),
            _ => (
                format!("{a} & {high} -> ({b} S[0:{far}] {c})"),
                format!("({{{a}}} and {{{high}}}) -> ({{{b}}} since[0:{far}] {{{c}}})"),
            ),
        };
        writeln!(ours, "r{number}: G({lariat})").unwrap();
        writeln!(theirs, "{reelay}").unwrap();
    }
    write(folder, "set.ltl", ours);
    write(folder, "set.reelay", theirs);
}

/// Those requirements, and a log in which switches flip now and then and numbers drift. It is also
/// written as a monitor's input words: the Booleans, a bit each, and then the numbers.
pub fn bench_log(folder: &Path, count: usize) {
    requirements(folder, count);
    let ((booleans, numbers), mut rng) = (signals(count), rng(SEED));
    let names = (0..booleans).map(|at| format!("b{at}"));
    let names = Vec::from_iter(names.chain((0..numbers).map(|at| format!("n{at}"))));
    let (mut csv, mut words) = (names.join(",") + "\n", Vec::new());
    let mut switches = Vec::from_iter((0..booleans).map(|_| u32::from(rng.random_bool(0.5))));
    let mut levels = vec![500_u32; numbers];
    for _ in 0..STEPS {
        switches.iter_mut().for_each(|switch| *switch ^= u32::from(rng.random_bool(0.02)));
        for level in &mut levels {
            *level = (*level + rng.random_range(0..=40)).clamp(20, 1020) - 20;
        }
        let cells = Vec::from_iter(switches.iter().chain(&levels).map(u32::to_string));
        writeln!(csv, "{}", cells.join(",")).unwrap();
        let pack = |bits: &[u32]| bits.iter().rfold(0, |word, bit| word << 1 | bit);
        words.extend(switches.chunks(32).map(pack).chain(levels.iter().copied()));
    }
    write(folder, "log.csv", csv);
    write(folder, "log.words", Vec::from_iter(words.iter().flat_map(|word| word.to_ne_bytes())));
    write(folder, "log.width", (words.len() / STEPS).to_string());
}

fn black_box(folder: &Path, system: &MealyMachine) {
    let pair = |it: &Reaction| format!("{} {} ", it.output.0, it.target.0);
    let row = |state| system.row(state).iter().flatten().map(pair).collect::<String>() + "\n";
    write(folder, "system", State::range(system.state_count()).map(row).collect::<String>());
    write(folder, "inputs", Vec::from_iter(system.inputs.names()).join("\n") + "\n");
}

fn save(folder: &Path, name: &str, machine: MealyMachine) {
    write(folder, name, format::write(&Model::Mealy(machine).into(), Format::Dot).unwrap());
}

/// A device, its model, an earlier version with three other transitions, and rules that it keeps.
pub fn device(folder: &Path, states: usize) {
    let mut rng = rng(SEED);
    let model = random_machine([states, 10, 4], &mut rng);
    let mut old = model.clone();
    for _ in 0..3 {
        let cell = rng.random_range(0..old.reactions.len());
        old.reactions[cell].as_mut().unwrap().target = State::at(rng.random_range(0..states));
    }
    black_box(folder, &model);
    save(folder, "model.dot", model);
    save(folder, "old.dot", old);
    let rule = |input| format!("G(i{input} -> F[1:{}] (o0 | o1 | o2 | o3))\n", 5 + input);
    write(folder, "rules.ltl", (0..10).map(rule).collect::<String>());
}

/// Its inputs put, get and look, and its outputs are "done", "full" and "empty".
pub fn queue(folder: &Path, places: usize) {
    let react = |held: usize, input| match input {
        0 if held == places => (1, held),
        0 => (0, held + 1),
        _ if held == 0 => (2, held),
        1 => (0, held - 1),
        _ => (0, held),
    };
    let model = machine([places + 1, 3, 3], react);
    black_box(folder, &model);
    save(folder, "model.dot", model);
}

pub fn buchi(folder: &Path, states: usize) {
    let mut rng = rng(SEED);
    let react = |_, _| (usize::from(rng.random_bool(0.2)), rng.random_range(0..states));
    black_box(folder, &machine([states, 3, 2], react));
}

/// Sessions of 10 to 40 random inputs to a device of 20 states.
pub fn sessions(folder: &Path, steps: usize) {
    let mut rng = rng(SEED);
    let (device, mut csv) =
        (random_machine([20, 10, 4], &mut rng), "session,input,output\n".to_owned());
    for session in 0..steps / 25 {
        let length = rng.random_range(10..=40);
        let word = Vec::from_iter((0..length).map(|_| Letter(rng.random_range(0..10))));
        for (input, output) in word.iter().zip(device.outputs_on(&word)) {
            writeln!(csv, "{session},i{},o{}", input.0, output.0).unwrap();
        }
    }
    write(folder, "sessions.csv", csv);
}

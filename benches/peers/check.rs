//! `lariat check` beside `autfilt --included-in`, each as a whole process.

use std::fmt::Write;
use std::process::Command;

use lariat::automata::Model;
use lariat::format::{self, ReadOptions};
use rand::RngExt;

use crate::common::{Rng, rng};
use crate::measure::{compare, lariat, process_seconds, report, scratch};

const LETTERS: [&str; 4] = ["!0&!1", "0&!1", "!0&1", "0&1"];

pub fn run() {
    let mut rng = rng(9);
    for (system_states, spec_states) in [(15, 12), (150, 120), (1500, 1200)] {
        let spec = spec(&mut rng, spec_states, false);
        race("holds", &system(&mut rng, system_states, 1.0), &spec, true);
    }
    let (buchi, large) = (system(&mut rng, 1500, 0.3), spec(&mut rng, 1200, false));
    race("Büchi system", &buchi, &large, true);
    race("marks on transitions", &buchi, &spec(&mut rng, 1200, true), true);
    let twin = spec(&mut rng, 100_000, false);
    race("of 10¹⁰ pairs", &twin, &twin, true);
    race("fails", &buchi, &large.replace(" {0}", ""), false);
    explosion();
    large_formulas();
}

/// A ring of 50 events, against formulas whose whole automata pass the limits.
fn large_formulas() {
    let steps = (0..50).map(|i| format!("s{i} -> s{} [label=e{i}]\n", (i + 1) % 50));
    let ring = scratch("check-ring.dot");
    std::fs::write(&ring, format!("digraph {{ __start0 -> s0\n{} }}", String::from_iter(steps)))
        .unwrap();
    let fair: String = (0..30).map(|i| format!("G F e{i} & ")).collect();
    for (name, formula, status) in [
        ("`F[20:100]`, holds", "G(e0 -> F[20:100] e7)", 0),
        ("`O[100:200]`, holds", "G(e0 & O[149:149] e1 -> O[100:200] e7)", 0),
        ("`H[100:200]`, fails", "G(e0 -> H[100:200] !e7)", 1),
        ("30 assumptions of fairness, holds", &format!("{fair} true -> G F e40"), 0),
    ] {
        let seconds =
            process_seconds(5, lariat().arg("check").arg(&ring).args(["--ltl", formula]), status);
        report(&format!("`check`, 50 states against {name}"), "ms", seconds * 1e3);
    }
}

fn hoa(states: usize, acceptance: &str, mut state: impl FnMut(usize, &mut String)) -> String {
    let mut text = format!(
        "HOA: v1\nStates: {states}\nStart: 0\nAP: 2 \"a\" \"b\"\nAcceptance: {acceptance}\n--BODY--\n"
    );
    (0..states).for_each(|number| state(number, &mut text));
    text + "--END--\n"
}

fn mark(accepting: bool) -> &'static str {
    if accepting { " {0}" } else { "" }
}

/// Two random edges a state, and the given share of accepting states.
fn system(rng: &mut Rng, states: usize, share: f64) -> String {
    hoa(states, "1 Inf(0)", |state, text| {
        writeln!(text, "State: {state}{}", mark(rng.random_bool(share))).unwrap();
        for target in [(state + 1) % states, rng.random_range(0..states)] {
            writeln!(text, "[{}] {target}", LETTERS[rng.random_range(0..4)]).unwrap();
        }
    })
}

/// Deterministic and complete. Even states accept, and odd ones have no cycle among themselves. So
/// every word is accepted, but only a search of the whole product shows it.
fn spec(rng: &mut Rng, states: usize, on_transitions: bool) -> String {
    hoa(states, "1 Inf(0)", |state, text| {
        let accepting = state % 2 == 0;
        writeln!(text, "State: {state}{}", mark(accepting && !on_transitions)).unwrap();
        for letter in LETTERS {
            let target = rng.random_range(0..states);
            let target = if accepting || target > state { target } else { target & !1 };
            writeln!(text, "[{letter}] {target}{}", mark(accepting && on_transitions)).unwrap();
        }
    })
}

fn race(case: &str, system: &str, spec: &str, holds: bool) {
    let paths = [("check-system.hoa", system), ("check-spec.hoa", spec)].map(|(name, text)| {
        std::fs::write(scratch(name), text).unwrap();
        scratch(name)
    });
    let status = i32::from(!holds);
    let ours = process_seconds(5, lariat().arg("check").args(&paths), status);
    let mut autfilt = Command::new("autfilt");
    autfilt.args(["-q", "--included-in"]).args([&paths[1], &paths[0]]);
    let theirs = process_seconds(5, &mut autfilt, status);
    let work = format!("`check`, {} product states, {case}", product_states(system, spec));
    compare(&work, "ms", ours * 1e3, "`autfilt --included-in`", theirs * 1e3);
}

fn product_states(system: &str, spec: &str) -> usize {
    let [system, spec] = [system, spec].map(|text| {
        match format::read(text, &ReadOptions::default()).unwrap().model {
            Model::Omega(property) => property.automaton,
            _ => unreachable!("HOA holds automata on infinite words"),
        }
    });
    system.intersection(&spec).unwrap().state_count()
}

/// `F(a & X[40] b)`, whose deterministic automaton has 2⁴⁰ states.
fn explosion() {
    let text = hoa(42, "1 Inf(0)", |state, text| {
        let edges = match state {
            0 => "\n[t] 0\n[0] 1".to_owned(),
            40 => "\n[1] 41".to_owned(),
            41 => " {0}\n[t] 41".to_owned(),
            _ => format!("\n[t] {}", state + 1),
        };
        writeln!(text, "State: {state}{edges}").unwrap();
    });
    let path = scratch("check-explosion.hoa");
    std::fs::write(&path, text).unwrap();
    let seconds = process_seconds(2, lariat().arg("check").args([&path, &path]), 2);
    report("Refusing a determinisation of 2⁴⁰ states", "ms", seconds * 1e3);
}

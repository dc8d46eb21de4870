//! `Accepted?` in process, beside libspot. Every answer is yes, so the whole product is searched.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;

use lariat::automata::{DeterministicBuf, NondeterministicBuf, TreeBuf};
use lariat::check::{Product, accepted, verdict_words};
use lariat::model::{Automaton, Edge, Letter, State};
use rand::RngExt;

use crate::common::{Rng, project, rng};
use crate::measure::{compare, output, scratch, seconds};

pub fn run() {
    let peer = build_peer();
    for (nodes, states, runs) in [(170, 140, 50), (550, 440, 20), (1700, 1400, 3)] {
        let (tree, spec) = instance(&mut rng(nodes as u64), nodes, states);
        let (tree, spec) = (tree.view(), spec.view());
        let product = NondeterministicBuf::reachable(2, &Product::of_tree(&tree, &spec).unwrap());
        let reachable = product.unwrap().view().state_count();

        let words = 2 * verdict_words(nodes * states);
        let ours = seconds(runs, || assert!(accepted(tree, spec, &mut vec![0; words]).unwrap()));
        let input = scratch("accepted.txt");
        std::fs::write(&input, numbers(&tree) + &numbers(&spec)).unwrap();
        let theirs = output(Command::new(&peer).arg(input).arg(runs.to_string()));
        let theirs: Vec<f64> = theirs.split_whitespace().map(|n| n.parse().unwrap()).collect();

        let work = format!("`Accepted?`, {reachable} reachable states");
        compare(&work, "ms", ours * 1e3, "libspot", theirs[0] * 1e3);
        compare(&format!("{work}, memory"), "kB", words as f64 * 4e-3, "libspot", theirs[1] * 1e-3);
    }
}

/// A random binary tree over four letters, and an automaton with no cycle of rejecting states.
fn instance(rng: &mut Rng, nodes: usize, states: usize) -> (TreeBuf, DeterministicBuf) {
    let child = |_| Edge {
        letter: Letter(rng.random_range(0..4)),
        target: State::at(rng.random_range(0..nodes)),
    };
    let tree = TreeBuf::new(4, 2, (0..2 * nodes).map(child).collect()).unwrap();
    let accepting: Vec<_> = (0..states).map(|_| rng.random_bool(0.3)).collect();
    let next = (0..4 * states).map(|cell| {
        loop {
            let (source, target) = (cell / 4, rng.random_range(0..states));
            if accepting[source] || accepting[target] || target > source {
                break State::at(target);
            }
        }
    });
    (tree, DeterministicBuf::from_tables(4, next.collect(), accepting).unwrap())
}

fn numbers(automaton: &impl Automaton) -> String {
    let mut text = format!("{} {}", automaton.state_count(), automaton.slot_count(State(0)));
    for state in State::range(automaton.state_count()) {
        write!(text, "\n{}", u8::from(automaton.is_accepting(state))).unwrap();
        for Edge { letter, target } in automaton.edges(state) {
            write!(text, " {} {}", letter.0, target.0).unwrap();
        }
    }
    text + "\n"
}

fn build_peer() -> PathBuf {
    let prefix = std::env::var("SPOT_PREFIX").expect("SPOT_PREFIX names Spot's installation");
    let (source, peer) = (project("benches/peers/accepted_spot.cpp"), scratch("accepted_spot"));
    let paths = [
        format!("-I{prefix}/include"),
        format!("-L{prefix}/lib"),
        format!("-Wl,-rpath,{prefix}/lib"),
    ];
    let mut compiler = Command::new("c++");
    compiler.args(["-O2", "-std=c++20"]).arg(source).args(paths);
    output(compiler.args(["-lspot", "-lbddx", "-o"]).arg(&peer));
    peer
}

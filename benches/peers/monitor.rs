//! A raw trace in memory with its first violation located, beside a C table loop and
//! regex-automata.

use std::path::Path;
use std::process::Command;

use lariat::automata::{Alphabet, Guards, VerdictMachine};
use lariat::model::{Letter, State};
use lariat::monitor::{ANY_ALPHABET, Model, Monitor, Verdict};
use rand::RngExt;
use regex_automata::dfa::{Automaton, dense};
use regex_automata::{Anchored, Input};

use crate::common::rng;
use crate::measure::{c_program, compare, output, scratch, seconds};

const LONG: usize = 1 << 24;

/// Four successors for each state. The last state is the violation.
type Table = Vec<[u32; 4]>;

pub fn run() {
    let peer = c_program("monitor_table");
    for (states, events) in
        [(7, LONG), (16, LONG), (64, LONG), (1000, LONG), (7, 4096), (7, 256), (7, 32)]
    {
        let (image, trace) = side_by_side(&peer, "deadline", &deadline(states), events);
        if events == LONG {
            beside_regex(states, &image, &trace);
        }
    }
    for states in [64, 1000, 4000, 20_000] {
        side_by_side(&peer, "never forgets", &balance(states), LONG);
    }
}

/// `G(req -> F[0:states - 2] ack)`, where bit 0 is `req` and bit 1 is `ack`.
fn deadline(states: u32) -> Table {
    let waited = |steps: u32| (steps + 1).min(states - 1);
    let rows = (1..states - 1).map(|steps| [waited(steps), waited(steps), 0, 0]);
    [[0, 1, 0, 0]].into_iter().chain(rows).chain([[states - 1; 4]]).collect()
}

/// A sum of the letters modulo `states - 1`. Letter 3 violates when it is zero.
fn balance(states: u32) -> Table {
    let modulus = states - 1;
    let row = |sum| {
        [1, 2, 5, 11]
            .map(|step| if sum == 0 && step == 11 { modulus } else { (sum + step) % modulus })
    };
    (0..modulus).map(row).chain([[modulus; 4]]).collect()
}

/// Random events that keep clear of the violation, then a way to it, then one more event.
fn trace(table: &Table, events: usize) -> Vec<u8> {
    let (mut rng, violation) = (rng(1), table.len() as u32 - 1);
    let (mut trace, mut state) = (Vec::new(), 0);
    while state != violation {
        let next = table[state as usize];
        let letter = match next.iter().position(|&target| target == violation) {
            Some(fatal) if trace.len() >= events => fatal,
            None if trace.len() >= events => usize::from(state == 0),
            _ => std::iter::repeat_with(|| rng.random_range(0..4))
                .find(|&a| next[a] != violation)
                .unwrap(),
        };
        trace.push(letter as u8);
        state = next[letter];
    }
    trace.push(0);
    trace
}

fn image(table: &Table) -> Vec<u8> {
    let alphabet = Alphabet::propositions(["req", "ack"]).unwrap();
    let mut guards = Guards::new(&alphabet);
    let letters = [0, 1, 2, 3].map(|letter| guards.letter(Letter(letter)));
    let rows = table.iter().map(|row| letters.into_iter().zip(row.map(State)).collect()).collect();
    let mut verdicts = vec![Verdict::Holding; table.len() - 1];
    verdicts.push(Verdict::Violated);
    lariat::compile::verdict_machine(&VerdictMachine {
        alphabet,
        guards,
        rows,
        verdicts,
        cautious: false,
    })
    .unwrap()
    .bytes
}

fn side_by_side(peer: &Path, name: &str, table: &Table, events: usize) -> (Vec<u8>, Vec<u8>) {
    let (image, trace) = (image(table), trace(table, events));
    let cells: Vec<_> =
        table.as_flattened().iter().flat_map(|&cell| (cell as u16).to_ne_bytes()).collect();
    let files = [("table.bin", &cells), ("table.lar", &image), ("table.raw", &trace)].map(
        |(name, bytes)| {
            std::fs::write(scratch(name), bytes).unwrap();
            scratch(name)
        },
    );
    let times = output(Command::new(peer).args(files));
    let each = |time: &str| time.parse::<f64>().unwrap() * 1e9 / trace.len() as f64;
    let times: Vec<_> = times.split_whitespace().map(each).collect();
    let work = format!("{name}, {} states, {events} events", table.len());
    compare(&format!("C buffer, {work}"), "ns/event", times[1], "C table loop", times[0]);
    if events == LONG {
        for (call, time) in [("each event", times[2]), ("each 32 events", times[3])] {
            compare(
                &format!("C call for {call}, {work}"),
                "ns/event",
                time,
                "C table loop",
                times[0],
            );
        }
    }
    (image, trace)
}

fn beside_regex(states: u32, image: &[u8], trace: &[u8]) {
    let wait = states - 2;
    let pattern = format!(
        r"(?-u)(?:[\x00\x02\x03]|\x01[\x00\x01]{{0,{}}}[\x02\x03])*\x01[\x00\x01]{{{wait}}}",
        wait - 1
    );
    let config = dense::Config::new().start_kind(regex_automata::dfa::StartKind::Anchored);
    let dfa = dense::Builder::new().configure(config).build(&pattern).unwrap();
    let input = Input::new(trace).anchored(Anchored::Yes).earliest(true);
    let theirs = seconds(7, || {
        assert_eq!(dfa.try_search_fwd(&input).unwrap().unwrap().offset(), trace.len() - 1)
    });

    let model = Model::load(image, ANY_ALPHABET).unwrap();
    let ours = seconds(7, || assert_eq!(Monitor::new(&model).run(trace), trace.len() - 1));
    let [ours, theirs] = [ours, theirs].map(|time| time * 1e9 / trace.len() as f64);
    compare(
        &format!("Rust buffer, deadline, {states} states"),
        "ns/event",
        ours,
        "regex-automata",
        theirs,
    );
}

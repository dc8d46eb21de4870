//! Table and wide monitors, against the machines that they were compiled from.

use lariat::automata::{Alphabet, VerdictMachine};
use lariat::compile::{self, Names};
use lariat::model::{Letter, State};
use lariat::monitor::*;
use lariat::{format, ltl};
use rand::RngExt;
use serde_json::{Value, from_slice};

use crate::common::{Rng, lariat, rng};
use crate::firmware::machines::{events, letter, propositions, verdict_machine};

fn next(machine: &VerdictMachine, state: State, letter: Letter) -> State {
    let mut row = machine.rows[state.index()].iter();
    row.find(|(guard, _)| machine.guards.contains(*guard, letter)).unwrap().1
}

/// Walks from random states, and asks the image for a trace to each state visited.
fn agree<'a, F: Form>(
    rng: &mut Rng,
    machine: &VerdictMachine,
    model: &'a Loaded<'a, F>,
    step: impl Fn(&mut Run<F, &'a Loaded<'a, F>>, Letter) -> Result<Verdict, Fault>,
) {
    let live = model.image().state_count();
    assert_eq!(live, machine.rows.len() - 2);
    assert!(Run::starting_at(model, State::at(live)).is_none());
    for round in 0..40 {
        let mut state = State::at(if round == 0 { 0 } else { rng.random_range(0..live) });
        let mut monitor = Run::starting_at(model, state).unwrap();
        assert_eq!(monitor.verdict(), Ok(machine.verdicts[state.index()]));
        let (mut last_live, mut fatal) = (state, None);
        for _ in 0..50 {
            let letter = letter(rng, &machine.alphabet);
            state = next(machine, state, letter);
            let expected = machine.verdicts[state.index()];
            assert_eq!(
                (step(&mut monitor, letter), monitor.verdict()),
                (Ok(expected), Ok(expected))
            );
            if expected.is_final() {
                fatal = fatal.or(Some(letter))
            } else {
                last_live = state
            }
            assert_eq!((monitor.state(), monitor.last_letter()), (last_live, fatal));
        }
        if round == 0 {
            let trace = compile::trace_to(&model.image(), last_live).unwrap();
            assert!(trace.len() <= 50);
            assert_eq!(trace.iter().fold(State(0), |at, &it| next(machine, at, it)), last_live);
        }
        monitor.reset();
        assert_eq!((monitor.state(), monitor.verdict()), (State(0), Ok(machine.verdicts[0])));
        if let Ok(outside) = u32::try_from(machine.alphabet.letter_count()) {
            assert_eq!(step(&mut monitor, Letter(outside)), Err(Fault::BadLetter));
            assert_eq!(step(&mut monitor, Letter(0)), Err(Fault::BadLetter));
            assert_eq!(monitor.last_letter(), Some(Letter(outside)));
        }
    }
}

#[test]
fn tables_of_every_width_follow_their_machine() {
    let rng = &mut rng(1);
    for live in [1, 5, 127, 128, 32_767, 32_768] {
        let large = [propositions(8), events(300)].into_iter().filter(|_| live < 1000);
        for alphabet in [propositions(2), events(1), events(5)].into_iter().chain(large) {
            let machine = verdict_machine(rng, alphabet, live, 0.02);
            let compiled = compile::verdict_machine(&machine).unwrap();
            let bare = compiled.without_names();
            agree(rng, &machine, &Model::load(&bare, compiled.fingerprint).unwrap(), |it, a| {
                it.step(a)
            });
        }
    }
}

#[test]
fn diagrams_follow_their_machine() {
    let rng = &mut rng(2);
    for live in [1, 6, 200, 5000] {
        for alphabet in [propositions(9), propositions(20), propositions(32), events(6001)] {
            let machine = verdict_machine(rng, alphabet, live, 0.02);
            let compiled = compile::verdict_machine(&machine).unwrap();
            let model = WideModel::load(&compiled.bytes, compiled.fingerprint).unwrap();
            agree(rng, &machine, &model, |it, a| it.step(a));
            assert_eq!(Names::read(&model.image()).unwrap().alphabet, machine.alphabet);
        }
    }
}

#[test]
fn a_buffer_is_judged_as_its_events_are() {
    let rng = &mut rng(3);
    for round in 0..600 {
        let letters = [1, 3, 4, 127, 128, 129, 255, 256, 300][round % 9];
        let (live, fatal) = ([3, 40, 300][round / 9 % 3], [0.0, 0.01][round % 2]);
        let machine = verdict_machine(rng, events(letters), live, fatal);
        let bytes = compile::verdict_machine(&machine).unwrap().bytes;
        let model = Model::load(&bytes, ANY_ALPHABET).unwrap();
        let length = rng.random_range(1..[40, 5000][round / 2 % 2]);
        let mut trace: Vec<_> =
            (0..length).map(|_| letter(rng, &machine.alphabet).0 as u8).collect();
        if rng.random() {
            trace[rng.random_range(0..length)] = [letters as u8, rng.random()][round / 4 % 2];
        }

        let (mut stepped, mut buffered) = (Monitor::new(&model), Monitor::new(&model));
        let stops =
            |&event: &u8| !stepped.step(Letter(event.into())).is_ok_and(|it| !it.is_final());
        let consumed = trace.iter().position(stops).map_or(length, |last| last + 1);
        let (first, second) = trace.split_at(rng.random_range(0..length));
        assert_eq!(buffered.run(first) + buffered.run(second), consumed);
        let summary = |it: Monitor| (it.verdict(), it.state(), it.last_letter());
        assert_eq!(summary(buffered), summary(stepped));
    }
}

#[test]
fn images_are_compact() {
    let size = |formula: &str, alphabet: Option<&Alphabet>| {
        compile::image(&ltl::read(formula, alphabet).unwrap()).unwrap().without_names().len()
    };
    // Header and checksum, two bytes a letter, a row for each state and one more, and the verdicts.
    assert_eq!(size("G(req -> F[0,5] ack)", None), 40 + 2 * 4 + 7 * 3 + 6);
    assert_eq!(size("G(req -> F[0,126] ack)", None), 40 + 2 * 4 + 128 * 3 + 127);
    assert_eq!(size("G(req -> F[0,127] ack)", None), 40 + 2 * 4 + 129 * 6 + 128);
    assert_eq!(size("G(p0 -> F[0,5] p7)", Some(&propositions(8))), 40 + 2 * 256 + 7 * 3 + 6);
    assert!(size("G(p0 -> F[0,5] p31)", Some(&propositions(32))) < 100);
}

#[test]
fn final_verdicts_that_can_be_reached_count_as_states() {
    let cases = [
        ("G(p0 -> F[0:5] p1)", 7),
        ("G(p0 -> F p1)", 2),
        ("G p0", 2),
        ("F p0", 2),
        ("p0 U p1", 3),
        ("p0 & !p0", 1),
    ];
    for (formula, states) in cases {
        for alphabet in [propositions(2), propositions(12)] {
            let compiled = compile::image(&ltl::read(formula, Some(&alphabet)).unwrap()).unwrap();
            assert_eq!(compiled.total_states(), states, "{formula}, {:?}", compiled.kind);
        }
    }
}

#[test]
fn every_face_of_the_command_gives_the_same_count() {
    let run = |arguments: &[&str], input: Vec<u8>| {
        let done = lariat().args(arguments).write_stdin(input).assert().success();
        done.get_output().stdout.clone()
    };
    let compile = ["compile", "--ltl", "G(req -> F[0:5] ack)"];
    let compile = |more: &[&str]| run(&[&compile, more].concat(), Vec::new());
    let has = |output: Vec<u8>, text| String::from_utf8(output).unwrap().contains(text);
    let states = |output: Vec<u8>| from_slice::<Value>(&output).unwrap()["states"].as_u64();
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/deadline.h");

    assert!(has(compile(&["-o", file]), ": 7 states"));
    assert!(has(std::fs::read(file).unwrap(), " 7-state monitor"));
    assert_eq!(states(compile(&["-o", file, "--json"])), Some(7));
    assert_eq!(
        states(run(&["info", "-", "--json"], compile(&["-o", "-", "--to", "lar"]))),
        Some(7)
    );
}

#[test]
fn a_decided_property_starts_stopped_and_says_so() {
    for (formula, verdict) in [("p & !p", Verdict::Violated), ("p | !p", Verdict::Satisfied)] {
        let compiled = compile::image(&ltl::read(formula, None).unwrap()).unwrap();
        assert!(compiled.remarks[0].ends_with(verdict.name()));
        let model = Model::load(&compiled.bytes, compiled.fingerprint).unwrap();
        let mut monitor = Monitor::new(&model);
        assert_eq!((monitor.run(&[0; 40]), monitor.step(Letter(0))), (0, Ok(verdict)));
        assert_eq!(monitor.last_letter(), None);
    }
}

#[test]
fn merged_states_keep_all_their_names() {
    let dot = "digraph { __start0 -> a; b [shape=doublecircle]; c [shape=doublecircle]
        a -> b [label=x]; a -> c [label=y]; b -> a [label=x]; c -> a [label=x]; c -> dead [label=y] }";
    let compiled = compile::image(&format::read(dot, &Default::default()).unwrap()).unwrap();
    let mut names = Names::read(&Image::open(&compiled.bytes).unwrap()).unwrap().states;
    names.sort();
    assert_eq!(names, [("a", 0), ("b", 1), ("c", 1)].map(|(name, q)| (name.to_owned(), State(q))));
}

#[test]
fn an_unfinished_model_is_refused() {
    let mut document = ltl::read("G p", None).unwrap();
    document.unfinished = true;
    assert!(compile::image(&document).unwrap_err().cause().contains("cut short"));
}

#[test]
fn a_model_with_no_events_compiles() {
    let compiled = compile::image(&format::read("digraph { s }", &Default::default()).unwrap());
    let bytes = compiled.unwrap().bytes;
    assert_eq!(Model::load(&bytes, ANY_ALPHABET).unwrap().image().letter_count(), 0);
}

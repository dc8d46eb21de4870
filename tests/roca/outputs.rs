//! Mealy machines with a counter: learning, files, checks, and monitors.

use std::path::Path;

use lariat::automata::{Alphabet, CounterMealyMachine, Equivalence, Model, Word};
use lariat::learn::{Evidence, Options, Testing, mealy};
use lariat::model::Letter;
use lariat::monitor::{ANY_ALPHABET, MachineModel, MachineMonitor, Verdict};
use lariat::teach::exact::ExactCounterMealy;
use lariat::{compile, format};
use rand::RngExt;

use crate::common::{lariat, project, rng};

const QUEUE: &str = include_str!("fixtures/version2.roca");

/// A recursive lock that must be opened first, and is free again only at a depth of zero.
const LOCK: &str = "roca v2\nalphabet open acquire release\noutputs ok error\ninitial shut
shut open any -> ready nop / ok\nshut acquire any -> shut nop / error\nshut release any -> shut nop / error
ready open any -> ready nop / error\nready acquire any -> ready inc / ok
ready release zero -> ready nop / error\nready release nonzero -> ready dec / ok\n";

pub fn machine(text: &str) -> CounterMealyMachine {
    let Model::CounterMealy(machine) = format::roca::read(text).unwrap().model else { panic!() };
    machine
}

pub fn outputs(machine: &CounterMealyMachine, word: &[Letter]) -> Vec<String> {
    machine.outputs_on(word).iter().map(|it| machine.outputs.name(it.index()).into()).collect()
}

fn queue(capacity: u32) -> String {
    QUEUE.replace("capacity 3", &format!("capacity {capacity}"))
}

/// The same queue as a program.
fn run_queue(capacity: u32, word: &[Letter]) -> Vec<String> {
    let mut length = 0;
    let react = |input: &Letter| {
        let next = [Some(length + 1), u32::checked_sub(length, 1), Some(0)][input.index()];
        let next = next.filter(|&next| next <= capacity);
        length = next.unwrap_or(length);
        if next.is_some() { "ok" } else { "error" }.to_owned()
    };
    word.iter().map(react).collect()
}

fn learn_queue(mut system: impl FnMut(&Word) -> Vec<String>) -> CounterMealyMachine {
    let inputs = Alphabet::events(["put", "get", "clear"]).unwrap();
    let options = Options { testing: Testing::Guided { effort: 0.125 }, ..Options::default() };
    let learned = mealy::learn_counter(&mut system, &inputs, &options).unwrap();
    assert_eq!(learned.evidence.name(), "tested", "{}", learned.evidence);
    learned.model
}

/// The command's output, which must end with `status`.
fn run(folder: &Path, arguments: &[&str], status: i32) -> String {
    let run = lariat().current_dir(folder).args(arguments).assert().code(status);
    String::from_utf8_lossy(&[&run.get_output().stdout[..], &run.get_output().stderr].concat())
        .into()
}

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn a_queue_is_one_state_and_one_number() {
    for capacity in [64, 1000] {
        let model = learn_queue(|word| run_queue(capacity, word));
        assert_eq!(model.table.state_count(), 1);
        assert_eq!(model.compare(&machine(&queue(capacity))), Equivalence::Proved);
    }
}

#[test]
fn wrong_outputs_are_outvoted() {
    let mut rng = rng(0);
    let model = learn_queue(|word| {
        let mut outputs = run_queue(40, word);
        if rng.random_bool(0.02) {
            outputs[rng.random_range(0..word.len())] = "garbled".into();
        }
        outputs
    });
    assert_eq!(model.compare(&machine(&queue(40))), Equivalence::Proved);
}

#[test]
fn so_is_noise_that_strikes_each_output_of_a_long_word() {
    let mut rng = rng(0);
    let model = learn_queue(|word| {
        let garble = |output| if rng.random_bool(0.002) { "garbled".into() } else { output };
        run_queue(u32::MAX, word).into_iter().map(garble).collect()
    });
    assert_eq!((model.table.state_count(), model.table.capacity()), (1, None));
}

#[test]
fn known_machines_are_learned_with_proof() {
    for (text, states) in [(LOCK, 2), (&queue(500), 1), (QUEUE, 4)] {
        let target = machine(text);
        let mut teacher = ExactCounterMealy::new(target.clone());
        let learned =
            mealy::learn_counter(&mut teacher, &target.inputs, &Options::default()).unwrap();
        assert_eq!(learned.evidence, Evidence::Proved);
        assert_eq!(learned.model.compare(&target), Equivalence::Proved);
        assert!(learned.model.table.state_count() <= states, "{text}");
    }
}

#[test]
fn the_stored_file_and_image_keep_their_meaning() {
    let document = format::roca::read(QUEUE).unwrap();
    assert_eq!(format::roca::write(&document).unwrap(), QUEUE);
    let stored = std::fs::read(project("tests/roca/fixtures/machine.lar")).unwrap();
    for image in [stored, compile::image(&document).unwrap().bytes] {
        let (model, rng) = (MachineModel::load(&image, ANY_ALPHABET).unwrap(), &mut rng(1));
        let word: Word =
            (0..500).map(|_| Letter([0, 0, 0, 0, 1, 1, 2][rng.random_range(0..7)])).collect();
        let mut monitor = MachineMonitor::new(&model);
        for (&input, output) in word.iter().zip(run_queue(3, &word)) {
            let [right, wrong] = ["error", "ok"].map(|it| Letter((output == it).into()));
            assert_eq!({ monitor }.step(input, wrong), Ok(Verdict::Violated));
            assert_eq!(monitor.step(input, right), Ok(Verdict::Holding));
        }
    }
}

#[test]
fn faulty_files_are_refused_with_their_cause() {
    for (old, new, cause) in [
        ("roca v2", "roca v1", "version 1 has no `outputs` line"),
        ("capacity 3", "capacity 0", "expected a number from 1"),
        ("capacity 3", "capacity 3\ncapacity 4", "one capacity"),
        ("capacity 3", "", "needs `roca v2` and a `capacity` line"),
        ("put notfull", "put any", "another transition"),
        ("reset / ok", "reset", "expected ` / OUTPUT`"),
        ("reset / ok", "reset / okay", "not in the outputs"),
        ("outputs ok error", "", "`outputs` line is missing"),
        ("initial q", "initial q\nfinal q", "no final states"),
    ] {
        let error = format::roca::read(&QUEUE.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn requirements_are_checked_for_every_count() {
    let folder = folder(&[("lock.roca", LOCK), ("queue.roca", &queue(100))]);
    for (file, formula, status) in [
        // However deep it is, releasing for ever comes to an error.
        ("lock.roca", "FG release -> F error", 0),
        ("lock.roca", "G(acquire & ok & X release -> X ok)", 0),
        // Only a run that counts up without end breaks this.
        ("lock.roca", "GF error | GF release", 1),
        // This takes a depth of over 70, past where the counter is cut.
        ("lock.roca", "G(G[0:70] release -> F[0:70] error)", 1),
        ("queue.roca", "FG put -> F error", 0),
        ("queue.roca", "G(put -> ok)", 1),
    ] {
        run(folder.path(), &["check", file, "--ltl", formula], status);
    }
}

#[test]
fn every_command_takes_the_machine() {
    let log = "put/ok\n".repeat(31);
    let folder = folder(&[("a.roca", &queue(30)), ("b.roca", &queue(31)), ("log.txt", &log)]);
    for (command, status, text) in [
        ("learn mealy --counter --target b.roca -o c.roca", 0, "capacity: 31"),
        ("equiv b.roca c.roca", 0, ""),
        ("equiv a.roca b.roca", 1, "put; put"),
        ("diff a.roca b.roca", 1, "\"error\""),
        ("test a.roca --target b.roca --effort 0.1", 1, "expected: \"error\""),
        ("test c.roca --target b.roca --effort 0.1", 0, "full at 31"),
        ("accepts a.roca put;get;get", 0, "outputs: ok; ok; error"),
        ("info a.roca --json", 0, "\"capacity\":30"),
        ("convert a.roca -o a.svg", 0, ""),
        ("convert a.roca -o a.dot", 0, ""),
        ("info a.dot", 2, "only a drawing"),
        ("compile a.roca -o a.lar", 0, ""),
        ("monitor a.lar log.txt", 1, "violated"),
        ("monitor b.roca log.txt", 0, "holding"),
        ("learn mealy --target a.roca", 2, "learn mealy --counter"),
    ] {
        let output = run(folder.path(), &command.split(' ').collect::<Vec<_>>(), status);
        assert!(output.contains(text), "{command}: {output}");
    }
}

#[test]
fn infinite_words_and_long_ones_are_replayed_and_drawn() {
    let stuck = queue(300).replace("q put full -> q nop / error\n", "");
    let idle = queue(3).replace("outputs ok error", "outputs ok error unused");
    let (low, high) = (queue(300), queue(301));
    let folder = folder(&[
        ("low.roca", &low),
        ("high.roca", &high),
        ("stuck.roca", &stuck),
        ("lock.roca", LOCK),
        ("idle.roca", &idle),
    ]);
    for (command, status, text) in [
        ("check low.roca --ltl G(put->F(ok)) --draw c.svg", 1, "cycle{put}"),
        ("check low.roca --ltl G(put->F(ok)) --target low.roca", 1, "looks real"),
        ("check low.roca --ltl G(put->F(ok)) --target high.roca", 3, "not real"),
        (
            "check lock.roca --ltl GF(error|release|open) --draw l.svg --target lock.roca",
            1,
            "looks real",
        ),
        ("test low.roca --word put;cycle{get} --target high.roca", 0, "passed"),
        ("test stuck.roca --word cycle{put} --target high.roca", 3, "lacks a step"),
        ("accepts stuck.roca cycle{put;put;get}", 1, "rejected"),
        ("accepts stuck.roca cycle{put;put;clear}", 0, "accepted"),
        ("diff low.roca high.roca --draw d.svg", 1, "1 difference"),
        ("check idle.roca --ltl G!unused", 0, "holds"),
        ("check idle.roca --ltl F(unused)", 1, "fails"),
    ] {
        let output = run(folder.path(), &command.split(' ').collect::<Vec<_>>(), status);
        assert!(output.contains(text), "{command}: {output}");
    }
    let picture = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(
        picture("c.svg").contains("repeated for ever") && picture("d.svg").contains("294 more")
    );
}

//! Learning from logs beside AALpy's GSM, and its growth with the log.

use std::fmt::Write;
use std::process::Command;

use lariat::automata::Model;
use lariat::learn::passive;
use lariat::model::Letter;
use lariat::trace::Sessions;
use rand::RngExt;

use crate::common::{corpus, corpus_files, project, rng};
use crate::measure::{compare, lariat, output, process_cost, report, scratch, seconds};

pub fn run() {
    let mut paths = corpus_files("logs");
    paths.retain(|path| path.to_string_lossy().ends_with(".long.dat"));
    let logs: Vec<_> = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let script = project("benches/peers/logs_aalpy.py");
    let theirs: f64 =
        output(Command::new("python3").arg(script).args(&paths)).trim().parse().unwrap();
    let ours = seconds(1, || logs.iter().map(|log| learn(log)).sum::<usize>());
    compare("19 long logs", "s", ours, "AALpy GSM", theirs);

    let log = scratch("tcp.dat");
    for steps in [1_000_000, 3_000_000, 10_000_000] {
        std::fs::write(&log, tcp_log(steps)).unwrap();
        let (seconds, megabytes) =
            process_cost(lariat().args(["learn", "mealy", "--logs"]).arg(&log), 0);
        report(&format!("`learn mealy --logs`, {steps} steps of a TCP server"), "s", seconds);
        report("… its memory", "MB", megabytes);
    }
    std::fs::remove_file(log).unwrap();
}

fn learn(log: &str) -> usize {
    let mut sessions = Sessions::default();
    sessions.read(log.as_bytes(), None).unwrap();
    passive::learn(&sessions, 0).unwrap().model.state_count()
}

/// Sessions of 25 random inputs.
fn tcp_log(steps: usize) -> String {
    let text =
        std::fs::read_to_string(corpus("devices/tcp--TCP_tcp_server_bsd_trans.dot")).unwrap();
    let Model::Mealy(server) = lariat::format::read(&text, &Default::default()).unwrap().model
    else {
        panic!("the server is a Mealy machine")
    };
    let (inputs, mut rng) = (server.inputs.names().len(), rng(0));
    let mut log = format!("{} {inputs}", steps / 25);
    for _ in 0..steps / 25 {
        let word: Vec<_> = (0..25).map(|_| Letter::at(rng.random_range(0..inputs))).collect();
        log += "\n1 25";
        for (input, output) in word.iter().zip(server.outputs_on(&word)) {
            write!(log, " {}/{}", input.0, output.0).unwrap();
        }
    }
    log
}

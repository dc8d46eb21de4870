//! Each job through Rust, C, Python and the command, at a usual size and at ten times that.
//!
//! All four get the same seeded inputs. Rust, C and Python also give a count, which must agree.

mod inputs;
mod oracle;
mod rust;

use std::path::Path;
use std::process::Command;

pub use oracle::serve;

use crate::common::project;
use crate::measure::{c_program, compare, lariat, output, process_seconds, report, scratch};

struct Job {
    /// As the C and Python programs know it.
    name: &'static str,
    /// What the size counts.
    unit: &'static str,
    size: usize,
    /// Writes the files for a size into a folder.
    write: fn(&Path, usize),
    /// Gives the seconds and the count.
    rust: fn(&Path) -> (f64, u64),
    is_in_c: bool,
    /// The command's arguments, with any black box added, and its exit status.
    command: (&'static str, i32),
    /// Called from Python, where it has the job.
    peer: Option<&'static str>,
}

#[rustfmt::skip]
const JOBS: [Job; 10] = [
    Job { name: "compile", unit: "requirements", size: 32, write: inputs::requirements, rust: rust::compile,
        is_in_c: true, command: ("compile set.ltl --to lar -o /dev/stdout", 0), peer: None },
    Job { name: "monitor", unit: "requirements", size: 32, write: inputs::bench_log, rust: rust::monitor,
        is_in_c: true, command: ("monitor --all set.ltl log.csv", 1), peer: Some("Reelay") },
    Job { name: "mealy", unit: "states", size: 20, write: inputs::device, rust: rust::mealy,
        is_in_c: true, command: ("learn mealy --alphabet-file inputs --oracle", 0), peer: Some("AALpy L#") },
    Job { name: "previous", unit: "states", size: 10, write: inputs::device, rust: rust::previous,
        is_in_c: false, command: ("learn mealy --previous old.dot --oracle", 0), peer: Some("AALpy adaptive L#") },
    Job { name: "counter", unit: "places", size: 20, write: inputs::queue, rust: rust::counter,
        is_in_c: true, command: ("learn mealy --counter --alphabet-file inputs --oracle", 0), peer: None },
    Job { name: "omega", unit: "states", size: 3, write: inputs::buchi, rust: rust::omega,
        is_in_c: true, command: ("learn omega --alphabet-file inputs --oracle", 0), peer: None },
    Job { name: "logs", unit: "steps", size: 20_000, write: inputs::sessions, rust: rust::logs,
        is_in_c: false, command: ("learn mealy --logs sessions.csv", 0), peer: Some("AALpy GSM") },
    Job { name: "test", unit: "states", size: 20, write: inputs::device, rust: rust::test,
        is_in_c: true, command: ("test model.dot --oracle", 0), peer: Some("AALpy random Wp") },
    Job { name: "diff", unit: "states", size: 100, write: inputs::device, rust: rust::diff,
        is_in_c: false, command: ("diff old.dot model.dot", 1), peer: Some("AALpy `bisimilar`") },
    Job { name: "check", unit: "states", size: 100, write: inputs::device, rust: rust::check,
        is_in_c: true, command: ("check model.dot rules.ltl", 0), peer: None },
];

pub fn run() {
    let c = c_program("interfaces/jobs");
    output(Command::new("python3").args(["-m", "pip", "install", "-q"]).arg(project("ffi/python")));
    for job in &JOBS {
        for size in [job.size, 10 * job.size] {
            let folder = scratch(&format!("{}-{size}", job.name));
            std::fs::create_dir_all(&folder).unwrap();
            (job.write)(&folder, size);
            side_by_side(job, &format!("{}, {size} {}", job.name, job.unit), &folder, &c);
            std::fs::remove_dir_all(folder).unwrap();
        }
    }
    let [ours, theirs, added] = numbers(&mut python("real_models.py"));
    compare("Python, 11 real protocol models by testing", "s", ours, "AALpy L#", theirs);
    report("… added to each step of the system", "µs", added * 1e6);
}

fn side_by_side(job: &Job, work: &str, folder: &Path, c: &Path) {
    let (seconds, count) = (job.rust)(folder);
    let mut times = vec![("Rust", seconds)];
    let mut add = |interface, command: &mut Command| {
        let [seconds, theirs] = numbers(command.arg(job.name).current_dir(folder));
        assert_eq!(theirs, count as f64, "{work} through {interface}");
        times.push((interface, seconds));
    };
    if job.is_in_c {
        add("C", &mut Command::new(c));
    }
    add("Python", &mut python("jobs.py"));

    let (mut command, (arguments, status)) = (lariat(), job.command);
    command.args(arguments.split(' ')).current_dir(folder);
    command.args(arguments.ends_with("--oracle").then(oracle::command));
    times.push(("the command", process_seconds(runs_for(seconds), &mut command, status)));

    let peer = job.peer.map(|name| {
        let mut command = python("rivals.py");
        let [seconds] = numbers(command.args([job.name, &count.to_string()]).current_dir(folder));
        (name, seconds)
    });
    for (interface, seconds) in times {
        let work = format!("{work}, through {interface}");
        match peer {
            Some((name, theirs)) => compare(&work, "ms", seconds * 1e3, name, theirs * 1e3),
            None => report(&work, "ms", seconds * 1e3),
        }
    }
}

/// How often to run a job that has taken these `seconds`. A long one varies little.
fn runs_for(seconds: f64) -> usize {
    if seconds < 1.0 { 3 } else { 1 }
}

fn python(script: &str) -> Command {
    let mut command = Command::new("python3");
    command.args(["-B", "-Wignore"]).arg(project("benches/peers/interfaces").join(script));
    command
}

/// The numbers that `command` prints.
fn numbers<const N: usize>(command: &mut Command) -> [f64; N] {
    let printed = output(command);
    let numbers = printed.split_whitespace().map(|word| word.parse().unwrap());
    numbers.collect::<Vec<_>>().try_into().unwrap()
}

//! Clocks and the table of results. Both sides of a comparison get the same number of runs.

use std::hint::black_box;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use rustix::time::{ClockId, clock_gettime};

use crate::common::project;

/// The least processor time of `work` over `runs` runs, in seconds. Other load disturbs it least.
pub fn seconds<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let now = || {
        let time = clock_gettime(ClockId::ThreadCPUTime);
        time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
    };
    least(runs, || {
        let start = now();
        black_box(work());
        now() - start
    })
}

/// The least wall-clock time, for work that waits on another process.
pub fn wall_seconds(runs: usize, mut work: impl FnMut()) -> f64 {
    least(runs, || {
        let start = std::time::Instant::now();
        work();
        start.elapsed().as_secs_f64()
    })
}

/// The least wall-clock time of a whole process over `runs` runs, in seconds.
pub fn process_seconds(runs: usize, command: &mut Command, status: i32) -> f64 {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    wall_seconds(runs, || {
        let exit = command.status().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        assert_eq!(exit.code(), Some(status), "{command:?}");
    })
}

/// The wall-clock time of one run of a process, in seconds, and its greatest memory, in megabytes.
pub fn process_cost(command: &Command, status: i32) -> (f64, f64) {
    let (mut timed, record) = (Command::new("time"), scratch("memory.txt"));
    timed.args(["-qf%M", "-o"]).arg(&record).arg(command.get_program()).args(command.get_args());
    let seconds = process_seconds(1, &mut timed, status);
    let kibibytes: f64 = std::fs::read_to_string(record).unwrap().trim().parse().unwrap();
    (seconds, kibibytes * 1024.0 / 1e6)
}

fn least(runs: usize, mut measure: impl FnMut() -> f64) -> f64 {
    (0..runs).map(|_| measure()).fold(f64::INFINITY, f64::min)
}

/// The `lariat` command.
pub fn lariat() -> Command {
    Command::new(env!("CARGO_BIN_EXE_lariat"))
}

/// Builds `benches/peers/NAME.c` against the installed C library.
pub fn c_program(name: &str) -> PathBuf {
    let (prefix, program) = (scratch("installed"), scratch(&name.replace('/', "-")));
    let mut install = Command::new("make");
    output(install.args(["-s", "install", "-C"]).arg(project("ffi")).env("PREFIX", &prefix));
    let mut compiler = Command::new("cc");
    compiler.arg("-O2").arg(project(&format!("benches/peers/{name}.c")));
    compiler.arg("-I").arg(prefix.join("include")).arg(prefix.join("lib/liblariat.a"));
    output(compiler.args(["-lpthread", "-ldl", "-lm", "-o"]).arg(&program));
    program
}

/// What a command that must succeed prints.
pub fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap()
}

/// A path for a generated input or a peer's binary.
pub fn scratch(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn heading(group: &str) {
    println!(
        "\n### {group}\n\n| Work | Lariat | Peer | Peer's cost | Ratio |\n|---|---|---|---|---|"
    );
}

/// One row: both costs in `unit`, and how many times more the peer pays.
pub fn compare(work: &str, unit: &str, lariat: f64, peer: &str, theirs: f64) {
    let (ratio, lariat, theirs) = (round(theirs / lariat), round(lariat), round(theirs));
    println!("| {work} | {lariat} {unit} | {peer} | {theirs} {unit} | {ratio}× |");
}

/// One row for a figure that has no peer.
pub fn report(work: &str, unit: &str, lariat: f64) {
    println!("| {work} | {} {unit} | | | |", round(lariat));
}

/// Three significant digits, or a whole number.
fn round(value: f64) -> String {
    let decimals = if value.fract() == 0.0 { 0.0 } else { 2.0 - value.log10().floor() };
    format!("{value:.*}", decimals.clamp(0.0, 9.0) as usize)
}

//! A folder to work in, with a model of each kind, and ways to run the command there.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::common::project;

/// A kind, the file in `fixtures` that holds a target of it, and that target's letters.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub kind: &'static str,
    pub file: &'static str,
    pub letters: &'static str,
    pub states: u64,
}

pub const DFA: Case = Case { kind: "dfa", file: "abb.dot", letters: "--alphabet a,b", states: 4 };
pub const MEALY: Case = Case { kind: "mealy", file: "lock.dot", letters: LOCK_INPUTS, states: 4 };
pub const WEAK: Case = Case { kind: "weak", file: "until.hoa", letters: "--ap p,q", states: 3 };
pub const TREE: Case = Case { kind: "tree", ..WEAK };
pub const ROCA: Case = Case { kind: "roca", file: "anbn.roca", states: 0, ..DFA };
pub const CASES: [Case; 5] = [DFA, MEALY, WEAK, TREE, ROCA];

const LOCK_INPUTS: &str = "--alphabet badge,open,close";

impl Case {
    /// The arguments that learn it from `oracle`, in which `MODEL` stands for its file.
    pub fn oracle(&self, oracle: &str) -> String {
        let oracle = oracle.replace("MODEL", self.file);
        format!("learn {} {} --oracle '{oracle}'", self.kind, self.letters)
    }

    /// The same with few tests, which these small targets do not need.
    pub fn briefly(&self, oracle: &str) -> String {
        self.oracle(oracle) + " --effort 0.1"
    }

    /// A name for the learned model.
    pub fn output(&self) -> String {
        format!("learned-{}", self.file)
    }
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for entry in project("tests/oracle/fixtures").read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// A shell command that runs here, and finds `lariat` and the example `serve`.
    pub fn shell(&self, script: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_lariat")).parent().unwrap();
        assert!(
            binaries.join("examples/serve").exists(),
            "these tests ask the example `serve`, which cargo builds only for a plain `cargo test`; \
             first run `cargo build --example serve`, with the same --release or --profile"
        );
        let path =
            format!("{0}:{0}/examples:{1}", binaries.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.0.path()).env("PATH", path);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts `lariat` with `arguments`, which the shell splits.
    pub fn start(&self, arguments: &str) -> Child {
        self.shell(&format!("exec lariat {arguments}")).spawn().unwrap()
    }

    /// Runs `lariat`, checks its exit status, and gives its standard output and error.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> (String, String) {
        finish(self.start(arguments), status)
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), 0).0).unwrap()
    }

    /// Checks that `lariat` exits with 2 and says all of `phrases`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, phrases: &[&str]) {
        let (_, message) = self.run(arguments, 2);
        for phrase in phrases {
            assert!(message.contains(phrase), "{arguments}\nshould say {phrase:?}:\n{message}");
        }
    }

    /// Learns `case` with `arguments`, checks the model against the target, and gives the report.
    #[track_caller]
    pub fn learns(&self, case: Case, arguments: &str) -> Value {
        let report = self.json(&format!("{arguments} -o {}", case.output()));
        self.run(&format!("equiv {} {}", case.file, case.output()), 0);
        report
    }

    /// Waits until an oracle has written `lines` lines to a file.
    #[track_caller]
    pub fn await_lines(&self, name: &str, lines: usize) {
        eventually(name, || self.read(name).matches('\n').count() >= lines);
    }
}

#[track_caller]
pub fn finish(child: Child, status: i32) -> (String, String) {
    let Output { status: found, stdout, stderr } = child.wait_with_output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(found.code(), Some(status), "{stdout}{stderr}");
    (stdout, stderr)
}

pub fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// The start of a pipeline that passes on `count` requests, each as it comes, and then runs `then`.
pub fn after(count: usize, then: &str) -> String {
    format!(
        r#"n=0; while read -r line; do n=$((n+1)); [ $n -le {count} ] || {{ {then}; }}; printf "%s\n" "$line"; done"#
    )
}

//! `--serial`, against a device on a pseudo-terminal.

use std::process::Child;

use crate::common::project;
use crate::support::{Folder, MEALY, eventually, finish};

/// A program behind the link `port`.
struct Board(Child);

impl Board {
    fn start(folder: &Folder, program: &str) -> Self {
        for name in ["pty", "lock"] {
            let source = project(&format!("examples/serial/{name}.c"));
            let build =
                format!("cc -std=c11 -Wall -Wextra -Werror '{}' -o {name}", source.display());
            finish(folder.shell(&build).spawn().unwrap(), 0);
        }
        let board = Self(folder.shell(&format!("exec ./pty port {program}")).spawn().unwrap());
        eventually("the port", || folder.path("port").exists());
        board
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

const SERIAL: &str = "learn mealy --serial port --reset reset --timeout 0.1";

#[test]
fn the_lock_is_learned() {
    let folder = Folder::new();
    let _board = Board::start(&folder, "./lock");
    let arguments = format!("{SERIAL} {} --extra-states 1 --line-ending crlf", MEALY.letters);
    assert_eq!(folder.learns(MEALY, &arguments)["evidence"], "bounded");
}

/// What is learned of a device with one input, whose reply to that and to a reset are scripts.
fn model_of(on_input: &str, on_reset: &str) -> String {
    let folder = Folder::new();
    let script =
        format!("while read -r line; do case $line in a) {on_input};; *) {on_reset};; esac; done");
    let _board = Board::start(&folder, &format!("sh -c '{script}'"));
    folder.run(&format!("{SERIAL} --alphabet a --extra-states 0"), 0).0
}

#[test]
fn a_second_line_stays_with_its_input() {
    assert!(model_of("echo one; sleep 0.01; echo two", "echo ready").contains("a/one+two"));
}

#[test]
fn a_second_line_does_not_pass_for_the_answer_to_a_reset() {
    assert!(model_of("echo info; sleep 0.01; echo OK", "echo OK").contains("a/info+OK"));
}

#[test]
fn a_late_reply_is_not_silence() {
    let model = model_of("sleep 0.15; echo late", "echo ready");
    assert!(model.contains("a/late") && !model.contains("silence"), "{model}");
}

#[test]
fn a_reset_may_be_silent_or_say_something_new_each_time() {
    assert!(model_of("echo one", ":").contains("a/one\""));
    assert!(model_of("echo one", "n=$((n+1)); echo boot; echo $n").contains("a/one\""));
}

#[test]
fn a_missing_babbling_or_unplugged_device_is_an_error() {
    let arguments = format!("{SERIAL} --alphabet a");
    Folder::new().refuses(&arguments, &["port: cannot open"]);
    for (program, phrase) in [("yes log", "never falls silent"), ("head -n 2", "lost the device")] {
        let folder = Folder::new();
        let _board = Board::start(&folder, program);
        folder.refuses(&arguments, &[phrase]);
    }
}

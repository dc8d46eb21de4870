//! `--serial`, against a device on a pseudo-terminal.

use std::process::Child;
use std::time::Duration;

use lariat::Cancellation;
use lariat::automata::Alphabet;
use lariat::learn::Teacher;
use lariat::model::Letter;
use lariat::teach::{SerialDevice, SerialSettings, Supervision};

use crate::common::project;
use crate::oracle::support::{Folder, MEALY, eventually, finish};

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
    let arguments = format!("{SERIAL} {} --effort 0.1 --line-ending crlf", MEALY.letters);
    assert_eq!(folder.learns(MEALY, &arguments)["evidence"], "tested");
}

/// Checks that a device with one input, whose replies to that and to a reset are scripts, is seen
/// to give `outputs` from its initial state, word after word.
#[track_caller]
fn assert_outputs(on_input: &str, on_reset: &str, outputs: [&str; 2]) {
    let folder = Folder::new();
    let cases = format!("a) n=$((n+1)); {on_input};; *) n=0; {on_reset};;");
    let script = format!("sh -c 'while read -r line; do case $line in {cases} esac; done'");
    let _board = Board::start(&folder, &script);
    let mut device = open(&folder);
    for length in [1, 2, 2] {
        assert_eq!(device.ask(&vec![Letter(0); length]).unwrap(), outputs[..length]);
    }
}

/// The device with one input behind the link `port`.
fn open(folder: &Folder) -> SerialDevice {
    let settings = SerialSettings {
        port: folder.path("port").display().to_string(),
        baud: 9600,
        reset: "reset".into(),
        line_ending: "\n".into(),
    };
    let supervision = Supervision::new(Duration::from_millis(100), Cancellation::default());
    let inputs = Alphabet::events(["a"]).unwrap();
    SerialDevice::open(settings, inputs, supervision).unwrap()
}

#[test]
fn a_second_line_does_not_pass_for_the_answer_to_a_reset() {
    assert_outputs("echo info; sleep 0.01; echo OK", "echo OK", ["info+OK"; 2]);
}

#[test]
fn a_stray_line_has_its_word_asked_again() {
    let on_input = "echo one; [ $n = 1 ] || echo two";
    assert_outputs(on_input, "echo ready", ["one", "one+two"]);
}

#[test]
fn a_late_reply_is_not_silence() {
    assert_outputs("[ $n = 1 ] || { sleep 0.15; echo late; }", "echo ready", ["silence", "late"]);
}

#[test]
fn a_reset_may_be_silent_or_say_something_new_each_time() {
    assert_outputs("echo $n", ":", ["1", "2"]);
    assert_outputs("echo $n", "boots=$((boots+1)); echo boot; echo $boots", ["1", "2"]);
}

#[test]
fn bytes_that_are_not_text_stay_apart() {
    assert_outputs(r#"printf "\\20$n\\n""#, "echo ready", [r"\x81", r"\x82"]);
}

/// Swallows what comes within some seconds.
fn deaf(seconds: f64) -> String {
    format!("timeout {seconds} cat >/dev/null")
}

#[test]
fn a_device_may_be_deaf_after_a_reset() {
    assert_outputs("echo $n", &format!("echo ready; {}", deaf(0.03)), ["1", "2"]);
}

/// A device that counts its inputs since the last reset, after `boot` has run.
fn counter(boot: &str) -> String {
    let cases = "a) n=$((n+1)); echo $n;; *) n=0; echo ready;;";
    format!("sh -c '{boot}; while read -r line; do case $line in {cases} esac; done'")
}

#[test]
fn a_board_may_boot_when_its_port_opens() {
    let folder = Folder::new();
    let _board = Board::start(&folder, &counter(&format!("{}; echo booted", deaf(0.8))));
    let mut device = open(&folder);
    device.ask(&vec![Letter(0)]).unwrap();
    // Waiting for silence after each input would take 10 s.
    device.ask(&vec![Letter(0); 5]).unwrap();
    let start = std::time::Instant::now();
    for _ in 0..20 {
        assert_eq!(device.ask(&vec![Letter(0); 5]).unwrap(), ["1", "2", "3", "4", "5"]);
    }
    assert!(start.elapsed() < Duration::from_secs(8));
}

#[test]
fn a_board_may_drop_off_and_return() {
    let folder = Folder::new();
    let board = Board::start(&folder, &counter(":"));
    let mut device = open(&folder);
    assert_eq!(device.ask(&vec![Letter(0); 2]).unwrap(), ["1", "2"]);
    std::fs::remove_file(folder.path("port")).unwrap();
    drop(board);
    let _board = Board::start(&folder, &counter("n=7"));
    assert_eq!(device.ask(&vec![Letter(0); 2]).unwrap(), ["1", "2"]);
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

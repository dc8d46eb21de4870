//! `lariat monitor`.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::lariat;

/// The exit status and all that was printed.
pub fn monitor(arguments: &[&str], trace: impl Into<Vec<u8>>) -> (i32, String) {
    let output = lariat().arg("monitor").args(arguments).write_stdin(trace).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn each_verdict_has_its_exit_status() {
    for (formula, trace, status, verdict, events) in [
        ("G(req -> F ack)", "", 3, "pending", 0),
        ("G(req -> F ack)", "req\nreq\n", 3, "pending", 2),
        ("G(req -> F ack)", "req\nack\n", 0, "holding", 2),
        ("req U ack", "req\nack\nreq\n", 0, "satisfied", 2),
        ("req U ack", "req,ack\n0,0\n0,1\n", 1, "violated", 1),
        ("G a & F !a", "a\n", 1, "violated", 0),
    ] {
        let (found, text) = monitor(&["--json", "--ltl", formula], trace);
        let report: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(
            (found, &report["verdict"], &report["events"]),
            (status, &json!(verdict), &json!(events))
        );
    }
}

#[test]
fn a_violation_names_the_requirement_the_events_and_the_way_out() {
    let rules = [
        "--ltl",
        "G(open -> F close)",
        "--ltl",
        "G(lock -> X !open)",
        "--alphabet",
        "open,close,lock",
    ];
    let expected = "violated at event 4, line 5: open
  failed requirement, line 2: G(lock -> X !open)
  obligation began: event 3, line 4
  last events: open; close; lock; open
  allowed instead: close, lock
";
    assert_eq!(monitor(&rules, "open\nclose\n\nlock\nopen\nclose\n"), (1, expected.into()));
    let (status, text) = monitor(&["--ltl", "G(a -> X b)", "--ltl", "G(c -> X !b)"], "a&c\n");
    assert!(status == 1 && text.contains("can no longer all be met"), "{text}");
}

#[test]
fn requirements_too_large_together_are_watched_apart() {
    let rules: Vec<_> = (0..16).map(|i| format!("G(r{i} -> F[0:2] a{i})")).collect();
    let (status, text) = monitor(&["--ltl", &rules.join("\n")], "r3\nr9\na3\nr1\na1\n");
    assert!(status == 1 && text.contains("event 4") && text.contains("line 10: G(r9"), "{text}");
    assert!(text.contains("watched alone") && text.contains("a9"), "{text}");
}

#[test]
fn an_image_takes_raw_traces_and_explains_a_devices_report() {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("deadline.lar");
    let image = image.to_str().unwrap();
    lariat().args(["compile", "--ltl", "G(req -> F[0:2] ack)", "-o", image]).assert().success();
    let (status, text) = monitor(&[image, "--raw", "--json"], [1, 2, 1, 0, 0, 2]);
    let report: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((status, &report["events"]), (1, &json!(5)));

    let state = report["state"].to_string();
    let (status, text) = monitor(&[image, "--from", &state, "--letter", "1"], "");
    let expected = "violated at event 1: req&!ack
  allowed instead: ack
  state: as after req&!ack; !req&!ack
";
    assert_eq!((status, &*text), (1, expected));
    let (status, text) = monitor(&[image, "--raw"], [0, 4]);
    assert!(status == 2 && text.contains("event 2"), "{text}");
    assert_eq!(monitor(&[image, "--from", "99"], "").0, 2);
}

#[test]
fn a_live_log_is_judged_before_it_ends() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_lariat"))
        .args(["monitor", "--ltl", "G(req -> X ack)"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let mut log = child.stdin.take().unwrap();
    log.write_all(b"req\nreq\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_csv_file_with_only_its_one_column_name_has_no_events() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("empty.CSV");
    std::fs::write(&path, "err\n").unwrap();
    let found = monitor(&["--ltl", "G !err", path.to_str().unwrap()], "");
    assert_eq!(found, (3, "pending: no step of the trace was understood\n".into()));
}

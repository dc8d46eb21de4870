//! Logs that could pass by being misread.

use crate::common::{lariat, project};

#[test]
fn none_passes_by_being_misread() {
    const DEADLINE: &str = "G(req -> F[0:2] ack)";
    const LATCH: &str = "G(fault -> G !close)";
    const ZEPHYR: &str = r"^\[(?<time>[^\]]+)\] <\w+> \w+: (?<event>\w+)";
    let trip = |log| vec!["--ltl", "G !trip", "--alphabet", "ok,trip", "--ignore-unknown", log];
    for (arguments, status, said) in [
        (vec!["--ltl", DEADLINE, "stray-quote.csv"], 2, ":2:5: this quote is broken"),
        (trip("backslash-quote.csv"), 2, ":2:1: this quote is broken"),
        (vec!["--ltl", DEADLINE, "rows-above-header.csv"], 2, "above the header"),
        (vec!["--ltl", DEADLINE, "event-column.csv"], 2, "no column called \"ack\""),
        (trip("nan.jsonl"), 1, "line 2: trip"),
        (vec!["--ltl", LATCH, "--ignore-unknown", "uart.log"], 3, "no step"),
        (vec!["--ltl", LATCH, "--ignore-unknown", "--match", ZEPHYR, "uart.log"], 1, "line 5"),
        (vec!["--ltl", LATCH, "--ignore-unknown", "line-noise.log"], 1, "line 4"),
        (vec!["--ltl", DEADLINE, "-"], 3, "no step"),
        (vec!["--ltl", DEADLINE, "hash-header.csv"], 0, "holding after 2 events"),
        (
            vec!["--ltl", "G(req -> F[0:5] ack)", "analyser.csv"],
            0,
            "rows, and the stamps are uneven",
        ),
        (vec!["--ltl", "G(req -> F[0:5ms] ack)", "analyser.csv"], 1, "violated at 0.006 s"),
        (vec!["34-names.ltl", "--json", "-"], 3, r#""name":"line 17""#),
        (vec!["fallback.hoa", "-"], 3, "pending may stand for holding"),
        (vec!["task.dot", "task.csv"], 1, "violated"),
        (vec!["task.dot", "task.csv", "--per", "pid"], 0, "holding after 4 events"),
        (vec!["led.ltl", "led.log", "--ignore-unknown"], 1, "counted as steps: led"),
        (vec!["bridge.ltl", "bridge.csv", "--json"], 1, r#""formula":"G !(hs & ls)""#),
        (vec!["--ltl", DEADLINE, "simulation.vcd", "--clock", "clk"], 1, "time: 45 s"),
    ] {
        let mut command = lariat();
        command.current_dir(project("tests/traces/fixtures")).arg("monitor").args(&arguments);
        let output = command.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(status) && text.contains(said),
            "{arguments:?}: {text}"
        );
    }
}

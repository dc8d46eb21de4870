//! One run of a device, as each tool would log it.

use serde_json::{Value, json};

use crate::common::{corpus, lariat, project};

const ANSWER: &str = "answer: G(req -> F[0:50ms] ack)";

/// The requirements in the JSON report.
fn judge(arguments: &[&str], log: impl Into<Vec<u8>>) -> Value {
    let output =
        lariat().args(["monitor", "--json"]).args(arguments).write_stdin(log).output().unwrap();
    let report = serde_json::from_slice::<Value>(&output.stdout);
    let report = report.unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    report["requirements"].clone()
}

#[track_caller]
fn assert_missed_at(seconds: f64, flags: &[&str], log: impl Into<Vec<u8>>) {
    let found = judge(&[&["--ltl", ANSWER], flags].concat(), log);
    assert_eq!(found[0]["first"]["time"], seconds, "{flags:?}: {found}");
}

#[test]
fn every_way_to_save_a_log_gives_one_result() {
    let clean = "time_s,req,ack\n1.0,1,0\n1.01,0,0\n1.06,0,1\n";
    for log in [
        clean,
        "Bench 4\r\n\r\nTIME [S];REQ;Ack\r\n1,0;1;0\r\n;;\r\n1,01;0;0\r\n1,06;0;1\r\n",
        "timestamp\tevent\n00:00:01.000\treq\n00:00:01.060\tack\n",
        "time,event\n1970-01-01T01:00:01+01:00,req\n1970-01-01 00:00:01.06Z,ack\n",
        "{\"time_ms\":1000,\"req\":true,\"x\":NaN}\n{\"time_ms\":1060,\"ack\":true}\n",
    ] {
        assert_missed_at(1.05, &[], log);
    }
    let utf16 =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_missed_at(1.05, &[], utf16);
}

#[test]
fn the_manuals_lines_read_each_tools_log() {
    let manual = std::fs::read_to_string(project("docs/traces.md")).unwrap();
    let zephyr =
        "*** Booting ***\n[00:00:01.000,000] <inf> bus: req\n[00:00:01.060,000] <inf> bus: ack\n";
    let esp = "\x1b[0;32mI (1000) bus: req\x1b[0m\n\x1b[0;32mI (1060) bus: ack\x1b[0m\n";
    let can = "(1.000000) can0 7E0#0201\n(1.060000) can0 7E8#0441\n";
    let ftrace = "# tracer: nop\n  io-7 [000] d..2 1.000000: req: a\n  io-8 [001] d..2 1.010000: ack: a\n  \
                  io-8 [001] d..2 1.060000: ack: a\n";
    let sigrok = "$timescale 1 ms $end\n$scope module libsigrok $end\n$var wire 1 ! D0 $end\n\
                  $var wire 1 \" D1 $end\n$upscope $end\n$enddefinitions $end\n\
                  #0 0! 0\"\n#1000 1!\n#1060 0! 1\"\n#1100\n";
    let saleae =
        "Time [s],Channel 0,Channel 1\n0.000000000,0,0\n1.000000000,1,0\n1.060000000,0,1\n";
    for (tool, log) in [
        ("Zephyr", zephyr),
        ("ESP-IDF", esp),
        ("candump", can),
        ("ftrace", ftrace),
        ("sigrok", sigrok),
        ("Saleae", saleae),
    ] {
        let line = manual.split(&format!("\n# {tool}")).nth(1).unwrap().lines().nth(1).unwrap();
        let pieces = line.split('\'').enumerate();
        let words =
            pieces.flat_map(
                |(at, it)| if at % 2 == 1 { vec![it] } else { it.split_whitespace().collect() },
            );
        assert_missed_at(
            1.05,
            &words.skip("lariat monitor RULES LOG".split(' ').count()).collect::<Vec<_>>(),
            log,
        );
    }
}

#[test]
fn a_log_may_span_more_ticks_than_a_stamp_holds() {
    let log = "time_s,event\n0,req\n0.05,ack\n1700000000,req\n1700000000.050000001,ack\n";
    assert_missed_at(1_700_000_000.05, &[], log);
}

#[test]
fn a_requirement_waits_for_its_numbers_and_no_other_does() {
    let log = "{\"boom\":1}\n{\"boom\":0,\"volts\":3.5}\n{\"volts\":2.5}\n";
    let found = judge(&["--all", "--ltl", "G(volts > 3)", "--ltl", "G !boom"], log);
    assert_eq!([&found[0]["first"]["line"], &found[1]["first"]["line"]], [3, 1]);
}

#[test]
fn a_formula_reads_inputs_and_outputs() {
    for log in ["input,output\npin,ok\npush,door open\n", "#\npin/ok\npush/door open\n"] {
        assert_eq!(judge(&["--ltl", r#"G("in:push" -> !"has:open")"#], log)[0]["first"]["line"], 3);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_rockets_comparisons_agree_with_its_boolean_form() {
    let outline = |rules: std::path::PathBuf, log: &str| {
        let found = judge(&["--all", rules.to_str().unwrap()], std::fs::read(corpus(log)).unwrap());
        let facts = |it: &Value| json!([it["name"], it["violations"], it["first"]["line"]]);
        found.as_array().unwrap().iter().map(facts).collect::<Vec<_>>()
    };
    let numeric =
        outline(project("tests/traces/fixtures/rocket.ltl"), "requirements/rocket-flight.csv");
    assert_eq!(numeric, outline(corpus("requirements/rocket.ltl"), "requirements/rocket.csv"));
    assert!(numeric.len() == 16 && numeric.iter().any(|it| it[1] != 0));
}

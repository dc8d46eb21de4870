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

const ANSWER: &str = "G(req -> F[0:5ms] ack)";

/// Judges `log`, whose lines are parted by ` / `, by `rules`.
#[track_caller]
fn expect(rules: &[&str], flags: &[&str], log: &str, (status, said): (i32, &str)) {
    let mut command = lariat();
    command.arg("monitor").args(rules.iter().flat_map(|rule| ["--ltl", rule])).args(flags);
    let output = command.write_stdin(log.replace(" / ", "\n")).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.code() == Some(status) && text.contains(said), "{text}");
}

#[test]
fn a_requirement_means_the_same_beside_any_other() {
    let late = "time_ms,req,ack,hot / 0,1,0,0 / 1,0,0,0 / 5.09,0,1,0 / 9,0,0,0";
    expect(&[ANSWER, "G !held(hot, 24h)"], &[], late, (1, "violated at 0.005 s"));
    let rising = ["G(n > 1 -> n > prev(n))", "G F[0:5ms] n > 0"];
    expect(&rising, &[], "time_ms,n / 0,1 / 1,2 / 2,3", (0, "holding"));
    expect(&rising, &[], "time_ms,n / 0,1 / 1,2 / 2,2", (1, "violated at 0.002 s, line 4"));
    let door = ["G(lock -> X !open)", ANSWER];
    expect(&door, &[], "time_ms,event / 0,lock / 1,open", (1, "began: 0 s, line 2"));
    // The deadline passes before the row that breaks the other requirement.
    expect(&door, &[], "time_ms,event / 0,req / 1,lock / 9,open", (1, "violated at 0.005 s"));
}

#[test]
fn asking_for_all_violations_loses_none() {
    let quiet = "a,b / 1,0 / 0,0 / 0,0 / 0,0";
    for flags in [&[][..], &["--all"]] {
        expect(&["G(a -> F[0:2] G[0:9] b)"], flags, quiet, (1, "event 3, line 4"));
        expect(&["G(a -> F[0:9] b)", "G !b"], flags, quiet, (1, "can no longer all be met"));
    }
    let events = ["--all", "--alphabet", "idle,b,a"];
    expect(&["G(a -> F[0:2] G[0:9] b)"], &events, "idle / a / idle / idle", (1, "line 4"));
    expect(&["G(a -> F[0:2] G[0:9] b)"], &events, "idle / a / idle / b", (0, "holding"));
}

#[test]
fn a_log_that_ends_before_a_horizon_passes_only_if_it_could_go_on() {
    let rules = ["G(a -> F[0:5ms] G[0:1s] b)"];
    expect(&rules, &[], "time_ms,a,b / 0,1,0 / 1,0,0 / 900,0,0", (3, "may be lost"));
    expect(&rules, &[], "time_ms,a,b / 0,1,0 / 3,0,0", (0, "deadline still open"));
    expect(&rules, &[], "time_ms,a,b / 0,1,0 / 4,0,1 / 900,0,1", (0, "deadline still open"));
    let events = ["tick 1ms", "event a, b", "G(a -> F[0:3] G[0:2] b)"];
    expect(&events, &[], "a,b / 1,0 / 0,0 / 0,0", (0, "holding"));
    expect(&events, &[], "a,b / 1,0 / 0,0 / 0,0 / 0,0", (3, "may be lost"));
}

#[test]
fn time_starts_at_the_first_stamp() {
    let (rules, flags) = (["G F[0:100ms] beat"], ["--ignore-unknown"]);
    expect(&rules, &flags, "time_ms,event / 0,boot / 500,beat", (1, "violated at 0.1 s"));
    expect(&rules, &flags, "time_ms,event / 0,boot / 90,beat", (0, "holding after 1 event"));
}

#[test]
fn a_name_that_is_misspelt_or_misplaced_is_not_taken_as_false() {
    let log = "time_ms,event,OT / 0,req,0 / 1,ack,1";
    expect(&["signal hot", ANSWER, "G !hot"], &[], log, (2, "never gives \"hot\""));
    expect(&[ANSWER, "G !hot"], &[], log, (0, "never occurred: hot"));
    let sides = [r#"G("in:open" -> "out:ok")"#];
    expect(&sides, &[], "cmd,resp / open,denied", (2, "unknown event"));
    expect(&sides, &[], "reset/ok / open denied", (2, "unknown event"));
    expect(&sides, &[], "input,output / open,ok / OPEN,denied", (1, "line 3"));
    expect(&["G(open -> ok)"], &[], "input,output / open,ok / OPEN,denied", (1, "line 3"));
    expect(&[r#"G !"has:ERR""#], &["--format", "lines"], "boot done / an ERR", (1, "line 2"));
    let nested = r#"{"temp":20} / {"temp":{"value":99}}"#;
    expect(&["G temp < 60"], &[], nested, (2, "temp.value"));
    expect(
        &["G temp < 60"],
        &[],
        r#"{"temp":20} / {"tmp":99}"#,
        (0, "none of the model's names: 1"),
    );
    expect(&["G !req", "G !ack"], &[], "#,req,ack / #1,0,0 / #2,1,?", (2, "\"?\""));
}

#[test]
fn stamps_of_another_name_are_not_passed_over() {
    let rules = ["tick 1ms", ANSWER];
    expect(&rules, &[], "t_ms,req,ack / 0,1,0 / 900,0,1", (2, "could be in \"t_ms\""));
    expect(&rules, &["--time", "t_ms"], "t_ms,req,ack / 0,1,0 / 900,0,1", (1, "0.005 s"));
    expect(
        &rules,
        &[],
        r#"{"req":1} / {"timestamp":"0:0:9","ack":1}"#,
        (2, "this step has a stamp"),
    );
    expect(&rules, &[], "time_ms req ack note / 0 1 0 a / 900 0 1 b", (1, "0.005 s"));
}

#[test]
fn no_mapping_is_lost() {
    let log = "time_ms,event / 0,7DF / 20,7E8";
    expect(&[ANSWER], &["--map", "req=7DF", "--map", "req=7E0"], log, (2, "cannot both be read"));
    expect(&["G !a", "G(b | !b)"], &["--map", "a=E1", "--map", "b=E1"], "E1", (1, "G !a"));
}

#[test]
fn a_comma_is_a_decimal_one_only_if_the_log_shows_it() {
    let unclear = (2, "thousands separator");
    expect(&[ANSWER], &[], r#"time_ms,req,ack / "1,000",1,0 / "1,900",0,1"#, unclear);
    expect(&["G rpm < 6000"], &[], "n\trpm / 1\t7,200", unclear);
    expect(&["G volts < 4.2"], &[], "n\tvolts / 0,5\t4,199 / 1\t4,201", (1, "line 3"));
    expect(&["G volts < 4.2"], &[], "n;volts / 0;4,199 / 1;4,201", (1, "line 3"));
}

#[test]
fn what_went_unjudged_is_said() {
    let log = "time_ms,fault,temp / 0,1, / 1,0,20";
    expect(&["safe: G(!fault & temp < 60)"], &[], log, (0, "numbers had values: safe"));
    let waves = "$var wire 1 ! req $end / $var wire 1 a ack $end / $var wire 2 c bus $end / \
                 $enddefinitions $end / #0 / 0! / Ua / bUU c / #2 / H! / La / #9 / 1a";
    expect(&[ANSWER], &["--time-unit", "ms"], waves, (1, "violated at 0.007 s"));
    expect(&[ANSWER], &["--time-unit", "us"], waves, (0, "nothing was judged before line 9"));
}

#[test]
fn a_report_says_when_the_obligation_began() {
    let log = "req,ack / 1,1 / 0,0 / 1,0 / 1,0 / 0,0";
    expect(&["G(req -> F[0:2] ack)"], &[], log, (1, "obligation began: event 3, line 4"));
    let tied = "time_ms,req,ack / 0,0,0 / 100,1,0 / 103,0,0";
    expect(&["tick 10ms", "G(req -> X ack)"], &[], tied, (1, "obligation began: 0.1 s, line 3"));
}

#[test]
fn a_report_replaces_only_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let [log, report] = ["bench.csv", "report.xml"].map(|name| folder.path().join(name));
    std::fs::write(&log, "a\n1\n").unwrap();
    for flag in ["--junit", "--draw"] {
        expect(&["G a"], &[flag, log.to_str().unwrap()], "a / 0", (2, "would overwrite"));
    }
    assert_eq!(std::fs::read_to_string(log).unwrap(), "a\n1\n");
    let flags = ["--junit", report.to_str().unwrap()];
    expect(&["G a"], &flags, "a / 1", (0, "holding"));
    expect(&["G a"], &flags, "a / 1 / ?", (2, "is not 0, 1"));
    assert!(std::fs::read_to_string(&report).unwrap().contains("errors=\"1\""));
}

#[test]
fn sessions_are_not_joined_by_accident() {
    for (log, status, said) in [
        ("session,input,output\n1,pin,ok\n,push,open\n", 2, "others none"),
        ("Session no,input,output\n1,pin,ok\n", 2, "Session no"),
        ("session_id,input,output\n1,pin,ok\n2,pin,bad\n", 2, "bad"),
    ] {
        let mut learn = lariat();
        let output =
            learn.args(["learn", "mealy", "--logs", "-"]).write_stdin(log).output().unwrap();
        let text = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(status) && text.contains(said), "{text}");
    }
}

//! Every row of `docs/cookbook.md`, through the command.

use serde_json::{Map, Value, json};

use crate::common::{lariat, project};

/// The text under a heading of the second level.
fn section(title: &str) -> String {
    let page = std::fs::read_to_string(project("docs/cookbook.md")).unwrap();
    page.split("\n## ").find(|section| section.starts_with(title)).unwrap().to_owned()
}

/// The formula, trace and outcome of each row.
fn rows(section: &str) -> Vec<[&str; 3]> {
    let rows = section.lines().filter(|line| line.starts_with('|') && line.contains('`'));
    let cells = rows.map(|row| match row.split('|').map(str::trim).collect::<Vec<_>>()[..] {
        [_, _, formula, trace, outcome, _] => [formula.trim_matches('`'), trace, outcome],
        _ => panic!("{row} should have four cells"),
    });
    cells.collect()
}

/// `10 reset fault=0` as a line of JSON.
fn json_line(step: &str) -> String {
    let mut words = step.split_whitespace();
    let time: u64 = words.next().unwrap().parse().unwrap();
    let mut line = Map::from_iter([("time_ms".to_owned(), json!(time))]);
    for word in words {
        let (name, value) = word.split_once('=').unwrap_or((word, "true"));
        line.insert(name.into(), value.parse().unwrap_or_else(|_| json!(value)));
    }
    format!("{}\n", Value::from(line))
}

#[test]
fn the_rules_for_firmware_are_violated_when_the_cookbook_says() {
    let section = section("Rules for firmware");
    let (declarations, _) = section.split_once("```text").unwrap().1.split_once("```").unwrap();
    assert!(rows(&section).len() >= 10);
    for [formula, log, milliseconds] in rows(&section) {
        let mut command = lariat();
        command.args(["monitor", "--json", "--all", "--ltl", declarations, "--ltl", formula]);
        let run = command.write_stdin(log.split(';').map(json_line).collect::<String>()).assert();
        let json: Value = serde_json::from_slice(&run.code(1).get_output().stdout).unwrap();
        let seconds = json["requirements"][0]["first"]["time"].as_f64().unwrap();
        assert_eq!((seconds * 1e3).round().to_string(), milliseconds, "{formula}");
    }
}

#[test]
fn orders_of_events_get_the_verdicts_that_the_cookbook_shows() {
    let section = section("Orders of events");
    assert!(rows(&section).len() >= 15);
    for [formula, trace, verdicts] in rows(&section) {
        let events: Vec<_> = trace.split(' ').collect();
        let found = (1..=events.len()).map(|count| {
            let mut command = lariat();
            command.args(["monitor", "--alphabet", "req,ack,start,stop,tick,fail", "--ltl"]);
            command.arg(formula).write_stdin(events[..count].join("\n"));
            let text = String::from_utf8(command.output().unwrap().stdout).unwrap();
            text.split(' ').next().unwrap().to_owned()
        });
        assert_eq!(found.collect::<Vec<_>>().join(" "), verdicts, "{formula}");
    }
}

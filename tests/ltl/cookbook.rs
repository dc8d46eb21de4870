//! Every row of `docs/cookbook.md`, through the command.

use crate::common::{lariat, project};

#[test]
fn the_cookbook_gives_the_verdicts_that_it_shows() {
    let page = std::fs::read_to_string(project("docs/cookbook.md")).unwrap();
    let rows: Vec<_> =
        page.lines().filter(|line| line.starts_with('|') && line.contains('`')).collect();
    assert!(rows.len() >= 15);
    for row in rows {
        let [_, _, formula, trace, verdicts, _] =
            row.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("{row} should have four cells");
        };
        let events: Vec<_> = trace.split(' ').collect();
        let found = (1..=events.len()).map(|count| {
            let mut command = lariat();
            command.args(["monitor", "--alphabet", "req,ack,start,stop,tick,fail", "--ltl"]);
            command.arg(formula.trim_matches('`')).write_stdin(events[..count].join("\n"));
            let text = String::from_utf8(command.output().unwrap().stdout).unwrap();
            text.split(' ').next().unwrap().to_owned()
        });
        assert_eq!(found.collect::<Vec<_>>().join(" "), verdicts, "{formula}");
    }
}

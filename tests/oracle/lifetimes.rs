//! Runs that are cut short, and the processes that they started.

use std::process::Child;

use rustix::process::Signal;

use crate::support::{CASES, DFA, Folder, after, eventually, finish, signal};

/// Starts a grandchild that ignores its input and all polite signals, and notes its number.
const STUBBORN: &str = r#"trap "" HUP INT TERM; sleep 600 & echo $! >> pids"#;

/// A process that nobody has reaped yet is dead too.
fn assert_all_end(folder: &Folder) {
    let pids = folder.read("pids");
    assert!(!pids.is_empty());
    for pid in pids.lines() {
        eventually(pid, || {
            let state = folder.shell(&format!("ps -o stat= -p {pid}")).output().unwrap();
            assert_eq!(state.stderr, b"");
            matches!(state.stdout.trim_ascii(), [] | [b'Z', ..])
        });
    }
}

fn kill(mut lariat: Child) {
    lariat.kill().unwrap();
    lariat.wait().unwrap();
}

#[test]
fn nothing_outlives_a_finished_run() {
    let folder = Folder::new();
    folder.learns(DFA, &(DFA.briefly(&format!("{STUBBORN}; serve MODEL; wait")) + " --jobs 2"));
    assert_all_end(&folder);
}

#[test]
fn nothing_outlives_a_killed_run() {
    for source in ["--oracle", "--run"] {
        let folder = Folder::new();
        let command = format!("{STUBBORN}; echo $$ >> pids; wait");
        let lariat = folder.start(&format!("learn dfa --alphabet a {source} '{command}'"));
        folder.await_lines("pids", 2);
        kill(lariat);
        assert_all_end(&folder);
    }
}

#[test]
fn an_oracle_sees_the_end_of_its_input() {
    let folder = Folder::new();
    folder.learns(DFA, &DFA.briefly("serve MODEL; echo done > farewell"));
    assert_eq!(folder.read("farewell"), "done\n");
}

#[test]
fn the_budget_leaves_an_unfinished_model() {
    let folder = Folder::new();
    for case in CASES {
        let output = case.output();
        folder.write(&output, "older");
        let oracle = case.oracle("tee log | serve MODEL");
        let (report, _) = folder.run(&format!("{oracle} --max-queries 30 -o {output} --json"), 3);
        assert!(report.contains(r#""evidence":"unfinished""#), "{report}");
        assert!(folder.read("log").lines().count() <= 30);
        assert_eq!(folder.read(&output), "older");
        folder.refuses(&format!("compile {output}.unfinished -o model.lar"), &["unfinished"]);
    }
}

#[test]
fn a_signal_saves_the_model_even_while_a_reply_is_awaited() {
    for (case, stop) in CASES.into_iter().zip([Signal::INT, Signal::TERM].into_iter().cycle()) {
        let (folder, output) = (Folder::new(), case.output());
        let oracle = format!("{} | serve MODEL", after(100, "sleep 600 & echo $! >> pids; wait"));
        let lariat = folder.start(&format!("{} --timeout 600 -o {output}", case.oracle(&oracle)));
        folder.await_lines("pids", 1);
        signal(&lariat, stop);
        assert!(finish(lariat, 3).0.contains("unfinished: the run was interrupted"));
        assert!(!folder.path(&output).exists());
        folder.run(&format!("info {output}.unfinished"), 0);
        assert_all_end(&folder);
    }
}

//! Runs that are cut short, and the processes that they started.

use std::process::{Child, Output};
use std::sync::mpsc;
use std::time::Duration;

use rustix::process::Signal;

use crate::oracle::support::{CASES, DFA, Folder, after, finish, signal};

/// Starts a grandchild that ignores its input and all polite signals.
const STUBBORN: &str = r#"trap "" HUP INT TERM; sleep 600 &"#;

/// Starts `lariat` so that all its descendants inherit its standard output, as file 9.
fn start_family(folder: &Folder, arguments: &str) -> Child {
    folder.start(&format!("{arguments} 9>&1"))
}

/// The output ends only when the last descendant has.
#[track_caller]
fn await_family(lariat: Child) -> Output {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(lariat.wait_with_output().unwrap()));
    receiver.recv_timeout(Duration::from_secs(60)).expect("a process outlived Lariat")
}

#[test]
fn nothing_outlives_a_finished_run() {
    let folder = Folder::new();
    let arguments = DFA.briefly(&format!("{STUBBORN} serve MODEL; wait")) + " --jobs 2";
    assert!(await_family(start_family(&folder, &arguments)).status.success());
}

#[test]
fn nothing_outlives_a_killed_or_interrupted_run() {
    let mut commands = vec![format!("{STUBBORN} echo > started; wait")];
    if cfg!(target_os = "linux") {
        // It starts a process group of its own.
        commands.push(r#"timeout 600 sh -c "echo > started; sleep 600"; exit"#.into());
    }
    for command in commands {
        for source in ["--oracle", "--run"] {
            for stop in [Signal::KILL, Signal::TERM] {
                let folder = Folder::new();
                let arguments = format!("learn dfa --alphabet a {source} '{command}'");
                let lariat = start_family(&folder, &arguments);
                folder.await_lines("started", 1);
                signal(&lariat, stop);
                assert_eq!(await_family(lariat).status.code(), (stop == Signal::TERM).then_some(3));
            }
        }
    }
}

#[test]
fn a_busy_oracle_has_time_to_clean_up() {
    let folder = Folder::new();
    folder.write("oracle", "trap 'sleep 0.1; echo > clean' TERM; sleep 600 & echo > started; wait");
    let lariat = start_family(&folder, &DFA.oracle("sh oracle; exit"));
    folder.await_lines("started", 1);
    signal(&lariat, Signal::INT);
    await_family(lariat);
    assert!(folder.path("clean").exists());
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
        let oracle = format!("{} | serve MODEL", after(100, "echo > waiting; sleep 600"));
        let lariat = folder.start(&format!("{} --timeout 600 -o {output}", case.oracle(&oracle)));
        folder.await_lines("waiting", 1);
        signal(&lariat, stop);
        assert!(finish(lariat, 3).0.contains("unfinished: the run was interrupted"));
        assert!(!folder.path(&output).exists());
        folder.run(&format!("info {output}.unfinished"), 0);
    }
}

//! A learned model is right, or the command says that it is not.

use std::sync::Arc;

use serde_json::json;
use signal_hook::consts::SIGHUP;
use signal_hook::flag::register_conditional_default;

use crate::oracle::support::{Folder, MEALY, after};

const REDIS: &str = "learn mealy --oracle 'serve redis.dot' \
    --alphabet AUTH,AUTHBAD,MULTI,EXEC,DISCARD,WATCH,UNWATCH,SET,BOGUS,OTHERSET,RESET";

/// A folder in which `broken.dot` is the lock, but opens without a badge.
fn with_broken_lock() -> Folder {
    let folder = Folder::new();
    folder.write("broken.dot", &folder.read("lock.dot").replace("open/alarm", "open/opened"));
    folder
}

#[test]
fn delayed_effects_and_silent_handshakes_are_found() {
    for (target, seed) in [("redis.dot", 6), ("silent-handshake.dot", 0)] {
        let report =
            Folder::new().json(&format!("learn mealy --target {target} --effort 1 --seed {seed}"));
        assert_eq!(report["states"], 8, "{target}");
    }
}

#[test]
fn a_journal_does_not_vouch_for_a_changed_system() {
    let folder = with_broken_lock();
    folder.learns(MEALY, &(MEALY.briefly("serve MODEL") + " --journal j"));
    let changed = MEALY.briefly("serve broken.dot") + " --journal j -o new.dot";
    folder.refuses(&changed, &["has changed", "alarm", "opened"]);
    assert!(!folder.path("new.dot").exists());
}

#[test]
fn a_model_agrees_with_its_journal_whatever_the_seed() {
    for seed in 0..3 {
        let folder = Folder::new();
        folder
            .json(&format!("{REDIS} --effort 0.01 --seed {seed} --journal known.journal -o m.dot"));
        let replay = "test m.dot --target redis.dot --word 'AUTH; WATCH; SET; MULTI; EXEC'";
        folder.run(replay, 0);
    }
}

#[test]
fn a_trace_is_asked_first_and_shows_what_tests_miss() {
    let folder = Folder::new();
    let arguments = REDIS.replace("'serve", "'tee log | serve") + " --effort 0.01 -o m.dot";
    let (report, _) = folder.run(&arguments, 0);
    assert!(
        report.contains("no effect was seen of")
            && report.contains("WATCH")
            && report.contains("trace"),
        "{report}"
    );

    folder.write("runs", "# an aborted transaction\nAUTH; WATCH; SET; MULTI; EXEC\n\nAUTH SET\n");
    let report = folder.json(&(arguments.clone() + " --trace runs"));
    assert!(!report["idle_inputs"].as_array().unwrap().contains(&json!("WATCH")), "{report}");
    assert!(
        folder
            .read("log")
            .starts_with(r#"{"ask":"outputs","word":["AUTH","WATCH","SET","MULTI","EXEC"]}"#)
    );

    folder.write("runs", "AUTH\nAUTH; WHATCH\n");
    folder.refuses(&(arguments + " --trace runs"), &["runs:2:7", "WHATCH"]);
}

#[test]
fn tests_hunt_for_violations_of_a_requirement() {
    let folder = Folder::new();
    let (code, mut edges) = ([3, 1, 4, 2, 5, 1, 6, 4], String::new());
    for (at, key) in (0..code.len()).flat_map(|at| (1..=6).map(move |key| (at, key))) {
        let next = if key == code[at] { (at + 1) % code.len() } else { 0 };
        let output = if key == code[at] && next == 0 { "open" } else { "beep" };
        edges += &format!("s{at} -> s{next} [label=\"k{key}/{output}\"]\n");
    }
    folder.write("safe.dot", &format!("digraph {{\n{edges}}}"));
    let retired = "!(k3 & X(k1 & X(k4 & X(k2 & X(k5 & X(k1 & X(k6 & X open)))))))";
    folder.write("rules.ltl", &format!("beeps: G F beep\nold_code: G {retired}\n"));
    let arguments = "learn mealy --target safe.dot --effort 0.05 -o m.dot";
    assert_eq!(folder.json(arguments)["states"], 1);
    let report = folder.json(&format!("{arguments} --spec rules.ltl"));
    assert_eq!(report["check"]["holds"], false, "{report}");
    folder.run("test m.dot --target safe.dot --word 'k3; k1; k4; k2; k5; k1; k6; k4'", 0);
}

#[test]
fn outvoted_replies_are_listed() {
    let report = Folder::new().learns(MEALY, &MEALY.briefly("serve MODEL --noise 0.05"));
    let vote = &report["outvoted"][0];
    assert!(
        vote["word"].is_array() && vote["kept"].is_string() && vote["dropped"] == "lost",
        "{report}"
    );
    assert!(vote["votes"][0].as_u64() > vote["votes"][1].as_u64(), "{vote}");
}

#[test]
fn a_counter_is_pointed_to_its_learner() {
    let (report, help) =
        Folder::new().run("learn dfa --alphabet a,b --oracle 'serve anbn.roca' -o m.dot", 3);
    assert!(report.contains("keeps counting") && help.contains("learn roca"), "{report}{help}");
}

#[test]
fn a_check_says_what_it_rests_on() {
    let folder = Folder::new();
    let rule = "--ltl '!out:opened W in:badge'";
    folder.json(&(MEALY.briefly("serve MODEL") + " -o m.dot"));
    assert!(folder.run(&format!("check m.dot {rule}"), 0).0.contains("tested, not proved"));
    assert_eq!(folder.json(&format!("check m.dot {rule}"))["evidence"], "tested");
    assert_eq!(folder.json(&format!("check lock.dot {rule}"))["evidence"], json!(null));

    folder.run(&(MEALY.oracle("serve MODEL") + " --max-queries 200 -o m.dot"), 3);
    assert!(folder.run(&format!("check m.dot.unfinished {rule}"), 3).0.starts_with("undecided"));
}

#[test]
fn a_counterexample_is_replayed_on_the_system() {
    let folder = with_broken_lock();
    let check = "check broken.dot --ltl '!out:opened W in:badge'";
    assert!(folder.run(&format!("{check} --oracle 'serve broken.dot'"), 1).0.contains("is real"));
    let (report, _) = folder.run(&format!("{check} --oracle 'serve lock.dot'"), 3);
    assert!(report.contains("not real") && report.contains("alarm"), "{report}");
}

#[test]
fn a_hangup_keeps_the_model_unless_it_is_ignored() {
    // Under `nohup` children would inherit an ignored signal. A handled one goes back to its default.
    register_conditional_default(SIGHUP, Arc::new(true.into())).unwrap();
    let folder = Folder::new();
    let hangup = after(60, "[ -e sent ] || { touch sent; kill -HUP $PPID; sleep 0.2; }");
    let arguments = MEALY.briefly(&format!("{hangup} | serve MODEL")) + " -o m.dot";
    folder.run(&arguments, 3);
    assert!(folder.path("m.dot.unfinished").exists());

    std::fs::remove_file(folder.path("sent")).unwrap();
    let ignoring = folder.shell(&format!("trap '' HUP; exec lariat {arguments}")).status();
    assert!(ignoring.unwrap().success() && folder.path("sent").exists());
}

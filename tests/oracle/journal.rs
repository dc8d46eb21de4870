//! Resuming from a journal.

use lariat::automata::{Alphabet, LassoBuf};
use lariat::learn::Weak;
use lariat::model::Letter;
use lariat::teach::{Codec, Replay};

use crate::oracle::support::{CASES, DFA, Folder, MEALY, TREE, after};

/// Notes each request before it is answered.
const LOG: &str =
    r#"while read -r line; do printf "%s\n" "$line" >> log; printf "%s\n" "$line"; done"#;

/// The stored answers that a resumed run asks again.
const RECHECKS: usize = 8;

fn without_report(model: &str) -> Vec<&str> {
    model.lines().filter(|line| !line.contains("tested: ") && !line.contains("queries: ")).collect()
}

#[test]
fn a_killed_run_repeats_only_what_was_in_flight() {
    for (case, jobs) in CASES.into_iter().flat_map(|case| [(case, 1), (case, 3)]) {
        let folder = Folder::new();
        let arguments = |oracle: &str| format!("{} --jobs {jobs}", case.briefly(oracle));
        let whole = folder.learns(case, &arguments(&format!("{LOG} | serve MODEL")));
        let (model, needed) = (folder.read(&case.output()), folder.read("log").lines().count());
        folder.write("log", "");

        // `$PPID` is Lariat, which dies in the midst of a batch.
        let killer =
            format!("{LOG} | {{ {}; }} | serve MODEL", after(needed / 8, "kill -9 $PPID; exit"));
        let killed =
            folder.start(&(arguments(&killer) + " --journal j")).wait_with_output().unwrap();
        assert_eq!(killed.status.code(), None, "{case:?}");
        let resumed =
            folder.learns(case, &(arguments(&format!("{LOG} | serve MODEL")) + " --journal j"));

        let asked = folder.read("log").lines().count();
        let most = needed + jobs + RECHECKS;
        assert!((needed + 2..=most).contains(&asked), "{case:?}: {asked} for {needed}");
        assert_eq!(resumed["symbols"], whole["symbols"]);
        assert_eq!(without_report(&folder.read(&case.output())), without_report(&model));
    }
}

#[test]
fn a_complete_journal_saves_most_queries_but_passes_nothing_alone() {
    for (case, flag) in
        CASES.into_iter().flat_map(|case| [(case, "--effort 0.1"), (case, "--ask-equal")])
    {
        let folder = Folder::new();
        let learn = |oracle| folder.json(&format!("{} {flag} --journal j", case.oracle(oracle)));
        let first = learn("serve MODEL --noise 0.02");
        folder.refuses(&format!("{} {flag} --journal j", case.oracle("exit 1")), &["died"]);
        let again = learn("tee log | serve MODEL");
        assert_eq!((&again["states"], &again["evidence"]), (&first["states"], &first["evidence"]));
        let (log, live) = (folder.read("log"), again["live_queries"].as_u64().unwrap());
        assert_eq!(log.lines().filter(|line| !line.contains(r#""equal""#)).count() as u64, live);
        if flag == "--ask-equal" {
            assert_eq!(log.matches(r#""equal""#).count(), 1, "{case:?}");
        } else {
            let new_tests = again["explanation"]
                .as_str()
                .unwrap()
                .split(' ')
                .find_map(|word| word.parse().ok());
            assert!((1..=live).contains(&new_tests.unwrap()), "{again}");
            assert!(live < first["live_queries"].as_u64().unwrap(), "{again}");
        }
    }
}

#[test]
fn a_torn_last_line_is_asked_again() {
    let folder = Folder::new();
    let arguments = MEALY.oracle("tee log | serve MODEL") + " --ask-equal --journal j";
    folder.learns(MEALY, &arguments);
    let whole = folder.read("j");
    let header = whole.find('\n').unwrap();
    for length in [0, 9, header, header + 1, header + 9, whole.len() / 2, whole.len() - 1] {
        folder.write("j", &whole[..length]);
        folder.learns(MEALY, &arguments);
        assert_eq!(folder.read("j"), whole, "cut at {length}");
        let lost = whole[length.max(header + 1)..].matches('\n').count();
        let rechecked = folder.read("log").lines().count() - lost;
        assert!(
            rechecked <= RECHECKS && (rechecked > 0) == (length > header + 9),
            "cut at {length}"
        );
    }
}

#[test]
fn any_other_file_is_refused_and_left_alone() {
    let folder = Folder::new();
    let header = r#"{"lariat-journal":1,"kind":"dfa","alphabet":["a","b"]}"#;
    let files = [
        ("my notes".into(), "not a journal"),
        ("{\"a\":1}\n".into(), "not a journal"),
        ("\n".into(), "not a journal"),
        (header.replace(":1", ":2") + "\n", "version 2"),
        (header.replace("dfa", "roca") + "\n[", "another kind"),
        (header.replace("\"b\"", "\"c\""), "another alphabet"),
        (header.replace(r#""a","b""#, r#""c""#) + "\n", "another alphabet"),
        (format!("{header}\n[oops\n[]\n"), "j:2:1: the journal is damaged"),
    ];
    for (text, phrase) in files {
        folder.write("j", &text);
        folder.refuses(&(DFA.oracle("serve MODEL") + " --journal j"), &[phrase]);
        assert_eq!(folder.read("j"), text);
    }
    let tree = TREE.oracle("serve MODEL") + " --ask-equal --journal tree";
    folder.run(&tree, 0);
    folder.refuses(&(tree + " --arity 3"), &["another arity"]);
}

#[test]
fn two_runs_cannot_share_a_journal() {
    let folder = Folder::new();
    let arguments = DFA.oracle("echo > started; sleep 600") + " --journal j";
    let mut first = folder.start(&arguments);
    folder.await_lines("started", 1);
    folder.refuses(&arguments, &["another run"]);
    first.kill().unwrap();
    first.wait().unwrap();
}

#[test]
fn letters_may_be_added_dropped_and_reordered() {
    let folder = Folder::new();
    let learn = |letters: &str| {
        let source = "--oracle 'serve lock.dot' --effort 0.1 --journal j -o m.dot";
        folder.json(&format!("learn mealy --alphabet {letters} {source}"))
    };
    learn("badge,open");
    for letters in ["close,open,badge", "open,close", "badge,open,close"] {
        assert!(learn(letters)["journal_answers"].as_u64() > Some(50), "{letters}");
    }
    folder.run("equiv lock.dot m.dot", 0);
}

/// Every later release must read this file.
#[test]
fn version_1_is_read() {
    let codec = Codec::<Weak>::new(Alphabet::propositions(["p", "q"]).unwrap()).unwrap();
    let mut replay = Replay::read(&include_bytes!("fixtures/v1.journal")[..], &codec).unwrap();
    let [none, p, both] = [0, 1, 3].map(Letter);
    assert_eq!(replay.take_answer(&LassoBuf::new(&[p], &[both, none])), Some(true));
    let repeated = [(); 3].map(|()| replay.take_answer(&LassoBuf::new(&[], &[p])));
    assert_eq!(repeated, [Some(true), Some(false), None]);
}

//! Oracles that die, hang, talk nonsense or contradict themselves.

use lariat::automata::Alphabet;
use lariat::learn::{Dfa, Mealy, Teacher};
use lariat::model::Letter;
use lariat::teach::{Codec, Connection, Oracle, Supervision};

use crate::oracle::support::{CASES, DFA, Folder, MEALY, after};

const REQUEST: &str = r#"request: {"ask":"#;

/// Gives `reply` to every request.
fn always(reply: &str) -> String {
    format!(r#"while read -r _; do echo "{}"; done"#, reply.replace('"', r#"\""#))
}

#[test]
fn nonsense_is_shown_with_its_request() {
    let folder = Folder::new();
    for case in CASES {
        for reply in ["True", "1", "null", r#"["a","b","c","d","e","f","g"]"#, "true false"] {
            let arguments = format!("{} -o {}", case.oracle(&always(reply)), case.output());
            folder.refuses(
                &arguments,
                &["should be JSON for", REQUEST, &format!("reply:   {reply}")],
            );
        }
        folder.refuses(
            &case.oracle(&always(r#"{"error":"no power"}"#)),
            &["error: no power", REQUEST],
        );
        assert!(!folder.path(&format!("{}.unfinished", case.output())).exists());
    }
}

#[test]
fn an_oracle_that_never_replies_is_described() {
    let folder = Folder::new();
    let oracles = [
        ("exit 7", "exit status: 7"),
        ("no-such-program", "was not found"),
        ("read -r _; kill -9 $$", "signal 9"),
        ("sleep 600 & exit 5", "exit status: 5"),
        ("cat /dev/zero", "passes 16 MiB"),
        ("yes true", "more than one line"),
    ];
    for (oracle, phrase) in oracles {
        folder.refuses(&DFA.oracle(oracle), &[phrase, REQUEST]);
    }
    for oracle in ["sleep 600", "printf true; sleep 600", r#"yes """#] {
        let arguments = DFA.oracle(oracle) + " --timeout 0.1";
        folder.refuses(&arguments, &["no reply within 0.1 s", REQUEST, "flush"]);
    }
    folder.refuses(&DFA.oracle("if"), &["the shell cannot read"]);
}

#[test]
fn a_second_line_never_passes_for_the_next_reply() {
    let oracle = DFA.oracle(r#"while read -r _; do printf "true\nfalse\n"; done"#);
    Folder::new().refuses(&oracle, &["more than one line", "then:    false"]);
}

#[test]
fn blank_lines_and_carriage_returns_are_no_fault() {
    let oracle = r#"serve MODEL | while read -r line; do printf "\r\n %s\r\n" "$line"; done"#;
    Folder::new().learns(DFA, &DFA.briefly(oracle));
}

#[test]
fn a_contradiction_is_shown_with_its_requests() {
    let folder = Folder::new();
    let liar = r#"while read -r line; do case $line in
        *equal*) echo "{\"word\":[\"a\"]}";; *) echo true;; esac; done"#;
    let phrases = ["counterexample", r#"{"ask":"equal""#, r#"reply:   {"word":["a"]}"#];
    folder.refuses(&(DFA.oracle(liar) + " --ask-equal"), &phrases);
    folder.refuses(&DFA.oracle("serve MODEL --noise 0.5"), &["not deterministic", REQUEST]);
}

#[test]
fn a_dead_or_hung_oracle_is_restarted() {
    let folder = Folder::new();
    for case in CASES {
        let oracle = format!("{} | serve MODEL", after(25, "exit"));
        let report = folder.learns(case, &(case.briefly(&oracle) + " --jobs 2"));
        assert!(report["retries"].as_u64() > Some(0), "{report}");
    }
    let hangs_once =
        format!("{} | serve MODEL", after(20, "[ -e hung ] || { touch hung; sleep 600; }"));
    let report = folder.learns(MEALY, &(MEALY.briefly(&hangs_once) + " --timeout 0.5"));
    assert!(report["retries"].as_u64() > Some(0), "{report}");
}

#[test]
fn a_late_failure_keeps_the_work() {
    let folder = Folder::new();
    for case in CASES {
        let output = case.output();
        folder.write(&output, "older");
        let oracle = format!("{} | serve MODEL", after(150, "line=garbled"));
        folder.refuses(&format!("{} -o {output}", case.oracle(&oracle)), &["unknown request"]);
        assert_eq!(folder.read(&output), "older");
        assert!(folder.json(&format!("info {output}.unfinished"))["states"].as_u64() > Some(1));
    }
}

#[test]
fn requests_and_replies_larger_than_a_pipe_do_not_deadlock() {
    let (alphabet, word) = (Alphabet::events(["a"]).unwrap(), vec![Letter(0); 200_000]);
    let connect = |script| Connection::new(script, 0, Supervision::default()).unwrap();
    // It copies the word as it arrives, so both pipes fill. `dd` drops the 24 bytes before it.
    let echo = connect("dd bs=1 count=24 of=/dev/null 2>&-; head -c 800001; read -r _; echo");
    let mut oracle = Oracle::new(echo, Codec::<Mealy>::new(alphabet.clone()).unwrap());
    assert_eq!(oracle.ask(&word).unwrap(), vec!["a"; word.len()]);

    let mut deaf = Oracle::new(connect("yes true"), Codec::<Dfa>::new(alphabet).unwrap());
    let error = deaf.ask(&word).unwrap_err().to_string();
    assert!(error.contains("before it had read the request") && error.len() < 2000, "{error}");
}

#[test]
fn a_crash_is_shown_with_a_short_word() {
    let oracle = r#"while read -r line; do case $line in *close*badge*close*open*) exit;; esac
        printf "%s\n" "$line"; done | serve MODEL"#;
    Folder::new()
        .refuses(&MEALY.oracle(oracle), &["died", "shortened: close; badge; close; open\n"]);
}

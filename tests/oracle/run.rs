//! `--run`: one process for each word.

use crate::oracle::support::{DFA, Folder, ROCA};

#[test]
fn a_dfa_is_learned_from_grep() {
    let arguments =
        "learn dfa --alphabet a,b --run 'grep -q abb' --separator '' --jobs 2 --effort 0.1";
    assert_eq!(Folder::new().learns(DFA, arguments)["evidence"], "tested");
}

#[test]
fn a_counter_is_learned_from_a_script() {
    let script = r#"read -r w; while case $w in a*b) true;; *) false;; esac
        do w=${w#a}; w=${w%b}; done; [ "$w" = b ]"#;
    let arguments =
        format!("learn roca --alphabet a,b --run '{script}' --separator '' --effort 0.1");
    Folder::new().learns(ROCA, &arguments);
}

#[test]
fn letters_are_text_and_each_is_a_line() {
    let folder = Folder::new();
    folder.write("letters", r#""$(touch hacked)""#);
    folder.run(
        "learn dfa --alphabet-file letters --run 'cat >> log; echo . >> log' --extra-states 2",
        0,
    );
    assert!(folder.read("log").contains(".\n$(touch hacked)\n$(touch hacked)\n.\n"));
    assert!(!folder.path("hacked").exists());
}

#[test]
fn a_command_that_cannot_answer_is_no_rejection() {
    let folder = Folder::new();
    let commands = [
        ("no-such-program", "not found"),
        ("./abb.dot", "exit status 126"),
        ("echo oops >&2; kill -9 $$", "it said: oops"),
        (r#"sh -c "kill -9 \$\$"; exit $?"#, "signal 9"),
        ("exit 124", "exit status 124"),
        ("echo no route >&2; exit 255", "no route"),
        ("grep (", "the shell cannot read"),
        ("", "the command is empty"),
    ];
    for (command, phrase) in commands {
        folder.refuses(&format!("learn dfa --alphabet a --run '{command}'"), &[phrase]);
    }
    for command in ["sleep 600", "yes >&2"] {
        let arguments = format!("learn dfa --alphabet a --run '{command}' --timeout 0.1");
        folder.refuses(&arguments, &["did not end within 0.1 s", "input: "]);
    }
}

#[test]
fn a_command_that_rejects_everything_is_pointed_out() {
    let arguments = "learn dfa --alphabet a --run 'exit 2' --extra-states 1";
    assert!(Folder::new().run(arguments, 0).1.contains("accepts no word"));
}

#[test]
fn a_command_that_always_complains_alike_is_an_error() {
    let arguments = "learn dfa --alphabet a,b --run 'grep -q --bogus x' --effort 0.02 -o m.dot";
    let folder = Folder::new();
    folder.refuses(arguments, &["every word", "status: 2", "bogus"]);
    assert!(!folder.path("m.dot").exists());
    let parser = "grep -q abb || { echo syntax error >&2; exit 2; }";
    folder.learns(
        DFA,
        &format!("learn dfa --alphabet a,b --run '{parser}' --separator '' --effort 0.03"),
    );
}

#[test]
fn a_crash_is_shown_with_a_short_word() {
    let command = "! grep -q ba.*a.*b || kill -9 $$";
    let arguments = format!("learn dfa --alphabet a,b --run '{command}' --separator ''");
    Folder::new().refuses(&arguments, &["signal 9", "shortened: b; a; a; b\n"]);
}

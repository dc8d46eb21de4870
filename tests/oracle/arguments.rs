//! A bad call is refused before any query is spent.

use crate::oracle::support::{DFA, Folder};

#[test]
fn a_bad_call_never_starts_the_oracle() {
    let folder = Folder::new();
    let calls = [
        ("-o missing/model.dot", "cannot write in this folder"),
        ("-o .", "this is a folder"),
        ("-o model.hoa", "saved as .dot, not .hoa"),
        ("-o model.svg", "saved as .dot, not .svg"),
        ("-o model.dot --journal ./model.dot", "would overwrite the journal"),
        ("--journal missing/journal", "missing/journal"),
        ("--journal .", "ordinary file"),
        ("--jobs 0", "1 to 256"),
        ("--jobs 100000", "1 to 256"),
        ("--timeout 0", "above 0"),
        ("--timeout inf", "above 0"),
        ("--effort nan", "above 0"),
        ("--epsilon 1", "between 0 and 1"),
        ("--effort 2 --extra-states 1", "cannot be used with"),
        ("--effort 2 --ask-equal", "cannot be used with"),
        ("--target abb.dot", "cannot be used with"),
        ("--ltl 'G a'", "cannot be used with"),
        ("--arity 2", "only for `learn tree`"),
        ("--separator ,", "only for --run"),
        ("--baud 9600", "only for --serial"),
    ];
    for (flags, phrase) in calls {
        folder.refuses(&format!("{} {flags}", DFA.oracle("touch started")), &[phrase]);
        assert!(!folder.path("started").exists(), "{flags}");
    }
}

#[test]
fn the_source_must_suit_the_kind() {
    let folder = Folder::new();
    folder.refuses("learn dfa --alphabet a", &["--target", "--oracle"]);
    folder.refuses("learn dfa --oracle true", &["--alphabet"]);
    folder.refuses("learn roca --oracle true --ap p", &["named events"]);
    folder
        .refuses("learn weak --run true --alphabet a", &["only for `learn dfa` and `learn roca`"]);
    folder.refuses("learn dfa --target lock.dot", &["a Mealy machine", "`learn mealy`"]);
    folder.refuses("learn mealy --target until.hoa", &["`learn weak`"]);
    folder.refuses("learn weak --ltl 'G F p'", &["weak"]);
    folder.refuses("learn mealy --serial port --alphabet a", &["--reset"]);
    folder.refuses("learn weak --oracle true --ap $(seq -s, 30)", &["1073741824 letters"]);
}

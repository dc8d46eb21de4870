//! `lariat learn omega`, and the commands that point to it.

use crate::common::lariat;

fn learn(arguments: &[&str], status: i32) -> String {
    let run = lariat().arg("learn").args(arguments).assert().code(status);
    String::from_utf8_lossy(&[&run.get_output().stdout[..], &run.get_output().stderr].concat())
        .into()
}

#[test]
fn the_model_is_saved_with_its_kind_of_acceptance() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.hoa");
    let file = path.to_str().unwrap();
    for (formula, noun, name) in [
        ("G(req -> F ack)", "a Büchi automaton with 2 states", "Buchi"),
        ("FG up", "a parity automaton with 1 state", "co-Buchi"),
        ("GF req -> GF ack", "a parity automaton with 1 state", "parity min even 2"),
    ] {
        assert!(learn(&["omega", "--ltl", formula, "-o", file], 0).contains(noun));
        let text = std::fs::read_to_string(file).unwrap();
        assert!(text.contains(&format!("acc-name: {name}\n")), "{text}");
        lariat().args(["equiv", file, "--ltl", formula]).assert().success();
    }
}

#[test]
fn a_target_beyond_a_learner_is_sent_to_this_one() {
    assert!(learn(&["weak", "--ltl", "G(req -> F ack)"], 2).contains("learn omega"));
    assert!(learn(&["tree", "--ltl", "FG up"], 2).contains("learn omega"));
    assert!(learn(&["tree", "--ltl", "GF up"], 0).contains("a Büchi automaton for every path"));
}

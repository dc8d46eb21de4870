//! `lariat search`.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::lariat;

/// All words over a and b, with a choice of two edges on a.
const ANYTHING: &str = r#"digraph { __start0 -> s; s [shape=doublecircle]; t [shape=doublecircle];
    s -> s [label=a]; s -> t [label=a]; s -> s [label=b]; }"#;

/// All of them but a*b, with the letters in another order.
const NOT_A_STAR_B: &str = r#"digraph { __start0 -> p; p [shape=doublecircle]; r [shape=doublecircle];
    p -> q [label=b]; p -> p [label=a]; q -> r [label=a]; q -> r [label=b];
    r -> r [label=a]; r -> r [label=b]; }"#;

struct Run {
    status: i32,
    json: Value,
    errors: String,
    folder: TempDir,
}

/// Runs a search in a folder that holds `files`.
fn search(files: &[(&str, &str)], arguments: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let mut command = lariat();
    let output = command.current_dir(&folder).args(["search", "--json"]).args(arguments).output();
    let output = output.unwrap();
    let json = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let errors = String::from_utf8(output.stderr).unwrap();
    Run { status: output.status.code().unwrap(), json, errors, folder }
}

fn formulas(model: &str, target: &str, more: &[&str]) -> Run {
    search(&[("target.ltl", target)], &[&["--ltl", model, "--target", "target.ltl"], more].concat())
}

#[test]
fn finds_a_shortest_finite_word() {
    let files = [("model.dot", ANYTHING), ("target.dot", NOT_A_STAR_B)];
    for method in ["fast", "paper"] {
        let run = search(&files, &["model.dot", "--target", "target.dot", "--method", method]);
        assert_eq!((run.status, &run.json["counterexample"]), (1, &json!({ "word": ["b"] })));
    }
    let run = search(&files, &["target.dot", "--target", "model.dot"]);
    assert_eq!((run.status, &run.json["counterexample"]), (0, &Value::Null));
    assert_eq!(run.json["subset_queries"], 1);
}

#[test]
fn a_target_may_split_a_label_of_the_model() {
    for method in ["fast", "paper"] {
        let run = formulas("G p", "F(!p | !q | r)", &["--method", method]);
        assert_eq!(run.json["counterexample"], json!({ "word": [], "cycle": [["p", "q"]] }));
    }
}

#[test]
fn many_propositions_need_a_target() {
    let all = (0..20).map(|i| format!("p{i}")).collect::<Vec<_>>().join(" & ");
    let (model, target) = (format!("G F({all})"), format!("F !({all})"));
    let run = formulas(&model, &target, &[]);
    assert_eq!(run.json["counterexample"]["cycle"][0].as_array().unwrap().len(), 20);
    let run = search(&[], &["--ltl", &model, "--oracle", "exit 1"]);
    assert!(run.status == 2 && run.errors.contains("limit of 12"), "{}", run.errors);
}

#[test]
fn a_budget_leaves_the_question_undecided() {
    let run = formulas("G(p | !p)", "F G !p", &["--method", "paper", "--max-steps", "100000"]);
    assert_eq!((run.status, &run.json["counterexample"]), (3, &Value::Null));
    let run = formulas("G(p | !p)", "G(p -> X X !p)", &["--max-queries", "2"]);
    assert_eq!((run.status, &run.json["subset_queries"]), (3, &json!(2)));
}

#[test]
fn models_of_different_kinds_are_refused() {
    let run = search(&[("m.dot", ANYTHING), ("t.ltl", "G a")], &["m.dot", "--target", "t.ltl"]);
    assert!(run.status == 2 && run.errors.contains("but the target is"), "{}", run.errors);
}

/// An oracle that logs its requests, and refuses any model with an edge on b.
const NO_B: &str = r#"while read -r request; do printf '%s\n' "$request" >> log
    case $request in *'label=\"b'*) echo false;; *) echo true;; esac; done"#;

#[test]
fn an_oracle_gets_dot_for_finite_words_and_every_request_is_counted() {
    let run = search(&[("model.dot", ANYTHING)], &["model.dot", "--oracle", NO_B]);
    assert_eq!((run.status, &run.json["counterexample"]), (1, &json!({ "word": ["b"] })));
    let log = std::fs::read_to_string(run.folder.path().join("log")).unwrap();
    assert_eq!(run.json["subset_queries"], log.lines().count());
    for request in log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        assert_eq!(request["ask"], "subset");
        assert!(request["model"].as_str().unwrap().starts_with("digraph"));
    }
}

#[test]
fn a_faulty_oracle_is_shown_with_its_request_and_reply() {
    let fickle = "read -r _; echo false; while read -r _; do echo true; done";
    for (oracle, reply) in
        [(fickle, "true"), ("read -r _; echo maybe", "maybe"), ("read -r _", "(none)")]
    {
        let run = search(&[], &["--ltl", "G F p", "--oracle", oracle, "--max-steps", "2000"]);
        assert_eq!(run.status, 2, "{}", run.errors);
        assert!(
            run.errors.contains(r#"request: {"ask":"subset","model":"HOA: v1"#),
            "{}",
            run.errors
        );
        assert!(run.errors.contains(&format!("reply:   {reply}")), "{}", run.errors);
    }
}

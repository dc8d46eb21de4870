//! `check`, `equiv` and `accepts`, as a user calls them.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::lariat;

/// A server that forgets to close the connection after a second `hello`.
const SERVER: &str = r#"digraph { __start0 -> s0
    s0 -> s1 [label="hello/Hello & Certificate"]; s0 -> s2 [label="data/Alert & Closed"]
    s1 -> s1 [label="data/data"]; s1 -> s1 [label="hello/Alert"]
    s2 -> s2 [label="data/Closed"]; s2 -> s2 [label="hello/Closed"] }"#;

/// Every state accepts, and `broken` has no way on.
const DOOR: &str = r#"digraph { __start0 -> shut
    shut [shape=doublecircle]; ajar [shape=doublecircle]; broken [shape=doublecircle]
    shut -> ajar [label=open]; ajar -> shut [label=close]; shut -> broken [label=kick] }"#;

const SWINGING: &str = r#"digraph { __start0 -> shut
    shut [shape=doublecircle]; ajar [shape=doublecircle]
    ajar -> shut [label=close]; shut -> ajar [label=open] }"#;

const ANY_DOOR: &str = r#"digraph { __start0 -> s; s [shape=doublecircle]
    s -> s [label=open]; s -> s [label=close] }"#;

const NESTED: &str = "roca v1\nalphabet open close\ninitial q\nfinal q
q open any -> q inc\nq close nonzero -> q dec\n";

const ARBITER: &str = r#"HOA: v1 Start: 0 AP: 2 "ack" "req" Acceptance: 0 t --BODY--
    State: 0 [!0&!1] 0 [!0&1] 1 State: 1 [!0] 1 [0&!1] 0 --END--"#;

struct Files(TempDir);

struct Outcome {
    status: i32,
    json: Value,
    messages: String,
}

impl Files {
    fn new() -> Self {
        let files = Self(TempDir::new().unwrap());
        files.write("server.dot", SERVER);
        files.write("door.dot", DOOR);
        files.write("swinging.dot", SWINGING);
        files.write("any.dot", ANY_DOOR);
        files.write("nested.roca", NESTED);
        files.write("arbiter.hoa", ARBITER);
        files
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn run(&self, arguments: &[&str]) -> Outcome {
        let output = lariat().current_dir(&self.0).args(arguments).arg("--json").output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            json: serde_json::from_slice(&output.stdout).unwrap_or_default(),
            messages: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The counterexample, which the exit status must agree with.
    fn counterexample(&self, arguments: &[&str]) -> Value {
        let Outcome { status, json, messages } = self.run(arguments);
        let found = json.get("counterexample").unwrap_or_else(|| panic!("{messages}")).clone();
        assert_eq!(status, i32::from(!found.is_null()), "{arguments:?}");
        found
    }

    fn holds(&self, system: &str, formula: &str, flags: &[&str]) -> bool {
        self.counterexample(&[&["check", system, "--ltl", formula], flags].concat()).is_null()
    }

    fn assert_refused(&self, arguments: &[&str], phrases: &[&str]) {
        let Outcome { status, messages, .. } = self.run(arguments);
        assert_eq!(status, 2, "{arguments:?}");
        assert!(phrases.iter().all(|phrase| messages.contains(phrase)), "{messages}");
    }
}

#[test]
fn propositions_are_matched_by_name() {
    let files = Files::new();
    assert!(files.holds("arbiter.hoa", "!ack W req", &[]));
    let found = files.counterexample(&["check", "arbiter.hoa", "--ltl", "G(req -> F ack)"]);
    assert_eq!(found["word"].get(0).unwrap_or(&found["cycle"][0]), &json!(["req"]));
    assert!(!found["cycle"].to_string().contains("ack"));
}

#[test]
fn a_mealy_counterexample_gives_the_inputs_and_their_outputs() {
    let files = Files::new();
    let formula = r#"G("has:Alert" -> "has:Closed")"#;
    let Outcome { status, json, .. } = files.run(&["check", "server.dot", "--ltl", formula]);
    assert_eq!(status, 1);
    let [inputs, outputs] =
        ["counterexample", "outputs"].map(|key| json[key]["word"].as_array().unwrap());
    assert_eq!(json["outputs"], json!({ "word": ["Hello & Certificate", "Alert"] }));
    let typed: Vec<_> = inputs.iter().map(|input| input.as_str().unwrap()).collect();
    assert_eq!(
        files.run(&["accepts", "server.dot", &typed.join(";")]).json["outputs"],
        json!(outputs)
    );
}

#[test]
fn prefixes_choose_inputs_outputs_or_parts_of_outputs() {
    let files = Files::new();
    for (formula, expected) in [
        (r#"G("out:data" -> "in:data")"#, true),
        (r#"G("in:data" -> "out:data")"#, false),
        (r#"G(data <-> "in:data")"#, true),
        (r#"G("has:Closed" -> X "out:Closed")"#, true),
        (r#"G("has:Closed" -> "out:Closed")"#, false),
        (r#"hello -> "Hello & Certificate""#, true),
    ] {
        assert_eq!(files.holds("server.dot", formula, &[]), expected, "{formula}");
    }
}

#[test]
fn a_name_that_matches_nothing_is_refused_unless_absent() {
    let files = Files::new();
    for (system, name, nearest) in [
        ("server.dot", "helo", "hello"),
        ("server.dot", "out:hello", "Alert"),
        ("server.dot", "has:Fatal", "data"),
        ("swinging.dot", "opn", "open"),
        ("arbiter.hoa", "rq", "req"),
    ] {
        let formula = format!("G !\"{name}\"");
        files.assert_refused(&["check", system, "--ltl", &formula], &[name, nearest, "--absent"]);
        assert!(files.holds(system, &formula, &["--absent", &format!("other,{name}")]));
    }
}

#[test]
fn a_bare_name_inside_another_output_is_refused() {
    let files = Files::new();
    files
        .assert_refused(&["check", "server.dot", "--ltl", "G !Alert"], &["has:Alert", "out:Alert"]);
    let listed = ["check", "server.dot", "--ltl", "G !Certificate", "--absent", "Certificate"];
    files.assert_refused(&listed, &["Hello & Certificate", "has:Certificate"]);
}

#[test]
fn a_dead_end_is_refused_unless_the_system_may_idle() {
    let files = Files::new();
    files.assert_refused(&["check", "door.dot", "--ltl", "G !kick"], &["broken", "--stutter"]);
    let Outcome { status, json, .. } =
        files.run(&["check", "door.dot", "--ltl", "G !kick", "--stutter"]);
    assert_eq!((status, &json["idles"]), (1, &json!(true)));
    assert_eq!(json["counterexample"], json!({ "word": ["kick"] }));
    assert!(files.holds("door.dot", "G(kick -> X G !(open | close | kick))", &["--stutter"]));
    assert!(files.holds("swinging.dot", "G F open", &["--stutter"]));
}

#[test]
fn a_drawing_highlights_the_counterexample() {
    let files = Files::new();
    let pictures = [("G F open", true), ("F G open", false)].map(|(formula, expected)| {
        assert_eq!(files.holds("swinging.dot", formula, &["--draw", "door.svg"]), expected);
        std::fs::read_to_string(files.0.path().join("door.svg")).unwrap()
    });
    assert!(pictures.iter().all(|picture| picture.contains("<svg") && picture.contains("ajar")));
    assert_ne!(pictures[0], pictures[1]);
}

#[test]
fn a_rejecting_sink_is_no_part_of_a_system() {
    let files = Files::new();
    let sink = "shut -> sink [label=close]; sink -> sink [label=close]; sink [shape=circle] }";
    files.write("complete.dot", &SWINGING.replace('}', &format!("; {sink}")));
    assert!(files.holds("complete.dot", "G(close -> X open)", &[]));
}

#[test]
fn a_dead_end_counts_although_it_does_not_accept() {
    let files = Files::new();
    files.write("door.dot", &DOOR.replace("broken [shape=doublecircle]", ""));
    files.assert_refused(&["check", "door.dot", "--ltl", "G !kick"], &["broken", "--stutter"]);
    assert!(!files.holds("door.dot", "G !kick", &["--stutter"]));
}

#[test]
fn a_graph_with_no_accepting_state_has_all_its_paths() {
    let files = Files::new();
    files.write("plain.dot", &SWINGING.replace("doublecircle", "circle"));
    for flags in [&[][..], &["--stutter"]] {
        assert!(!files.holds("plain.dot", "G !close", flags));
        assert!(files.holds("plain.dot", "G F close", flags));
    }
}

#[test]
fn requirements_are_checked_without_their_conjunction() {
    let files = Files::new();
    let edges = (0..40).map(|i| format!("s -> w{i} [label=r{i}]; w{i} -> s [label=a{i}];"));
    files.write("bus.dot", &format!("digraph {{ {} }}", edges.collect::<String>()));
    let rules: String = (0..40).map(|i| format!("G(r{i} -> F[0:3] a{i})\n")).collect();
    let check = ["check", "bus.dot", "rules.ltl"];
    files.write("rules.ltl", &rules);
    assert_eq!(files.counterexample(&check), Value::Null);
    files.write("rules.ltl", &format!("{rules}G F r0"));
    assert_eq!(files.run(&check).json["requirement"]["line"], 41);
    files.write("rules.ltl", &format!("{rules}G !typo"));
    files.assert_refused(&check, &["typo", "--absent"]);
}

#[test]
fn a_system_with_no_word_draws_a_warning() {
    let files = Files::new();
    let Outcome { status, messages, .. } =
        files.run(&["check", "--ltl", "G p & F !p", "--ltl", "p"]);
    assert_eq!(status, 0);
    assert!(messages.contains("no infinite word"), "{messages}");
}

#[test]
fn an_automaton_over_no_events_has_no_word() {
    let files = Files::new();
    let body = "Acceptance: 0 t --BODY-- State: 0 [t] 0 --END--";
    files.write("mute.hoa", &format!("HOA: v1 Start: 0 AP: 0 lariat-events: t {body}"));
    assert!(files.holds("mute.hoa", "false", &[]));
    assert_eq!(files.counterexample(&["equiv", "mute.hoa", "--ltl", "false"]), Value::Null);
}

#[test]
fn the_broken_requirement_is_named() {
    let files = Files::new();
    files.write("rules.ltl", "# doors\nG(open -> X close)\nF G close\n");
    let json = files.run(&["check", "swinging.dot", "rules.ltl"]).json;
    assert_eq!(json["requirement"], json!({ "line": 3, "text": "F G close" }));
}

#[test]
fn acceptors_and_machines_serve_as_specifications() {
    let files = Files::new();
    let check = |system, spec| files.counterexample(&["check", system, spec]);
    assert_eq!(check("swinging.dot", "door.dot"), Value::Null);
    assert_eq!(check("door.dot", "swinging.dot"), json!({ "word": ["kick"] }));
    assert_eq!(check("swinging.dot", "nested.roca"), Value::Null);
    assert_eq!(check("any.dot", "nested.roca"), json!({ "word": ["close"] }));
    assert_eq!(check("nested.roca", "any.dot"), Value::Null);
    assert_eq!(check("nested.roca", "swinging.dot"), json!({ "word": ["open", "open"] }));

    files.write("partial.dot", &SERVER.replace(r#"; s1 -> s1 [label="hello/Alert"]"#, ""));
    assert_eq!(check("partial.dot", "server.dot"), Value::Null);
    assert_eq!(check("server.dot", "partial.dot"), json!({ "word": ["hello", "hello"] }));

    files.write("turns.ltl", "open & !close & G(open <-> X !open) & G(open xor close)");
    assert_eq!(check("turns.ltl", "swinging.dot"), Value::Null);
    files.write("stuck.ltl", "G(open & !close)");
    assert_eq!(check("stuck.ltl", "swinging.dot"), json!({ "word": [["open"], ["open"]] }));

    files.write("whole.dot", &SWINGING.replace("ajar [shape=doublecircle]", "ajar [shape=circle]"));
    files.assert_refused(&["check", "turns.ltl", "whole.dot"], &["prefixes"]);
    files.assert_refused(&["check", "nested.roca", "--ltl", "F open"], &["--depth"]);
}

#[test]
fn equiv_compares_across_alphabets() {
    let files = Files::new();
    let equiv = |arguments: &[&str]| files.counterexample(&[&["equiv"], arguments].concat());
    assert_eq!(equiv(&["--ltl", "F G (a & b)", "--ltl", "F G b & F G a & (c | !c)"]), Value::Null);
    assert_eq!(equiv(&["--ltl", "G a", "--ltl", "G(a | b)"])["cycle"], json!([["b"]]));
    assert_eq!(equiv(&["door.dot", "swinging.dot"]), json!({ "word": ["kick"] }));
    assert_eq!(equiv(&["nested.roca", "nested.roca"]), Value::Null);
    assert_eq!(equiv(&["swinging.dot", "nested.roca"]), json!({ "word": ["open", "open"] }));

    files.write("fixed.dot", &SERVER.replace("hello/Alert", "hello/Closed"));
    let json = files.run(&["equiv", "server.dot", "fixed.dot"]).json;
    assert_eq!(json["counterexample"], json!({ "word": ["hello", "hello"] }));
    assert_eq!(json["answers"], json!(["Alert", "Closed"]));
    files.assert_refused(&["equiv", "server.dot", "door.dot"], &["Mealy machine", "finite words"]);
}

#[test]
fn accepts_takes_a_word_of_the_models_kind() {
    let files = Files::new();
    for (model, word, status) in [
        ("arbiter.hoa", "req; cycle{ack; req}", 0),
        ("arbiter.hoa", "cycle{ack}", 1),
        ("arbiter.hoa", "req", 2),
        ("door.dot", "", 0),
        ("door.dot", "open; open", 1),
        ("door.dot", "cycle{open; close}", 2),
        ("door.dot", "slam", 2),
        ("nested.roca", "open; open; close", 0),
        ("nested.roca", "close", 1),
        ("server.dot", "hello; cycle{data}", 0),
        ("server.dot", "data/Alert & Closed; hello/Closed", 0),
        ("server.dot", "data/Closed", 1),
    ] {
        assert_eq!(files.run(&["accepts", model, word]).status, status, "{model} {word}");
    }
    assert_eq!(files.run(&["accepts", "--ltl", "G F a", "cycle{a; !a}"]).status, 0);
}

#[test]
fn pairs_are_read_without_listing_every_input_with_every_output() {
    let edges = (0..3000).map(|at| format!("s -> s [label=\"i{at}/o{at}\"]\n"));
    let odd = r#"s -> s [label="z/a;b"] s -> s [label="y/say \"hi\""]"#;
    let text = format!("digraph {{ {} {odd} }}", edges.collect::<String>());
    let model = lariat::api::load(&text.as_str().into(), &Default::default()).unwrap();
    let answer = |word| lariat::api::accepts(&model, word).unwrap().answer;
    assert_eq!(answer(r#""z/a;b" ; y/say "hi"; "y/say \"hi\"""#), Some(true));
    let infinite = lariat::api::accepts(&model, "i2999/o2999; cycle{i2998/o2998}").unwrap_err();
    assert!(infinite.cause().contains("must be finite"), "{infinite}");
    assert_eq!(["i1/o1; i2999/o2999", "i2999/o7"].map(answer), [Some(true), Some(false)]);
}

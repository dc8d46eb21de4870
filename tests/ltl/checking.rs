//! Checking systems against requirements, against evaluating them on the systems' lassos.

use std::cell::Cell;

use lariat::api::{self, Input, LoadedModel};
use lariat::automata::{Alphabet, AnyWord, LassoBuf};
use lariat::model::Letter;
use proptest::array::uniform;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::common::property::for_all;
use crate::ltl::formulas::{NAMES, mixed_formulas};

const DOOR: &str = include_str!("faults/door.dot");

fn load(text: &str) -> LoadedModel {
    api::load(&Input::from(text), &Default::default()).unwrap()
}

fn check(system: &str, spec: &str) -> (String, Value) {
    let conclusion = api::check(&load(system), &load(spec), &Default::default()).unwrap();
    (conclusion.text, conclusion.json)
}

/// For each of three states and three events, the next state. Each state reads its own event.
type Table = [[Option<usize>; 3]; 3];

fn drawing(table: &Table) -> String {
    let edge = |(from, event): (usize, usize)| {
        Some(format!("s{from} -> s{} [label={}]\n", table[from][event]?, NAMES[event]))
    };
    let edges: String = (0..9).map(|cell| (cell / 3, cell % 3)).filter_map(edge).collect();
    format!("digraph {{ lariat_alphabet=<[\"a\", \"b\", \"c\"]>; __start0 -> s0\n{edges} }}")
}

fn run(table: &Table, word: &[Letter]) -> Option<usize> {
    word.iter().try_fold(0, |state, letter| table[state][letter.index()])
}

/// Every lasso of up to `length` letters, or only those of `table`.
fn lassos(length: u32, table: Option<&Table>) -> Vec<(Vec<Letter>, usize)> {
    let spell =
        |length, code: u32| (0..length).map(|at| Letter(code / 3_u32.pow(at) % 3)).collect();
    let words =
        (1..=length).flat_map(|length| (0..3_u32.pow(length)).map(move |code| spell(length, code)));
    let cut = words.flat_map(|word: Vec<_>| (0..word.len()).map(move |stem| (word.clone(), stem)));
    let closes = |table, word: &[_], stem| {
        run(table, word).is_some_and(|end| run(table, &word[..stem]) == Some(end))
    };
    cut.filter(|(word, stem)| table.is_none_or(|table| closes(table, word, *stem))).collect()
}

#[test]
fn verdicts_and_bad_prefixes_agree_with_the_lassos_of_random_systems() {
    let tables = (uniform(uniform(prop::option::weighted(0.5, 0..3_usize))), uniform(0..3_usize));
    let (events, prefixes, passes) = (Alphabet::events(NAMES).unwrap(), Cell::new(0), Cell::new(0));
    for_all(
        300,
        (mixed_formulas(), tables),
        |(formula, (mut table, own)): (_, (Table, [_; 3]))| {
            (0..3).for_each(|state| table[state][state] = Some(own[state]));
            let holds =
                |stem: &[_], cycle: &[_]| formula.holds_on(&LassoBuf::new(stem, cycle), &events);
            let (system, spec) = (load(&drawing(&table)), load(&formula.to_string()));
            let Some((found, _)) = api::check(&system, &spec, &Default::default()).unwrap().value
            else {
                passes.set(passes.get() + 1);
                let mut words = lassos(4, Some(&table)).into_iter();
                return assert!(
                    words.all(|(word, stem)| holds(&word[..stem], &word[stem..])),
                    "{formula}"
                );
            };
            let AnyWord::Infinite(word) = found.word() else { panic!("{formula}: {found:?}") };
            assert!(run(&table, &[word.stem(), &word.cycle().repeat(4)].concat()).is_some());
            assert!(!holds(word.stem(), word.cycle()), "{formula}: {found:?}");
            if let AnyWord::Finite(prefix) = found.shortest_word() {
                prefixes.set(prefixes.get() + 1);
                for (rest, stem) in lassos(2, None) {
                    assert!(
                        !holds(&[&prefix, &rest[..stem]].concat(), &rest[stem..]),
                        "{formula}: {found:?}"
                    );
                }
            }
        },
    );
    assert!(prefixes.get() > 50 && passes.get() > 30, "{prefixes:?} {passes:?}");
}

#[test]
fn a_safety_counterexample_is_shortest_and_ends_at_the_marked_step() {
    let (text, json) = check(DOOR, "G(open -> Y pin)");
    assert_eq!(json["counterexample"], json!({ "word": ["pin", "push", "push"] }));
    assert_eq!((&json["violated_at"], &json["outputs"]["word"][2]), (&json!(3), &json!("open")));
    assert!(text.ends_with("push / open  <- violated here"), "{text}");

    let never_open =
        r#"HOA: v1 Start: 0 AP: 1 "open" Acceptance: 0 t --BODY-- State: 0 [!0] 0 --END--"#;
    assert_eq!(check(DOOR, never_open).1["counterexample"], json!({ "word": ["pin", "push"] }));
    let (_, json) = check(DOOR, "G(push -> F open)");
    assert!(json["counterexample"]["cycle"].is_array() && json["violated_at"].is_null());
    assert_eq!(check(DOOR, "G(push -> F[20:100] open)").1["violated_at"], 101);
}

#[test]
fn each_requirement_gets_a_verdict() {
    let rules = "tick 1s\nfirst: G(open -> O pin)\nsoon: G(open -> O[0:5s] pin)\nG F open\n\
                 idle: G(open & Y in:lock -> denied)";
    let (text, json) = check(DOOR, rules);
    let verdict = |it: &Value| json!([it["name"], it["holds"], it["vacuous"]]);
    assert_eq!(
        Value::from_iter(json["requirements"].as_array().unwrap().iter().map(verdict)),
        json!([
            ["first", true, false],
            ["soon", false, false],
            ["line 4", false, false],
            ["idle", true, true]
        ])
    );
    assert_eq!((&json["requirement"]["line"], &json["violated_at"]), (&json!(3), &json!(7)));
    assert!(
        text.starts_with("fails: soon: G(") && text.contains("idle    holds only vacuously"),
        "{text}"
    );
}

#[test]
fn a_requirement_is_vacuous_if_some_premise_never_occurs_where_it_is_asked_for() {
    for (formula, vacuous) in [
        ("G((pin & open) -> X denied)", true),
        ("G(!(pin & open) | denied)", true),
        ("open -> denied", true),
        ("G(in:lock -> X(open -> pin))", true),
        ("G(pin -> ok) & G(pin & in:lock -> ok)", true),
        ("G(in:lock -> X(push -> denied))", false),
        ("G !(pin & open)", false),
        ("G(pin & open -> false)", false),
        ("G !open | F pin", false),
    ] {
        let (text, json) = check(DOOR, formula);
        assert_eq!(
            (&json["holds"], &json["requirements"][0]["vacuous"]),
            (&json!(true), &json!(vacuous)),
            "{formula}"
        );
        assert_eq!(text.contains("vacuously"), vacuous, "{text}");
    }
    let (_, json) = check(include_str!("faults/unreachable.dot"), "G(error -> X pong)");
    assert_eq!(json["requirements"][0]["vacuous"], true);
}

#[test]
fn a_large_system_gets_the_same_verdicts() {
    let edges = (0..9000).map(|i| {
        format!("s{i} -> s{} [label=\"up/n\"]; s{i} -> s0 [label=\"reset/z\"]\n", (i + 1) % 9000)
    });
    let counter = format!("digraph {{ {} }}", edges.collect::<String>());
    let (_, json) = check(&counter, "G(reset -> z)\nG(count(up, 3) < 4)");
    assert_eq!(
        (&json["requirements"][0]["holds"], &json["violated_at"]),
        (&json!(true), &json!(4))
    );
}

#[test]
fn only_what_the_system_reaches_of_a_formula_is_built() {
    assert_eq!(check(DOOR, "G(open -> O[100:200] pin)").1["violated_at"], 2);
    let steps = (0..50).map(|i| format!("s{i} -> s{} [label=e{i}]\n", (i + 1) % 50));
    let ring = format!("digraph {{ __start0 -> s0\n{} }}", steps.collect::<String>());
    assert_eq!(check(&ring, "G(e0 & O[149:149] e1 -> O[100:200] e7)").1["holds"], true);
    assert_eq!(check(&ring, "G(e0 -> H[100:140] !e20)").1["violated_at"], 151);
    let fair: String = (0..30).map(|i| format!("G F e{i} & ")).collect();
    assert_eq!(check(&ring, &format!("{fair} true -> G F e40")).1["holds"], true);
    assert_eq!(check(&ring, &format!("{fair} true -> F G e40")).1["holds"], false);
}

#[test]
fn a_product_with_too_many_pairs_to_list_is_searched_where_it_is_reachable() {
    let ring = |accepts: fn(usize) -> bool| {
        let state = |i| {
            let marks = if accepts(i) { "{0}" } else { "" };
            format!("State: {i} {marks} [0] {} [!0] 0\n", (i + 1) % 17_000)
        };
        let body: String = (0..17_000).map(state).collect();
        format!("HOA: v1 Start: 0 AP: 1 \"a\" Acceptance: 1 Inf(0) --BODY-- {body} --END--")
    };
    let (third, ninth) = (ring(|i| i == 3), ring(|i| i == 9));
    assert_eq!(check(&ninth, &third).1["holds"], true);
    let (found, _) =
        api::check(&load(&third), &load(&ninth), &Default::default()).unwrap().value.unwrap();
    let cycle = Vec::from_iter(found.cycle.iter().map(|step| step.letter.0));
    let longest = cycle.repeat(2).split(|&letter| letter == 0).map(<[_]>::len).max().unwrap();
    assert!(cycle.contains(&0) && (3..9).contains(&longest), "{cycle:?}");
}

#[test]
fn an_error_about_a_name_points_at_the_name() {
    let lock = load(r#"digraph { s0 -> s0 [label="push/opened"] }"#);
    for (spec, place) in [
        ("G push\nsafe: G(push -> X (jam | jam))", (2, 20)),
        ("G(push ->\n  F open)", (2, 5)),
        ("let stuck = push & jam\nG !stuck", (1, 20)),
    ] {
        let error = api::check(&lock, &load(spec), &Default::default()).unwrap_err();
        assert_eq!(error.place().map(|it| (it.line, it.column)), Some(place), "{error}");
    }
}

#[test]
fn absent_takes_the_spellings_that_its_help_shows() {
    let help = crate::common::lariat().args(["check", "--help"]).output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let names = help.split_whitespace().find(|word| word.contains(",out:")).unwrap();
    let spec = format!("G !({})", names.replace(',', " | "));
    let mut check = crate::common::lariat();
    check.args(["check", "-", "--ltl", &spec, "--absent", names]);
    check.write_stdin(r#"digraph { s0 -> s0 [label="push/opened"] }"#).assert().success();
}

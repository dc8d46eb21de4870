use lariat::automata::{LassoBuf, TreeBuf};
use lariat::model::Automaton;
use serde_json::json;

use super::*;

#[test]
fn exactly_the_mutants_that_behave_differently_fail() {
    let mut failed = 0;
    for seed in 0..40 {
        let rng = &mut rng(seed);
        let model = random_machine(rng, 6, 3).minimize();
        let system = mutant(&model, rng);
        let (found, shortest) =
            (counterexample(&model, &system, seed), model.shortest_difference(&system));
        assert_eq!(found.as_ref().map(Vec::len), shortest.as_ref().map(Vec::len), "seed {seed}");
        failed += usize::from(found.is_some());
    }
    assert!((10..40).contains(&failed), "{failed}");
}

#[test]
fn one_wrong_reply_is_no_difference() {
    let model = load(TURNSTILE);
    let (machine, mut asked) = (machine_of(model.document().unwrap()), 0);
    let mut device = |word: &Word| {
        asked += 1;
        if asked == 2 { vec!["noise".into(); word.len()] } else { outputs(machine, word) }
    };
    let tested = api::test(
        &model,
        System::Outputs(Source::Callback(&mut device)),
        None,
        &Default::default(),
    );
    assert_has(&tested.unwrap().text, "passed");
}

fn word_against(model: &str, mut accepts: impl FnMut(&Word) -> bool) -> serde_json::Value {
    let system = System::Words(Source::Callback(&mut accepts));
    api::test(&load(model), system, None, &Default::default()).unwrap().json["counterexample"]
        .clone()
}

#[test]
fn acceptors_of_finite_words_are_tested() {
    let even = "digraph { s0 -> s1 [label=a] s1 -> s0 [label=a] s0 [shape=doublecircle] }";
    assert!(word_against(even, |word| word.len() % 2 == 0).is_null());
    assert_eq!(
        word_against(even, |word| word.len() % 2 == 0 && word.len() < 4),
        json!({ "word": vec!["a"; 4] })
    );

    let text = include_str!("../../fuzz/seeds/roca/nested.roca");
    let Model::Counter(nested) = load(text).into_document().unwrap().model else { panic!() };
    assert!(word_against(text, |word| nested.table.accepts(word)).is_null());
    let found = word_against(text, |word| nested.table.accepts(word) && word.len() < 9);
    assert!((9..=10).contains(&found["word"].as_array().unwrap().len()), "{found}");
}

#[test]
fn infinite_words_and_trees_are_tested() {
    let (model, options) = (load("G F p"), LearnOptions::default);
    let test = |accepts: fn(&LassoBuf) -> bool| {
        api::test(&model, System::Lassos(Source::Callback(&mut { accepts })), None, &options())
            .unwrap()
    };
    assert_eq!(test(|lasso| lasso.cycle().contains(&Letter(1))).answer, Some(true));
    let found = test(|lasso| !lasso.cycle().contains(&Letter(0))).json;
    assert_eq!((&found["expected"], &found["got"]), (&json!(true), &json!(false)));
    assert_eq!(found["counterexample"]["cycle"].as_array().unwrap().len(), 2);

    let mut anything = |tree: &TreeBuf| tree.view().edges(State(0)).count() == 3;
    let tested =
        api::test(&model, System::Trees(Source::Callback(&mut anything), 3), None, &options());
    assert_eq!(tested.unwrap().json["counterexample"], json!({ "word": [], "cycle": [[]] }));
}

#[test]
fn the_command_tests_replays_and_keeps_its_budget() {
    let partial = r#"digraph { a -> b [label="coin/click"]; b -> a [label="push/turn"] }"#;
    let folder =
        Folder::with(&[("a.dot", TURNSTILE), ("b.dot", NEW_TURNSTILE), ("c.dot", partial)]);
    for how in ["", " --effort 1", " --word push;coin;coin;push", " --word cycle{coin}"] {
        let json = folder.json(&format!("test a.dot --target b.dot{how}"), 1);
        assert_eq!((&json["expected"], &json["got"]), (&json!("refund"), &json!("thanks")));
        let length = if how.contains("push") { 3 } else { 2 };
        assert_eq!(json["counterexample"]["word"].as_array().unwrap().len(), length);
    }
    assert_eq!(folder.json("test a.dot --target b.dot --word coin;push", 0)["symbols"], 2);
    assert_eq!(folder.json("test a.dot --target a.dot --effort 1", 0)["evidence"], "tested");
    assert_has(&folder.run("test a.dot --target a.dot --effort 1 --max-queries 2", 3), "undecided");
    assert_has(&folder.run("test c.dot --target b.dot --effort 1", 0), "lacks 2 transitions");
    assert_has(&folder.run("test c.dot --target b.dot --word coin;coin", 3), "lacks a step");
    assert_has(&folder.run("test b.dot --target a.dot", 2), "\"kick\"");
    assert_has(&folder.run("test a.dot --target a.dot --word kick", 2), "kick");
    assert_has(&folder.run("test a.dot --oracle false", 2), "oracle");
}

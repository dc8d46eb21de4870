use std::collections::BTreeMap;

use lariat::verify::Answer;
use serde_json::json;

use super::*;

#[test]
fn the_list_is_that_of_trying_every_word() {
    for seed in 0..60 {
        let rng = &mut rng(seed);
        let first = random_machine(rng, 3, 2);
        let second = (0..3).fold(first.clone(), |machine, _| mutant(&machine, rng));
        // There are nine pairs of states, so no shortest word is longer.
        let (mut expected, mut level) = (BTreeMap::new(), vec![Word::new()]);
        for length in 1..=9 {
            level = level
                .iter()
                .flat_map(|word| [0, 1].map(|it| [word, &[Letter(it)][..]].concat()))
                .collect();
            level.retain(|word| {
                let answers =
                    [&first, &second].map(|machine| outputs(machine, word).pop().unwrap());
                let agrees = answers[0] == answers[1];
                if !agrees {
                    expected.entry((word[length - 1].0, answers)).or_insert(length);
                }
                agrees
            });
        }
        let found = api::diff(&loaded(&first), &loaded(&second)).unwrap().value.found;
        assert_eq!(found.len(), expected.len(), "seed {seed}");
        for difference in found {
            let AnyWord::Finite(word) = difference.word else { panic!() };
            let answers = [&first, &second].map(|machine| outputs(machine, &word).pop().unwrap());
            assert_eq!(difference.answers, answers.clone().map(Answer::Output));
            assert_eq!(expected[&(word[word.len() - 1].0, answers)], word.len(), "seed {seed}");
        }
    }
}

#[test]
fn the_search_ends_with_the_last_difference_that_there_can_be() {
    // These reach far more pairs of states than the limit of steps allows.
    let [first, second] = [1, 2].map(|seed| random_machine(&mut rng(seed), 3000, 12));
    let outputs = first.outputs.names().len();
    let found = api::diff(&loaded(&first), &loaded(&second)).unwrap().value.found;
    assert_eq!(found.len(), 12 * outputs * (outputs - 1));
}

#[test]
fn the_command_compares_the_inputs_that_both_have() {
    let other = r#"digraph { s -> s [label="ping/pong"] }"#;
    let folder = Folder::with(&[("a.dot", TURNSTILE), ("b.dot", NEW_TURNSTILE), ("c.dot", other)]);
    let json = folder.json("diff a.dot b.dot --draw d.svg", 1);
    let only =
        json!({ "word": ["coin", "coin"], "input": "coin", "answers": ["refund", "thanks"] });
    assert_eq!((&json["differences"], &json["only_in_second"]), (&json!([only]), &json!(["kick"])));
    assert_has(&folder.read("d.svg"), "\"thanks\"");
    assert_eq!(folder.run("diff a.dot a.dot", 0), "no difference\n");
    assert_has(&folder.run("diff a.dot c.dot", 2), "in common");
    assert_has(&folder.run("diff a.dot --ltl Gp", 2), "cannot be compared");
}

#[test]
fn languages_differ_in_each_direction() {
    let answers = |first: &str, second: &str| {
        let json = api::diff(&load(first), &load(second)).unwrap().json;
        Vec::from_iter(
            json["differences"].as_array().unwrap().iter().map(|it| it["answers"].clone()),
        )
    };
    assert_eq!(answers("G a", "F b"), [json!([true, false]), json!([false, true])]);
    assert_eq!(answers("G a", "F a"), [json!([false, true])]);
    let ends_in = |last, other| {
        format!(
            "digraph {{ s0 -> s1 [label={last}] s0 -> s0 [label={other}] s1 [shape=doublecircle] }}"
        )
    };
    assert_eq!(
        answers(&ends_in("a", "b"), &ends_in("b", "a")),
        [json!([true, false]), json!([false, true])]
    );
}

#[test]
fn a_counter_is_compared_beyond_the_search() {
    let nested = load(include_str!("../../fuzz/seeds/roca/nested.roca"));
    assert_eq!(api::diff(&nested, &nested).unwrap().answer, Some(true));
    let Model::Counter(automaton) = &nested.document().unwrap().model else { panic!() };
    let shallow = Document::from(Model::Finite(automaton.unfold(6).unwrap())).into();
    assert_eq!(
        api::diff(&nested, &shallow).unwrap().json["differences"][0]["answers"],
        json!([true, false])
    );
}

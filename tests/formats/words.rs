use lariat::automata::{Alphabet, AnyWord, LassoBuf};
use lariat::format::word;
use lariat::model::Letter;
use serde_json::json;

use super::*;

fn lasso(stem: &[u32], cycle: &[u32]) -> AnyWord {
    let letters = |part: &[u32]| part.iter().copied().map(Letter).collect::<Vec<_>>();
    AnyWord::Infinite(LassoBuf::new(&letters(stem), &letters(cycle)))
}

#[test]
fn events_are_typed_bare_quoted_or_as_literals() {
    let events = Alphabet::events(["a", "SYN+ACK(V,0)", "x;y", "cycle"]).unwrap();
    let parsed = word::parse(" cycle; SYN+ACK(V,0) ;cycle { \"x;y\"; a & !cycle }", &events);
    assert_eq!(parsed.unwrap(), lasso(&[3, 1], &[2, 0]));
    assert_eq!(word::parse("", &events).unwrap(), AnyWord::Finite(Vec::new()));
}

#[test]
fn an_unmentioned_proposition_is_false() {
    let propositions = Alphabet::propositions(["p", "Go"]).unwrap();
    let parsed = word::parse("p; 1; cycle{!p && Go}", &propositions).unwrap();
    assert_eq!(parsed, lasso(&[1, 0], &[2]));
    assert_eq!(word::display(&parsed, &propositions), r#"p&!"Go"; !p&!"Go"; cycle{!p&"Go"}"#);
    assert_eq!(
        word::to_json(&parsed, &propositions),
        json!({"word": [["p"], []], "cycle": [["Go"]]})
    );
}

#[test]
fn any_name_reads_back() {
    for alphabet in [Alphabet::events(HOSTILE_NAMES), Alphabet::propositions(HOSTILE_NAMES)] {
        let alphabet = alphabet.unwrap();
        let letters: Vec<_> = (0..HOSTILE_NAMES.len()).map(|i| alphabet.only(i).0).collect();
        let original = lasso(&letters[1..], &letters[..5]);
        assert_eq!(word::parse(&word::display(&original, &alphabet), &alphabet).unwrap(), original);
        assert_eq!(
            word::from_json(&word::to_json(&original, &alphabet), &alphabet).unwrap(),
            original
        );
    }
}

#[test]
fn faults_name_the_way_out() {
    let events = Alphabet::events(["open", "close"]).unwrap();
    for (text, message) in [
        ("open; clsoe", "column 7: there is no event called \"clsoe\""),
        ("clsoe", "the nearest is \"close\""),
        ("open close", "separate letters with `;`"),
        ("open&close", "exactly one event"),
        ("open | close", "leaves a choice"),
        ("cycle{}", "expected a letter"),
        ("cycle{open}; close", "nothing after the cycle"),
    ] {
        assert_has(&word::parse(text, &events).unwrap_err().to_string(), message);
    }
}

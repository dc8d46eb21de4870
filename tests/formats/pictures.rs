use lariat::format::{svg, word};

use super::*;

/// The lines of text in a picture, each with whether it is highlighted.
fn texts(svg: &str) -> Vec<(String, bool)> {
    let content =
        |line: &str| line.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect();
    let lines = svg.lines().filter(|line| line.starts_with("<text"));
    lines.map(|line| (content(line), line.contains("bold"))).collect()
}

fn highlighted(document: &Document, word: &str) -> Vec<String> {
    let word = word::parse(word, document.model.alphabet()).unwrap();
    let texts = texts(&svg::draw(document, Some(&word)).unwrap());
    texts.into_iter().filter_map(|(text, bold)| bold.then_some(text)).collect()
}

#[test]
fn parallel_edges_are_merged() {
    let svg = write(&acceptor_over(&["a", "b"]), Format::Svg);
    assert_eq!(texts(&svg).iter().filter(|(text, _)| text == "a, b").count(), 2);
    assert_eq!(svg.matches("<polygon").count(), 3, "two links and the start");
}

#[test]
fn counter_instructions_are_shown() {
    let svg = write(&read(include_str!("../../fuzz/seeds/roca/nested.roca")), Format::Svg);
    assert!(texts(&svg).contains(&(") [nonzero] / dec".to_owned(), false)));
}

#[test]
fn the_accepting_run_is_the_one_highlighted() {
    let nfa = read(
        "digraph { s0 -> s1 [label=a] s1 -> s1 [label=\"b\\nc\"] s0 -> s2 [label=a] s2 -> s2 [label=\"b\\nd\"] s2 [shape=doublecircle] }",
    );
    for word in ["a; b", "a; cycle{b}"] {
        assert_eq!(highlighted(&nfa, word), ["a", "b"]);
        let svg = svg::draw(&nfa, Some(&word::parse(word, nfa.model.alphabet()).unwrap())).unwrap();
        assert!(texts(&svg).contains(&("b, c".to_owned(), false)));
    }
    assert_eq!(highlighted(&read("G a"), "cycle{a}"), ["a"]);
}

#[test]
fn of_a_large_model_only_the_run_is_drawn() {
    let edge = |i| format!("s{i} -> s{} [label=\"up/x\"] s{i} -> s{i} [label=\"stay/y\"] ", i + 1);
    let long = read(&format!("digraph {{ {} }}", (0..1000).map(edge).collect::<String>()));
    assert_eq!(highlighted(&long, "up; cycle{stay}"), ["up / x", "stay / y"]);
    assert_has(&format::write(&long, Format::Svg).unwrap_err().to_string(), "Graphviz");
}

#[test]
fn names_stay_text() {
    let svg = write(&acceptor_over(&["<x>", "&amp;", "\u{1}"]), Format::Svg);
    assert_has(&svg, "&lt;x&gt;, &amp;amp;, \u{fffd}");
}

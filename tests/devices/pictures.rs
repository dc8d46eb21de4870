use lariat::format::svg::{self, Detail};
use lariat::format::word;

use super::*;

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// Each line of text of a picture without a sequence chart, with its left end and its baseline.
fn texts(svg: &str) -> Vec<(String, f64, f64)> {
    let text = |line: &str| {
        let content: String =
            line.split('<').filter_map(|it| Some(it.split_once('>')?.1)).collect();
        let [x, y] =
            ["x", "y"].map(|name| attribute(line, name).map_or(0.0, |it| it.parse().unwrap()));
        let is_centred = attribute(line, "text-anchor").is_none();
        let left = x - if is_centred { width(&content) / 2.0 } else { 0.0 };
        (content, left, y)
    };
    svg.lines().filter(|line| line.starts_with("<text")).map(text).collect()
}

/// DejaVu Sans Mono is 0.602 em wide.
fn width(text: &str) -> f64 {
    text.chars().count() as f64 * 0.602 * 12.0
}

#[track_caller]
pub fn assert_readable(svg: &str, name: &str) {
    let [wide, high] =
        ["width", "height"].map(|it| attribute(svg, it).unwrap().parse::<f64>().unwrap());
    assert!(wide <= 2000.0 && high <= 1400.0, "{name} is {wide} by {high}");
    assert_eq!(attribute(svg, "font-size"), Some("12"));
    let texts = texts(svg);
    for (at, (text, x, y)) in texts.iter().enumerate() {
        assert!(
            *x >= -14.0 && x + width(text) <= wide - 14.0 && (-2.0..high - 14.0).contains(y),
            "{name}: {text}"
        );
        for (other, left, base) in &texts[..at] {
            let is_apart =
                (y - base).abs() >= 12.0 || x + width(text) <= *left || left + width(other) <= *x;
            assert!(is_apart, "{name}: {text:?} overlaps {other:?}");
        }
    }
}

/// A ring of states that ignore most inputs, and that all quit into one sink.
fn ring(states: usize) -> LoadedModel {
    let row = |state| {
        let loops =
            ["a", "b", "c"].map(|input| format!("s{state} -> s{state} [label=\"{input}/no\"] "));
        let next = (state + 1) % states;
        format!(
            "s{state} -> s{next} [label=\"up/ok{state}\"] s{state} -> end [label=\"quit/bye\"] {}",
            loops.concat()
        )
    };
    let end = ["up", "quit", "a", "b", "c"]
        .map(|input| format!("end -> end [label=\"{input}/closed\"] "));
    load(&format!("digraph {{ {} {} }}", (0..states).map(row).collect::<String>(), end.concat()))
}

fn count(svg: &str, line: &str) -> usize {
    texts(svg).iter().filter(|(text, ..)| text == line).count()
}

#[test]
fn loops_and_sinks_are_folded_unless_all_is_asked_for() {
    let ring = ring(4);
    let [folded, all] = [Detail::Folded, Detail::All]
        .map(|it| svg::draw_with(ring.document().unwrap(), None, it).unwrap());
    assert_eq!([count(&folded, "else / no"), count(&folded, "quit / bye → end")], [4, 4]);
    assert_eq!([count(&all, "a, b, c / no"), count(&all, "quit / bye")], [4, 4]);
    assert_eq!([&folded, &all].map(|svg| svg.matches("<polygon").count()), [5, 14]);
    assert_readable(&folded, "the ring");
}

#[test]
fn else_never_covers_a_missing_transition() {
    let partial = load(
        r#"digraph { s -> s [label="a, b, c/no"]; s -> t [label="d/x"]; t -> t [label="e/x"] }"#,
    );
    let svg = svg::draw(partial.document().unwrap(), None).unwrap();
    assert_eq!([count(&svg, "a, b, c / no"), count(&svg, "else / no")], [1, 0]);
}

#[test]
fn a_tangled_machine_fits_a_page_and_loses_no_transition() {
    let machine = random_machine(&mut rng(1), 25, 8).minimize();
    let svg = svg::draw(&Model::Mealy(machine.clone()).into(), None).unwrap();
    assert_readable(&svg, "a random machine");
    let transitions = texts(&svg).into_iter().filter(|(text, ..)| text.contains(" / "));
    let listed: usize = transitions.map(|(text, ..)| text.split(", ").count()).sum();
    assert_eq!(listed, machine.reactions.len());
}

#[test]
fn a_run_is_drawn_with_its_neighbourhood_and_as_messages() {
    let ring = ring(30);
    let document = ring.document().unwrap();
    let run = word::parse("up; up; cycle{a}", document.model.alphabet()).unwrap();
    let svg = svg::draw(document, Some(&run)).unwrap();
    assert_eq!(["s3", "s4", "ok1", "loop"].map(|text| count(&svg, text)), [1, 0, 1, 1]);
    assert_eq!(count(&svg::draw_with(document, Some(&run), Detail::All).unwrap(), "s29"), 1);
}

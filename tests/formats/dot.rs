use lariat::automata::{Alphabet, MealyMachine, Model, Reaction};
use lariat::model::{Letter, State};

use super::*;

fn learned(edges: &str) -> String {
    format!("digraph g {{\n__start0 -> s0\n{edges}\n}}")
}

fn machine(text: &str) -> MealyMachine {
    let Model::Mealy(machine) = read(text).model else { panic!("no Mealy machine: {text}") };
    machine
}

#[test]
fn the_whole_language_is_read() {
    let nfa = read(include_str!("../../fuzz/seeds/dot/language.dot"));
    assert_eq!((names(&nfa), format::state_count(&nfa.model)), (vec!["a", "b", "c"], 4));
    assert!(accepts(&nfa, "a; a") && accepts(&nfa, "a; c; a; a"));
    assert!(!accepts(&nfa, "a") && !accepts(&nfa, "a; a; a"));
}

#[test]
fn a_default_applies_only_to_later_nodes_of_its_subgraph() {
    let dfa = read(&learned("{ node [shape=doublecircle]; s0; s1 } s0 -> s1 -> s2 [label=a]"));
    assert_eq!(["", "a", "a; a"].map(|word| accepts(&dfa, word)), [false, true, false]);
}

#[test]
fn mealy_labels_split_as_each_tool_means_them() {
    for (label, inputs, output) in [
        (r#""in/a / b""#, vec!["in/a"], "b"),
        (r#""in/a/b""#, vec!["in"], "a/b"),
        (r#""|x(1,2)| / |y;z|""#, vec!["|x(1,2)|"], "|y;z|"),
        (r#""a/x\nb/x""#, vec!["a", "b"], "x"),
        ("<a | b<BR/>x / <b>y</b> &amp; &#122;>", vec!["a", "b"], "x / y & z"),
        ("<a/b<br />x / y>", vec!["a/b"], "x / y"),
    ] {
        let machine = machine(&learned(&format!("s0 -> s0 [label={label}]")));
        assert!(
            machine.inputs.names().eq(inputs) && machine.outputs.names().eq([output]),
            "{label}"
        );
    }
    let mixed = machine(&learned(r#"s0 -> s0 [label="a/x / y"] s0 -> s0 [label="b/z"]"#));
    assert!(mixed.outputs.names().eq(["x / y", "z"]));
}

#[test]
fn a_mealy_edge_may_list_inputs_or_pairs() {
    let file = |start: &str, labels: &[&str]| {
        let first: String = labels.iter().map(|it| format!("a -> b [label=\"{it}\"] ")).collect();
        let rest = r#"b -> a [label="x/0"] b -> b [label="y/0"]"#;
        machine(&format!("digraph {{ {start} -> a {first} {rest} }}"))
    };
    for start in ["__start0", "i"] {
        assert_eq!(file(start, &["x/1, y/2"]), file(start, &["x/1", "y/2"]));
        assert_eq!(file(start, &["x, y/1, 2"]), file(start, &["x/1, 2", "y/1, 2"]));
    }
    assert!(file("__start0", &["p,q/1"]).inputs.names().eq(["p,q", "x", "y"]));
    assert!(file("__start0", &["x/1, y/2", "y/0"]).outputs.names().eq(["1, y/2", "0"]));
}

#[test]
fn a_comma_separates_events_unless_a_learner_wrote_it_in_one() {
    let edges = |labels: [&str; 3]| {
        let [first, second, third] = labels;
        learned(&format!(
            r#"s0 -> s1 [label="{first}"] s1 -> s1 [label="{second}"] s1 -> s0 [label="{third}"]"#
        ))
    };
    assert_eq!(names(&read(&edges(["a,b", "a", "b"]))), ["a", "b"]);
    assert_eq!(names(&read(&edges(["a,b", "a,b", "b"]))), ["a,b", "b"]);
    assert_eq!(names(&read(&edges(["f(a,b)", ",", "x,y"]))), ["f(a,b)", ",", "x,y"]);
}

#[test]
fn in_a_kernel_model_every_state_accepts() {
    let text = include_str!("../../fuzz/seeds/dot/kernel.dot");
    let model = read(text);
    assert!(accepts(&model, "trylock") && !accepts(&model, "lock; lock"));
    let safety = read(&write(&model, Format::Hoa));
    assert!(accepts(&safety, "cycle{lock; unlock}") && !accepts(&safety, "cycle{lock}"));
    assert_has(&refusal(&text.replace("unlock", "unlock;clk < 5")), "guards and clocks");
    assert_has(&refusal(&text.replace("\n}", "held [label=\"held\\nclk < 5\"] }")), "clocks");
}

#[test]
fn several_start_states_are_joined_and_not_counted() {
    let nfa = read(&learned("__start1 -> s1; s1 [shape=doublecircle]; s0 -> s1 [label=a]"));
    assert!(accepts(&nfa, "") && accepts(&nfa, "a") && !accepts(&nfa, "a; a"));
    assert_eq!(format::state_count(&nfa.model), 2);
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, message) in [
        (
            learned("s0 -> s0 [label=\"a/x\"]\ns0 -> s1 [label=b]"),
            "line 4, column 1: this edge has no output",
        ),
        (learned("s0 -> s0 [label=\"a/x\"]\ns0 -> s0 [label=\"a/y\"]"), "two different reactions"),
        (learned("s0 -> s1"), "this edge reads no event"),
        (learned("s0 -- s1"), "edges have a direction"),
        (learned("s0 [shape=record, label=\"s0|1\"]"), "Moore machines"),
        (learned("s0 -> s1 [label=\"a]"), "this string is never closed"),
        (learned("").repeat(2), "holds 2 automata"),
        ("digraph { I [style=invis] I -> 0; 0 -> 0 [label=\"a & b\"] }".into(), "Spot"),
        (
            "digraph { q2 [shape=doublecircle] q1 -> q2 [label=a] }".into(),
            "which state is the start",
        ),
        ("strict digraph { a -> b [label=x] a -> b [label=y] }".into(), "remove `strict`"),
    ] {
        assert_has(&refusal(&text), message);
    }
}

#[test]
fn an_acceptor_keeps_its_kind_and_unused_events() {
    let text = r#"digraph { lariat_kind=dfa; lariat_alphabet=<["unused", "a/b"]>; s0 -> s0 [label="a/b"] }"#;
    for original in [read(text), acceptor_over(&HOSTILE_NAMES)] {
        let comment = Some("a label -> \"b\"\n<c>".to_owned());
        let original = Document { comment, unfinished: true, ..original };
        let copy = read(&write(&original, Format::Dot));
        assert!(
            matches!((&copy.model, &original.model), (Model::Finite(a), Model::Finite(b)) if a == b)
        );
        assert_eq!((copy.comment, copy.unfinished), (original.comment, true));
    }
}

#[test]
fn a_mealy_machine_keeps_any_names() {
    let (letters, count) = (Alphabet::events(HOSTILE_NAMES).unwrap(), HOSTILE_NAMES.len());
    let reaction =
        |cell| Some(Reaction { output: Letter::at(cell / count), target: State::at(cell % count) });
    let original = MealyMachine {
        inputs: letters.clone(),
        outputs: letters,
        state_names: (0..count).map(|state| format!("state \"{state}\"")).collect(),
        initial: State(3),
        reactions: (0..count * count).map(reaction).collect(),
    };
    assert_eq!(machine(&write(&Model::Mealy(original.clone()).into(), Format::Dot)), original);
}

#[test]
fn counters_and_infinite_words_read_back_as_what_they_were() {
    for text in [
        include_str!("../../fuzz/seeds/roca/nested.roca"),
        include_str!("../../fuzz/seeds/hoa/aliases.hoa"),
        "G(\"a b\" -> F \"1\") & GF c",
    ] {
        let original = read(text);
        assert!(same(&read(&write(&original, Format::Dot)), &original), "{text}");
    }
}

#[test]
fn a_label_that_mixes_both_kinds_of_list_is_refused() {
    let error = crate::formats::refusal(r#"digraph { i -> a; a -> a [label="x,y/2, z/3"] }"#);
    assert!(error.contains("in several ways"), "{error}");
}

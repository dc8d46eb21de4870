use lariat::automata::{Acceptance, Alphabet, DeterministicBuf, Model, OmegaAutomaton};
use lariat::model::{Letter, State};
use rand::RngExt;

use super::*;

fn automaton(header: &str, body: &str) -> String {
    format!("HOA: v1\nStart: 0\nAP: 2 \"a\" \"b\"\n{header}\n--BODY--\n{body}\n--END--\n")
}

fn buchi(body: &str) -> String {
    automaton("Acceptance: 1 Inf(0)", body)
}

#[test]
fn every_way_to_label_means_the_same() {
    let formula = read("GF(a & !b)");
    for text in [
        buchi("State: 0 [0&!1] 0 {0} [!0 | 1] 0"),
        buchi("State: 0 0 0 {0} 0 0"),
        buchi("State: 1 \"one\" {0} [t] 0 State: 0 [t] 0 [!(!0|1)&!!t | f] 1"),
        buchi("State: 0 [0 /* ] /* [ */ */ &!1] 0 {0} [0 /* ] */ &1] 0 [!0] 0"),
        automaton("Start: 1 Acceptance: 1 Inf(0)", "State: [t] 0 0 1 State: [0&!1] 1 {0} 0"),
        automaton(
            "Alias: @b 1 Alias: @go 0&!@b Acceptance: 1 Inf(0)",
            "State: 0 [@go] 0 {0} [t] 0",
        ),
    ] {
        assert!(same(&read(&text), &formula), "{text}");
        assert!(same(&read(&text.replace('\n', " ")), &formula));
        assert!(same(&read(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), &formula));
    }
}

#[test]
fn a_complemented_set_counts_the_marks_of_states_and_edges() {
    let body = "State: 0 [0] 0 {0} [!0&1] 1 [!0&!1] 0 State: 1 {0} [t] 0";
    let outside = read(&automaton("Acceptance: 1 Inf(!0)", body));
    let inside = read(&automaton("Acceptance: 1 Fin(!0)", body));
    for (word, leaves_the_set) in
        [("cycle{a}", false), ("b; b; cycle{a}", false), ("cycle{b}", true), ("cycle{a; 1}", true)]
    {
        assert_eq!(accepts(&outside, word), leaves_the_set, "{word}");
        assert_eq!(accepts(&inside, word), !leaves_the_set, "{word}");
    }
}

#[test]
fn a_stream_is_indexed_without_its_aborted_automata() {
    let alternating = "HOA: v1 Start: 0&1 Acceptance: 0 t --BODY-- --END--";
    let wanted = automaton("name: \"--END--\" x: foo--ABORT-- Acceptance: 0 t", "State: 0 [0] 0");
    let stream = format!("{alternating} HOA: v1 States: --ABORT-- /* --END-- */ {wanted}");
    let nth = |index| format::read(&stream, &ReadOptions { index: Some(index), alphabet: None });
    assert_has(&refusal(&stream), "holds 2 automata");
    assert_has(&nth(0).unwrap_err().to_string(), "alternating");
    assert!(same(&nth(1).unwrap(), &read("G a")));
    assert_has(&nth(2).unwrap_err().to_string(), "from 0 to 1");
}

#[test]
fn faults_are_named_and_placed() {
    for (text, message) in [
        (buchi("State: 0\n[2] 0"), "line 7, column 2: no such proposition"),
        (buchi("State: 0\n[0] 1"), "line 7, column 5: the body does not list state 1"),
        (buchi("State: 0\n[0] 0 {1}"), "line 7, column 8: no such set"),
        (buchi("State: 0\nState: 0"), "line 7, column 8: state 0 is listed twice"),
        (buchi("State: 0\n[0] 0 0"), "line 7, column 7: either a state has a label"),
        (buchi("State: 0\n0 0 0"), "needs 2^2 edges, but has 3"),
        (buchi("State: 0\n[@x] 0"), "the alias @x has not been defined"),
        (buchi("State: 0\n[0] 0&0"), "alternating automata are not supported"),
        (buchi("State: 0 /* open"), "this comment is never closed"),
        (buchi("State: 0").replace("--END--", ""), "but the text ends"),
        (automaton("States: 2 Acceptance: 0 t", "State: 0"), "declares 2, but the body lists 1"),
        (automaton("", "State: 0"), "expected an `Acceptance:` item"),
        (automaton("Weights: 1 Acceptance: 0 t", "State: 0"), "`Weights:` is unknown"),
        (format!("A title\n{}", buchi("State: 0")), "line 1, column 1: expected `HOA:`"),
    ] {
        assert_has(&refusal(&text), message);
    }
}

fn over(count: usize, aliases: &str, label: &str) -> Document {
    let names: String = (0..count).map(|index| format!(" \"p{index}\"")).collect();
    read(&format!(
        "HOA: v1 Start: 0 AP: {count}{names} {aliases} Acceptance: 0 t --BODY-- State: 0 [{label}] 0 --END--"
    ))
}

#[test]
fn a_label_is_written_as_an_irredundant_cover() {
    let minterms = "0&1&2 | 0&1&!2 | !0&!1&2 | !0&1&2 | 0&!1&2";
    assert_has(&write(&over(3, "", minterms), Format::Hoa), "[0&1 | 2] 0");
}

#[test]
fn every_function_of_four_propositions_that_is_tried_survives() {
    let mut rng = crate::common::rng(1);
    for _ in 0..300 {
        let table: u16 = rng.random();
        let minterm = |letter: u32| {
            let literal =
                |bit: u32| format!("{}{bit}", if letter >> bit & 1 == 1 { "" } else { "!" });
            [0, 1, 2, 3].map(literal).join("&") + " | "
        };
        let label: String =
            (0..16).filter(|letter| table >> letter & 1 == 1).map(minterm).collect();
        let Model::Omega(copy) = read(&write(&over(4, "", &(label + "f")), Format::Hoa)).model
        else {
            panic!()
        };
        let letters = copy.automaton.guards.letters(copy.automaton.transitions(State(0))[0].guard);
        assert_eq!(letters.iter().map(|letter| 1 << letter.0).sum::<u16>(), table);
    }
}

#[test]
fn the_parity_of_32_propositions_stays_small() {
    let step = |i| format!("Alias: @x{i} @x{0}&!{i} | !@x{0}&{i} ", i - 1);
    let parity =
        over(32, &format!("Alias: @x0 0 {}", (1..32).map(step).collect::<String>()), "@x31");
    let text = write(&parity, Format::Hoa);
    assert!(text.len() < 5000 && same(&read(&text), &parity));
}

#[test]
fn events_have_no_limit_of_32() {
    for count in [1, 33, 2000] {
        let alphabet = Alphabet::events((0..count).map(|index| format!("e{index}"))).unwrap();
        let mut table = DeterministicBuf::new(count, false);
        let done = table.add_state(true);
        table.set_next(State(0), Letter::at(count - 1), done);
        let original = Model::from(OmegaAutomaton::from_table(alphabet, &table).unwrap()).into();
        let text = write(&original, Format::Hoa);
        assert!(text.len() < 300 * count + 300);
        assert!(names(&read(&text)) == names(&original) && same(&read(&text), &original));
    }
}

#[test]
fn names_comment_and_unfinished_survive() {
    let automaton =
        OmegaAutomaton::new(Alphabet::events(HOSTILE_NAMES).unwrap(), Acceptance::NEVER);
    let comment = Some("tested\n\"only\" --END-- \\".to_owned());
    let original = Document { comment, unfinished: true, ..Model::from(automaton).into() };
    let copy = read(&write(&original, Format::Hoa));
    assert_eq!(names(&copy), HOSTILE_NAMES);
    assert_eq!((copy.comment, copy.unfinished), (original.comment, true));
}

#[test]
fn two_large_files_load_in_their_order_and_blame_the_first() {
    let ring = |name: &str, states: usize, end: &str| {
        let rows = (0..states).map(|at| format!("State: {at} [t] {:012}\n", (at + 1) % states));
        let text =
            format!("HOA: v1 Start: 0 Acceptance: 0 t --BODY--\n{}{end}", String::from_iter(rows));
        lariat::api::Input { name: Some(name.into()), bytes: text.into() }
    };
    let load = |ends: [&str; 2]| {
        let inputs = [ring("first", 12_000, ends[0]), ring("second", 13_000, ends[1])];
        let models = lariat::api::load_pair(inputs.each_ref().map(|it| (it, Default::default())));
        let states = |it: lariat::api::LoadedModel| {
            lariat::format::state_count(&it.document().unwrap().model)
        };
        models.map(|models| models.map(states)).map_err(|error| error.to_string())
    };
    assert_eq!(load(["--END--"; 2]), Ok([12_000, 13_000]));
    assert!(load(["--END--", "?"]).unwrap_err().contains("second"));
    assert!(load(["?"; 2]).unwrap_err().contains("first"));
}

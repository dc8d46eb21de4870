//! The `.roca` format.

use lariat::ErrorKind;
use lariat::automata::counter::Equivalence;
use lariat::automata::{Alphabet, CounterAutomaton};
use lariat::format::roca::{read, read_automaton, write};

use crate::common;
use crate::roca::reference::{automaton, fixture, fixture_text, word};
use crate::roca::targets;

fn write_automaton(automaton: &CounterAutomaton) -> lariat::Result<String> {
    write(&lariat::automata::Model::Counter(automaton.clone()).into())
}

#[test]
fn a_file_of_version_1_keeps_its_comment_and_mark() {
    let text = fixture_text("version1");
    let document = read(&text).unwrap();
    assert!(document.unfinished);
    let comment = "Written by the first release.\n\nEvery later one must read it.";
    assert_eq!(document.comment.as_deref(), Some(comment));
    assert_eq!(write(&document).unwrap(), text);
    let table = fixture("version1").table;
    assert!(table.accepts(&word("aaceb")) && !table.accepts(&word("acb")));
}

#[test]
fn a_comment_cannot_become_a_statement_or_the_mark() {
    let mut document = read(&fixture_text("paper_figure")).unwrap();
    document.comment = Some("! unfinished\rfinal q0\n#! unfinished".to_owned());
    let text = write(&document).unwrap();
    assert!(!read(&text).unwrap().unfinished);
    assert_eq!(read_automaton(&text).unwrap(), fixture("paper_figure"));
}

#[test]
fn any_names_survive_a_round_trip() {
    let names =
        ["", "->", "->:", "final", "a,b", "x y", "\"", "#", "é\n", "initial", "Final", "a->b"];
    for seed in 0..20 {
        let table = targets::PLAIN.automaton(names.len(), names.len(), &mut common::rng(seed));
        let (alphabet, state_names) =
            (Alphabet::events(names).unwrap(), names.map(String::from).into());
        let original = CounterAutomaton { alphabet, state_names, table };
        assert_eq!(read_automaton(&write_automaton(&original).unwrap()).unwrap(), original);
    }
}

#[test]
fn files_are_read_as_people_type_them() {
    let typed = "\u{feff}# title\r\nROCA V1\r\n\r\nFinal: q2, unused\r\nAlphabet: a, b,c d\r\n\
        \tq0  a ANY->q0 Inc # up\r\nq0 d nonzero ->q2 reset\rq0 c nonzero -> q1 nop\n\
        q0 c nonzero -> q1 nop\nq1 b nonzero -> q1 dec\nq1 d zero -> q2 nop\ninitial q0";
    let (typed, clean) = (read_automaton(typed).unwrap(), fixture("paper_figure"));
    assert_eq!(typed.alphabet, clean.alphabet);
    assert_eq!(typed.table.compare(&clean.table), Equivalence::Proved);
    let json = automaton("alphabet [ ] 1 ,\ninitial q");
    assert!(json.alphabet.names().eq(["[", "]", "1", ","]));
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let head = "roca v1\nalphabet up down\ninitial q\n";
    for (line, cause) in [
        ("q dwon any -> q dec", "did you mean \"down\""),
        ("q up positive -> q inc", "zero, nonzero, any"),
        ("q up any -> q add", "nop, inc, dec, reset"),
        ("q up any -> q", "STATE LETTER TEST -> STATE INSTRUCTION"),
        ("q \"up any -> q inc", "not a JSON string"),
        ("initial r", "exactly one initial state"),
        ("alphabet up", "listed twice"),
        ("final Q\nq up any -> q inc", "did you mean \"q\""),
        ("\rq up any -> q inc\rq up zero -> q nop", "another transition"),
    ] {
        let error = read(&format!("{head}{line}")).unwrap_err();
        assert_eq!(error.place().map(|place| place.line), Some(4), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
    for (text, cause) in [
        ("", "empty"),
        ("roca v3", "version \"v3\""),
        ("My counter\nroca v1", "expected `roca v1`"),
        ("roca v1\ninitial q", "`alphabet` line is missing"),
        ("roca v1\nalphabet a", "`initial` line is missing"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_table_past_the_limit_is_refused_before_it_is_built() {
    let names: String = (0..6000).map(|number| format!(" n{number}")).collect();
    let text = format!("roca v1\nalphabet{names}\ninitial n0\nfinal{names}");
    assert_eq!(read(&text).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn states_that_differ_only_in_case_read_back() {
    let model = automaton("alphabet up\ninitial \"Q\"\nfinal \"R\"\nq up any -> r inc");
    let text = write_automaton(&model).unwrap();
    let lariat::automata::Model::Counter(copy) = read(&text).unwrap().model else {
        panic!("{text}")
    };
    assert_eq!(copy, model);
}

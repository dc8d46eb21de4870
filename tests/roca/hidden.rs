//! Counters that show only when they are full, and states beyond the top.

use lariat::api::{self, Input, Source, System};
use lariat::automata::{Equivalence, Word};
use lariat::learn::{Evidence, Options, Testing, mealy, roca};
use lariat::teach::exact::ExactCounterMealy;

use crate::roca::outputs::{machine, outputs};
use crate::roca::reference::automaton;

const LOCKOUT: &str = "alphabet bad good\noutputs no yes locked
q bad notfull -> q inc / no\nq bad full -> shut nop / locked\nq good any -> q reset / yes
shut bad any -> shut nop / locked\nshut good any -> shut nop / locked";

/// Taking from the empty queue looks like any other taking.
const QUIET_QUEUE: &str = "alphabet put get\noutputs ok full
q put notfull -> q inc / ok\nq put full -> q nop / full
q get zero -> q nop / ok\nq get nonzero -> q dec / ok";

/// Two inputs count, and only a third shows it.
const TABLE: &str = "alphabet add grow stat clear\noutputs ok full
q add notfull -> q inc / ok\nq add full -> q nop / ok\nq grow notfull -> q inc / ok
q grow full -> q nop / ok\nq stat notfull -> q nop / ok\nq stat full -> q nop / full
q clear any -> q reset / ok";

/// The loop that counts takes two inputs, and an unlock leaves the lockout.
const LOGIN: &str = "alphabet user bad good unlock\noutputs ok no locked
q user any -> asked nop / ok\nq bad any -> q nop / no\nq good any -> q nop / no
q unlock any -> q nop / no\nasked user any -> asked nop / ok\nasked good any -> q reset / ok
asked bad notfull -> q inc / no\nasked bad full -> shut nop / locked\nasked unlock any -> q nop / no
shut user any -> shut nop / locked\nshut bad any -> shut nop / locked
shut good any -> shut nop / locked\nshut unlock any -> q reset / ok";

const JAM: &str = "alphabet put get\noutputs ok err jam
q put notfull -> q inc / ok\nq put full -> stuck nop / err\nq get zero -> q nop / err
q get nonzero -> q dec / ok\nstuck put any -> stuck nop / err\nstuck get any -> stuck nop / jam";

fn with_capacity(rules: &str, capacity: u32) -> String {
    format!("roca v2\ncapacity {capacity}\ninitial q\n{rules}\n")
}

/// Repeats cycles 4,608 times and no more, which keeps these tests quick.
fn brief() -> Options {
    Options { testing: Testing::Guided { effort: 0.0625 }, ..Options::default() }
}

fn learn_by_testing(rules: &str, capacity: u32) {
    let target = machine(&with_capacity(rules, capacity));
    let mut system = |word: &Word| outputs(&target, word);
    let learned = mealy::learn_counter(&mut system, &target.inputs, &brief()).unwrap();
    let (evidence, states) = (&learned.evidence, learned.model.table.state_count());
    assert_eq!(evidence.name(), "tested", "{capacity}: {evidence}");
    assert_eq!(learned.model.compare(&target), Equivalence::Proved, "{capacity}: {rules}");
    assert!(states <= target.table.state_count() + 1, "{states} states, {capacity}: {rules}");
}

#[test]
fn a_lockout_is_two_states_and_one_number() {
    [19, 63, 299, 2047].into_iter().for_each(|capacity| learn_by_testing(LOCKOUT, capacity));
}

#[test]
fn what_each_input_does_to_a_hidden_counter_is_found() {
    for (rules, capacity) in [(QUIET_QUEUE, 300), (TABLE, 24), (TABLE, 100), (LOGIN, 24)] {
        learn_by_testing(rules, capacity);
    }
}

#[test]
fn a_queue_that_jams_gets_a_state_for_it() {
    learn_by_testing(JAM, 200);
}

#[test]
fn a_known_lockout_is_learned_with_proof() {
    let target = machine(&with_capacity(LOCKOUT, 2000));
    let mut teacher = ExactCounterMealy::new(target.clone());
    let learned = mealy::learn_counter(&mut teacher, &target.inputs, &brief()).unwrap();
    assert_eq!((learned.model.table.state_count(), learned.evidence), (2, Evidence::Proved));
}

#[test]
fn acceptors_find_a_hidden_counter_too() {
    let refuses = "final q\nq bad notfull -> q inc\nq good any -> q reset";
    let alarms = "final alarm\nq bad notfull -> q inc\nq bad full -> alarm nop
        q good any -> q reset\nalarm bad any -> alarm nop";
    for (rules, capacity) in [(refuses, 63), (refuses, 4095), (alarms, 100)] {
        let text = with_capacity(&format!("alphabet bad good\n{rules}"), capacity);
        let target = lariat::format::roca::read_automaton(&text).unwrap();
        let mut system = |word: &Word| target.table.accepts(word);
        let model = roca::learn(&mut system, &target.alphabet, &brief()).unwrap().model;
        assert_eq!(model.compare(&target.table), Equivalence::Proved, "{text}");
        assert_eq!(model.state_count(), target.table.state_count());
    }
}

#[test]
fn a_second_counter_leaves_the_run_unfinished() {
    let queue = automaton(
        "alphabet a b c\ninitial q\nfinal q\nq a any -> q inc\nq b any -> q dec\nq c any -> q nop",
    );
    let mut system = |word: &Word| {
        queue.table.accepts(word) && word.iter().filter(|letter| letter.0 == 2).count() < 1100
    };
    let options = Options::default();
    let evidence = roca::learn(&mut system, &queue.alphabet, &options).unwrap().evidence;
    assert!(matches!(&evidence, Evidence::Unfinished(why) if why.contains("second")), "{evidence}");
}

#[test]
fn a_model_without_the_lockout_fails_its_test() {
    let text = "roca v2\nalphabet bad good\noutputs no yes\ninitial q
        q bad any -> q nop / no\nq good any -> q nop / yes";
    let model = api::load(&Input::from(text), &Default::default()).unwrap();
    let target = machine(&with_capacity(LOCKOUT, 299));
    let mut system = |word: &Word| outputs(&target, word);
    let options = api::LearnOptions { learner: brief(), ..Default::default() };
    let tested = api::test(&model, System::Outputs(Source::Callback(&mut system)), None, &options);
    assert_eq!(tested.unwrap().json["counterexample"]["word"], serde_json::json!(vec!["bad"; 300]));
}

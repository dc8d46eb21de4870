//! Counter monitors, against a search of their automata's configurations.

use std::collections::HashSet;

use lariat::automata::Model;
use lariat::model::{Configuration, Letter, OneCounter, State};
use lariat::monitor::*;
use lariat::{compile, format};

use crate::common::rng;
use crate::firmware::machines::{compiled, counter_automaton, letter};

/// The verdict, from all the configurations that can be reached with the counter below 100.
fn true_verdict(automaton: &OneCounter<'_>, from: Option<Configuration>) -> Verdict {
    let accepts =
        |at: &Option<Configuration>| at.is_some_and(|at| automaton.is_accepting(at.state));
    let (mut seen, mut open) = (HashSet::from([from]), Vec::from_iter(from));
    while let Some(at) = open.pop() {
        for letter in Letter::range(automaton.letter_count()) {
            let next = automaton.step(at, letter).unwrap();
            if seen.insert(next) {
                open.extend(next.filter(|next| next.counter < 100));
            }
        }
    }
    match (seen.iter().any(accepts), seen.iter().all(accepts), accepts(&from)) {
        (false, _, _) => Verdict::Violated,
        (_, true, _) => Verdict::Satisfied,
        (_, _, true) => Verdict::Holding,
        (_, _, false) => Verdict::Pending,
    }
}

#[test]
fn verdicts_are_never_wrong_and_seldom_late() {
    let rng = &mut rng(4);
    let (mut finals, mut late) = (0, 0);
    for round in 0..1500 {
        let states = if round % 100 == 0 { 70 } else { 1 + round % 5 };
        let automaton = counter_automaton(rng, states, 1 + round % 3);
        let (table, image) = (automaton.table.view(), compiled(Model::Counter(automaton.clone())));
        let model = CounterModel::load(&image.bytes, image.fingerprint).unwrap();
        let (mut monitor, mut at) = (CounterMonitor::new(&model), Some(table.start()));
        for _ in 0..12 {
            let (said, truth) = (monitor.verdict().unwrap(), true_verdict(&table, at));
            if said.is_final() {
                assert_eq!(said, truth);
                finals += 1;
                break;
            }
            assert_eq!(
                at,
                Some(Configuration { state: monitor.state(), counter: monitor.counter() })
            );
            assert_eq!(said == Verdict::Holding, table.is_accepting(monitor.state()));
            late += usize::from(truth.is_final());
            let letter = letter(rng, &automaton.alphabet);
            at = table.step(at.unwrap(), letter).unwrap();
            assert_eq!(monitor.step(letter), monitor.verdict());
        }
    }
    assert!(finals > 500 && late * 50 < finals, "{late} late steps for {finals} final verdicts");
}

const OPEN: Letter = Letter(0);
const CLOSE: Letter = Letter(1);
const END: Letter = Letter(2);

fn brackets() -> Vec<u8> {
    let text = "roca v1\nalphabet open close end\ninitial q\nfinal done
        q open any -> q inc\nq close nonzero -> q dec\nq end zero -> done nop";
    compile::image(&format::roca::read(text).unwrap()).unwrap().bytes
}

#[test]
fn nesting_ten_million_deep() {
    let image = brackets();
    let model = CounterModel::load(&image, ANY_ALPHABET).unwrap();
    let mut monitor = CounterMonitor::new(&model);
    for (letter, times) in [(OPEN, 10_000_000), (CLOSE, 9_999_999)] {
        assert!((0..times).all(|_| monitor.step(letter) == Ok(Verdict::Pending)));
    }
    let mut early = monitor;
    assert_eq!((early.step(END), early.counter()), (Ok(Verdict::Violated), 1));
    assert_eq!(
        [CLOSE, END].map(|it| monitor.step(it)),
        [Verdict::Pending, Verdict::Holding].map(Ok)
    );
}

#[test]
fn faults_stay() {
    let image = brackets();
    let model = CounterModel::load(&image, ANY_ALPHABET).unwrap();
    let start = Configuration { state: model.image().initial(), counter: u32::MAX - 1 };
    let mut monitor = CounterMonitor::starting_with(&model, start).unwrap();
    let outcomes = [OPEN, OPEN, CLOSE].map(|letter| monitor.step(letter));
    assert_eq!(outcomes, [Ok(Verdict::Pending), Err(Fault::Overflow), Err(Fault::Overflow)]);
    assert_eq!((monitor.counter(), monitor.last_letter()), (u32::MAX, Some(OPEN)));

    monitor.reset();
    assert_eq!([Letter(3), OPEN].map(|letter| monitor.step(letter)), [Err(Fault::BadLetter); 2]);
    assert!(CounterMonitor::starting_at(&model, State(2)).is_none());
}

//! Random requirements on random traces, with gaps, ties and stamps that wrap.

use std::cell::Cell;

use lariat::ErrorKind;
use lariat::model::Letter;
use lariat::monitor::{ANY_ALPHABET, Model, Monitor, Verdict};
use proptest::collection::vec;
use proptest::prelude::*;

use super::formulas::{Formula, future, obligations, past, traces};
use super::harness::Set;
use super::reference::{NAMES, Step, Truth, first_violation, values, with_idle_steps};
use crate::common::property::for_all;

fn starts() -> impl Strategy<Value = u32> {
    prop_oneof![Just(0), u32::MAX - 30..=u32::MAX, (1_u32 << 31) - 30..1 << 31, 65_500..65_536_u32]
}

fn set_of(formulas: &[Formula]) -> lariat::Result<Set> {
    Set::over_names(&formulas.iter().map(|it| format!("{it:?}\n")).collect::<String>())
}

fn first_failure(set: &Set, requirement: usize, trace: &[Step], start: u32) -> Option<u32> {
    let failures = set.failures_asleep(trace, start);
    failures.iter().find(|(_, failed)| failed >> requirement & 1 == 1).map(|&(tick, _)| tick)
}

/// The same letters, one a tick.
fn periodic(trace: &[Step]) -> Vec<Step> {
    (0..).zip(with_idle_steps(trace)).map(|(tick, (_, letter))| (tick, letter)).collect()
}

#[test]
fn every_call_reports_just_the_past_formulas_that_failed_since_the_last() {
    for_all(
        1200,
        (vec(past(3), 1..4), vec(traces(30), 4), starts()),
        |(formulas, traces, start)| {
            let set =
                set_of(&Vec::from_iter(formulas.iter().cloned().map(Formula::always))).unwrap();
            let failed_at_each_step = |word: &[Step]| {
                let mut failed = vec![0; word.len()];
                for (bit, formula) in formulas.iter().enumerate() {
                    let steps = failed.iter_mut().zip(values(formula, word));
                    steps.for_each(|(all, value)| *all |= u32::from(value == Truth::False) << bit);
                }
                failed
            };
            for trace in traces {
                let mut steps = failed_at_each_step(&with_idle_steps(&trace)).into_iter();
                let mut last = 0;
                let expected = trace.iter().map(|&(tick, _)| {
                    let count = (tick - std::mem::replace(&mut last, tick)).max(1);
                    steps.by_ref().take(count as usize).fold(0, |all, failed| all | failed)
                });
                assert_eq!(set.failed_by_call(&trace, Some(start)), Vec::from_iter(expected));
                let trace = periodic(&trace);
                assert_eq!(set.failed_by_call(&trace, None), failed_at_each_step(&trace));
            }
        },
    );
}

#[test]
fn an_obligation_is_reported_on_the_tick_that_breaks_it() {
    let violations = Cell::new(0);
    let rules = (obligations(3), prop::bool::weighted(0.8))
        .prop_map(|(formula, is_always)| if is_always { formula.always() } else { formula });
    for_all(1500, (vec(rules, 1..3), vec(traces(16), 4), starts()), |(formulas, traces, start)| {
        let set = set_of(&formulas).unwrap();
        for (at, formula) in formulas.iter().enumerate() {
            for trace in &traces {
                let expected = first_violation(formula, trace);
                violations.set(violations.get() + u32::from(expected.is_some_and(|tick| tick > 0)));
                assert_eq!(
                    first_failure(&set, at, trace, start),
                    expected,
                    "{formula:?} {trace:?}"
                );

                let trace = periodic(trace);
                let first =
                    set.failed_by_call(&trace, None).iter().position(|it| it >> at & 1 == 1);
                assert_eq!(
                    first.map(|it| it as u32),
                    first_violation(formula, &trace),
                    "{formula:?} {trace:?}"
                );
            }
        }
    });
    assert!(violations.get() > 2000, "{violations:?}");
}

/// The farthest tick that `formula` looks at, counting a step as a tick.
fn horizon(formula: &Formula) -> u32 {
    match formula {
        Formula::Unary("X", (steps, _), a) => steps + horizon(a),
        Formula::Unary("F" | "G", (_, high), a) => high.unwrap() + horizon(a),
        Formula::Unary("!", _, a) => horizon(a),
        Formula::Binary(operator, (_, high), a, b) if *operator != "S" => {
            high.unwrap_or(0) + horizon(a).max(horizon(b))
        }
        _ => 0,
    }
}

#[test]
fn any_bounded_obligation_is_reported_within_its_horizon() {
    let (judged, pastified) = (Cell::new(0), Cell::new(0));
    for_all(
        600,
        (past(1), future(2, true), vec(traces(12), 6), starts()),
        |(trigger, formula, traces, start)| {
            let horizon = horizon(&formula);
            let rule = Formula::Binary("->", (0, None), trigger.into(), formula.into());
            let set = match set_of(&[rule.clone().always()]) {
                Ok(set) => set,
                Err(error) => return assert_eq!(error.kind(), ErrorKind::Limit, "{error}"),
            };
            judged.set(judged.get() + 1);
            pastified.set(
                pastified.get() + u32::from(set.facts["remarks"].to_string().contains("is judged")),
            );
            for mut trace in traces {
                let &(last, letter) = trace.last().unwrap();
                trace.push((last + 2 * horizon + 1, letter));
                let word = with_idle_steps(&trace);
                let broken = values(&rule, &word).iter().position(|&value| value == Truth::False);
                match (broken.map(|at| word[at].0), first_failure(&set, 0, &trace, start)) {
                    (Some(began), Some(reported)) => {
                        assert!((began..=began + horizon).contains(&reported), "{trace:?}")
                    }
                    // Within a horizon of the end, either may know what the other does not yet.
                    (Some(tick), None) | (None, Some(tick)) => {
                        assert!(tick > last + horizon, "{trace:?}")
                    }
                    (None, None) => {}
                }
            }
        },
    );
    assert!(judged.get() > 550 && pastified.get() > 100, "{judged:?} {pastified:?}");
}

/// The tick on which the exact table of a plain file says violated.
fn exact_violation(image: &[u8], trace: &[Step]) -> Option<u32> {
    let model = Model::load(image, ANY_ALPHABET).unwrap();
    let mut monitor = Monitor::new(&model);
    let mut steps = trace.iter();
    steps.find(|step| monitor.step(Letter(step.1)) == Ok(Verdict::Violated)).map(|step| step.0)
}

#[test]
fn a_set_is_never_earlier_than_the_exact_table_nor_later_than_the_definitions() {
    let names = lariat::automata::Alphabet::propositions(NAMES).unwrap();
    let (compared, equal) = (Cell::new(0), Cell::new(0));
    for_all(
        500,
        (prop_oneof![future(3, false), obligations(2)], vec(traces(10), 4)),
        |(formula, traces)| {
            let formula = formula.always();
            let table = lariat::ltl::read(&format!("{formula:?}"), Some(&names));
            let Ok(table) = table.and_then(|it| lariat::compile::image(&it)) else { return };
            let set = set_of(std::slice::from_ref(&formula)).unwrap();
            for trace in traces.iter().map(|trace| periodic(trace)) {
                let ticks = [
                    exact_violation(&table.bytes, &trace),
                    first_failure(&set, 0, &trace, 0),
                    first_violation(&formula, &trace),
                ];
                assert!(
                    ticks.map(|tick| tick.unwrap_or(u32::MAX)).is_sorted(),
                    "{ticks:?} {trace:?}"
                );
                compared.set(compared.get() + 1);
                equal.set(equal.get() + u32::from(ticks[0] == ticks[1]));
            }
        },
    );
    assert!(
        compared.get() > 1800 && equal.get() > compared.get() * 3 / 4,
        "{compared:?} {equal:?}"
    );
}

//! Comparisons and arithmetic, against Rust's own.

use lariat::api::Stepper;
use lariat::monitor::{Fault, Verdict};
use lariat::trace::SignalValue;
use proptest::collection::vec;
use proptest::prelude::*;

use super::harness::Set;
use crate::common::property::for_all;

#[derive(Clone, Copy, Debug)]
struct Values {
    x: i32,
    y: u32,
    v: f32,
    mode: u32,
}

const DECLARATIONS: &str = "tick 1ms\nsignal x: i32, y: u32, v: f32, mode: {IDLE, RUN, ERROR}\n";

impl Values {
    const ZERO: Self = Self { x: 0, y: 0, v: 0.0, mode: 0 };

    fn inputs(self) -> [u32; 5] {
        [0, self.x as u32, self.y, self.v.to_bits(), self.mode]
    }
}

/// A comparison, and its meaning given this step's values and the previous step's.
type Case = (&'static str, fn(Values, Values) -> bool);

const THRESHOLDS: [Case; 7] = [
    ("x > -3", |it, _| it.x > -3),
    ("2 >= x", |it, _| 2 >= it.x),
    ("x != 0", |it, _| it.x != 0),
    ("y < 4000000000", |it, _| it.y < 4_000_000_000),
    ("v <= 4.2", |it, _| it.v <= 4.2),
    ("v == 0", |it, _| it.v == 0.0),
    ("mode != RUN", |it, _| it.mode != 1),
];

const ARITHMETIC: [Case; 8] = [
    ("x < y", |it, _| i64::from(it.x) < i64::from(it.y)),
    ("abs(x - prev(x)) < 5", |it, before| it.x.abs_diff(before.x) < 5),
    ("x / 2 + x % 3 >= 1", |it, _| it.x / 2 + it.x % 3 >= 1),
    ("min(x, y) * 2 > max(x, 1)", |it, _| {
        i64::from(it.x).min(it.y.into()) * 2 > it.x.max(1).into()
    }),
    ("v - prev(v) <= 0.1", |it, before| it.v - before.v <= 0.1),
    ("v * 1.5 > x", |it, _| it.v * 1.5 > it.x as f32),
    ("!changed(mode)", |it, before| it.mode == before.mode),
    ("changed(y)", |it, before| it.y != before.y),
];

#[test]
fn comparisons_agree_with_rust_on_steps_and_on_the_ticks_between_them() {
    let x = prop_oneof![-6..6, any::<i32>()];
    let y = prop_oneof![0..4_u32, 3_999_999_999..4_000_000_002_u32];
    let v = prop_oneof![Just(4.2), Just(4.2_f32.next_up()), Just(-0.0), -5.0..5.0_f32];
    let values = (x, y, v, 0..3_u32).prop_map(|(x, y, v, mode)| Values { x, y, v, mode });
    let steps = vec((0..4_u32, values), 1..12);
    for cases in [&THRESHOLDS[..], &[&THRESHOLDS[..], &ARITHMETIC].concat()] {
        let rules: String = cases.iter().map(|(text, _)| format!("G({text})\n")).collect();
        let set = Set::new(&(DECLARATIONS.to_owned() + &rules));
        let failed = |now, before| {
            (0..)
                .zip(cases)
                .map(|(at, (_, holds))| u32::from(!holds(now, before)) << at)
                .sum::<u32>()
        };
        for_all(300, &steps, |steps| {
            set.run(|monitor| {
                let (mut stamp, mut before) = (0, None);
                for (gap, now) in steps {
                    let idle =
                        before.filter(|_| gap > 1).map_or(0, |before| failed(before, before));
                    stamp += gap;
                    monitor.step(&now.inputs(), stamp).unwrap();
                    assert_eq!(monitor.failed(0), idle | failed(now, before.unwrap_or(now)));
                    before = Some(now);
                }
            });
        });
    }
}

#[test]
fn a_value_that_is_set_waits_for_the_next_step() {
    Set::new(&format!("{DECLARATIONS}G(x < 5)\nG(x - prev(x) < 9)")).run(|monitor| {
        assert_eq!(monitor.commit(0), Ok(Verdict::Holding));
        monitor.set(32, 20).unwrap();
        assert_eq!(monitor.advance(10), Ok(Verdict::Holding));
        assert_eq!((monitor.commit(10), monitor.failed(0)), (Ok(Verdict::Violated), 3));
        assert_eq!((monitor.commit(11), monitor.failed(0)), (Ok(Verdict::Violated), 1));
    });
}

#[test]
fn overflow_division_by_zero_and_impossible_values_are_faults() {
    for (rule, values, fault) in [
        ("10 / x > 1", Values::ZERO, Fault::Arithmetic),
        ("10 % x > 1", Values::ZERO, Fault::Arithmetic),
        ("1.5 / v > 1", Values::ZERO, Fault::Arithmetic),
        ("y * y > 1", Values { y: u32::MAX, ..Values::ZERO }, Fault::Arithmetic),
        ("v * v > 1", Values { v: 1e30, ..Values::ZERO }, Fault::Arithmetic),
        ("!(v > 4.2)", Values { v: f32::NAN, ..Values::ZERO }, Fault::BadInput),
        ("mode != ERROR", Values { mode: 3, ..Values::ZERO }, Fault::BadInput),
    ] {
        let outcome =
            Set::new(&format!("{DECLARATIONS}G({rule})")).run(|it| it.step(&values.inputs(), 0));
        assert_eq!(outcome, Err(fault), "{rule}");
    }
}

#[test]
fn arithmetic_waits_until_its_numbers_have_values() {
    let rules = "small: G(x < 5)\nratio: G(100 / (y - z) > 20)\nrate: G(y / (w - prev(y)) < 9)";
    let mut monitor = Stepper::new(rules).unwrap();
    let mut step = |values: &[(&str, i64)]| {
        let values = values.iter().map(|&(name, value)| (name, SignalValue::Integer(value)));
        monitor.step(&Vec::from_iter(values), None).ok()
    };
    assert_eq!(step(&[("x", 7)]).unwrap(), ["small"]);
    assert_eq!(step(&[("x", 0), ("y", 1)]), Some(vec![]));
    assert_eq!(step(&[("y", 9), ("z", 2)]).unwrap(), ["ratio"]);
    assert_eq!(step(&[("z", 8), ("w", 1)]), Some(vec![]));
    assert_eq!(step(&[("z", 9)]), None, "a true division by zero");
}

#[test]
fn a_number_means_what_its_text_does() {
    let rules =
        "signal b, i: i8, f: f32, e: {A, B}\nG b\nG(i < 1)\nG(f < 0.3)\nG(e == A)\nG(x < 0.3)";
    let decimals = [0.0, 1.0, 0.3, -1.5, 128.0, 1e39, f64::NAN]
        .map(|it| (SignalValue::Decimal(it), it.to_string()));
    let integers = [0, 1, -128, 128, i64::MAX].map(|it| (SignalValue::Integer(it), it.to_string()));
    let mut monitor = Stepper::new(rules).unwrap();
    for name in ["b", "i", "f", "e", "x"] {
        for (number, text) in decimals.iter().chain(&integers) {
            let [typed, spelt] = [*number, SignalValue::Text(text)].map(|value| {
                monitor.reset();
                monitor.step(&[(name, value)], None).map_err(|error| error.to_string())
            });
            assert_eq!(typed, spelt, "{name} = {text}");
        }
    }
}

#[test]
fn a_number_is_no_position_in_an_enum_whose_names_are_numbers() {
    let rules = r#"signal gear: {"1", "2", "3"}"#.to_owned() + "\nsecond: G(gear != \"2\")";
    let mut monitor = Stepper::new(&rules).unwrap();
    let mut failures =
        |gear| Some(monitor.step(&[("gear", SignalValue::Integer(gear))], None).ok()?.len());
    assert_eq!([1, 2, 0].map(&mut failures), [Some(0), Some(1), None]);
    for (gear, status) in [(1, 0), (2, 1), (0, 2)] {
        let mut command = crate::common::lariat();
        command
            .args(["monitor", "--ltl", &rules, "-"])
            .write_stdin(format!("time,gear\n0,{gear}\n"));
        command.assert().code(status);
    }
}

//! Images of format version 1, which every later release must run. Never regenerate them.

use lariat::compile::Names;
use lariat::model::Letter;
use lariat::monitor::Verdict::{Holding, Pending, Violated};
use lariat::monitor::*;
use lariat::{compile, format, ltl};

use crate::common::project;

fn letters<F: Form, const N: usize>(model: &Loaded<'_, F>, names: [&str; N]) -> [Letter; N] {
    let Names { alphabet, outputs, .. } = Names::read(&model.image()).unwrap();
    let find = |name| {
        [&alphabet].into_iter().chain(&outputs).find_map(|it| Some(it.only(it.position(name)?)))
    };
    names.map(|name| find(name).unwrap())
}

#[test]
fn table() {
    let model = Model::load(include_bytes!("fixtures/door.lar"), ANY_ALPHABET).unwrap();
    let mut monitor = Monitor::new(&model);
    let verdicts = letters(&model, ["open", "calibrate", "move"]).map(|it| monitor.step(it));
    assert_eq!(verdicts, [Pending, Holding, Violated].map(Ok));
}

#[test]
fn wide() {
    let model = WideModel::load(include_bytes!("fixtures/some.lar"), ANY_ALPHABET).unwrap();
    let ([a, i], mut monitor) = (letters(&model, ["a", "i"]), WideMonitor::new(&model));
    assert_eq!([a, i, Letter(0)].map(|it| monitor.step(it)), [Holding, Holding, Violated].map(Ok));
}

#[test]
fn counter() {
    let model = CounterModel::load(include_bytes!("fixtures/nesting.lar"), ANY_ALPHABET).unwrap();
    let mut monitor = CounterMonitor::new(&model);
    let verdicts = letters(&model, ["enter", "leave", "leave"]).map(|it| monitor.step(it));
    assert_eq!(verdicts, [Holding, Holding, Violated].map(Ok));
}

#[test]
fn mealy() {
    let model = MealyModel::load(include_bytes!("fixtures/toggle.lar"), ANY_ALPHABET).unwrap();
    let ([press, on], mut monitor) = (letters(&model, ["press", "on"]), MealyMonitor::new(&model));
    assert_eq!([on, on].map(|it| monitor.step(press, it)), [Holding, Violated].map(Ok));
}

/// Firmware built against an old header must accept an image compiled today.
#[test]
fn fingerprints_do_not_change() {
    let text = |name| std::fs::read_to_string(project("tests/firmware/models").join(name)).unwrap();
    let some = compile::image(&ltl::read(&text("some.ltl"), None).unwrap()).unwrap();
    assert!(WideModel::load(include_bytes!("fixtures/some.lar"), some.fingerprint).is_ok());
    let toggle = format::read(&text("toggle.dot"), &Default::default()).unwrap();
    let toggle = compile::image(&toggle).unwrap();
    assert!(MealyModel::load(include_bytes!("fixtures/toggle.lar"), toggle.fingerprint).is_ok());
}

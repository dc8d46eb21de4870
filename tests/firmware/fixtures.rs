//! Images of each format version, which every later release must run. Never regenerate them.

use lariat::compile::Names;
use lariat::model::Letter;
use lariat::monitor::Verdict::{Holding, Pending, Violated};
use lariat::monitor::*;
use lariat::{api, compile, format, ltl};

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

#[test]
fn set() {
    let model =
        SetModel::load_as(Compact, include_bytes!("fixtures/pump.lar"), ANY_ALPHABET).unwrap();
    let mut memory = vec![0; model.memory_words()];
    let mut monitor = SetMonitor::new(&model, &mut memory).unwrap();
    let (req, run, on) = (1, 4, 1);
    assert_eq!(monitor.step(&[req, 0, 2.5_f32.to_bits(), on], 10), Ok(Holding));
    assert_eq!(monitor.step(&[run, -4_i32 as u32, 0, on], 12), Ok(Violated));
    assert_eq!(monitor.failed(0), 0b110, "`primed` and `dry`");
    assert_eq!(monitor.step(&[0, 0, 2.6_f32.to_bits(), 0], 12), Ok(Violated));
    assert_eq!((monitor.advance(16), monitor.failed(0)), (Ok(Violated), 0b1001));
    assert!(monitor.is_pending(4));
}

#[test]
fn wide_set() {
    let model = SetModel::load_as(WideShape, include_bytes!("fixtures/gauge.lar"), ANY_ALPHABET);
    let mut memory = vec![0; model.unwrap().memory_words()];
    let mut monitor = SetMonitor::new(&model.unwrap(), &mut memory).unwrap();
    let failures = (0..42).filter_map(|tick| {
        let verdict = monitor.tick(&[u32::from([0, 9, 20].contains(&tick)), tick / 5 % 8 * 4]);
        (verdict != Ok(Holding)).then(|| (tick, monitor.failed(0)))
    });
    assert!(failures.eq([(20, 0b100), (40, 0b011)]));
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
    let pump = api::load(&text("pump.ltl").as_str().into(), &Default::default()).unwrap();
    let pump = api::compile(&pump, api::MonitorFormat::Image, None, None).unwrap();
    let fingerprint = pump.json["fingerprint"].as_u64().unwrap() as u32;
    assert!(SetModel::load(include_bytes!("fixtures/pump.lar"), fingerprint).is_ok());
}

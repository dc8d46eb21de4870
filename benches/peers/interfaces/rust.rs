//! The jobs through the library. Each gives its seconds, and a count that shows what it found.

use std::path::Path;

use lariat::api::{self, Input, LearnOptions, LearningTask, LoadedModel, MonitorFormat, Source};
use lariat::automata::{LassoBuf, Word};
use lariat::monitor::{ANY_ALPHABET, SetModel, SetMonitor};

use super::oracle::BlackBox;
use super::runs_for;
use crate::measure::seconds;

fn timed(mut job: impl FnMut() -> u64) -> (f64, u64) {
    let mut count = 0;
    let first = seconds(1, || count = job());
    (first.min(seconds(runs_for(first) - 1, job)), count)
}

fn load(folder: &Path, name: &str) -> LoadedModel {
    api::load(&Input::read(&folder.join(name)).unwrap(), &Default::default()).unwrap()
}

fn image(folder: &Path) -> Vec<u8> {
    let format = MonitorFormat::of_extension("lar").unwrap();
    api::compile(&load(folder, "set.ltl"), format, None, None).unwrap().value
}

/// The bytes of the image.
pub fn compile(folder: &Path) -> (f64, u64) {
    timed(|| image(folder).len() as u64)
}

/// The failures of all requirements on all steps.
pub fn monitor(folder: &Path) -> (f64, u64) {
    let image = image(folder);
    let model = &SetModel::load(&image, ANY_ALPHABET).unwrap();
    let bytes = std::fs::read(folder.join("log.words")).unwrap();
    let words = Vec::from_iter(bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)));
    let width = std::fs::read_to_string(folder.join("log.width")).unwrap().parse().unwrap();
    let requirements = std::fs::read_to_string(folder.join("set.reelay")).unwrap().lines().count();
    let mut memory = vec![0; model.memory_words()];
    timed(|| {
        let mut monitor = SetMonitor::new(model, &mut memory).unwrap();
        let failures = words.chunks(width).map(|inputs| {
            monitor.tick(inputs).unwrap();
            (0..requirements as u32 / 32).map(|word| monitor.failed(word).count_ones()).sum::<u32>()
        });
        failures.map(u64::from).sum()
    })
}

fn options(folder: &Path) -> LearnOptions {
    let alphabet = Input::read(&folder.join("inputs")).unwrap().events().unwrap();
    LearnOptions { alphabet: Some(alphabet), ..LearnOptions::default() }
}

/// Each job with a black box counts its queries, which one seed makes the same everywhere.
fn queries(folder: &Path, mut job: impl FnMut(&mut dyn FnMut(&Word) -> Vec<String>)) -> (f64, u64) {
    let system = BlackBox::read(folder);
    timed(|| {
        let mut queries = 0;
        job(&mut |word| {
            queries += 1;
            system.outputs(word)
        });
        queries
    })
}

/// Also checks that the model is right.
fn learning(
    folder: &Path,
    task: impl for<'a> Fn(&'a mut &mut dyn FnMut(&Word) -> Vec<String>) -> LearningTask<'a>,
    previous: Option<&str>,
) -> (f64, u64) {
    let mut model = None;
    let cost = queries(folder, |mut system| {
        let options =
            LearnOptions { previous: previous.map(|name| load(folder, name)), ..options(folder) };
        model = Some(api::learn(task(&mut system), &options).unwrap().value.model);
    });
    let compared = api::equiv(&model.unwrap().into(), &load(folder, "model.dot")).unwrap();
    assert_eq!(compared.answer, Some(true), "{}", compared.text);
    cost
}

pub fn mealy(folder: &Path) -> (f64, u64) {
    learning(folder, |system| LearningTask::Mealy(Source::Callback(system)), None)
}

pub fn previous(folder: &Path) -> (f64, u64) {
    learning(folder, |system| LearningTask::Mealy(Source::Callback(system)), Some("old.dot"))
}

pub fn counter(folder: &Path) -> (f64, u64) {
    learning(folder, |system| LearningTask::CounterMealy(Source::Callback(system)), None)
}

pub fn test(folder: &Path) -> (f64, u64) {
    queries(folder, |mut system| {
        let system = api::System::Outputs(Source::Callback(&mut system));
        let tested = api::test(&load(folder, "model.dot"), system, None, &options(folder));
        assert_eq!(tested.unwrap().answer, Some(true));
    })
}

pub fn omega(folder: &Path) -> (f64, u64) {
    let system = BlackBox::read(folder);
    timed(|| {
        let mut queries = 0;
        let mut accepts = |lasso: &LassoBuf| {
            queries += 1;
            system.accepts(lasso.stem(), lasso.cycle())
        };
        api::learn(LearningTask::Omega(Source::Callback(&mut accepts)), &options(folder)).unwrap();
        queries
    })
}

/// The states of the model.
pub fn logs(folder: &Path) -> (f64, u64) {
    let logs = [folder.join("sessions.csv")];
    timed(|| {
        let learned = api::learn(LearningTask::Logs(&logs), &LearnOptions::default()).unwrap();
        learned.json["states"].as_u64().unwrap()
    })
}

/// The differences that are listed.
pub fn diff(folder: &Path) -> (f64, u64) {
    timed(|| {
        let found = api::diff(&load(folder, "old.dot"), &load(folder, "model.dot")).unwrap();
        found.json["differences"].as_array().unwrap().len() as u64
    })
}

/// 1 if the rules hold.
pub fn check(folder: &Path) -> (f64, u64) {
    timed(|| {
        let (model, rules) = (load(folder, "model.dot"), load(folder, "rules.ltl"));
        u64::from(api::check(&model, &rules, &Default::default()).unwrap().answer == Some(true))
    })
}

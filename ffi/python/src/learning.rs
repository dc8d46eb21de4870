//! The jobs that question a system.

use std::path::PathBuf;

use lariat::api::{self, Conclusion, Input, LearnOptions, LearningTask, Source};
use lariat::learn::{Algorithm, Kind, Meter, Options, Teacher, Testing};
use lariat::{Error, Result, automata};
use pyo3::prelude::*;

use crate::model::{self, Model, Names};
use crate::running::{Report, compute, exception, report, until_signal};
use crate::system::System;

/// The keywords of a learner or a test.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    names: Option<Names>,
    events: Vec<Py<PyAny>>,
    arity: usize,
    seed: u64,
    algorithm: String,
    effort: Option<f64>,
    extra_states: Option<usize>,
    pac: Option<(f64, f64)>,
    max_queries: Option<u64>,
    traces: Vec<PathBuf>,
    previous: Option<Py<Model>>,
    spec: Option<Py<Model>>,
    journal: Option<PathBuf>,
    output: Option<PathBuf>,
}

impl Settings {
    fn options(&self) -> Result<LearnOptions> {
        let testing = match (self.effort, self.extra_states, self.pac) {
            (None, None, None) => Testing::default(),
            (Some(effort), None, None) => Testing::Guided { effort },
            (None, Some(extra_states), None) => Testing::Complete { extra_states },
            (None, None, Some((epsilon, delta))) => Testing::Sampled { epsilon, delta },
            _ => return Err(Error::input("give only one of effort, extra_states and pac")),
        };
        let algorithm = match &*self.algorithm {
            "tree" => Algorithm::Tree,
            "table" => Algorithm::Table,
            _ => return Err(Error::input("the algorithm is neither 'tree' nor 'table'")),
        };
        let meter = self.max_queries.map(Meter::new).unwrap_or_default();
        Ok(LearnOptions {
            alphabet: self.names.clone().map(model::alphabet).transpose()?,
            learner: Options { algorithm, testing, seed: self.seed, meter, ..Options::default() },
            traces: self.traces.iter().map(|path| Input::read(path)).collect::<Result<_>>()?,
            previous: self.previous.as_ref().map(|model| model.get().0.clone()),
            spec: self.spec.as_ref().map(|model| model.get().0.clone()),
            journal: self.journal.clone(),
            output: self.output.clone(),
            ..LearnOptions::default()
        })
    }
}

enum Subject<'a> {
    Known(Box<automata::Model>),
    Live(&'a mut System),
}

impl<'a> Subject<'a> {
    fn source<K: Kind>(self) -> Source<'a, K>
    where
        System: Teacher<K>,
    {
        match self {
            Self::Known(model) => Source::Known(model),
            Self::Live(system) => Source::Callback(system),
        }
    }
}

/// Does `job` on `system`, and gives with its conclusion the exception that cut it short, if any.
///
/// A live system is called on the caller's thread, to which its resources may belong.
fn question<T: Send>(
    system: &Bound<'_, PyAny>,
    settings: Settings,
    job: impl FnOnce(Subject<'_>, &LearnOptions) -> Result<Conclusion<T>> + Send,
) -> PyResult<(Conclusion<T>, Option<PyErr>)> {
    let (py, options) = (system.py(), settings.options().map_err(exception)?);
    let (outcome, raised) = if let Ok(known) = system.cast::<Model>() {
        let known = &known.get().0;
        let known = Box::new(compute(py, || Ok(known.document()?.model.clone()))?);
        until_signal(py, || job(Subject::Known(known), &options))?
    } else {
        let missing = || exception(Error::input("the system's alphabet is not given"));
        let alphabet = options.alphabet.clone().ok_or_else(missing)?;
        let mut live = System::new(system, alphabet, settings.events)?;
        (py.detach(|| job(Subject::Live(&mut live), &options)), live.raised)
    };
    match outcome {
        Ok(mut conclusion) => {
            let failure = raised.or_else(|| conclusion.errors.pop().map(exception));
            Ok((conclusion, failure))
        }
        Err(error) => Err(raised.unwrap_or_else(|| exception(error))),
    }
}

/// An exception is returned, not raised, if there is a model to go with it.
#[pyfunction]
pub fn learn(
    kind: &str,
    system: &Bound<'_, PyAny>,
    settings: Settings,
) -> PyResult<(Model, Report, Option<PyErr>)> {
    let arity = settings.arity;
    let (conclusion, failure) = question(system, settings, |subject, options| {
        let task = match kind {
            "dfa" => LearningTask::Dfa(subject.source()),
            "mealy" => LearningTask::Mealy(subject.source()),
            "counter_mealy" => LearningTask::CounterMealy(subject.source()),
            "roca" => LearningTask::Roca(subject.source()),
            "weak" => LearningTask::Weak(subject.source()),
            "omega" => LearningTask::Omega(subject.source()),
            "tree" => LearningTask::Tree(subject.source(), arity),
            _ => return Err(Error::input(format!("there is no learner `{kind}`"))),
        };
        api::learn(task, options)
    })?;
    let report = report(&conclusion);
    Ok((Model(conclusion.value.model.into()), report, failure))
}

#[pyfunction]
pub fn learn_logs(
    py: Python<'_>,
    logs: Vec<PathBuf>,
    settings: Settings,
) -> PyResult<(Model, Report)> {
    let options = settings.options().map_err(exception)?;
    let mut conclusion = compute(py, || api::learn(LearningTask::Logs(&logs), &options))?;
    conclusion.errors.pop().map_or(Ok(()), |error| Err(exception(error)))?;
    let report = report(&conclusion);
    Ok((Model(conclusion.value.model.into()), report))
}

#[pyfunction]
pub fn test(
    model: &Model,
    system: &Bound<'_, PyAny>,
    word: Option<&str>,
    settings: Settings,
) -> PyResult<Report> {
    let (conclusion, failure) = question(system, settings, |subject, options| {
        let expected = &model.0.document()?.model;
        let word = word.map(|word| model::read_word(word, expected.alphabet())).transpose()?;
        let system = match expected {
            _ if expected.outputs().is_some() => api::System::Outputs(subject.source()),
            automata::Model::Omega(_) => api::System::Lassos(subject.source()),
            _ => api::System::Words(subject.source()),
        };
        api::test(&model.0, system, word.as_ref(), options)
    })?;
    failure.map_or_else(|| Ok(report(&conclusion)), Err)
}

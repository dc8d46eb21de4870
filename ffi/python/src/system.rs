//! A Python object as a teacher.

use lariat::automata::{Alphabet, LassoBuf, TreeBuf, Word};
use lariat::learn::{Kind, Teacher};
use lariat::model::{Automaton, Letter, State};
use lariat::{Error, Result};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyList, PyString};

type Object<'py> = Bound<'py, PyAny>;

enum Calls {
    /// A function of a whole query.
    Function(Py<PyAny>),
    /// `reset` and `step`, or AALpy's `pre`, `step` and `post`.
    Steps { reset: Py<PyAny>, step: Py<PyAny>, post: Option<Py<PyAny>> },
}

pub struct System {
    calls: Calls,
    alphabet: Alphabet,
    /// The user's own object for each event.
    events: Vec<Py<PyAny>>,
    /// What ended the job, to be raised again as it is.
    pub raised: Option<PyErr>,
}

impl System {
    pub fn new(system: &Object<'_>, alphabet: Alphabet, events: Vec<Py<PyAny>>) -> PyResult<Self> {
        let method = |name: &str| PyResult::Ok(system.getattr_opt(name)?.map(Bound::unbind));
        let calls = match (method("step")?, method("pre")?, method("reset")?) {
            (Some(step), Some(reset), _) => Calls::Steps { reset, step, post: method("post")? },
            (Some(step), None, Some(reset)) => Calls::Steps { reset, step, post: None },
            _ if system.is_callable() => Calls::Function(system.clone().unbind()),
            _ => {
                return Err(PyTypeError::new_err(
                    "a system is a function, a model, or an object with reset() and step(letter)",
                ));
            }
        };
        Ok(Self { calls, alphabet, events, raised: None })
    }

    fn letter<'py>(&self, py: Python<'py>, letter: Letter) -> PyResult<Object<'py>> {
        if self.alphabet.has_events() {
            return Ok(self.events[letter.index()].bind(py).clone());
        }
        PyFrozenSet::new(py, self.alphabet.names_in(letter)).map(Bound::into_any)
    }

    fn list<'py>(&self, py: Python<'py>, word: &[Letter]) -> PyResult<Vec<Object<'py>>> {
        word.iter().map(|&letter| self.letter(py, letter)).collect()
    }

    fn function<'py>(&self, py: Python<'py>) -> PyResult<&Object<'py>> {
        match &self.calls {
            Calls::Function(function) => Ok(function.bind(py)),
            Calls::Steps { .. } => Err(PyTypeError::new_err(
                "no system can be stepped through an infinite word; give a function",
            )),
        }
    }
}

/// Does `steps` between a reset, whose result it is given, and any `post`.
fn session<'py, T>(
    reset: &Object<'py>,
    post: Option<&Py<PyAny>>,
    steps: impl FnOnce(Object<'py>) -> PyResult<T>,
) -> PyResult<T> {
    let outcome = steps(reset.call0()?);
    let cleaned = post.map(|post| post.call0(reset.py())).transpose();
    outcome.and_then(|answer| cleaned.map(|_| answer))
}

/// A function that forgets to return must not pass for one that rejects.
fn verdict(answer: &Object<'_>) -> PyResult<bool> {
    match (answer.extract::<bool>(), answer) {
        (Ok(verdict), _) => Ok(verdict),
        (_, number) if matches!(number.extract::<u8>(), Ok(0 | 1)) => number.is_truthy(),
        _ => Err(PyTypeError::new_err(format!("the system gave {answer:?}, not True or False"))),
    }
}

fn name(output: &Object<'_>) -> PyResult<String> {
    Ok(output.str()?.to_cow()?.into_owned())
}

/// A query, and how Python is asked for an answer of type `A`.
pub trait Question<A> {
    fn put(&self, py: Python<'_>, system: &System) -> PyResult<A>;
}

impl Question<Vec<String>> for Word {
    fn put(&self, py: Python<'_>, system: &System) -> PyResult<Vec<String>> {
        match &system.calls {
            Calls::Steps { reset, step, post } => session(reset.bind(py), post.as_ref(), |_| {
                let step = |&input| name(&step.bind(py).call1((system.letter(py, input)?,))?);
                self.iter().map(step).collect()
            }),
            Calls::Function(function) => {
                let answer = function.bind(py).call1((system.list(py, self)?,))?;
                let outputs = answer.try_iter()?.take(self.len() + 1).map(|it| name(&it?));
                let outputs = outputs.collect::<PyResult<Vec<_>>>()?;
                if outputs.len() == self.len() && !answer.is_instance_of::<PyString>() {
                    return Ok(outputs);
                }
                let inputs = PyList::new(py, system.list(py, self)?)?;
                Err(PyValueError::new_err(format!(
                    "the system gave {answer:?} for {inputs:?}, not a list with an output for each"
                )))
            }
        }
    }
}

impl Question<bool> for Word {
    fn put(&self, py: Python<'_>, system: &System) -> PyResult<bool> {
        match &system.calls {
            Calls::Function(function) => {
                verdict(&function.bind(py).call1((system.list(py, self)?,))?)
            }
            Calls::Steps { reset, step, post } => {
                session(reset.bind(py), post.as_ref(), |mut answer| {
                    // AALpy asks about the empty word with a step that has no letter.
                    if self.is_empty() && (answer.is_none() || post.is_some()) {
                        answer = step.bind(py).call1((py.None(),))?;
                    }
                    for &letter in self {
                        answer = step.bind(py).call1((system.letter(py, letter)?,))?;
                    }
                    verdict(&answer)
                })
            }
        }
    }
}

impl Question<bool> for LassoBuf {
    fn put(&self, py: Python<'_>, system: &System) -> PyResult<bool> {
        let lasso = self.view();
        let parts = (system.list(py, lasso.stem())?, system.list(py, lasso.cycle())?);
        verdict(&system.function(py)?.call1(parts)?)
    }
}

impl Question<bool> for TreeBuf {
    fn put(&self, py: Python<'_>, system: &System) -> PyResult<bool> {
        let tree = self.view();
        let children = |node| {
            let edges = (0..tree.arity()).filter_map(|direction| tree.child(node, direction));
            edges.map(|edge| Ok((system.letter(py, edge.letter)?, edge.target.index()))).collect()
        };
        let nodes: PyResult<Vec<Vec<_>>> = State::range(tree.state_count()).map(children).collect();
        verdict(&system.function(py)?.call1((nodes?,))?)
    }
}

impl<K: Kind<Query: Question<K::Answer>>> Teacher<K> for System {
    fn ask(&mut self, query: &K::Query) -> Result<K::Answer> {
        let answer = Python::attach(|py| py.check_signals().and_then(|()| query.put(py, self)));
        answer.map_err(|raised| {
            let error = Error::oracle(format!("the run ended with {raised}"));
            self.raised.get_or_insert(raised);
            error
        })
    }
}

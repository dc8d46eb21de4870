//! A monitor that is given one step at a time.

use lariat::api::Stepper;
use lariat::trace::SignalValue;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyString, PyType};

use crate::running::{compute, exception};

/// A signal's value. Python's own numbers go as they are, and anything else as its name or text.
enum Given {
    Number(SignalValue<'static>),
    Text(String),
}

impl Given {
    fn of(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(if let Ok(truth) = value.cast::<PyBool>() {
            Self::Number(truth.is_true().into())
        } else if value.is_exact_instance_of::<PyFloat>() {
            Self::Number(SignalValue::Decimal(value.extract()?))
        } else if value.is_exact_instance_of::<PyInt>()
            && let Ok(integer) = value.extract()
        {
            Self::Number(SignalValue::Integer(integer))
        } else if value.is_instance(ENUM.import(value.py(), "enum", "Enum")?)? {
            Self::Text(value.getattr("name")?.extract()?)
        } else {
            Self::Text(value.str()?.extract()?)
        })
    }

    fn value(&self) -> SignalValue<'_> {
        match self {
            Self::Number(number) => *number,
            Self::Text(text) => SignalValue::Text(text),
        }
    }
}

static ENUM: PyOnceLock<Py<PyType>> = PyOnceLock::new();

#[pyclass(module = "lariat._native")]
#[expect(missing_debug_implementations, reason = "a stepper has none")]
pub struct Monitor(std::sync::Mutex<Stepper>);

impl Monitor {
    fn stepper(&mut self) -> &mut Stepper {
        // The mutex only makes the class `Sync`. It is never locked, so it cannot be poisoned.
        self.0.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

#[pymethods]
impl Monitor {
    #[new]
    fn new(py: Python<'_>, text: &str) -> PyResult<Self> {
        compute(py, || Stepper::new(text)).map(|stepper| Self(stepper.into()))
    }

    fn step(&mut self, values: &Bound<'_, PyDict>, time: Option<f64>) -> PyResult<Vec<String>> {
        let given = values
            .iter()
            .map(|(name, value)| Ok((name.cast_into::<PyString>()?, Given::of(&value)?)));
        let given = given.collect::<PyResult<Vec<_>>>()?;
        let values = given.iter().map(|(name, given)| Ok((name.to_str()?, given.value())));
        let values = values.collect::<PyResult<Vec<_>>>()?;
        self.stepper().step(&values, time).map_err(exception)
    }

    fn reset(&mut self) {
        self.stepper().reset();
    }

    fn open(&mut self) -> Vec<String> {
        self.stepper().open()
    }

    fn unset(&mut self) -> Vec<String> {
        self.stepper().unset()
    }

    fn requirements(&mut self) -> Vec<String> {
        self.stepper().requirements()
    }
}

//! A monitor that is given one step at a time.

use lariat::api::Stepper;
use pyo3::prelude::*;

use crate::running::{compute, exception};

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

    fn step(&mut self, values: Vec<(String, String)>, time: Option<f64>) -> PyResult<Vec<String>> {
        let values: Vec<_> = values.iter().map(|(name, value)| (&**name, &**value)).collect();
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

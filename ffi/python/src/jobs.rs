//! The jobs that need only models.

use std::path::PathBuf;

use lariat::Error;
use lariat::api::{self, MonitorFormat};
use lariat::verify::CheckOptions;
use pyo3::prelude::*;

use crate::model::Model;
use crate::running::{Report, compute, report};

#[pyfunction]
pub fn check(
    py: Python<'_>,
    system: &Model,
    spec: &Model,
    absent: Vec<String>,
    stutter: bool,
) -> PyResult<Report> {
    compute(py, || Ok(report(&api::check(&system.0, &spec.0, &CheckOptions { absent, stutter })?)))
}

#[pyfunction]
pub fn equiv(py: Python<'_>, first: &Model, second: &Model) -> PyResult<Report> {
    compute(py, || Ok(report(&api::equiv(&first.0, &second.0)?)))
}

#[pyfunction]
pub fn diff(py: Python<'_>, first: &Model, second: &Model) -> PyResult<Report> {
    compute(py, || Ok(report(&api::diff(&first.0, &second.0)?)))
}

#[pyfunction]
pub fn compile(
    py: Python<'_>,
    model: &Model,
    extension: &str,
    name: Option<&str>,
    output: Option<PathBuf>,
    as_set: bool,
) -> PyResult<(Report, Vec<u8>)> {
    let compile = if as_set { api::compile_set } else { api::compile };
    compute(py, || {
        let unknown = || Error::input("the format is none of lar, h, c and rs");
        let format = MonitorFormat::of_extension(extension).ok_or_else(unknown)?;
        let conclusion = compile(&model.0, format, name, output.as_deref())?;
        Ok((report(&conclusion), conclusion.value))
    })
}

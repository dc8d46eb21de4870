//! Loading, running, describing and saving models.

use std::path::PathBuf;

use lariat::api::{self, ConvertOptions, Input, LoadedModel};
use lariat::automata::{self, Alphabet, AnyWord};
use lariat::format::{Format, ReadOptions, word};
use lariat::{Error, Result, verify};
use pyo3::prelude::*;
use serde_json::Value;

use crate::running::{compute, exception};

#[pyclass(frozen, module = "lariat._native")]
#[derive(Debug)]
pub struct Model(pub LoadedModel);

/// Names, and whether they are propositions and not events.
pub type Names = (Vec<String>, bool);

pub fn alphabet((names, are_propositions): Names) -> Result<Alphabet> {
    if are_propositions { Alphabet::propositions(names) } else { Alphabet::events(names) }
}

/// A word in JSON, or in a JSON string as it is typed.
pub fn read_word(json: &str, alphabet: &Alphabet) -> Result<AnyWord> {
    match serde_json::from_str(json).map_err(|fault| Error::input(fault.to_string()))? {
        Value::String(text) => word::parse(&text, alphabet),
        value => word::from_json(&value, alphabet),
    }
}

#[pyfunction]
pub fn load(
    py: Python<'_>,
    path: PathBuf,
    names: Option<Names>,
    index: Option<usize>,
) -> PyResult<Model> {
    compute(py, || {
        let alphabet = names.map(alphabet).transpose()?;
        api::load(&Input::read(&path)?, &ReadOptions { index, alphabet: alphabet.as_ref() })
    })
    .map(Model)
}

#[pyfunction]
pub fn parse(py: Python<'_>, text: &str, names: Option<Names>, formulas: bool) -> PyResult<Model> {
    let load = if formulas { api::load_formulas } else { api::load };
    compute(py, || {
        let alphabet = names.map(alphabet).transpose()?;
        load(&text.into(), &ReadOptions { index: None, alphabet: alphabet.as_ref() })
    })
    .map(Model)
}

#[pymethods]
impl Model {
    fn describe(&self, py: Python<'_>) -> PyResult<String> {
        compute(py, || Ok(Value::from(self.0.describe()?).to_string()))
    }

    fn accepts(&self, py: Python<'_>, word: &str) -> PyResult<bool> {
        compute(py, || {
            let model = &self.0.document()?.model;
            verify::accepts(model, &read_word(word, model.alphabet())?)
        })
    }

    fn run(&self, word: &str) -> PyResult<Vec<&str>> {
        let outputs = || {
            let model = &self.0.document()?.model;
            let outputs = match read_word(word, model.alphabet())? {
                AnyWord::Finite(inputs) => model.outputs_on(&inputs).zip(model.outputs()),
                AnyWord::Infinite(_) => None,
            };
            let none = || Error::input("only a Mealy machine has outputs, and on a finite word");
            let (outputs, names) = outputs.ok_or_else(none)?;
            Ok(outputs.iter().map(|output| names.name(output.index())).collect())
        };
        outputs().map_err(exception)
    }

    fn minimize(&self, py: Python<'_>) -> PyResult<Self> {
        let minimal = compute(py, || verify::minimize(&self.0.document()?.model))?;
        Ok(Self(automata::Document::from(minimal).into()))
    }

    /// The model's text, saved too if there is a `path`, and what others would misread in it.
    fn write(
        &self,
        py: Python<'_>,
        extension: Option<&str>,
        path: Option<PathBuf>,
    ) -> PyResult<(String, Vec<String>)> {
        compute(py, || {
            let unknown = || Error::input("the format is none of hoa, ba, dot, roca and svg");
            let format =
                extension.map(|it| Format::of_extension(it).ok_or_else(unknown)).transpose()?;
            let options = ConvertOptions { format, escape: true, ..ConvertOptions::default() };
            let written = api::convert(self.0.clone(), options, path.as_deref())?;
            Ok((written.value, written.warnings))
        })
    }
}

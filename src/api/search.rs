//! Searching for a word of a model outside a language that only answers subset queries.

use std::time::Duration;

use serde_json::json;

use super::conclusion::Conclusion;
use super::load::LoadedModel;
use crate::automata::Model;
use crate::format::word;
use crate::teach::{Connection, Supervision};
use crate::verify::subset::{self, Finding, SearchReport, Settings, SubsetOracle};
use crate::{Cancellation, Error, Result};

/// Who answers the queries of a [`search()`].
#[derive(Clone, Copy, Debug)]
pub enum HiddenLanguage<'a> {
    /// A known model.
    Known(&'a LoadedModel),
    /// A shell command, and how long to wait for each reply if not the default.
    Oracle(&'a str, Option<Duration>),
}

/// Answers whether every word of `model` is in `language`, and if not finds one that is outside.
///
/// # Errors
/// If the kinds of the models cannot be searched, or the oracle fails or contradicts itself.
pub fn search(
    model: &LoadedModel,
    language: HiddenLanguage<'_>,
    settings: Settings,
) -> Result<Conclusion<SearchReport>> {
    let model = &model.document()?.model;
    let report = match language {
        HiddenLanguage::Known(it) => subset::against_target(model, &it.document()?.model, settings),
        HiddenLanguage::Oracle(command, timeout) => {
            let timeout = timeout.unwrap_or(Supervision::DEFAULT_TIMEOUT);
            let supervision = Supervision::new(timeout, Cancellation::current());
            let connection = Connection::new(command, 0, supervision)?;
            subset::against_oracle(model, settings, &mut Process(connection))
        }
    }?;
    let SearchReport { finding, alphabet, subset_queries } = &report;
    let (answer, verdict, detail, word) = match finding {
        Finding::Subset => {
            (Some(true), "subset", "every word of the model is in the language".into(), None)
        }
        Finding::Counterexample(word) => {
            (Some(false), "not a subset", word::display(word, alphabet), Some(word))
        }
        Finding::Undecided(why) => (None, "undecided", why.clone(), None),
    };
    let json = json!({
        "verdict": verdict,
        "explanation": detail,
        "counterexample": word.map(|word| word::to_json(word, alphabet)),
        "subset_queries": subset_queries,
    });
    let text = format!("{verdict}: {detail}\nsubset queries: {subset_queries}");
    Ok(Conclusion::new(answer, report, text, json))
}

struct Process(Connection);

impl SubsetOracle<Model> for Process {
    fn is_subset(&mut self, query: &Model) -> Result<bool> {
        self.0.subset(query.clone())
    }

    fn blame(&self, cause: &str) -> Error {
        self.0.blame(cause)
    }
}

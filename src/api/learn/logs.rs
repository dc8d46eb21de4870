//! Learning from logs alone.

use std::path::PathBuf;

use serde_json::json;

use super::destination;
use super::task::LearnOptions;
use crate::api::conclusion::{Conclusion, counted};
use crate::api::input::{name_of, read_with};
use crate::automata::{Document, Model};
use crate::format::Format;
use crate::learn::{Learned, passive};
use crate::trace::Sessions;
use crate::{Error, Remedy, Result};

/// Learns from the sessions in `logs`, and saves the model.
pub(super) fn learn(
    logs: &[PathBuf],
    options: &LearnOptions,
) -> Result<Conclusion<Learned<Document>>> {
    options.output.iter().try_for_each(|path| destination::check(path, Format::Dot, None))?;
    let mut sessions = match &options.alphabet {
        None => Sessions::default(),
        Some(inputs) if inputs.has_events() => Sessions::over(inputs),
        Some(_) => {
            let error = Error::input("the inputs of a Mealy machine are named events");
            return Err(error.with_remedy(Remedy::Events, "list the events"));
        }
    };
    for path in logs {
        read_with(path, |log, _| sessions.read(log, Some(&name_of(path))))
            .map_err(without_mapping)?;
    }
    let seed = options.learner.seed;
    let learned = passive::learn(&sessions, seed)?;
    let (states, steps, count) =
        (learned.counts.states, sessions.step_count(), sessions.session_count());
    let mut text = format!(
        "learned a Mealy machine with {}\n{}\nlogs: {} in {}; seed {seed}",
        counted(states as u64, "state"),
        learned.evidence,
        counted(steps as u64, "step"),
        counted(count as u64, "session"),
    );
    let mut json = json!({
        "states": states,
        "sessions": count,
        "steps": steps,
        "unknown_transitions": learned.model.reactions.iter().filter(|it| it.is_none()).count(),
        "live_queries": 0,
        "evidence": learned.evidence.name(),
        "explanation": learned.evidence.to_string(),
        "seed": seed,
    });
    let comment = Some(text.clone());
    let learned = learned.map(|machine| Document { comment, ..Model::Mealy(machine).into() });
    let errors = destination::deliver(&learned.model, options, &mut text, &mut json);
    let alone =
        "the logs hold one session; without the resets of many, the model may predict poorly";
    let warnings = Vec::from_iter((count == 1).then(|| alone.to_owned()));
    Ok(Conclusion { errors, warnings, ..Conclusion::new(Some(true), learned, text, json) })
}

/// `error` from a log, without the advice to map its columns, which only a monitor can do.
pub(super) fn without_mapping(error: Error) -> Error {
    match error.remedy() {
        Some(Remedy::Map) => error.with_help("name the columns `input`, `output` and `session`"),
        _ => error,
    }
}

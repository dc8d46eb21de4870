//! Listing the differences between two models.

use std::fmt::Write;

use serde_json::{Value, json};

use super::conclusion::{Conclusion, counted};
use super::load::LoadedModel;
use crate::Result;
use crate::automata::{AnyWord, Document};
use crate::format::word;
use crate::verify::{self, Answer, Difference, Differences};

/// Answers whether two models agree on the events that both have, and lists where they do not.
///
/// ```
/// use lariat::api::{self, Input};
///
/// let load = |text: &str| api::load(&Input::from(text), &Default::default());
/// let old = load(r#"digraph { s0 -> s0 [label="ping/pong"]; s0 -> s0 [label="quit/bye"] }"#)?;
/// let new = load(r#"digraph { s0 -> s0 [label="ping/PONG"]; s0 -> s0 [label="quit/BYE"] }"#)?;
/// assert_eq!(api::diff(&old, &new)?.value.found.len(), 2);
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If the kinds do not fit, the models share no event, or the work passes a limit.
pub fn diff(first: &LoadedModel, second: &LoadedModel) -> Result<Conclusion<Differences>> {
    let documents = [first.document()?, second.document()?];
    let differences = between(documents)?;
    let sides = ["first", "second"];
    let (text, json) = (describe(&differences, sides), to_json(&differences));
    let unfinished = sides.iter().zip(documents).filter(|(_, document)| document.unfinished);
    let warnings = unfinished
        .map(|(side, _)| format!("the {side} model comes from a learning run that was cut short"));
    let warnings = warnings.collect();
    Ok(Conclusion { warnings, ..Conclusion::new(are_equal(&differences), differences, text, json) })
}

/// What has changed since a `previous` model, as text and as JSON.
pub(super) fn changes(previous: &LoadedModel, current: &Document) -> Result<(String, Value)> {
    let differences = between([previous.document()?, current])?;
    let text = describe(&differences, ["previous", "new"]);
    Ok((format!("since the previous model: {text}"), to_json(&differences)))
}

fn between(documents: [&Document; 2]) -> Result<Differences> {
    verify::differences(
        &documents[0].model,
        &documents[1].model,
        documents.map(Document::is_observed),
    )
}

fn are_equal(differences: &Differences) -> Option<bool> {
    if differences.found.is_empty() { differences.is_complete.then_some(true) } else { Some(false) }
}

/// The list in plain words, with the models called `sides`.
fn describe(differences: &Differences, sides: [&str; 2]) -> String {
    let Differences { alphabet, found, unshared, is_complete } = differences;
    let mut text = match (found.len(), is_complete) {
        (0, true) => "no difference".to_owned(),
        (0, false) => "undecided: no difference on the words that were compared".to_owned(),
        (count, true) => counted(count as u64, "difference"),
        (count, false) => format!("at least {}", counted(count as u64, "difference")),
    };
    let width = sides.iter().map(|side| side.len() + 1).max().unwrap_or(0);
    for difference @ Difference { word, .. } in found {
        _ = write!(text, "\n{}", word::display(word, alphabet));
        for (side, answer) in sides.iter().zip(difference.spell_answers()) {
            _ = write!(text, "\n  {:width$} {answer}", format!("{side}:"));
        }
    }
    for (side, names) in sides.iter().zip(unshared).filter(|(_, names)| !names.is_empty()) {
        let names: Vec<_> = names.iter().map(|name| format!("{name:?}")).collect();
        _ = write!(text, "\nnot compared, as only the {side} model has them: {}", names.join(", "));
    }
    text
}

fn to_json(differences: &Differences) -> Value {
    let Differences { alphabet, found, unshared, is_complete } = differences;
    let entry = |Difference { word, answers, .. }: &Difference| {
        let mut entry = word::to_json(word, alphabet);
        if let AnyWord::Finite(letters) = word {
            entry["input"] = letters.last().map(|&it| word::letter_to_json(it, alphabet)).into();
        }
        entry["answers"] = answers.iter().map(answer_to_json).collect();
        entry
    };
    json!({
        "equal": are_equal(differences),
        "differences": found.iter().map(entry).collect::<Vec<_>>(),
        "complete": is_complete,
        "only_in_first": unshared[0],
        "only_in_second": unshared[1],
    })
}

pub(super) fn answer_to_json(answer: &Answer) -> Value {
    match answer {
        Answer::Output(output) => json!(output),
        _ => json!(*answer == Answer::Accepted),
    }
}

//! What a verdict on a learned model says about the system itself.

use serde_json::json;

use super::conclusion::Conclusion;
use super::learn::LearnOptions;
use super::load::LoadedModel;
use super::test::{System, test};
use crate::Result;
use crate::automata::{AnyWord, Document};
use crate::learn::Evidence;
use crate::verify::Counterexample;

/// Adds the evidence for `model` to the conclusion of a check. An unfinished model never passes.
pub(super) fn qualify<T>(mut checked: Conclusion<T>, model: &Document) -> Conclusion<T> {
    let evidence = Evidence::of(model);
    checked.json["evidence"] = evidence.as_ref().map(Evidence::name).into();
    match evidence.filter(|_| checked.answer == Some(true)) {
        None | Some(Evidence::Proved) => {}
        Some(Evidence::Unfinished(why)) => {
            checked.text =
                format!("undecided: the model breaks nothing, but it is unfinished: {why}");
            (checked.answer, checked.json["holds"]) = (None, json!(null));
        }
        Some(evidence) => {
            checked.text += &format!(
                "\nthis is about a learned model that is {}, not proved: the system may do more",
                evidence.name()
            );
        }
    }
    checked
}

/// Runs the counterexample that a [check](super::check()) of `model` has found, if any, on the
/// `system` itself. If that does otherwise, the model is wrong and the answer becomes undecided.
///
/// # Errors
/// Those of [`test()`].
pub fn replay<T>(
    checked: &mut Conclusion<Option<(Counterexample, T)>>,
    model: &LoadedModel,
    system: System<'_>,
    options: &LearnOptions,
) -> Result<()> {
    let Some((found, _)) = &checked.value else {
        checked
            .warnings
            .push("there is no counterexample to replay, so the system was not asked".into());
        return Ok(());
    };
    let word = found.shortest_word();
    let mut replayed = test(model, system, Some(&word), options)?;
    let outcome = match (replayed.answer, word) {
        (Some(true), AnyWord::Finite(_)) => {
            "the system does the same, so the violation is real".into()
        }
        (Some(true), AnyWord::Infinite(_)) => {
            "the system does the same as far as the cycle was repeated, so the violation looks real"
                .into()
        }
        (Some(false), _) => {
            checked.answer = None;
            let difference = replayed.text.lines().skip(2).take(2).map(|line| format!("\n{line}"));
            let difference: String = difference.collect();
            format!(
                "the system does otherwise, so the model is wrong and this is not real{difference}"
            )
        }
        (None, _) => "it could not be followed to its end".into(),
    };
    checked.text += &format!("\nreplayed: {outcome}");
    checked.json["real"] = replayed.answer.into();
    checked.json["replay"] = replayed.json.take();
    Ok(())
}

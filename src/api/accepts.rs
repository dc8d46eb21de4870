//! Running a model on one word.

use indexmap::IndexSet;
use serde_json::json;

use super::conclusion::Conclusion;
use super::load::LoadedModel;
use crate::automata::{Alphabet, AnyWord, Model, Word};
use crate::format::word;
use crate::model::Letter;
use crate::{Error, Result, verify};

/// The most `input/output` pairs among which a misspelt one's nearest is sought: a judgement.
const MAX_SUGGESTED_PAIRS: usize = 1 << 16;

/// Answers whether `model` accepts the word in `text`. For a Mealy machine that is inputs or
/// `input/output` pairs, and the value is the machine's outputs.
///
/// # Errors
/// If `text` is no word over the model's letters, or not of its kind.
pub fn accepts(model: &LoadedModel, text: &str) -> Result<Conclusion<Option<Word>>> {
    let model = &model.document()?.model;
    let (word, expected) = parse(text, model).map_err(|error| error.in_file("the word"))?;
    let mut accepted = verify::accepts(model, &word)?;
    let outputs = if let AnyWord::Finite(inputs) = &word { model.outputs_on(inputs) } else { None };
    let (mut details, mut json) = (String::new(), json!({}));
    if let Some((outputs, names)) = outputs.clone().zip(model.outputs()) {
        accepted &= expected.is_none_or(|expected| expected == outputs);
        json["outputs"] = word::letters_to_json(&outputs, names);
        details = format!("\noutputs: {}", word::display(&AnyWord::Finite(outputs), names));
    }
    json["accepted"] = accepted.into();
    let text = format!("{}{details}", if accepted { "accepted" } else { "rejected" });
    Ok(Conclusion::new(Some(accepted), outputs, text, json))
}

/// The word, and the outputs that it expects if it is made of pairs.
fn parse(text: &str, model: &Model) -> Result<(AnyWord, Option<Word>)> {
    let inputs = model.alphabet();
    let outputs = match (word::parse(text, inputs), model.outputs()) {
        (Err(_), Some(outputs)) if text.contains('/') => outputs,
        (word, _) => return Ok((word?, None)),
    };
    // A large machine has too many pairs to list, so those that are typed are looked up.
    let typed = word::typed_events(text);
    let typed = typed.iter().flat_map(|pair| {
        pair.match_indices('/').filter_map(|(at, _)| {
            inputs.position(&pair[..at]).zip(outputs.position(&pair[at + 1..]))
        })
    });
    let all =
        (0..inputs.names().len()).flat_map(|i| (0..outputs.names().len()).map(move |o| (i, o)));
    let pairs: IndexSet<_> = all.take(MAX_SUGGESTED_PAIRS).chain(typed).collect();
    let names = pairs.iter().map(|&(i, o)| format!("{}/{}", inputs.name(i), outputs.name(o)));
    let AnyWord::Finite(word) = word::parse(text, &Alphabet::events(names)?)? else {
        return Err(Error::input("a word of input/output pairs must be finite"));
    };
    let steps = word.iter().map(|pair| pairs[pair.index()]);
    let (inputs, outputs) = steps.map(|(i, o)| (Letter::at(i), Letter::at(o))).unzip();
    Ok((AnyWord::Finite(inputs), Some(outputs)))
}

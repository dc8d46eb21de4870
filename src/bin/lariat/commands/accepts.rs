//! `lariat accepts`.

use std::ffi::OsString;
use std::path::Path;

use lariat::automata::{Alphabet, AnyWord, Model, Word};
use lariat::format::word;
use lariat::model::Letter;
use lariat::{Error, Result};
use serde_json::json;

use crate::input::ModelFlags;
use crate::output::{Printer, Status};

/// Check that a model accepts a word, or show a Mealy machine's outputs on it
#[derive(clap::Args)]
pub struct Arguments {
    /// The model, unless --ltl gives it
    model: Option<OsString>,
    /// The word, such as 'a; b' or 'p&!q; cycle{!p&q}'; for a Mealy machine, inputs or
    /// input/output pairs
    word: Option<OsString>,
    #[command(flatten)]
    input: ModelFlags,
}

pub fn run(Arguments { model, word, input }: &Arguments, printer: Printer) -> Result<Status> {
    let (path, text) = input.shift(model.as_ref().map(Path::new), word.as_ref().map(Path::new));
    let model = input.load(path)?.into_document()?.model;
    let text =
        text.ok_or_else(|| Error::input("no word is given").with_help("the empty word is ''"))?;
    let text = text.to_str().ok_or_else(|| Error::input("the word is not UTF-8 text"))?;
    let (word, expected) = parse(text, &model).map_err(|error| error.in_file("the word"))?;

    let mut accepted = lariat::verify::accepts(&model, &word)?;
    let (mut details, mut json) = (String::new(), json!({}));
    if let AnyWord::Finite(inputs) = &word
        && let Some((outputs, names)) = model.outputs_on(inputs).zip(model.outputs())
    {
        accepted &= expected.is_none_or(|expected| expected == outputs);
        json["outputs"] = word::letters_to_json(&outputs, names);
        details = format!("\noutputs: {}", word::display(&AnyWord::Finite(outputs), names));
    }
    json["accepted"] = accepted.into();
    let answer = if accepted { "accepted" } else { "rejected" };
    printer.result(format_args!("{answer}{details}"), &json)?;
    Ok(Status::of(Some(accepted)))
}

/// The word, and the outputs that it expects if it is made of `input/output` pairs.
fn parse(text: &str, model: &Model) -> Result<(AnyWord, Option<Word>)> {
    match (word::parse(text, model.alphabet()), model.outputs()) {
        (Err(_), Some(outputs)) if text.contains('/') => {
            parse_pairs(text, model.alphabet(), outputs)
        }
        (word, _) => Ok((word?, None)),
    }
}

fn parse_pairs(
    text: &str,
    inputs: &Alphabet,
    outputs: &Alphabet,
) -> Result<(AnyWord, Option<Word>)> {
    let names = inputs.names().flat_map(|i| outputs.names().map(move |o| format!("{i}/{o}")));
    let AnyWord::Finite(pairs) = word::parse(text, &Alphabet::events(names)?)? else {
        return Err(Error::input("a word of input/output pairs must be finite"));
    };
    let width = outputs.names().len() as u32;
    let split = pairs.iter().map(|pair| (Letter(pair.0 / width), Letter(pair.0 % width)));
    let (inputs, outputs) = split.unzip();
    Ok((AnyWord::Finite(inputs), Some(outputs)))
}

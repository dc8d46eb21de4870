//! Checking a system against a specification, and comparing two models.

use std::fmt::Write;

use serde_json::{Value, json};

use super::conclusion::Conclusion;
use super::load::LoadedModel;
use crate::Result;
use crate::automata::{Model, Requirement};
use crate::format::word;
use crate::verify::{self, Agreement, Answer, CheckOptions, Counterexample, Difference, Step};

/// A word that the specification rejects, and the requirement that does, if it has several.
type Violation = (Counterexample, Option<Requirement>);

/// Answers whether `spec` accepts every word of `system`. If not, the value is a counterexample,
/// with the first requirement that it breaks if there are several. Each is checked alone.
///
/// # Errors
/// If the models' kinds or names do not fit together, or the work passes a limit.
pub fn check(
    system: &LoadedModel,
    spec: &LoadedModel,
    options: &CheckOptions,
) -> Result<Conclusion<Option<Violation>>> {
    let system = system.document()?;
    let (model, mut warnings) = (&system.model, Vec::new());
    if system.unfinished {
        warnings.push("the system comes from a learning run that was cut short".into());
    }
    let violation = match spec.requirements()? {
        [] => verify::check(model, &spec.document()?.model, options)?.map(|found| (found, None)),
        several => verify::check_each(model, several, options)?
            .map(|(found, broken)| (found, Some(broken.clone()))),
    };
    let (text, json) = if let Some((found, broken)) = &violation {
        (describe(found, broken.as_ref(), model), to_json(found, broken.as_ref(), model))
    } else {
        if let Model::Omega(property) = model
            && property.automaton.is_empty()?
        {
            warnings.push("the system has no infinite word, so every property holds".into());
        }
        let text = "holds: the specification accepts every word of the system";
        (text.into(), json!({ "holds": true, "counterexample": null }))
    };
    Ok(Conclusion { warnings, ..Conclusion::new(Some(violation.is_none()), violation, text, json) })
}

fn describe(found: &Counterexample, broken: Option<&Requirement>, system: &Model) -> String {
    let mut text = match broken {
        Some(Requirement { line, text, .. }) => format!("fails: line {line}: {text}"),
        None => "fails: the specification rejects a word of the system".to_owned(),
    };
    _ = write!(text, "\ncounterexample: {}", word::display(&found.word(), system.alphabet()));
    if let Model::Mealy(machine) = system {
        for (heading, steps) in [("once", &found.stem), ("for ever", &found.cycle)] {
            for (index, step) in steps.iter().enumerate() {
                let input = machine.inputs.name(step.letter.index());
                let output = step.output.map_or("", |output| machine.outputs.name(output.index()));
                let heading = if index == 0 { heading } else { "" };
                _ = write!(text, "\n  {heading:8}  {input} / {output}");
            }
        }
    }
    if found.idles {
        text.push_str("\nthen the system idles for ever");
    }
    text
}

fn to_json(found: &Counterexample, broken: Option<&Requirement>, system: &Model) -> Value {
    // Inputs and outputs are listed step for step, though either alone may repeat sooner.
    let spell = |letter: &dyn Fn(&Step) -> Option<Value>| {
        let mut word = json!({ "word": found.stem.iter().map(letter).collect::<Vec<_>>() });
        if !found.cycle.is_empty() {
            word["cycle"] = found.cycle.iter().map(letter).collect();
        }
        word
    };
    let letters = spell(&|step| Some(word::letter_to_json(step.letter, system.alphabet())));
    let mut json = json!({ "holds": false, "counterexample": letters });
    if let Model::Mealy(machine) = system {
        json["outputs"] = spell(&|step| Some(word::letter_to_json(step.output?, &machine.outputs)));
    }
    if found.idles {
        json["idles"] = true.into();
    }
    if let Some(Requirement { line, text, .. }) = broken {
        json["requirement"] = json!({ "line": line, "text": text });
    }
    json
}

/// Answers whether two models have the same words, or the same outputs.
///
/// # Errors
/// If the models' kinds do not fit together, or the work passes a limit.
pub fn equiv(first: &LoadedModel, second: &LoadedModel) -> Result<Conclusion<Agreement>> {
    let agreement = verify::equivalent(&first.document()?.model, &second.document()?.model)?;
    let (answer, text, json) = match &agreement {
        Agreement::Equal => {
            (Some(true), "equal".into(), json!({ "equal": true, "counterexample": null }))
        }
        Agreement::UpTo { length } => {
            let text = format!("undecided: equal on all words of up to {length} letters");
            (None, text, json!({ "equal": null, "counterexample": null, "length": length }))
        }
        Agreement::Different(Difference { alphabet, word, answers }) => {
            let [(first, one), (second, other)] = answers.each_ref().map(spell_answer);
            let shown = word::display(word, alphabet);
            let text = format!(
                "different: the first {first}, the second {second}\ncounterexample: {shown}"
            );
            let word = word::to_json(word, alphabet);
            (
                Some(false),
                text,
                json!({ "equal": false, "counterexample": word, "answers": [one, other] }),
            )
        }
    };
    Ok(Conclusion::new(answer, agreement, text, json))
}

fn spell_answer(answer: &Answer) -> (String, Value) {
    match answer {
        Answer::Accepted => ("accepts".into(), true.into()),
        Answer::Rejected => ("rejects".into(), false.into()),
        Answer::Output(output) => (format!("ends with {output:?}"), json!(output)),
    }
}

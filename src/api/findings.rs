//! What a check found, in words and as JSON.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::automata::Model;
use crate::format::word;
use crate::verify::{Counterexample, Step};

/// The verdict on one requirement.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RequirementVerdict {
    /// Its own name, or else one such as `line 3`.
    pub name: String,
    /// Its first line, from 1.
    pub line: u64,
    /// The formula as it was typed.
    pub text: String,
    /// `None` if it holds.
    pub counterexample: Option<Counterexample>,
    /// Whether it holds with a premise that never occurs; `None` if that is not known.
    pub vacuous: Option<bool>,
}

impl RequirementVerdict {
    fn has_own_name(&self) -> bool {
        self.name != format!("line {}", self.line)
    }
}

/// The report on `system`. `found` is the first counterexample, if there is any.
pub(super) fn report(
    found: Option<&Counterexample>,
    findings: &[RequirementVerdict],
    system: &Model,
) -> (String, Value) {
    let is_listed = findings.len() > 1 || findings.iter().any(RequirementVerdict::has_own_name);
    let broken = findings.iter().find(|finding| finding.counterexample.is_some() && is_listed);
    let mut text = match (found, broken) {
        (None, _) => "holds: the specification accepts every word of the system".to_owned(),
        (_, None) => "fails: the specification rejects a word of the system".to_owned(),
        (_, Some(RequirementVerdict { name, text, .. })) => format!("fails: {name}: {text}"),
    };
    text.extend(found.map(|found| describe(found, system)));
    if is_listed {
        text += &list(findings, system);
    } else if findings.iter().any(|finding| finding.vacuous == Some(true)) {
        text += "\nbut only vacuously: its premise never occurs";
    }

    let mut json = to_json(found, system);
    if let Some(RequirementVerdict { line, text, .. }) = broken {
        json["requirement"] = json!({ "line": line, "text": text });
    }
    let entry =
        |RequirementVerdict { name, line, text, counterexample, vacuous }: &RequirementVerdict| {
            let mut entry = json!({ "name": name, "line": line, "text": text, "vacuous": vacuous });
            if let (Some(entry), Value::Object(verdict)) =
                (entry.as_object_mut(), to_json(counterexample.as_ref(), system))
            {
                entry.extend(verdict);
            }
            entry
        };
    json["requirements"] = findings.iter().map(entry).collect();
    (text, json)
}

/// A line for each requirement.
fn list(findings: &[RequirementVerdict], system: &Model) -> String {
    let width = findings.iter().map(|finding| finding.name.chars().count()).max().unwrap_or(0);
    let mut text = "\nrequirements:".to_owned();
    for RequirementVerdict { name, counterexample, vacuous, .. } in findings {
        _ = write!(text, "\n  {name:width$}  ");
        match (counterexample, vacuous) {
            (Some(found), _) => {
                _ = write!(
                    text,
                    "fails on {}",
                    word::display(&found.shortest_word(), system.alphabet())
                );
            }
            (None, Some(true)) => text += "holds only vacuously: its premise never occurs",
            (None, _) => text += "holds",
        }
    }
    text
}

fn describe(found: &Counterexample, system: &Model) -> String {
    let shown = word::display(&found.shortest_word(), system.alphabet());
    let mut text = format!("\ncounterexample: {shown}");
    let (stem, cycle) = found.shortest_steps();
    if let Some(outputs) = system.outputs() {
        for (heading, steps) in [("once", stem), ("for ever", cycle)] {
            for (index, step) in steps.iter().enumerate() {
                let input = system.alphabet().name(step.letter.index());
                let output = step.output.map_or("", |output| outputs.name(output.index()));
                let heading = if index == 0 { heading } else { "" };
                _ = write!(text, "\n  {heading:8}  {input} / {output}");
            }
        }
        text.extend(found.bad_prefix.map(|_| "  <- violated here"));
    } else if let Some(length) = found.bad_prefix {
        _ = write!(text, "\nviolated at step {length}, the last");
    }
    if ends_idle(found) {
        text.push_str("\nthen the system idles for ever");
    }
    text
}

/// Whether the system idles straight after the steps that are shown.
fn ends_idle(found: &Counterexample) -> bool {
    found.idles && found.shortest_steps().0.len() == found.stem.len()
}

fn to_json(found: Option<&Counterexample>, system: &Model) -> Value {
    let Some(found) = found else { return json!({ "holds": true, "counterexample": null }) };
    // Inputs and outputs are listed step for step, though either alone may repeat sooner.
    let spell = |(stem, cycle): (&[Step], &[Step]), letter: &dyn Fn(&Step) -> Option<Value>| {
        let mut word = json!({ "word": stem.iter().map(letter).collect::<Vec<_>>() });
        if !cycle.is_empty() {
            word["cycle"] = cycle.iter().map(letter).collect();
        }
        word
    };
    let input = |step: &Step| Some(word::letter_to_json(step.letter, system.alphabet()));
    let shown = found.shortest_steps();
    let mut json = json!({ "holds": false, "counterexample": spell(shown, &input) });
    if let Some(outputs) = system.outputs() {
        json["outputs"] = spell(shown, &|step| Some(word::letter_to_json(step.output?, outputs)));
    }
    if let Some(length) = found.bad_prefix {
        json["violated_at"] = length.into();
        json["lasso"] = spell((&found.stem, &found.cycle), &input);
    }
    if ends_idle(found) {
        json["idles"] = true.into();
    }
    json
}

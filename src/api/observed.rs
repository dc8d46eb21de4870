//! Checking a Mealy machine from logs, where a transition that no log showed may do anything.

use serde_json::{Value, json};

use super::conclusion::Conclusion;
use super::findings::{self, RequirementVerdict};
use crate::Result;
use crate::automata::{AnyWord, Model};
use crate::format::word;
use crate::verify::{Counterexample, DeadEnds};

/// The first counterexample, and a verdict for each requirement.
type Findings = (Option<Counterexample>, Vec<RequirementVerdict>);

/// A counterexample, and the requirement that it breaks if there are several.
type Violation = (Counterexample, Option<RequirementVerdict>);

/// A requirement fails on logged steps alone, holds whatever the unknown ones do, or is undecided.
pub(super) fn check(
    model: &Model,
    refute: impl Fn(DeadEnds) -> Result<Findings>,
) -> Result<Conclusion<Option<Violation>>> {
    let unknown = |found: &Option<Counterexample>| unknown_step(model, found.as_ref()?);
    let is_real = |found: &Option<Counterexample>| {
        found.as_ref().is_some_and(|it| !it.idles || it.bad_prefix.is_some())
            && unknown(found).is_none()
    };
    let (mut first, mut findings) = refute(DeadEnds::Unknown)?;
    // A short counterexample that is only possible may hide a longer one that is certain.
    if first.is_some()
        && let Ok((logged, others)) = refute(DeadEnds::Idle)
    {
        let all = findings.iter_mut().map(|it| &mut it.counterexample).chain([&mut first]);
        for (found, logged) in
            all.zip(others.into_iter().map(|it| it.counterexample).chain([logged]))
        {
            if !is_real(found) && is_real(&logged) {
                *found = logged;
            }
        }
    }
    let broken = findings.iter().find(|it| is_real(&it.counterexample));
    let found = broken.map_or(&first, |it| &it.counterexample).clone();
    let (doubt, found) = (unknown(&found), is_real(&found).then_some(found).flatten());

    let (open, decided): (Vec<_>, Vec<_>) =
        findings.iter().cloned().partition(|it| unknown(&it.counterexample).is_some());
    let (mut text, mut json) = findings::report(found.as_ref(), &decided, model);
    let spell = |word: &AnyWord| {
        format!("no log shows the last step of `{}`", word::display(word, model.alphabet()))
    };
    if let Some(word) = &doubt {
        text = format!(
            "undecided: the logged steps break nothing, but an unknown one could\n{}",
            spell(word)
        );
        (json["holds"], json["unknown"]) = (Value::Null, word::to_json(word, model.alphabet()));
    }
    for RequirementVerdict { name, line, text: formula, counterexample, .. } in &open {
        let Some(word) = unknown(counterexample) else { continue };
        if findings.len() > 1 {
            text += &format!("\nundecided: {name}: {}", spell(&word));
        }
        let entry = json!({
            "name": name, "line": line, "text": formula, "vacuous": null, "holds": null,
            "counterexample": null, "unknown": word::to_json(&word, model.alphabet()),
        });
        if let Value::Array(entries) = &mut json["requirements"] {
            let place = entries.partition_point(|it| it["line"].as_u64() <= Some(*line));
            entries.insert(place, entry);
        }
    }
    let answer = doubt.is_none().then_some(found.is_none());
    let violation = found.map(|found| (found, broken.filter(|_| findings.len() > 1).cloned()));
    Ok(Conclusion::new(answer, violation, text, json))
}

/// The inputs of `found` up to the first step that `model` lacks, if there is one.
fn unknown_step(model: &Model, found: &Counterexample) -> Option<AnyWord> {
    let (stem, cycle) = found.shortest_steps();
    // Within so many turns the machine has been in every state that the cycle leads it to.
    let turns = cycle.iter().cycle().take(cycle.len() * crate::format::state_count(model));
    let inputs: Vec<_> = stem.iter().chain(turns).map(|step| step.letter).collect();
    let known = model.outputs_on(&inputs)?.len();
    inputs.get(..=known).map(|inputs| AnyWord::Finite(inputs.to_vec()))
}

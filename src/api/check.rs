//! Checking a system against a specification, and comparing two models.

use serde_json::json;

use super::conclusion::Conclusion;
use super::diff::answer_to_json;
use super::evidence::qualify;
use super::findings::{self, RequirementVerdict};
use super::load::{Contents, LoadedModel};
use crate::Result;
use crate::automata::{AnyWord, Model, Requirement};
use crate::format::{svg, word};
use crate::spec::Specification;
use crate::spec::rules::Rule;
use crate::verify::{
    self, Agreement, Answer, CheckOptions, Checker, Counterexample, DeadEnds, Difference,
};

/// A word that the specification rejects, and the requirement that does, if it has several.
type Violation = (Counterexample, Option<RequirementVerdict>);

/// Answers whether `spec` accepts every word of `system`. If not, the value is a counterexample,
/// with the first requirement that it breaks if there are several. Each gets a verdict of its own.
/// A learned model that is unfinished never passes: the answer is then undecided.
///
/// # Errors
/// If the models' kinds or names do not fit together, the system has a dead end, or the work passes
/// a limit.
pub fn check(
    system: &LoadedModel,
    spec: &LoadedModel,
    options: &CheckOptions,
) -> Result<Conclusion<Option<Violation>>> {
    let document = system.graph()?;
    let (model, mut warnings) = (&document.model, Vec::new());
    if document.unfinished {
        warnings.push("the system comes from a learning run that was cut short".into());
    }
    let property = match &spec.contents {
        Contents::Formulas { parsed, .. } => {
            let mut names = [model.alphabet()].into_iter().chain(model.outputs());
            names
                .try_for_each(|it| parsed.refuse_constants_among(it))
                .map_err(|it| spec.blame(it))?;
            None
        }
        _ => Some(spec.document()?),
    };
    let (found, findings) = if let Some(property) = property
        && verify::compares_finite_words(model, &property.model)
    {
        (verify::check(&system.document()?.model, &property.model, options)?, Vec::new())
    } else if document.is_observed() && matches!(model, Model::Mealy(_)) {
        let refute = |at| check_infinite(&Checker::new(model, at, &options.absent)?, spec, false);
        return Ok(qualify(super::observed::check(model, refute)?, document));
    } else {
        let dead_ends = dead_ends(system, property.is_none(), options, &mut warnings)?;
        let checker = Checker::new(model, dead_ends, &options.absent)?;
        let is_empty = matches!(model, Model::Omega(_)) && checker.is_empty()?;
        if is_empty {
            warnings.push("the system has no infinite word, so every property holds".into());
        }
        check_infinite(&checker, spec, is_empty)?
    };
    let (text, json) = findings::report(found.as_ref(), &findings, model);
    let broken = findings.iter().find(|it| it.counterexample.is_some() && findings.len() > 1);
    let violation = found.map(|found| (found, broken.cloned()));
    let checked = Conclusion::new(Some(violation.is_none()), violation, text, json);
    Ok(qualify(Conclusion { warnings, ..checked }, document))
}

/// A picture of `system` in SVG, with the run that a [`check()`] has `found` highlighted.
///
/// # Errors
/// If there is too much to draw.
pub fn draw_counterexample(
    system: &LoadedModel,
    found: Option<&Counterexample>,
    detail: svg::Detail,
) -> Result<String> {
    let system = system.graph()?;
    let word = found.and_then(|found| match system.model {
        // Only an infinite word has a run in such an automaton.
        Model::Omega(_) => Some(found.word()).filter(|word| matches!(word, AnyWord::Infinite(_))),
        _ => Some(found.shortest_word()),
    });
    svg::draw_with(system, word.as_ref(), detail)
}

/// What a state of `system` with no way on means. In a formula's automaton, and in one that is
/// compared with another for its language, it is only a run that does not accept.
fn dead_ends(
    system: &LoadedModel,
    against_formulas: bool,
    options: &CheckOptions,
    warnings: &mut Vec<String>,
) -> Result<DeadEnds> {
    Ok(match &system.graph()?.model {
        _ if system.is_formulas() => DeadEnds::Reject,
        _ if options.stutter => DeadEnds::Idle,
        Model::Omega(property)
            if !against_formulas && !verify::accepts_every_run(&property.automaton) =>
        {
            if verify::dead_end_of(&property.automaton).is_some() {
                warnings.push(
                    "the system has a state with no way on; runs that end there are not checked"
                        .into(),
                );
            }
            DeadEnds::Reject
        }
        _ => DeadEnds::Refuse,
    })
}

/// The first counterexample, and a finding for each requirement.
fn check_infinite(
    checker: &Checker<'_>,
    spec: &LoadedModel,
    is_empty: bool,
) -> Result<(Option<Counterexample>, Vec<RequirementVerdict>)> {
    let findings = if let Contents::Formulas { parsed, .. } = &spec.contents {
        check_formulas(checker, parsed, is_empty).map_err(|error| spec.blame(error))?
    } else {
        let document = spec.document()?;
        if document.requirements.is_empty() {
            return Ok((
                checker.refute_property(&*verify::property_of(&document.model)?)?,
                Vec::new(),
            ));
        }
        let check = |Requirement { name, line, text, property }: &Requirement| {
            let (name, text, counterexample) =
                (name.clone(), text.clone(), checker.refute_property(property)?);
            let vacuous = counterexample.is_some().then_some(false);
            Ok(RequirementVerdict { name, line: *line, text, counterexample, vacuous })
        };
        document.requirements.iter().map(check).collect::<Result<_>>()?
    };
    Ok((findings.iter().find_map(|finding| finding.counterexample.clone()), findings))
}

fn check_formulas(
    checker: &Checker<'_>,
    spec: &Specification,
    is_empty: bool,
) -> Result<Vec<RequirementVerdict>> {
    spec.map_claims(false, |Rule { name, line, text, .. }, claim| {
        let counterexample = checker.refute(&claim)?;
        let is_settled = is_empty || counterexample.is_some();
        let vacuous = if is_settled { Some(is_empty) } else { checker.is_vacuous(&claim)? };
        Ok(RequirementVerdict {
            name: name.clone(),
            line: *line,
            text: text.clone(),
            counterexample,
            vacuous,
        })
    })
}

/// Answers whether two models have the same words, or the same outputs.
///
/// # Errors
/// If the models' kinds do not fit together, or the work passes a limit.
pub fn equiv(first: &LoadedModel, second: &LoadedModel) -> Result<Conclusion<Agreement>> {
    let agreement = verify::equivalent_where_known([first.document()?, second.document()?])?;
    let (answer, text, json) = match &agreement {
        Agreement::Equal => {
            (Some(true), "equal".into(), json!({ "equal": true, "counterexample": null }))
        }
        Agreement::UpTo { length } => {
            let text = format!("undecided: equal on all words of up to {length} letters");
            (None, text, json!({ "equal": null, "counterexample": null, "length": length }))
        }
        Agreement::Different(Difference { alphabet, word, answers }) => {
            let [first, second] = answers.each_ref().map(spell_answer);
            let shown = word::display(word, alphabet);
            let text = format!(
                "different: the first {first}, the second {second}\ncounterexample: {shown}"
            );
            let word = word::to_json(word, alphabet);
            (
                Some(false),
                text,
                json!({ "equal": false, "counterexample": word, "answers": answers.each_ref().map(answer_to_json) }),
            )
        }
    };
    Ok(Conclusion::new(answer, agreement, text, json))
}

fn spell_answer(answer: &Answer) -> String {
    match answer {
        Answer::Accepted => "accepts".into(),
        Answer::Rejected => "rejects".into(),
        Answer::Output(output) => format!("ends with {output:?}"),
    }
}

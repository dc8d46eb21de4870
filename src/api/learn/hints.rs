//! The hints that the user's files give: runs that matter, an earlier model, and requirements.

use super::logs::without_mapping;
use super::task::LearnOptions;
use crate::api::load::Contents;
use crate::api::{Input, LoadedModel};
use crate::automata::{Alphabet, AnyWord, Model, Word};
use crate::format::word;
use crate::learn::{Kind, Mealy, Options};
use crate::memory::check_memory;
use crate::trace::Sessions;
use crate::{Error, Place, Result, verify};

/// The learner's options, with the hints that the files give.
pub(in crate::api) fn with_hints<K: Kind>(
    options: &LearnOptions,
    alphabet: &Alphabet,
) -> Result<Options> {
    let mut learner = options.learner.clone();
    for input in &options.traces {
        learner.hints.runs.extend(runs(input, alphabet)?);
    }
    if let Some(previous) = &options.previous {
        let added = learner.hints.add_previous::<K>(&previous.document()?.model, alphabet);
        added.map_err(|error| previous.blame(error))?;
    }
    if let Some(spec) = &options.spec {
        if K::NAME != Mealy::NAME {
            return Err(Error::unsupported("requirements guide only the tests of a Mealy machine"));
        }
        for requirement in requirements(spec)? {
            learner.hints.add_requirement(requirement, alphabet);
        }
    }
    Ok(learner)
}

/// Each requirement of `spec` by itself, as a language of infinite words.
fn requirements(spec: &LoadedModel) -> Result<Vec<Model>> {
    let properties = match &spec.contents {
        Contents::Formulas { parsed, .. } => {
            parsed.requirements().map(|all| all.into_iter().map(|it| it.property).collect())
        }
        _ => verify::property_of(&spec.document()?.model).map(|only| vec![only.into_owned()]),
    };
    let properties: Vec<_> = properties.map_err(|error| spec.blame(error))?;
    Ok(properties.into_iter().map(|property| Model::Omega(Box::new(property))).collect())
}

/// The runs in `input`, which has one word a line or is a log of sessions.
fn runs(input: &Input, alphabet: &Alphabet) -> Result<Vec<Word>> {
    let text = input.text()?.trim_start_matches('\u{feff}');
    let (mut sessions, is_log) = (Sessions::over(alphabet), Sessions::is_log(text));
    if !is_log {
        // The learner and its tests each keep the runs, of which a letter takes two bytes of text or more.
        let bytes = text.lines().count() * 192 + text.len() * 8;
        check_memory(bytes).map_err(|error| input.blame(error))?;
    }
    match words(text, alphabet) {
        Err(_) if is_log => {
            sessions.read(text.as_bytes(), input.name.as_deref()).map_err(without_mapping)?
        }
        outcome => return outcome.map_err(|error| input.blame(error)),
    }
    let runs = sessions.sessions().iter();
    Ok(runs.map(|session| session.steps.iter().map(|step| step.input).collect()).collect())
}

fn words(text: &str, alphabet: &Alphabet) -> Result<Vec<Word>> {
    let is_comment = |line: &str| line.starts_with('#') && word::parse(line, alphabet).is_err();
    let lines = (1..).zip(text.lines());
    let lines = lines.filter(|(_, line)| !line.trim().is_empty() && !is_comment(line.trim()));
    let runs = lines.map(|(number, line)| run(line, number, alphabet));
    let runs = runs.collect::<Result<Vec<_>>>()?;
    if runs.is_empty() {
        return Err(Error::input("the file has no run").with_help("write one a line, as `a; b; c`"));
    }
    Ok(runs)
}

/// The word on line `number`. Commas or blanks may stand for the semicolons between its letters.
fn run(line: &str, number: u64, alphabet: &Alphabet) -> Result<Word> {
    let error = match word::parse(line, alphabet) {
        Ok(AnyWord::Finite(word)) => return Ok(word),
        Ok(AnyWord::Infinite(_)) => Error::input("a run is finite, so it has no cycle"),
        Err(error) => error,
    };
    let names = line.split([',', ' ', '\t']).filter(|name| !name.is_empty());
    let letters = names.map(|name| Some(alphabet.only(alphabet.position(name)?)));
    letters.collect::<Option<Word>>().filter(|word| !word.is_empty()).ok_or_else(|| {
        let column = error.place().map_or(0, |place| place.column - 1);
        let offset = line.char_indices().nth(column).map_or(line.len(), |(offset, _)| offset);
        Error::input(error.cause())
            .at_place(Place::new(line, offset, number))
            .with_help("write one run a line, as `a; b; c`, in the letters that are being learned")
    })
}

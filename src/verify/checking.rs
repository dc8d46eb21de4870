//! Checks a system of any kind against a specification of any kind.
//!
//! A check is an inclusion of languages. The specification is first read over the system's letters,
//! by name. Their product is then searched for a word that only the system accepts.

use std::borrow::Cow;

use super::counterexample::{Counterexample, Step};
use super::dead_ends::DeadEnds;
use super::matching::read_over;
use super::system::System;
use crate::automata::{
    FiniteAutomaton, Model, OmegaAutomaton, OneCounterBuf, Property, Requirement, Word,
};
use crate::budget::Cancellation;
use crate::graph::Equivalence;
use crate::model::State;
use crate::{Error, Remedy, Result};

/// How [`check`] reads a system and the names in a property.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    /// Propositions that may match nothing in the system, and then never hold.
    pub absent: Vec<String>,
    /// Whether the system idles for ever, with no proposition true, in a state that has no way on.
    /// If not, such a state is an error. [`check`] takes an automaton on infinite words for its
    /// language, and so passes over its dead ends.
    pub stutter: bool,
}

/// A word of `system` that `spec` rejects, if there is one. Names are matched, not positions.
///
/// Words are finite if both models are acceptors of finite words, with at most one counter between
/// them, or both are Mealy machines. Otherwise they are infinite.
///
/// # Errors
/// If the kinds do not fit, a name of `spec` matches nothing or is ambiguous, the system has a dead
/// end, or the product passes a limit. With a counter, also if neither a word nor a proof is found.
///
/// ```
/// use lariat::automata::{Alphabet, CheckOptions, DeterministicBuf, OmegaAutomaton, check};
/// use lariat::model::State;
///
/// let anything = DeterministicBuf::new(2, true);
/// let door = OmegaAutomaton::from_table(Alphabet::events(["open", "close"])?, &anything)?;
/// let often = DeterministicBuf::from_tables(2, [0, 1, 0, 1].map(State).into(), vec![false, true])?;
/// let closes = OmegaAutomaton::from_table(Alphabet::propositions(["close"])?, &often)?;
///
/// let found = check(&door.into(), &closes.into(), &CheckOptions::default())?.unwrap();
/// assert!(found.cycle.iter().all(|step| step.letter.index() == 0));
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn check(
    system: &Model,
    spec: &Model,
    options: &CheckOptions,
) -> Result<Option<Counterexample>> {
    if compares_finite_words(system, spec) {
        Model::check_tables(&[system, spec], system.alphabet())?;
    }
    let word = match (system, spec) {
        (Model::Finite(system), Model::Finite(spec)) => system.excluded_word(spec)?,
        (Model::Counter(system), Model::Finite(spec)) => {
            let spec = spec.over(&system.alphabet)?.determinize()?;
            missing_word(&system.table, &system.table.intersection(&spec)?)?
        }
        (Model::Finite(system), Model::Counter(spec)) => {
            let (words, spec) = (system.determinize()?, spec.over(&system.alphabet));
            missing_word(&OneCounterBuf::from_dfa(&words), &spec.intersection(&words)?)?
        }
        (Model::Mealy(system), Model::Mealy(spec)) => {
            system.shortest_excluded(&spec.over(&system.inputs))?
        }
        (_, Model::Omega(_) | Model::Finite(_)) => {
            return check_infinite(system, &*property_of(spec)?, options);
        }
        _ => {
            let (system, spec) = (system.description(), spec.description());
            return Err(Error::unsupported(format!("{system} cannot be checked against {spec}"))
                .with_remedy(
                    Remedy::Equiv,
                    "two models of one kind can be compared for equivalence",
                ));
        }
    };
    let counterexample = |word: Word| {
        let outputs = system.outputs_on(&word).unwrap_or_default();
        let step = |(at, letter): (usize, _)| Step { letter, output: outputs.get(at).copied() };
        Counterexample::finite(word.into_iter().enumerate().map(step).collect()).spellable(system)
    };
    word.map(counterexample).transpose()
}

/// As [`check`], one requirement at a time. The first that fails comes with its counterexample.
///
/// # Errors
/// Those of [`check`].
pub fn check_each<'a>(
    system: &Model,
    requirements: &'a [Requirement],
    options: &CheckOptions,
) -> Result<Option<(Counterexample, &'a Requirement)>> {
    for requirement in requirements {
        if let Some(found) = check_infinite(system, &requirement.property, options)? {
            return Ok(Some((found, requirement)));
        }
    }
    Ok(None)
}

fn check_infinite(
    model: &Model,
    spec: &Property,
    options: &CheckOptions,
) -> Result<Option<Counterexample>> {
    let idles = options.stutter && !matches!(model, Model::Omega(_));
    let system = System::new(model, if idles { DeadEnds::Idle } else { DeadEnds::Reject })?;
    let spec = read_over(spec, model, &system, &options.absent)?;
    let found = system.excluded_word(&spec)?;
    found.map(|word| system.counterexample(word.stem(), word.cycle())).transpose()
}

/// Whether [`check`] compares finite words, or refuses these kinds, rather than infinite ones.
pub(crate) fn compares_finite_words(system: &Model, spec: &Model) -> bool {
    !matches!(
        (system, spec),
        (_, Model::Omega(_))
            | (Model::Omega(_) | Model::Mealy(_) | Model::CounterMealy(_), Model::Finite(_))
    )
}

/// The infinite words that `spec` allows.
pub(crate) fn property_of(spec: &Model) -> Result<Cow<'_, Property>> {
    match spec {
        Model::Omega(property) => Ok(Cow::Borrowed(property)),
        Model::Finite(acceptor) => safety_property(acceptor).map(Cow::Owned),
        _ => Err(Error::unsupported(format!("{} has no infinite words", spec.description()))),
    }
}

/// The infinite words of which `acceptor` accepts every prefix.
fn safety_property(acceptor: &FiniteAutomaton) -> Result<Property> {
    let table = acceptor.determinize()?;
    let mut rejecting = State::range(table.state_count()).filter(|&q| !table.is_accepting(q));
    if rejecting.any(|state| table.row(state).iter().any(|&next| next != state)) {
        return Err(Error::unsupported(
            "the specification accepts some finite words but not all their prefixes, so it does not \
             say which infinite words are right",
        )
        .with_help("give the property as a formula or in HOA"));
    }
    Ok(OmegaAutomaton::from_table(acceptor.alphabet.clone(), &table)?.into())
}

/// A shortest word of `whole` that is missing from `part`, a subset of it.
fn missing_word(whole: &OneCounterBuf, part: &OneCounterBuf) -> Result<Option<Word>> {
    let equivalence = whole.compare(part);
    Cancellation::current().check()?;
    match equivalence {
        Equivalence::Proved => Ok(None),
        Equivalence::Different(word) => Ok(Some(word)),
        Equivalence::UpTo { length } => Err(Error::budget(format!(
            "no counterexample has {length} letters or fewer, but a longer one is not ruled out"
        ))),
    }
}

//! Checking a system of any kind against a specification of any kind.

use super::matching::read_over;
use super::system::{Step, System};
use crate::automata::counter::Equivalence;
use crate::automata::{
    AnyWord, DeterministicBuf, Document, FiniteAutomaton, LassoBuf, MealyMachine, Model,
    OmegaAutomaton, OneCounterBuf, Property, Requirement, Word,
};
use crate::graph::Numbering;
use crate::model::{Action, Letter, Rule, State};
use crate::{Error, Remedy, Result};

/// How [`check`] reads a system and the names in a property.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    /// Propositions that may match nothing in the system, and then never hold.
    pub absent: Vec<String>,
    /// Whether a machine or acceptor idles for ever, with no proposition true, in a state that has
    /// no way on. If not, such a state is an error.
    pub stutter: bool,
}

/// Steps that a system can take and its specification rejects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The steps taken once.
    pub stem: Vec<Step>,
    /// The steps repeated for ever. None if the word is finite, or the system idles after `stem`.
    pub cycle: Vec<Step>,
    /// Whether the system idles after `stem`.
    pub idles: bool,
}

/// A word of `system` that `spec` rejects, if there is one. Names are matched, not positions.
///
/// Words are finite if both models are acceptors of finite words, with at most one counter between
/// them, or both are Mealy machines. Otherwise they are infinite.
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
    let word = match (system, spec) {
        (Model::Finite(system), Model::Finite(spec)) => system.excluded_word(spec)?,
        (Model::Counter(system), Model::Finite(spec)) => {
            let spec = spec.over(&system.alphabet)?.determinize()?;
            left_out(&system.table, &restricted(&system.table, &spec)?)?
        }
        (Model::Finite(system), Model::Counter(spec)) => {
            let (words, spec) = (system.determinize()?, spec.over(&system.alphabet));
            left_out(&OneCounterBuf::from_dfa(&words), &restricted(&spec, &words)?)?
        }
        (Model::Mealy(system), Model::Mealy(spec)) => return deviation(system, spec),
        (_, Model::Omega(spec)) => return check_infinite(system, spec, options),
        (_, Model::Finite(spec)) => {
            return check_infinite(system, &safety_property(spec)?, options);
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
    let steps = |word: Word| word.into_iter().map(|letter| Step { letter, output: None }).collect();
    Ok(word.map(|word| Counterexample::finite(steps(word))))
}

/// As [`check`], against all that a file holds: its model, or [each](check_each) requirement.
pub fn check_requirements<'a>(
    system: &Model,
    spec: &'a Document,
    options: &CheckOptions,
) -> Result<Option<(Counterexample, Option<&'a Requirement>)>> {
    Ok(match &spec.requirements[..] {
        [] => check(system, &spec.model, options)?.map(|found| (found, None)),
        several => check_each(system, several, options)?.map(|(found, part)| (found, Some(part))),
    })
}

/// As [`check`], one requirement at a time. The first that fails comes with its counterexample.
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
    let system = System::new(model, options.stutter)?;
    let spec = read_over(spec, model, &system, &options.absent)?;
    let steps = |letters: &[Letter]| -> Vec<_> {
        letters.iter().filter_map(|&letter| system.step(letter)).collect()
    };
    Ok(system.automaton.excluded_word(&spec)?.map(|word| {
        let cycle = steps(word.cycle());
        Counterexample { stem: steps(word.stem()), idles: cycle.is_empty(), cycle }
    }))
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

/// A shortest sequence of steps of `system` that `spec` does not take.
fn deviation(system: &MealyMachine, spec: &MealyMachine) -> Result<Option<Counterexample>> {
    Ok(system.shortest_excluded(&spec.over(&system.inputs))?.map(|inputs| {
        let steps = inputs.iter().zip(system.outputs_on(&inputs));
        Counterexample::finite(
            steps.map(|(&letter, output)| Step { letter, output: Some(output) }).collect(),
        )
    }))
}

/// The words of `automaton` that `filter` accepts too.
fn restricted(automaton: &OneCounterBuf, filter: &DeterministicBuf) -> Result<OneCounterBuf> {
    let (view, letters) = (automaton.view(), filter.letter_count());
    let (mut pairs, mut rules, mut accepting) = (Numbering::new(), Vec::new(), Vec::new());
    let initial = pairs.number((view.start().state, State(0)));
    while let Some((p, q)) = pairs.next_unexpanded() {
        for (letter, nonzero) in Letter::range(letters).flat_map(|a| [(a, false), (a, true)]) {
            let paired = |Action { target, instruction }| {
                Rule::new(pairs.number((target, filter.next(q, letter))), instruction)
            };
            rules.push(view.rule(p, letter, nonzero).action().map_or(Rule::REJECT, paired));
        }
        accepting.push(view.is_accepting(p) && filter.is_accepting(q));
        OmegaAutomaton::check_size(rules.len())?;
    }
    OneCounterBuf::from_tables(letters, initial, rules, accepting)
}

/// A shortest word of `whole` that is missing from `part`, a subset of it.
fn left_out(whole: &OneCounterBuf, part: &OneCounterBuf) -> Result<Option<Word>> {
    match whole.compare(part) {
        Equivalence::Proved => Ok(None),
        Equivalence::Different(word) => Ok(Some(word)),
        Equivalence::UpTo { length } => Err(Error::budget(format!(
            "no counterexample has {length} letters or fewer, but a longer one is not ruled out"
        ))),
    }
}

impl Counterexample {
    fn finite(stem: Vec<Step>) -> Self {
        Self { stem, cycle: Vec::new(), idles: false }
    }

    /// The letters read: for a Mealy machine, the inputs that replay it.
    pub fn word(&self) -> AnyWord {
        let letters = |steps: &[Step]| steps.iter().map(|step| step.letter).collect::<Word>();
        if self.cycle.is_empty() {
            AnyWord::Finite(letters(&self.stem))
        } else {
            AnyWord::Infinite(LassoBuf::new(&letters(&self.stem), &letters(&self.cycle)))
        }
    }
}

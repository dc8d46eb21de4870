//! What the names in a property mean at the steps of a system, with the refusals that keep a
//! check from passing by accident.

use std::borrow::Cow;

use super::counterexample::Step;
use super::system::System;
use crate::automata::relabel::Relabelling;
use crate::automata::{Alphabet, Guard, Guards, Model, Property};
use crate::model::Letter;
use crate::{Error, Remedy, Result};

/// `spec` over the letters of `system`, which was made from `model`. The `absent` names may match
/// nothing.
pub(super) fn read_over<'a>(
    spec: &'a Property,
    model: &Model,
    system: &System<'_>,
    absent: &[String],
) -> Result<Cow<'a, Property>> {
    let relabelling = relabelling(&spec.automaton.alphabet, model, system, absent)?;
    relabelling.map_or(Ok(Cow::Borrowed(spec)), |it| it.property(spec).map(Cow::Owned))
}

/// `None` if the letters are the same already.
pub(super) fn relabelling<'a>(
    from: &Alphabet,
    model: &Model,
    system: &'a System<'_>,
    absent: &[String],
) -> Result<Option<Relabelling<'a>>> {
    let to = &system.automaton.alphabet;
    if system.origin.is_none() && from == to {
        return Ok(None);
    }
    if from.has_events() && system.origin.as_ref().is_some_and(|origin| origin.idles) {
        return Err(Error::unsupported("the system can idle, and the property has no such event")
            .with_help("write the property over propositions, as a formula does"));
    }
    let vocabulary = Vocabulary::new(model, system);
    // If the property names every event of the system, its other events are no misspellings.
    let may_lack = from.has_events()
        && vocabulary.outputs.is_none()
        && vocabulary.inputs.names().all(|name| from.position(name).is_some());
    let relabelling =
        Relabelling::new(from, to, |name, guards| match vocabulary.meaning(name, guards)? {
            Some(guard) => Ok(guard),
            None if may_lack || absent.iter().any(|listed| listed == name) => Ok(Guard::NEVER),
            None => Err(vocabulary.unmatched(name)),
        })?;
    Ok(Some(relabelling))
}

/// The names of a system, and the letters in which each happens.
struct Vocabulary<'a> {
    /// The inputs, events or propositions.
    inputs: &'a Alphabet,
    outputs: Option<&'a Alphabet>,
    /// For a Mealy machine, the step behind each letter.
    steps: &'a [Step],
}

impl<'a> Vocabulary<'a> {
    fn new(model: &'a Model, system: &'a System<'_>) -> Self {
        let outputs = model.outputs();
        let steps = system.origin.as_ref().map_or(&[][..], |origin| &origin.steps);
        Self { inputs: model.alphabet(), outputs, steps }
    }

    /// The letters in which `name` holds; `None` if it matches nothing.
    fn meaning(&self, name: &str, guards: &mut Guards) -> Result<Option<Guard>> {
        match self.outputs {
            Some(outputs) => self.among_steps(name, outputs, guards),
            None => self.among_names(name, guards),
        }
    }

    /// An event counts as both the input and the output of its step.
    fn among_names(&self, name: &str, guards: &mut Guards) -> Result<Option<Guard>> {
        if let Some(index) = self.inputs.position(name) {
            return Ok(Some(guards.named(index)));
        }
        let matches = match name.split_once(':').filter(|_| self.inputs.has_events()) {
            Some(("in" | "out", exact)) => Vec::from_iter(self.inputs.position(exact)),
            Some(("has", text)) => containing(self.inputs, text).collect(),
            _ => Vec::new(),
        };
        union(guards, matches)
    }

    fn among_steps(
        &self,
        name: &str,
        outputs: &Alphabet,
        guards: &mut Guards,
    ) -> Result<Option<Guard>> {
        let (input, emitted) = match name.split_once(':') {
            Some(("in", exact)) => (self.inputs.position(exact), Vec::new()),
            Some(("out", exact)) => (None, Vec::from_iter(outputs.position(exact))),
            Some(("has", text)) => (None, containing(outputs, text).collect()),
            _ => {
                let exact = outputs.position(name);
                if let Some(longer) = containing(outputs, name).find(|&index| Some(index) != exact)
                {
                    return Err(self.ambiguous(name, outputs.name(longer), exact.is_some()));
                }
                (self.inputs.position(name), Vec::from_iter(exact))
            }
        };
        let is_declared = input.is_some() || !emitted.is_empty();
        let matches = self.steps.iter().enumerate().filter(|(_, step)| {
            let emits = |output: Letter| emitted.binary_search(&output.index()).is_ok();
            Some(step.letter.index()) == input || step.output.is_some_and(emits)
        });
        // A name that the model has is no misspelling, even if no step shows it.
        let guard = union(guards, matches.map(|(letter, _)| letter).collect())?;
        Ok(guard.or(is_declared.then_some(Guard::NEVER)))
    }

    fn ambiguous(&self, name: &str, longer: &str, is_output: bool) -> Error {
        let mut ways = vec![format!("\"has:{name}\" for any output that contains it")];
        if is_output {
            ways.push(format!("\"out:{name}\" for exactly that output"));
        }
        if self.inputs.position(name).is_some() {
            ways.push(format!("\"in:{name}\" for the input"));
        }
        Error::input(format!("the name {name:?} also occurs inside the output {longer:?}"))
            .about(name)
            .with_help(format!("write {}", ways.join(", or ")))
    }

    fn unmatched(&self, name: &str) -> Error {
        let outputs = self.outputs.unwrap_or(self.inputs);
        let (sort, bare, candidates) = match (name.split_once(':'), self.outputs) {
            _ if !self.inputs.has_events() => ("proposition", name, [self.inputs; 2]),
            (Some(("in" | "out" | "has", bare)), None) => ("event", bare, [self.inputs; 2]),
            (_, None) => ("event", name, [self.inputs; 2]),
            (Some(("in", bare)), _) => ("input", bare, [self.inputs; 2]),
            (Some(("out" | "has", bare)), _) => ("output", bare, [outputs; 2]),
            _ => ("input or output", name, [self.inputs, outputs]),
        };
        let nearest = candidates.iter().filter_map(|alphabet| alphabet.nearest_with_distance(bare));
        let nearest = nearest.min_by_key(|&(_, distance)| distance);
        let hint =
            nearest.map(|(name, _)| format!("the nearest is {name:?}; ")).unwrap_or_default();
        Error::input(format!("the property's {name:?} matches no {sort} of the system"))
            .about(name)
            .with_remedy(
                Remedy::Absent,
                format!("{hint}if it is meant never to hold, list it as absent"),
            )
    }
}

/// The positions of the names that contain `text`.
fn containing(alphabet: &Alphabet, text: &str) -> impl Iterator<Item = usize> {
    alphabet
        .names()
        .enumerate()
        .filter(move |(_, name)| name.contains(text))
        .map(|(index, _)| index)
}

fn union(guards: &mut Guards, events: Vec<usize>) -> Result<Option<Guard>> {
    let letters: Vec<_> = events.into_iter().map(|event| guards.named(event)).collect();
    Ok(Some(guards.any(letters)?).filter(|&guard| guard != Guard::NEVER))
}

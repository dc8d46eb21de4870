//! Reading an automaton over another alphabet.

use super::acceptance::{Acceptance, Marks};
use super::automaton::{OmegaAutomaton, Property, Transition};
use crate::automata::labels::{Alphabet, Guard, Guards};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// What the names of one alphabet mean in another.
pub(crate) struct Relabelling<'a> {
    pub(crate) alphabet: &'a Alphabet,
    pub(crate) guards: Guards,
    /// For each old name, the new letters in which it happens or holds, unless the alphabets are
    /// the same.
    images: Option<Vec<Guard>>,
    /// The new letters that stand for no old one, as they are not exactly one of its events.
    foreign: Guard,
}

impl<'a> Relabelling<'a> {
    /// `meaning` gives the letters of `to` for each name of `from`.
    pub(crate) fn new(
        from: &Alphabet,
        to: &'a Alphabet,
        mut meaning: impl FnMut(&str, &mut Guards) -> Result<Guard>,
    ) -> Result<Self> {
        let mut guards = Guards::new(to);
        let images = from.names().map(|name| meaning(name, &mut guards));
        let mut images = images.collect::<Result<Vec<_>>>()?;
        let mut foreign = Guard::NEVER;
        if from.has_events() {
            let (some, several) = overlap(&mut guards, &images)?;
            for image in &mut images {
                *image = guards.minus(*image, several)?;
            }
            let none = guards.not(some)?;
            foreign = guards.or(none, several)?;
        }
        Ok(Self { alphabet: to, guards, images: Some(images), foreign })
    }

    /// Each letter means itself.
    pub(crate) fn identity(alphabet: &'a Alphabet) -> Self {
        Self { alphabet, guards: Guards::new(alphabet), images: None, foreign: Guard::NEVER }
    }

    /// The new letters for a guard of `source`.
    pub(crate) fn guard(&mut self, source: &Guards, guard: Guard) -> Result<Guard> {
        let Some(images) = &self.images else { return Ok(self.guards.import(source, guard)) };
        let of_events = |events: Vec<Letter>| {
            events.into_iter().filter_map(|event| images.get(event.index()).copied())
        };
        if !source.has_events() {
            self.guards.substitute(source, guard, images)
        } else if source.is_majority(guard) {
            // A label such as `!stop` would list nearly every event.
            let others = of_events(source.letters_without(Guard::ALWAYS, guard));
            self.guards.any(others.chain([self.foreign])).and_then(|it| self.guards.not(it))
        } else {
            self.guards.any(of_events(source.letters(guard)))
        }
    }

    /// Each name means the same name of `to`, which must have it.
    fn by_name(from: &Alphabet, to: &'a Alphabet) -> Result<Self> {
        Self::new(from, to, |name, guards| {
            to.position(name).map(|index| guards.named(index)).ok_or_else(|| missing(name, to))
        })
    }

    /// The same states and marks, reading the new letters.
    fn automaton(&mut self, source: &OmegaAutomaton) -> Result<OmegaAutomaton> {
        let mut images = vec![None; source.guards.count()];
        for guard in source.used_guards() {
            images[guard.index()] = Some(self.guard(&source.guards, guard)?);
        }
        let mut result = OmegaAutomaton::new(self.alphabet.clone(), source.acceptance.clone());
        (result.guards, result.starts) = (self.guards.clone(), source.starts.clone());
        for state in State::range(source.state_count()) {
            let row = source.transitions(state).iter();
            let row =
                row.filter_map(|&t| Some(Transition { guard: images[t.guard.index()]?, ..t }));
            result.add_state(source.state_marks(state), row);
        }
        Ok(result)
    }

    pub(crate) fn property(mut self, source: &Property) -> Result<Property> {
        let negation = source
            .negation
            .as_ref()
            .map(|it| self.automaton(it).and_then(|negation| self.with_foreign_words(negation)));
        Ok(Property {
            automaton: self.automaton(&source.automaton)?,
            negation: negation.transpose()?,
        })
    }

    /// The property rejects every word with a foreign letter, so its negation must accept them.
    pub(crate) fn with_foreign_words(&self, mut result: OmegaAutomaton) -> Result<OmegaAutomaton> {
        if self.foreign != Guard::NEVER {
            // The two new states visit one new set each, above any stray mark of the old ones.
            let set = result.fresh_sets(2)?;
            let old = Acceptance::All(vec![result.acceptance, Acceptance::Fin(set)]);
            result.acceptance = Acceptance::Any(vec![old, Acceptance::Inf(set + 1)]);
            let [before, after] = [0, 1].map(|offset| State::at(result.state_count() + offset));
            let to = |target, guard| Transition { target, marks: Marks::NONE, guard };
            result
                .add_state(Marks::only(set), [to(before, Guard::ALWAYS), to(after, self.foreign)]);
            result.add_state(Marks::only(set + 1), [to(after, Guard::ALWAYS)]);
            result.starts.push(before);
        }
        Ok(result)
    }
}

fn missing(name: &str, alphabet: &Alphabet) -> Error {
    let sort = if alphabet.has_events() { "events" } else { "propositions" };
    let error = Error::input(format!("the property names {name:?}, which is not among the {sort}"));
    match alphabet.nearest(name) {
        Some(nearest) => error.with_help(format!("the nearest is {nearest:?}")),
        None => error,
    }
}

/// The letters in at least one of `sets`, and those in at least two.
fn overlap(guards: &mut Guards, sets: &[Guard]) -> Result<(Guard, Guard)> {
    if sets.len() <= 1 {
        return Ok((sets.first().copied().unwrap_or(Guard::NEVER), Guard::NEVER));
    }
    let (left, right) = sets.split_at(sets.len() / 2);
    let (left, right) = (overlap(guards, left)?, overlap(guards, right)?);
    let across = guards.and(left.0, right.0)?;
    Ok((guards.or(left.0, right.0)?, guards.any([left.1, right.1, across])?))
}

impl OmegaAutomaton {
    /// The automaton over `alphabet`, as [`Property::relabel`] reads it.
    ///
    /// # Errors
    /// If `alphabet` lacks a name, or the guards grow past their limit.
    pub fn relabel(&self, alphabet: &Alphabet) -> Result<Self> {
        Relabelling::by_name(&self.alphabet, alphabet)?.automaton(self)
    }

    /// The first of `count` set numbers above all that its condition, states and transitions use.
    fn fresh_sets(&self, count: u32) -> Result<u32> {
        let marks = self.all_transitions().iter().map(|t| self.marks_of(t));
        let used = marks.fold(self.acceptance.sets(), |used, marks| used | marks);
        Acceptance::All(used.sets().map(Acceptance::Inf).collect()).fresh_sets(count)
    }
}

impl Property {
    /// The property over `alphabet`, which must have all its names and may have more.
    ///
    /// A proposition holds at the event of its name. An event happens where its name alone, among
    /// the property's events, happens or holds; any other letter is a violation.
    ///
    /// # Errors
    /// If `alphabet` lacks a name, or the guards grow past their limit.
    ///
    /// ```
    /// use lariat::automata::{Alphabet, DeterministicBuf, OmegaAutomaton, Property};
    ///
    /// let table = DeterministicBuf::new(2, true);
    /// let anything = OmegaAutomaton::from_table(Alphabet::propositions(["open"])?, &table)?;
    /// let events = Alphabet::events(["close", "open", "knock"])?;
    /// assert_eq!(Property::from(anything).relabel(&events)?.weak_table()?.letter_count(), 3);
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn relabel(&self, alphabet: &Alphabet) -> Result<Self> {
        if self.automaton.alphabet == *alphabet {
            return Ok(self.clone());
        }
        Relabelling::by_name(&self.automaton.alphabet, alphabet)?.property(self)
    }
}

//! From the Boolean formula on an edge to its [`Guard`].

use super::boolean::{self, Algebra};
use super::cover::Cube;
use super::limits::{self, MAX_NAMES};
use super::scanner::Scanner;
use crate::Result;
use crate::automata::{Alphabet, Guard, Guards};

/// Most labels are conjunctions of literals, which need no diagram until they are complete.
#[derive(Clone, Copy)]
pub(super) enum Term {
    Cube(Cube),
    Guard(Guard),
}

impl Term {
    pub fn constant(value: bool) -> Self {
        if value { Self::Cube(Cube::default()) } else { Self::Guard(Guard::NEVER) }
    }

    /// Event or proposition `index` happens or holds.
    pub fn named(index: usize, alphabet: &Alphabet, guards: &mut Guards) -> Self {
        if alphabet.has_events() {
            Self::Guard(guards.named(index))
        } else {
            Self::Cube(Cube::default().with(index, true))
        }
    }
}

/// Reads a formula whose atoms `atom` knows.
pub(super) fn read<'a>(
    scanner: &mut Scanner<'a>,
    guards: &mut Guards,
    atom: impl FnMut(&mut Scanner<'a>, &mut Guards) -> Result<Term>,
) -> Result<Guard> {
    let start = scanner.offset();
    let mut terms = Terms { guards, atom };
    let term = boolean::read(scanner, &mut terms)?;
    terms.guard(term).map_err(|error| scanner.locate(error, start))
}

struct Terms<'g, F> {
    guards: &'g mut Guards,
    atom: F,
}

impl<F> Terms<'_, F> {
    fn guard(&mut self, term: Term) -> Result<Guard> {
        match term {
            Term::Cube(Cube { care, value }) => {
                limits::check(
                    self.guards.count(),
                    MAX_NAMES,
                    "distinct labels and parts of labels",
                )?;
                Ok(self.guards.cube(care, value))
            }
            Term::Guard(guard) => Ok(guard),
        }
    }
}

impl<'a, F: FnMut(&mut Scanner<'a>, &mut Guards) -> Result<Term>> Algebra<'a> for Terms<'_, F> {
    type Value = Term;

    fn atom(&mut self, scanner: &mut Scanner<'a>) -> Result<Term> {
        (self.atom)(scanner, self.guards)
    }

    fn not(&mut self, term: Term) -> Result<Term> {
        if let Term::Cube(Cube { care, value }) = term
            && care.is_power_of_two()
        {
            return Ok(Term::Cube(Cube { care, value: value ^ care }));
        }
        let guard = self.guard(term)?;
        self.guards.not(guard).map(Term::Guard)
    }

    fn and(&mut self, left: Term, right: Term) -> Result<Term> {
        if let (Term::Cube(left), Term::Cube(right)) = (left, right) {
            return Ok(left.and(right).map_or(Term::constant(false), Term::Cube));
        }
        let (left, right) = (self.guard(left)?, self.guard(right)?);
        self.guards.and(left, right).map(Term::Guard)
    }

    fn or(&mut self, left: Term, right: Term) -> Result<Term> {
        let (left, right) = (self.guard(left)?, self.guard(right)?);
        self.guards.or(left, right).map(Term::Guard)
    }
}

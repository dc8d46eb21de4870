//! A list of requirements, one formula a line, all of which must hold.

use indexmap::IndexSet;

use super::formula::Formulas;
use super::lexer::{self, Line, Symbol};
use super::parser::{Dual, parse};
use super::tableau::translate;
use super::words;
use crate::automata::{Alphabet, Document, Model, Property, Requirement};
use crate::{Error, Result};

/// Reads formulas, one a line, and translates their conjunction.
///
/// Without an `alphabet`, the names are propositions, in the order of their first use.
///
/// ```
/// let deadline = lariat::ltl::read("G(req -> F[0:5] ack)", None)?;
/// assert!(deadline.model.alphabet().names().eq(["req", "ack"]));
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn read(text: &str, alphabet: Option<&Alphabet>) -> Result<Document> {
    let mut specification = Specification::parse(text, alphabet)?;
    let model = Model::Omega(Box::new(specification.conjunction()?));
    let several = specification.requirement_count() > 1;
    let requirements = if several { specification.requirements()? } else { Vec::new() };
    Ok(Document { requirements, ..model.into() })
}

/// Parsed requirements, for a caller that may not need the automaton of them all together.
#[derive(Clone, Debug)]
pub struct Specification<'a> {
    text: &'a str,
    alphabet: Alphabet,
    formulas: Formulas,
    lines: Vec<(Line, Dual)>,
}

impl<'a> Specification<'a> {
    /// Parses as [`read`] does, without translating.
    pub fn parse(text: &'a str, alphabet: Option<&Alphabet>) -> Result<Self> {
        let mut lines = lexer::lines(text)?;
        if lines.is_empty() {
            return Err(Error::input("there is no formula"));
        }
        words::resolve(text, &mut lines, alphabet)?;
        let alphabet = alphabet.cloned().map_or_else(|| propositions(&lines), Ok)?;
        let mut formulas = Formulas::new(&alphabet);
        let lines = lines.into_iter().map(|line| {
            let formula = parse(text, &line, &alphabet, &mut formulas)?;
            Ok((line, formula))
        });
        let lines = lines.collect::<Result<_>>()?;
        Ok(Self { text, alphabet, formulas, lines })
    }

    /// How many lines hold a formula.
    pub fn requirement_count(&self) -> usize {
        self.lines.len()
    }

    /// The words that meet every requirement.
    pub fn conjunction(&mut self) -> Result<Property> {
        let parts: Vec<_> = self.lines.iter().map(|&(_, formula)| formula).collect();
        let all = Dual::all(&mut self.formulas, &parts)?;
        property(all, &self.alphabet, &mut self.formulas)
    }

    /// Each requirement on its own.
    pub fn requirements(&self) -> Result<Vec<Requirement>> {
        let translated = self.lines.iter().map(|(line, _)| {
            // A fresh store, so that no automaton carries the guards of all the others.
            let mut formulas = Formulas::new(&self.alphabet);
            let formula = parse(self.text, line, &self.alphabet, &mut formulas)?;
            let property = property(formula, &self.alphabet, &mut formulas)
                .map_err(|error| error.at(self.text, line.span.start))?;
            Ok(Requirement {
                line: line.number,
                text: self.text[line.span.clone()].into(),
                property,
            })
        });
        translated.collect()
    }
}

fn propositions(lines: &[Line]) -> Result<Alphabet> {
    let tokens = lines.iter().flat_map(|line| &line.tokens);
    let names = tokens.filter_map(|token| match &token.symbol {
        Symbol::Name(name) => Some(name),
        _ => None,
    });
    Alphabet::propositions(names.collect::<IndexSet<_>>()).map_err(|error| {
        error.with_help("named events, listed with --alphabet, have no such limit")
    })
}

fn property(formula: Dual, alphabet: &Alphabet, formulas: &mut Formulas) -> Result<Property> {
    let automaton = translate(formula.holds, alphabet, formulas)?;
    // A deterministic automaton is its own best description of the other words.
    if automaton.is_deterministic()? {
        return Ok(automaton.into());
    }
    Ok(Property { automaton, negation: Some(translate(formula.fails, alphabet, formulas)?) })
}

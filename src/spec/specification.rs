//! A list of requirements, one formula a line, all of which must hold.

use std::slice;

use indexmap::IndexSet;

use super::formula::Formulas;
use super::lexer::{self, Line, Symbol};
use super::parser::{Dual, parse};
use super::tableau::{MAX_STATES, translate};
use super::words;
use crate::automata::{Alphabet, Document, Model, Property, Requirement};
use crate::{Error, Remedy, Result};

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

/// Reads formulas, one a line, and translates each alone. A lone formula gives an empty list.
///
/// Without an `alphabet`, each has only its own propositions, so together they may have any number.
pub(crate) fn read_apart(text: &str, alphabet: Option<&Alphabet>) -> Result<Vec<Requirement>> {
    let lines = resolved_lines(text, alphabet)?;
    if lines.len() == 1 { Ok(Vec::new()) } else { translate_each(text, &lines, alphabet) }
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
        let lines = resolved_lines(text, alphabet)?;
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
    fn conjunction(&mut self) -> Result<Property> {
        let parts: Vec<_> = self.lines.iter().map(|&(_, formula)| formula).collect();
        let all = Dual::all(&mut self.formulas, &parts)?;
        property(all, &self.alphabet, &mut self.formulas)
    }

    /// Each requirement on its own, over the alphabet of them all.
    pub fn requirements(&self) -> Result<Vec<Requirement>> {
        translate_each(self.text, self.lines.iter().map(|(line, _)| line), Some(&self.alphabet))
    }
}

fn resolved_lines(text: &str, alphabet: Option<&Alphabet>) -> Result<Vec<Line>> {
    let mut lines = lexer::lines(text)?;
    if lines.is_empty() {
        return Err(Error::input("there is no formula"));
    }
    words::resolve(text, &mut lines, alphabet)?;
    Ok(lines)
}

fn translate_each<'a>(
    text: &str,
    lines: impl IntoIterator<Item = &'a Line>,
    alphabet: Option<&Alphabet>,
) -> Result<Vec<Requirement>> {
    let mut states = 0;
    let translated = lines.into_iter().map(|line| {
        let locate = |error: Error| error.at(text, line.span.start);
        let own = || propositions(slice::from_ref(line)).map_err(locate);
        let alphabet = alphabet.cloned().map_or_else(own, Ok)?;
        // A fresh store, so that no automaton carries the guards of all the others.
        let mut formulas = Formulas::new(&alphabet);
        let formula = parse(text, line, &alphabet, &mut formulas)?;
        let property = property(formula, &alphabet, &mut formulas).map_err(locate)?;
        states += property.automaton.state_count();
        if states > MAX_STATES {
            let cause = format!("the formulas together pass the limit of {MAX_STATES} states");
            return Err(locate(Error::limit(cause).with_help("divide them among several files")));
        }
        Ok(Requirement { line: line.number, text: text[line.span.clone()].into(), property })
    });
    translated.collect()
}

fn propositions(lines: &[Line]) -> Result<Alphabet> {
    let tokens = lines.iter().flat_map(|line| &line.tokens);
    let names = tokens.filter_map(|token| match &token.symbol {
        Symbol::Name(name) => Some(name),
        _ => None,
    });
    Alphabet::propositions(names.collect::<IndexSet<_>>())
        .map_err(|error| error.with_remedy(Remedy::Events, "named events have no such limit"))
}

fn property(formula: Dual, alphabet: &Alphabet, formulas: &mut Formulas) -> Result<Property> {
    let automaton = translate(formula.holds, alphabet, formulas)?;
    // A deterministic automaton is its own best description of the other words.
    if automaton.is_deterministic()? {
        return Ok(automaton.into());
    }
    Ok(Property { automaton, negation: Some(translate(formula.fails, alphabet, formulas)?) })
}

//! A list of requirements, one formula a line, all of which must hold.

use std::slice;

use indexmap::IndexSet;

use super::syntax::{self, Statement};
use super::translate::{self, MAX_STATES};
use crate::automata::{Alphabet, Document, Model, Requirement};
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
///
/// # Errors
/// As for [`Specification::parse`] and [`Specification::conjunction`].
pub fn read(text: &str, alphabet: Option<&Alphabet>) -> Result<Document> {
    Specification::parse(text, alphabet)?.conjunction()
}

/// Requirements that are parsed, and not yet translated.
#[derive(Clone, Debug)]
pub struct Specification {
    text: String,
    alphabet: Option<Alphabet>,
    statements: Vec<Statement>,
}

impl Specification {
    /// Parses formulas, one a line. Their names are those of `alphabet`, or else propositions.
    ///
    /// # Errors
    /// If there is no formula, or one is malformed or nested too deeply.
    pub fn parse(text: &str, alphabet: Option<&Alphabet>) -> Result<Self> {
        let statements = syntax::parse(text, alphabet)?;
        Ok(Self { text: text.to_owned(), alphabet: alphabet.cloned(), statements })
    }

    /// How many requirements there are.
    pub fn requirement_count(&self) -> usize {
        self.statements.len()
    }

    /// The words that meet every requirement. If there are several, the document lists them too.
    ///
    /// # Errors
    /// If a name is not in the alphabet, or an automaton passes a limit.
    pub fn conjunction(&self) -> Result<Document> {
        let alphabet = self.alphabet_of(&self.statements)?;
        let whole = translate::property(&self.statements, &alphabet, &self.text)?;
        let several = self.requirement_count() > 1;
        let requirements = if several { self.translate_each(Some(&alphabet))? } else { Vec::new() };
        Ok(Document { requirements, ..Model::Omega(Box::new(whole)).into() })
    }

    /// Each requirement on its own. Unless an alphabet was given, each has only its own
    /// propositions, so together they may have any number.
    ///
    /// # Errors
    /// If a name is not in the alphabet, or an automaton passes a limit.
    pub fn requirements(&self) -> Result<Vec<Requirement>> {
        self.translate_each(None)
    }

    /// Each requirement on its own, over the alphabet of them all, so that one letter serves each.
    ///
    /// # Errors
    /// As for [`requirements`](Self::requirements), and if there are too many propositions.
    pub fn requirements_over_all_names(&self) -> Result<Vec<Requirement>> {
        self.translate_each(Some(&self.alphabet_of(&self.statements)?))
    }

    fn translate_each(&self, shared: Option<&Alphabet>) -> Result<Vec<Requirement>> {
        let mut states = 0;
        let mut translate = |statement: &Statement| {
            let alone = slice::from_ref(statement);
            let alphabet = shared.cloned().map_or_else(|| self.alphabet_of(alone), Ok)?;
            let property = translate::property(alone, &alphabet, &self.text)?;
            states += property.automaton.state_count();
            if states > MAX_STATES {
                let cause = format!("the formulas together pass the limit of {MAX_STATES} states");
                return Err(Error::limit(cause).with_help("divide them among several files"));
            }
            let text = self.text[statement.span.clone()].to_owned();
            Ok(Requirement { line: statement.line, text, property })
        };
        let located = |it| translate(it).map_err(|error| error.at(&self.text, it.span.start));
        self.statements.iter().map(located).collect()
    }

    /// The alphabet that was given, or else the propositions of `statements`.
    fn alphabet_of(&self, statements: &[Statement]) -> Result<Alphabet> {
        if let Some(alphabet) = &self.alphabet {
            return Ok(alphabet.clone());
        }
        let mut names = IndexSet::new();
        for statement in statements {
            statement.formula.for_each_name(&mut |name| _ = names.insert(name));
        }
        Alphabet::propositions(names)
            .map_err(|error| error.with_remedy(Remedy::Events, "named events have no such limit"))
    }
}

//! Whether every infinite word of a system has a property.
//!
//! Against a deterministic Büchi automaton, both are turned into tables and the core walks their
//! product in place. Otherwise the product with the complement is built and searched.

use std::borrow::Cow;

use super::acceptance::{Acceptance, Marks};
use super::automaton::{OmegaAutomaton, Property};
use super::cycles::Cycles;
use super::residuals::{Condition, Residuals};
use super::safra::cannot_determinize;
use super::tabulation::Tables;
use crate::Result;
use crate::automata::word::LassoBuf;
use crate::model::State;

impl Property {
    /// An automaton for all other words.
    ///
    /// # Errors
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if there is no negation and the
    /// automaton cannot be determinised.
    pub fn complement(&self) -> Result<OmegaAutomaton> {
        match &self.negation {
            Some(negation) => Ok(negation.clone()),
            None => Ok(self.automaton.determinized()?.into_owned().dual()),
        }
    }
}

impl OmegaAutomaton {
    /// A word that this automaton accepts and `spec` does not, if there is one.
    ///
    /// # Errors
    /// As [`Property::complement`], or if the product passes its limit.
    ///
    /// # Panics
    /// If the alphabets differ: [`check`](crate::verify::check) matches them by name.
    pub fn excluded_word(&self, spec: &Property) -> Result<Option<LassoBuf>> {
        assert_eq!(self.alphabet, spec.automaton.alphabet, "the alphabets differ");
        let complete = match &spec.negation {
            None => spec.automaton.determinized()?,
            Some(negation) => match spec.automaton.completed()? {
                Some(complete) => Cow::Owned(complete),
                None => return self.intersection(negation)?.reachable_lasso(),
            },
        };
        if let Some(buchi) = complete.deterministic_buchi()?
            && let Some(tables) = Tables::new(&*self.as_buchi()?, &buchi)?
        {
            return tables.excluded_word();
        }
        self.intersection(&complete.into_owned().dual())?.reachable_lasso()
    }

    /// A complete deterministic automaton for the same language, which starts in state 0.
    fn determinized(&self) -> Result<Cow<'_, Self>> {
        if self.is_complete()? {
            return Ok(Cow::Borrowed(self));
        } else if let Some(complete) = self.completed()? {
            return Ok(Cow::Owned(complete));
        }
        let residuals = Residuals::of(self, None)?;
        match residuals.minimal_weak()? {
            Some(minimal) => Ok(Cow::Owned(minimal)),
            None if matches!(residuals.condition, Condition::Exact) => {
                Ok(Cow::Owned(residuals.automaton))
            }
            None => Err(cannot_determinize()),
        }
    }

    /// This complete deterministic automaton with Büchi marks on states, where that is easy: the
    /// transitions on no rejecting cycle serve as marks if every accepting cycle has one.
    fn deterministic_buchi(&self) -> Result<Option<Cow<'_, Self>>> {
        if self.acceptance.is_generalized_buchi() {
            return self.as_buchi().map(Some);
        }
        let rejecting = Cycles::new(self).meeting(&self.acceptance.dual())?;
        let on_rejecting = self.transitions_in(&rejecting);
        let marked = self.blank(Acceptance::BUCHI).explore([State(0)], |source, state| {
            for (number, t) in self.numbers(source).zip(self.transitions(source)) {
                state.add(t.guard, Marks::buchi(!on_rejecting[number]), t.target);
            }
            Ok(())
        })?;
        let marked = marked.automaton;
        let unmarked = self.intersection(&marked.clone().dual())?;
        if unmarked.is_empty()? { Ok(Some(Cow::Owned(marked.to_buchi()?))) } else { Ok(None) }
    }
}

//! Checks one system against many properties of infinite words, and says as much as can be said:
//! where a counterexample breaks its property, and whether a requirement holds only vacuously.

use std::cell::OnceCell;

use super::counterexample::Counterexample;
use super::dead_ends::DeadEnds;
use super::matching::{read_over, relabelling};
use super::prefix;
use super::system::System;
use crate::automata::relabel::Relabelling;
use crate::automata::{LassoBuf, Model, OmegaAutomaton, Property};
use crate::spec::Claim;
use crate::{ErrorKind, Result};

/// Past this many transitions, it pays to make a formula deterministic, so that the product with
/// the system need not be stored. A judgement.
const LARGE_SYSTEM: usize = 1 << 14;

pub(crate) struct Checker<'a> {
    model: &'a Model,
    system: System<'a>,
    absent: &'a [String],
    trimmed: OnceCell<OmegaAutomaton>,
}

impl<'a> Checker<'a> {
    /// The `absent` names of a property may match nothing in `model`.
    pub fn new(model: &'a Model, dead_ends: DeadEnds, absent: &'a [String]) -> Result<Self> {
        Ok(Self { model, system: System::new(model, dead_ends)?, absent, trimmed: OnceCell::new() })
    }

    /// Whether the system has no infinite word.
    pub fn is_empty(&self) -> Result<bool> {
        self.system.automaton.is_empty()
    }

    /// A word of the system that `spec` rejects.
    pub fn refute_property(&self, spec: &Property) -> Result<Option<Counterexample>> {
        let spec = read_over(spec, self.model, &self.system, self.absent)?;
        let found = self.system.excluded_word(&spec)?;
        found.map(|word| self.shortened(&word, prefix::lost_words(&spec))).transpose()
    }

    /// A word of the system that breaks `claim`.
    pub fn refute(&self, claim: &Claim) -> Result<Option<Counterexample>> {
        let found = self.breach(claim)?;
        found.map(|word| self.shortened(&word, self.reached_violations(claim))).transpose()
    }

    /// Whether some premise of `claim` never occurs; `None` if finding out passes a limit.
    pub fn is_vacuous(&self, claim: &Claim) -> Result<Option<bool>> {
        let mut answer = Some(false);
        for never in claim.idle_premises() {
            match within_limits(self.breach(&never))? {
                Some(None) => return Ok(Some(true)),
                Some(Some(_)) => {}
                None => answer = None,
            }
        }
        Ok(answer)
    }

    /// Either translation can be exponentially larger than the other, so both are tried.
    fn breach(&self, claim: &Claim) -> Result<Option<LassoBuf>> {
        let system = &self.system.automaton;
        let by_violations =
            || system.intersection(&self.reached_violations(claim)?)?.accepted_lasso();
        let by_property = || {
            let property = claim.property()?;
            system.excluded_word(&*read_over(&property, self.model, &self.system, self.absent)?)
        };
        let found = if system.all_transitions().len() > LARGE_SYSTEM {
            within_limits(by_property())?.map_or_else(by_violations, Ok)
        } else {
            within_limits(by_violations())?.map_or_else(by_property, Ok)
        };
        self.system.or_higher(found?, || self.violations(claim, None))
    }

    fn reached_violations(&self, claim: &Claim) -> Result<OmegaAutomaton> {
        self.violations(claim, Some(self.trimmed()?))
    }

    fn violations(&self, claim: &Claim, system: Option<&OmegaAutomaton>) -> Result<OmegaAutomaton> {
        let letters = relabelling(claim.alphabet(), self.model, &self.system, self.absent)?;
        claim.violations(letters.unwrap_or_else(|| Relabelling::identity(claim.alphabet())), system)
    }

    fn trimmed(&self) -> Result<&OmegaAutomaton> {
        let build = || self.system.automaton.trimmed().map(|it| self.trimmed.get_or_init(|| it));
        self.trimmed.get().map_or_else(build, Ok)
    }

    /// A counterexample that begins with a shortest bad prefix if there is one, and else `word`.
    fn shortened(
        &self,
        word: &LassoBuf,
        violations: Result<OmegaAutomaton>,
    ) -> Result<Counterexample> {
        let found = violations.and_then(|it| prefix::shortest(self.trimmed()?, &it));
        let Some(found) = within_limits(found)?.flatten() else {
            return self.system.counterexample(word.stem(), word.cycle())?.spellable(self.model);
        };
        let whole = self.system.counterexample(&found.stem, &found.cycle)?.spellable(self.model)?;
        // A property that is lost only while the system idles has no step to blame.
        Ok(Counterexample {
            bad_prefix: Some(found.length).filter(|&it| it <= whole.stem.len()),
            ..whole
        })
    }
}

/// `None` if a limit was passed.
fn within_limits<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        other => other.map(Some),
    }
}

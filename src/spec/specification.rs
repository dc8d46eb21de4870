//! A file of requirements, all of which must hold.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::claim::Claim;
use super::resolve::{self, Purpose, Resolved, Survey};
use super::rules::{Rule, RuleOptions, RuleSet};
use super::syntax::{self, File};
use super::translate::{self, MAX_STATES};
use crate::automata::{Alphabet, Document, Model, Requirement};
use crate::memory::check_memory;
use crate::{Error, Remedy, Result};

/// What the smallest automaton takes, with its monitor and its report. Judged by measuring it.
const REQUIREMENT_BYTES: usize = 8 << 10;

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
    file: File,
    survey: Survey,
}

impl Specification {
    /// Parses formulas, one a line. Their names are those of `alphabet`, or else propositions.
    ///
    /// # Errors
    /// If there is no formula, or one is malformed, ill-typed or nested too deeply.
    pub fn parse(text: &str, alphabet: Option<&Alphabet>) -> Result<Self> {
        let file = syntax::parse(text, alphabet)?;
        let survey = resolve::survey(text, &file)?;
        Ok(Self { text: text.to_owned(), alphabet: alphabet.cloned(), file, survey })
    }

    /// The text that was parsed.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// How many requirements there are.
    pub fn requirement_count(&self) -> usize {
        self.file.statements.len()
    }

    /// Whether it has no declaration, unit, number, past operator, or window but on `F` and `G`.
    pub(crate) fn is_plain(&self) -> bool {
        let File { tick_nanoseconds, queue_limit, definitions, .. } = &self.file;
        let declares =
            tick_nanoseconds.is_some() || queue_limit.is_some() || !definitions.is_empty();
        !declares && !self.survey.is_extended
    }

    /// Whether it has a `tick`, or a bound with a unit.
    pub(crate) fn speaks_of_time(&self) -> bool {
        self.tick_nanoseconds().or(self.survey.common_nanoseconds).is_some()
    }

    /// The length of a tick, if it says.
    pub(crate) fn tick_nanoseconds(&self) -> Option<u64> {
        self.file.tick_nanoseconds
    }

    /// The greatest common divisor of the bounds that have a unit, if one is above 0.
    pub(crate) fn common_nanoseconds(&self) -> Option<u64> {
        self.survey.common_nanoseconds.filter(|&common| common > 0)
    }

    /// Whether a window has a bound above 0 with no unit, which means more or less with the tick.
    pub(crate) fn counts_ticks(&self) -> bool {
        self.survey.counts_ticks
    }

    /// Refuses a constant such as `False` or `1` that is spelt as one of `names`, which may be meant.
    pub(crate) fn refuse_constants_among(&self, names: &Alphabet) -> Result<()> {
        self.survey.constants.iter().try_for_each(|&offset| {
            let word = self.text[offset..]
                .split(|c: char| !c.is_alphanumeric())
                .next()
                .unwrap_or_default();
            names.position(word).map_or(Ok(()), |_| {
                let help =
                    format!("write \"{word}\" for the name, or spell the constant another way");
                let error =
                    Error::input(format!("{word} could be a constant or a name of the system"));
                Err(error.with_help(help).at(&self.text, offset))
            })
        })
    }

    /// The requirements with their names, types and units resolved. The names of the alphabet are
    /// the first signals, then the declared ones, and then the others in the order of their use.
    pub(crate) fn rules(&self, options: &RuleOptions) -> Result<RuleSet> {
        self.resolve(Purpose::Monitor(options)).map(|resolved| resolved.set)
    }

    fn resolve(&self, purpose: Purpose<'_>) -> Result<Resolved> {
        resolve::resolve(&self.text, &self.file, self.alphabet.as_ref(), &self.survey, purpose)
    }

    /// The words that meet every requirement. If there are several, the document lists them too.
    ///
    /// # Errors
    /// If a name is not in the alphabet, numbers are compared, a unit has no `tick`, or an automaton
    /// passes a limit.
    pub fn conjunction(&self) -> Result<Document> {
        let resolved = self.resolve(Purpose::Automaton)?;
        let alphabet = self.whole_alphabet(&resolved)?;
        let formulas = Vec::from_iter(resolved.set.rules.iter().map(|rule| &rule.formula));
        let whole = translate::property(&formulas, &resolved.set.signals, &alphabet)?;
        let several = self.requirement_count() > 1;
        let requirements = if several { self.translate_each(true)? } else { Vec::new() };
        Ok(Document { requirements, ..Model::Omega(Box::new(whole)).into() })
    }

    /// Each requirement on its own. Unless an alphabet was given, each has only its own
    /// propositions, so together they may have any number.
    ///
    /// # Errors
    /// As for [`conjunction`](Self::conjunction).
    pub fn requirements(&self) -> Result<Vec<Requirement>> {
        self.translate_each(false)
    }

    /// Each requirement on its own, over the alphabet of them all, so that one letter serves each.
    ///
    /// # Errors
    /// As for [`requirements`](Self::requirements), and if there are too many propositions.
    pub fn requirements_over_all_names(&self) -> Result<Vec<Requirement>> {
        self.translate_each(true)
    }

    /// Whether the conjunction is sure to pass a limit, which is seen without building it. The
    /// sizes of requirements that share no proposition multiply.
    pub(crate) fn is_plainly_too_large(&self) -> bool {
        if self.requirement_count() < 2 || self.alphabet.as_ref().is_some_and(Alphabet::has_events)
        {
            return false;
        }
        let mut apart = match self.requirements() {
            Ok(apart) => apart,
            Err(error) => return error.kind() == crate::ErrorKind::Limit,
        };
        apart.sort_by_key(|it| std::cmp::Reverse(it.property.automaton.state_count()));
        let mut taken = BTreeSet::new();
        let independent = apart.iter().map(|it| &it.property.automaton).filter(|it| {
            let is_free = it.alphabet.names().all(|name| !taken.contains(name));
            taken.extend(it.alphabet.names().filter(|_| is_free));
            is_free
        });
        // One state of each may be a sink, which they all share.
        let sizes = independent.map(|it| it.state_count().saturating_sub(1).max(1));
        sizes.fold(1, usize::saturating_mul) > MAX_STATES
    }

    fn translate_each(&self, over_all_names: bool) -> Result<Vec<Requirement>> {
        check_memory(self.requirement_count() * REQUIREMENT_BYTES)?;
        let mut states = 0;
        self.map_claims(over_all_names, |Rule { name, line, text, .. }, claim| {
            let property = claim.property()?;
            states += property.automaton.state_count();
            if states > MAX_STATES {
                let cause = format!("the formulas together pass the limit of {MAX_STATES} states");
                return Err(Error::limit(cause).with_help("divide them among several files"));
            }
            Ok(Requirement { name: name.clone(), line: *line, text: text.clone(), property })
        })
    }

    /// What `job` makes of each requirement, which is over all the names or else its own. An error
    /// points at the name that it is about, or else at its requirement.
    pub(crate) fn map_claims<T>(
        &self,
        over_all_names: bool,
        mut job: impl FnMut(&Rule, Claim) -> Result<T>,
    ) -> Result<Vec<T>> {
        let resolved = self.resolve(Purpose::Automaton)?;
        let shared = over_all_names.then(|| self.whole_alphabet(&resolved)).transpose()?;
        let Resolved { set, reads } = &resolved;
        let signals = Rc::from(&set.signals[..]);
        let run = |(index, rule): (usize, &Rule)| {
            let own = || self.alphabet_of(set, reads[index].keys().copied());
            let claim = |alphabet| Claim {
                formula: rule.formula.clone(),
                alphabet,
                signals: Rc::clone(&signals),
            };
            let outcome =
                shared.clone().map_or_else(own, Ok).map(claim).and_then(|claim| job(rule, claim));
            outcome.map_err(|error| {
                let is_subject = |signal: usize| Some(&*signals[signal].name) == error.subject();
                let name = reads[index].iter().find(|it| is_subject(*it.0)).map(|it| *it.1);
                error.at(&self.text, name.unwrap_or(self.file.statements[index].offset))
            })
        };
        set.rules.iter().enumerate().map(run).collect()
    }

    fn whole_alphabet(&self, resolved: &Resolved) -> Result<Alphabet> {
        let read: BTreeSet<_> = resolved.reads.iter().flat_map(|it| it.keys()).copied().collect();
        self.alphabet_of(&resolved.set, read.into_iter())
    }

    /// The alphabet that was given, or else `signals` as propositions.
    fn alphabet_of(&self, set: &RuleSet, signals: impl Iterator<Item = usize>) -> Result<Alphabet> {
        if let Some(alphabet) = &self.alphabet {
            return Ok(alphabet.clone());
        }
        Alphabet::propositions(signals.map(|signal| &set.signals[signal].name))
            .map_err(|error| error.with_remedy(Remedy::Events, "named events have no such limit"))
    }
}

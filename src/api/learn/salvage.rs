//! Keeping the best model so far when the black box fails.
//!
//! A learner hands over what it has when its budget ends, but not when its teacher fails. So the
//! failure is shown to it as the end of the budget, and kept here for the report.

use crate::learn::{Comparison, Evidence, Kind, Learned, Meter, Teacher};
use crate::{Error, ErrorKind, Result};

/// A teacher whose failure looks like the end of the budget.
pub(super) struct Salvage<'a, K: Kind> {
    teacher: &'a mut dyn Teacher<K>,
    /// Whether equivalence queries reach the teacher.
    compares: bool,
    has_answered: bool,
    failure: Option<Error>,
    /// The latest hypothesis, as a learner that finds a contradiction returns only the error.
    latest: Option<K::Hypothesis>,
}

/// How a run ended.
pub(super) struct Ending<M> {
    /// Nothing, if the run failed before there was anything to keep.
    pub learned: Option<Learned<M>>,
    pub failure: Option<Error>,
    /// Whether the failure is that the learner found the answers to contradict each other.
    pub is_contradiction: bool,
}

impl<'a, K: Kind<Hypothesis: Clone>> Salvage<'a, K> {
    pub fn new(teacher: &'a mut dyn Teacher<K>, compares: bool) -> Self {
        Self { teacher, compares, has_answered: false, failure: None, latest: None }
    }

    /// The ending of a run on this teacher whose learner returned `outcome`.
    pub fn end(
        self,
        outcome: Result<Learned<K::Hypothesis>>,
        meter: &Meter,
    ) -> Ending<K::Hypothesis> {
        let (learned, failure, is_contradiction) = match (outcome, self.failure) {
            (Ok(learned), None) => (Some(learned), None, false),
            // A learner that has finished could do without the query, and its evidence says so.
            (Ok(learned), Some(_)) if !matches!(learned.evidence, Evidence::Unfinished(_)) => {
                (Some(learned), None, false)
            }
            (outcome, Some(error)) => {
                (outcome.ok().filter(|_| self.has_answered), Some(error), false)
            }
            (Err(error), None) => {
                let (evidence, counts) = (Evidence::Unfinished(summary(&error)), meter.counts());
                let is_contradiction = error.kind() == ErrorKind::Oracle;
                (
                    self.latest.map(|model| Learned { model, evidence, counts }),
                    Some(error),
                    is_contradiction,
                )
            }
        };
        Ending { learned, failure, is_contradiction }
    }

    fn keep_failure<T>(&mut self, outcome: Result<T>) -> Result<T> {
        self.has_answered |= outcome.is_ok();
        outcome.map_err(|error| match error.kind() {
            ErrorKind::Budget => error,
            _ => Error::budget(summary(self.failure.insert(error))),
        })
    }
}

fn summary(error: &Error) -> String {
    error.cause().lines().next().unwrap_or_default().into()
}

impl<K: Kind<Hypothesis: Clone>> Teacher<K> for Salvage<'_, K> {
    fn ask(&mut self, query: &K::Query) -> Result<K::Answer> {
        let outcome = self.teacher.ask(query);
        self.keep_failure(outcome)
    }

    fn ask_each(
        &mut self,
        queries: &[K::Query],
        answered: &mut dyn FnMut(usize, K::Answer) -> Result<()>,
    ) -> Result<()> {
        if queries.is_empty() {
            return Ok(());
        }
        let outcome = self.teacher.ask_each(queries, answered);
        self.keep_failure(outcome)
    }

    fn parallelism(&self) -> usize {
        self.teacher.parallelism()
    }

    fn compare(&mut self, hypothesis: &K::Hypothesis) -> Result<Comparison<K::Query>> {
        if !self.is_reliable() {
            self.latest = Some(hypothesis.clone());
        }
        if !self.compares {
            return Ok(Comparison::Unknown);
        }
        let outcome = self.teacher.compare(hypothesis);
        self.keep_failure(outcome)
    }

    fn is_reliable(&self) -> bool {
        self.teacher.is_reliable()
    }

    fn is_stored(&self, query: &K::Query) -> bool {
        self.teacher.is_stored(query)
    }

    fn stored(&self) -> Vec<K::Query> {
        self.teacher.stored()
    }
}

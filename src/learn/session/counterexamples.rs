//! Getting counterexamples that the teacher's own answers bear out.

use super::{Record, Session};
use crate::learn::{Comparison, Kind, Purpose, Query};
use crate::{Error, Result};

impl<K: Kind> Session<'_, K> {
    /// The first of `tests` whose confirmed answer is not the `expected` one.
    pub fn first_failure(
        &mut self,
        tests: impl IntoIterator<Item = K::Query>,
        expected: impl Fn(&K::Query) -> K::Answer,
    ) -> Result<Option<K::Query>> {
        let mut tests = tests.into_iter().peekable();
        while tests.peek().is_some() {
            self.meter.check()?;
            let batch: Vec<_> = tests.by_ref().take(self.batch_size()).collect();
            let answers = self.ask_all(batch.iter().cloned(), Purpose::Testing)?;
            for (test, answer) in batch.into_iter().zip(answers) {
                let expected = expected(&test);
                if answer != expected && self.confirm(&test)? != expected {
                    return Ok(Some(test));
                }
            }
        }
        Ok(None)
    }
}

impl<K: Kind<Answer = bool>> Session<'_, K> {
    /// Whether a confirmed answer to `query` differs from what a hypothesis has `claimed`.
    pub fn refutes(&mut self, query: &K::Query, claimed: bool) -> Result<bool> {
        Ok(self.known(query) != Some(&claimed) && self.confirm(query)? != claimed)
    }

    /// An equivalence query about a `hypothesis` that `accepts` some queries.
    ///
    /// The answer to a counterexample is remembered. It is an error if the teacher's answer
    /// agrees with the hypothesis after all, as no learner could make progress then.
    pub fn compare(
        &mut self,
        hypothesis: &K::Hypothesis,
        accepts: impl FnOnce(&K::Query) -> bool,
    ) -> Result<Comparison<K::Query>> {
        self.meter.charge_equivalence()?;
        let comparison = self.teacher.compare(hypothesis)?;
        let Comparison::Different(query) = &comparison else { return Ok(comparison) };
        if query.spelling().any(|letter| u64::from(letter.0) >= self.alphabet.letter_count()) {
            return Err(Error::oracle("a counterexample has a letter outside the alphabet"));
        }
        let accepted = accepts(query);
        if self.is_reliable() {
            self.records.entry(query.clone()).or_insert(Record::first(!accepted));
        }
        if self.confirm(query)? == accepted && self.dispute(query)? == accepted {
            let (query, verb) =
                (query.describe(self.alphabet), if accepted { "accept" } else { "reject" });
            return Err(Error::oracle(format!(
                "the teacher gave {query} as a counterexample, but its own answer and the \
                 hypothesis both {verb} it"
            ))
            .with_help("membership and equivalence queries must be about the same language"));
        }
        Ok(comparison)
    }
}

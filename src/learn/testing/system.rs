//! Where tests are run and judged.

use crate::Result;
use crate::learn::{Kind, Purpose, Session};

/// The target behind its session, beside the hypothesis that it is compared with.
pub(crate) trait SystemUnderTest<Q> {
    /// How many tests it runs at once.
    fn parallelism(&self) -> usize;

    /// Whether the answer to `test` is known, so that it is free.
    fn knows(&self, test: &Q) -> bool;

    /// Whether the answer to `test` would come from an earlier run, and not from the target.
    fn is_stored(&self, _test: &Q) -> bool {
        false
    }

    /// Takes in the answers from earlier runs that no query has called for, as if they were tests.
    fn recall(&mut self) -> Result<Option<Q>> {
        Ok(None)
    }

    /// Runs `tests`, known or not, and gives a query on which the hypothesis is confirmed to be
    /// wrong, if any is.
    fn first_failure(&mut self, tests: &[Q]) -> Result<Option<Q>>;
}

/// A target with Boolean answers.
pub(crate) struct Acceptor<'a, 'b, K: Kind<Answer = bool>> {
    pub session: &'a mut Session<'b, K>,
    /// The answers of the hypothesis.
    pub accepts: &'a dyn Fn(&K::Query) -> bool,
}

impl<K: Kind<Answer = bool>> SystemUnderTest<K::Query> for Acceptor<'_, '_, K> {
    fn parallelism(&self) -> usize {
        self.session.teacher.parallelism()
    }

    fn knows(&self, test: &K::Query) -> bool {
        self.session.known(test).is_some()
    }

    fn is_stored(&self, test: &K::Query) -> bool {
        self.session.teacher.is_stored(test)
    }

    fn recall(&mut self) -> Result<Option<K::Query>> {
        let stored = self.session.recall()?;
        self.first_failure(&stored)
    }

    fn first_failure(&mut self, tests: &[K::Query]) -> Result<Option<K::Query>> {
        self.session.meter().check()?;
        let answers = self.session.ask_all(tests.iter().cloned(), Purpose::Testing)?;
        for (test, answer) in tests.iter().zip(answers) {
            let expected = (self.accepts)(test);
            if answer != expected && self.session.confirm(test)? != expected {
                return Ok(Some(test.clone()));
            }
        }
        Ok(None)
    }
}

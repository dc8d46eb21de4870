//! A learner's conversation with its teacher: every answer is remembered and paid for once.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Comparison, Kind, Meter, Purpose, Query, Teacher};
use crate::Result;

/// A teacher behind a cache and a [`Meter`].
pub struct Session<'a, K: Kind> {
    teacher: &'a mut dyn Teacher<K>,
    meter: Meter,
    answers: IndexMap<K::Query, K::Answer, FxBuildHasher>,
}

impl<'a, K: Kind> Session<'a, K> {
    /// A session in which nothing has been asked.
    pub fn new(teacher: &'a mut dyn Teacher<K>, meter: &Meter) -> Self {
        Self { teacher, meter: meter.clone(), answers: IndexMap::default() }
    }

    /// The answer to `query`, which reaches the teacher only if it is new.
    pub fn ask(&mut self, query: K::Query, purpose: Purpose) -> Result<K::Answer> {
        if let Some(answer) = self.answers.get(&query) {
            return Ok(answer.clone());
        }
        self.meter.charge(purpose, query.symbols())?;
        let answer = self.teacher.ask(&query)?;
        self.answers.insert(query, answer.clone());
        Ok(answer)
    }

    /// An equivalence query.
    pub fn compare(&mut self, hypothesis: &K::Hypothesis) -> Result<Comparison<K::Query>> {
        self.meter.charge_equivalence()?;
        self.teacher.compare(hypothesis)
    }
}

impl<K: Kind> std::fmt::Debug for Session<'_, K> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Session").field("meter", &self.meter).finish_non_exhaustive()
    }
}

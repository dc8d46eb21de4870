//! A session as the learners of languages use it, whose answers are yes or no.

use indexmap::map::Entry;

use super::asking::Session;
use super::cache::{AnswerMap, Record};
use crate::automata::Alphabet;
use crate::learn::{Comparison, Evidence, Kind, Learned, Meter, Purpose, Query, Teacher};
use crate::{Error, Result};

/// Queries handed at once to each parallel job. A judgement: enough to even out their speeds, and
/// few enough that a cancellation is soon noticed.
const QUERIES_PER_JOB: usize = 4;

impl<'a, K: Kind<Answer = bool>> Session<'a, K> {
    /// A session in which nothing has been asked.
    pub fn new(teacher: &'a mut dyn Teacher<K>, alphabet: &'a Alphabet, meter: &'a Meter) -> Self {
        Self::with_cache(teacher, alphabet, meter, AnswerMap::default())
    }

    /// Runs a learner to its end, and returns it with the [evidence](Self::conclude) for its model.
    ///
    /// The teacher's first contradiction casts doubt on all that was confirmed before it. So a new
    /// learner from `start` then takes over, and confirms those answers again as it meets them.
    pub fn drive<L>(
        &mut self,
        mut start: impl FnMut() -> L,
        mut run: impl FnMut(&mut L, &mut Self) -> Result<Evidence>,
    ) -> Result<Learned<L>> {
        loop {
            let mut model = start();
            let outcome = run(&mut model, self);
            if !std::mem::take(&mut self.restarting) {
                let evidence = self.conclude(outcome)?;
                return Ok(Learned { model, evidence, counts: self.meter().counts() });
            }
        }
    }

    /// The remembered answer to `query`.
    pub fn known(&self, query: &K::Query) -> Option<bool> {
        self.cache.get(query).map(|record| record.answer)
    }

    /// The remembered answers in the order of asking, from number `first` on.
    pub fn answers(&self, first: usize) -> impl ExactSizeIterator<Item = (&K::Query, bool)> {
        let records = &self.cache[first.min(self.cache.len())..];
        records.iter().map(|(query, record)| (query, record.answer))
    }

    /// The answer to `query`, which reaches the teacher only if it is new.
    pub fn ask(&mut self, query: K::Query, purpose: Purpose) -> Result<bool> {
        let key = self.key(query, purpose)?;
        Ok(self.cache[key].answer)
    }

    /// The answers to independent queries, which keep all of the teacher's jobs busy.
    pub fn ask_all(
        &mut self,
        queries: impl IntoIterator<Item = K::Query>,
        purpose: Purpose,
    ) -> Result<Vec<bool>> {
        let jobs = self.teacher.parallelism();
        if jobs <= 1 {
            return queries.into_iter().map(|query| self.ask(query, purpose)).collect();
        }
        let (mut queries, mut answers) = (queries.into_iter().peekable(), Vec::new());
        while queries.peek().is_some() {
            let (mut taken, mut batch) = (Vec::new(), Vec::new());
            while batch.len() < jobs * QUERIES_PER_JOB
                && let Some(query) = queries.next()
            {
                if self.known(&query).is_none() && !batch.contains(&query) {
                    batch.push(query.clone());
                }
                taken.push(query);
            }
            self.send(&batch, purpose)?;
            answers.extend(taken.iter().map(|query| self.cache[query].answer));
        }
        Ok(answers)
    }

    /// The answer to `query`, asked often enough to build on. Only call it within
    /// [`drive`](Self::drive): the teacher's first contradiction is an error that restarts the
    /// learner. After that, a confirmed answer is final.
    pub fn confirm(&mut self, query: &K::Query) -> Result<bool> {
        self.ask_again(query, Self::confirm_key)
    }

    /// Whether a confirmed answer to `query` differs from what a hypothesis has `claimed`.
    pub fn refutes(&mut self, query: &K::Query, claimed: bool) -> Result<bool> {
        Ok(self.known(query) != Some(claimed) && self.confirm(query)? != claimed)
    }

    /// An equivalence query about a `hypothesis` that `accepts` some queries.
    ///
    /// The answer to a counterexample is remembered. It is an error if the teacher's answer
    /// agrees with the hypothesis after all, as no learner could make progress then.
    pub fn compare(
        &mut self,
        hypothesis: &K::Hypothesis,
        accepts: &dyn Fn(&K::Query) -> bool,
    ) -> Result<Comparison<K::Query>> {
        let comparison = self.ask_equivalence(hypothesis)?;
        let Comparison::Different(query) = &comparison else { return Ok(comparison) };
        let accepted = accepts(query);
        if self.teacher.is_reliable() {
            self.cache.entry(query.clone()).or_insert(Record::first(!accepted));
        }
        if self.confirm(query)? == accepted && self.ask_again(query, Self::dispute_key)? == accepted
        {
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

    /// As [`Teacher::ask_each`], for an outer learner that has paid for `queries` and holds its own
    /// votes. What a reliable teacher has already answered is refunded instead of asked.
    pub fn relay(
        &mut self,
        queries: Vec<K::Query>,
        answered: &mut dyn FnMut(usize, bool) -> Result<()>,
    ) -> Result<()> {
        let (mut positions, mut unknown) = (Vec::new(), Vec::new());
        for (position, query) in queries.into_iter().enumerate() {
            if let Some(answer) = self.known(&query).filter(|_| self.teacher.is_reliable()) {
                self.meter().refund(query.symbols());
                answered(position, answer)?;
            } else {
                positions.push(position);
                unknown.push(query);
            }
        }
        self.teacher.ask_each(&unknown, &mut |index, answer| {
            self.cache.entry(unknown[index].clone()).or_insert(Record::first(answer));
            answered(positions[index], answer)
        })
    }

    /// The key of `query`, which is asked if it is new. Most queries come this way, so it hashes
    /// each once and copies none.
    fn key(&mut self, query: K::Query, purpose: Purpose) -> Result<usize> {
        let meter = self.meter();
        let entry = self.cache.entry(query);
        let key = entry.index();
        if let Entry::Vacant(entry) = entry {
            meter.charge(purpose, entry.key().symbols())?;
            let answer = self.teacher.ask(entry.key())?;
            entry.insert(Record::first(answer));
        }
        Ok(key)
    }

    /// The answer to `query` after `repeat` has asked it as often as it sees fit.
    fn ask_again(
        &mut self,
        query: &K::Query,
        repeat: fn(&mut Self, usize) -> Result<()>,
    ) -> Result<bool> {
        let (key, was_noisy) = (self.key(query.clone(), Purpose::Learning)?, self.is_noisy());
        repeat(self, key)?;
        if self.is_noisy() && !was_noisy {
            self.restarting = true;
            let query = query.describe(self.alphabet);
            return Err(Error::oracle(format!("the answer about {query} changed")));
        }
        Ok(self.cache[key].answer)
    }
}

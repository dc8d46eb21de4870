//! A learner's conversation with its teacher: every answer is remembered and paid for once.

mod counterexamples;
mod noise;

use std::hash::Hash;

use indexmap::map::Entry;
use indexmap::{Equivalent, IndexMap};
use rustc_hash::FxBuildHasher;

use super::batch::ask_batch;
use super::{Evidence, Kind, Learned, Meter, Purpose, Query, Teacher};
use crate::automata::Alphabet;
use crate::{ErrorKind, Result};

/// A teacher behind a cache and a [`Meter`], on which the learners are built.
pub(crate) struct Session<'a, K: Kind> {
    teacher: &'a mut dyn Teacher<K>,
    alphabet: &'a Alphabet,
    meter: Meter,
    records: IndexMap<K::Query, Record<K::Answer>, FxBuildHasher>,
    /// How many replies have lost a vote.
    outvoted: usize,
    /// Whether the error on its way up asks [`Session::drive`] to start again.
    restarting: bool,
}

/// An answer, and how many times in a row it counts as given.
struct Record<A> {
    answer: A,
    votes: u8,
}

impl<A> Record<A> {
    fn first(answer: A) -> Self {
        Self { answer, votes: 1 }
    }
}

impl<'a, K: Kind> Session<'a, K> {
    /// Queries handed at once to each parallel job: enough to even out their speeds, and few
    /// enough that an interrupt is soon noticed.
    const QUERIES_PER_JOB: usize = 4;

    /// A session in which nothing has been asked. The alphabet names letters in messages.
    pub fn new(teacher: &'a mut dyn Teacher<K>, alphabet: &'a Alphabet, meter: &Meter) -> Self {
        let (meter, records) = (meter.clone(), IndexMap::default());
        Self { teacher, alphabet, meter, records, outvoted: 0, restarting: false }
    }

    /// Runs a learner to its end, and returns it with the evidence for its model.
    ///
    /// At the budget or an interrupt the evidence is [`Evidence::Unfinished`]. When
    /// [`confirm`](Self::confirm) withdraws an answer that the learner may have built on, a new
    /// learner from `start` is run on the corrected answers.
    pub fn drive<L>(
        &mut self,
        mut start: impl FnMut() -> L,
        mut run: impl FnMut(&mut L, &mut Self) -> Result<Evidence>,
    ) -> Result<Learned<L>> {
        loop {
            let mut learner = start();
            let evidence = match run(&mut learner, self) {
                Ok(evidence) => evidence.despite_noise(self.outvoted),
                Err(_) if std::mem::take(&mut self.restarting) => continue,
                Err(error) if error.kind() == ErrorKind::Budget => {
                    Evidence::Unfinished(error.cause().to_owned())
                }
                Err(error) => return Err(error),
            };
            return Ok(Learned { model: learner, evidence, counts: self.meter.counts() });
        }
    }

    /// The running cost.
    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    /// How many queries the teacher answers at once.
    pub fn parallelism(&self) -> usize {
        self.teacher.parallelism()
    }

    /// Whether the teacher's answers need no confirming.
    pub fn is_reliable(&self) -> bool {
        self.teacher.is_reliable()
    }

    /// The remembered answer to `query`.
    pub fn known(&self, query: &(impl Hash + Equivalent<K::Query> + ?Sized)) -> Option<&K::Answer> {
        self.records.get(query).map(|record| &record.answer)
    }

    /// The remembered answers in the order of asking, from number `first` on.
    pub fn answers(&self, first: usize) -> impl ExactSizeIterator<Item = (&K::Query, &K::Answer)> {
        let records = &self.records[first.min(self.records.len())..];
        records.iter().map(|(query, record)| (query, &record.answer))
    }

    /// The answer to `query`, which reaches the teacher only if it is new.
    pub fn ask(&mut self, query: K::Query, purpose: Purpose) -> Result<K::Answer> {
        match self.records.entry(query) {
            Entry::Occupied(entry) => Ok(entry.get().answer.clone()),
            Entry::Vacant(entry) => {
                self.meter.charge(purpose, entry.key().symbols())?;
                let answer = self.teacher.ask(entry.key())?;
                Ok(entry.insert(Record::first(answer)).answer.clone())
            }
        }
    }

    /// The answers to independent queries, which keep all of the teacher's jobs busy.
    pub fn ask_all(
        &mut self,
        queries: impl IntoIterator<Item = K::Query>,
        purpose: Purpose,
    ) -> Result<Vec<K::Answer>> {
        let batch_size = self.batch_size();
        let mut queries = queries.into_iter().peekable();
        let mut answers = Vec::with_capacity(queries.size_hint().0);
        if batch_size == 1 {
            for query in queries {
                answers.push(self.ask(query, purpose)?);
            }
            return Ok(answers);
        }
        while queries.peek().is_some() {
            let (mut taken, mut batch) = (Vec::new(), Vec::new());
            while batch.len() < batch_size
                && let Some(query) = queries.next()
            {
                if self.known(&query).is_none() && !batch.contains(&query) {
                    batch.push(query.clone());
                }
                taken.push(query);
            }
            ask_batch(self.teacher, &self.meter, &batch, purpose, |query, answer| {
                self.records.insert(query.clone(), Record::first(answer));
                Ok(())
            })?;
            answers.extend(taken.iter().map(|query| self.records[query].answer.clone()));
        }
        Ok(answers)
    }

    fn batch_size(&self) -> usize {
        match self.parallelism() {
            0 | 1 => 1,
            jobs => jobs * Self::QUERIES_PER_JOB,
        }
    }
}

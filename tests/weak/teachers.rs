//! Teachers that are slow, noisy or unhelpful in the ways that real ones are.

use std::collections::HashMap;

use lariat::Result;
use lariat::automata::{Alphabet, DeterministicBuf, LassoBuf, Word};
use lariat::learn::{Algorithm, Comparison, Dfa, Kind, Learned, Options, Teacher, Weak, dfa, weak};
use rand::RngExt;

use crate::common::{Rng, rng};

pub const ALGORITHMS: [Algorithm; 2] = [Algorithm::Tree, Algorithm::Table];

pub fn options(algorithm: Algorithm, seed: u64) -> Options {
    Options { algorithm, seed, ..Options::default() }
}

/// A kind of language that a table can stand for.
pub trait Tabular: Kind<Answer = bool, Hypothesis = DeterministicBuf> + Sized {
    fn accepts(table: &DeterministicBuf, query: &Self::Query) -> bool;

    fn learn(
        teacher: &mut dyn Teacher<Self>,
        alphabet: &Alphabet,
        options: &Options,
    ) -> Result<Learned<DeterministicBuf>>;
}

impl Tabular for Dfa {
    fn accepts(table: &DeterministicBuf, word: &Word) -> bool {
        table.view().accepts_word(word)
    }

    fn learn(
        teacher: &mut dyn Teacher<Self>,
        alphabet: &Alphabet,
        options: &Options,
    ) -> Result<Learned<DeterministicBuf>> {
        dfa::learn(teacher, alphabet, options)
    }
}

impl Tabular for Weak {
    fn accepts(table: &DeterministicBuf, lasso: &LassoBuf) -> bool {
        table.view().accepts_lasso(lasso.view())
    }

    fn learn(
        teacher: &mut dyn Teacher<Self>,
        alphabet: &Alphabet,
        options: &Options,
    ) -> Result<Learned<DeterministicBuf>> {
        weak::learn(teacher, alphabet, options)
    }
}

/// Answers for a table, cannot compare, and counts what it is asked.
pub struct BlackBox<'a, K: Kind> {
    pub target: &'a DeterministicBuf,
    /// The share of answers that are wrong.
    pub noise: f64,
    pub jobs: usize,
    pub reliable: bool,
    pub asked: HashMap<K::Query, u64>,
    pub largest_batch: usize,
    rng: Rng,
}

impl<'a, K: Kind> BlackBox<'a, K> {
    pub fn new(target: &'a DeterministicBuf, seed: u64) -> Self {
        let (asked, rng) = (HashMap::new(), rng(seed));
        Self { target, noise: 0.0, jobs: 1, reliable: false, asked, largest_batch: 0, rng }
    }
}

impl<K: Tabular> Teacher<K> for BlackBox<'_, K> {
    fn ask(&mut self, query: &K::Query) -> Result<bool> {
        *self.asked.entry(query.clone()).or_default() += 1;
        Ok(K::accepts(self.target, query) != self.rng.random_bool(self.noise))
    }

    /// The last query is answered first.
    fn ask_each(
        &mut self,
        queries: &[K::Query],
        answered: &mut dyn FnMut(usize, bool) -> Result<()>,
    ) -> Result<()> {
        self.largest_batch = self.largest_batch.max(queries.len());
        queries.iter().enumerate().rev().try_for_each(|(at, query)| answered(at, self.ask(query)?))
    }

    fn parallelism(&self) -> usize {
        self.jobs
    }

    fn is_reliable(&self) -> bool {
        self.reliable
    }
}

/// Answers membership queries as `members` does, and equivalence queries with `compare`.
pub struct Comparing<T, F> {
    pub members: T,
    pub compare: F,
}

impl<K, T, F> Teacher<K> for Comparing<T, F>
where
    K: Tabular,
    T: Teacher<K>,
    F: FnMut(&DeterministicBuf) -> Result<Comparison<K::Query>>,
{
    fn ask(&mut self, query: &K::Query) -> Result<bool> {
        self.members.ask(query)
    }

    fn compare(&mut self, hypothesis: &DeterministicBuf) -> Result<Comparison<K::Query>> {
        (self.compare)(hypothesis)
    }

    fn is_reliable(&self) -> bool {
        self.members.is_reliable()
    }
}

//! Counting the different trees that reach a teacher.
//!
//! The learner of words and each search remember their own answers, so now and then both ask
//! about the same tree, and both count it as new.

use std::hash::{BuildHasher, RandomState};

use rustc_hash::FxHashSet;

use crate::Result;
use crate::automata::{DeterministicBuf, TreeBuf};
use crate::learn::{Comparison, Counts, Teacher, Trees};

/// A teacher, and a fingerprint of each tree that it was asked about.
pub(super) struct Ledger<'a> {
    teacher: &'a mut dyn Teacher<Trees>,
    hasher: RandomState,
    asked: FxHashSet<u64>,
}

impl<'a> Ledger<'a> {
    pub fn new(teacher: &'a mut dyn Teacher<Trees>) -> Self {
        Self { teacher, hasher: RandomState::new(), asked: FxHashSet::default() }
    }

    /// Counts as repeats the queries that were taken for new ones.
    pub fn correct(&self, counts: &mut Counts) {
        let distinct = (self.asked.len() as u64).saturating_sub(counts.test_queries);
        let repeats = counts.membership_queries.saturating_sub(distinct);
        counts.membership_queries -= repeats;
        counts.repeated_queries += repeats;
    }
}

impl Teacher<Trees> for Ledger<'_> {
    fn ask(&mut self, tree: &TreeBuf) -> Result<bool> {
        self.asked.insert(self.hasher.hash_one(tree));
        self.teacher.ask(tree)
    }

    fn ask_each(
        &mut self,
        trees: &[TreeBuf],
        answered: &mut dyn FnMut(usize, bool) -> Result<()>,
    ) -> Result<()> {
        self.asked.extend(trees.iter().map(|tree| self.hasher.hash_one(tree)));
        self.teacher.ask_each(trees, answered)
    }

    fn parallelism(&self) -> usize {
        self.teacher.parallelism()
    }

    fn compare(&mut self, hypothesis: &DeterministicBuf) -> Result<Comparison<TreeBuf>> {
        self.teacher.compare(hypothesis)
    }

    fn is_reliable(&self) -> bool {
        self.teacher.is_reliable()
    }
}

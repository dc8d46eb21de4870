//! Sharing answers between the learner of words and the searches.
//!
//! Each remembers its own answers in a [`Session`](crate::learn::Session), and now and then two ask
//! about the same tree. When one of them repeats itself, though, it wants the answer confirmed.

use std::hash::{BuildHasher, RandomState};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Result;
use crate::automata::{DeterministicBuf, TreeBuf};
use crate::learn::{Comparison, Meter, Query, Teacher, Trees};

/// A keyed hash that stands for a tree, and is too long to collide.
type Fingerprint = [u64; 2];

/// A teacher that is not asked what it has told another session.
pub(super) struct Ledger<'a> {
    teacher: &'a mut dyn Teacher<Trees>,
    meter: &'a Meter,
    hasher: RandomState,
    answers: FxHashMap<Fingerprint, bool>,
    /// The trees of the session that is asking.
    asked: FxHashSet<Fingerprint>,
}

impl<'a> Ledger<'a> {
    pub fn new(teacher: &'a mut dyn Teacher<Trees>, meter: &'a Meter) -> Self {
        let (hasher, answers, asked) = Default::default();
        Self { teacher, meter, hasher, answers, asked }
    }

    /// Serves another session until `work` returns.
    pub fn lend<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let asked = std::mem::take(&mut self.asked);
        let outcome = work(self);
        self.asked = asked;
        outcome
    }

    fn fingerprint(&self, tree: &TreeBuf) -> Fingerprint {
        [0_u8, 1].map(|half| self.hasher.hash_one((half, tree)))
    }

    /// Another session's answer, if the tree is new to this one, which gets back what it paid.
    fn recall(&mut self, tree: &TreeBuf, fingerprint: Fingerprint) -> Option<bool> {
        let is_new = self.asked.insert(fingerprint);
        let answer = *self.answers.get(&fingerprint).filter(|_| is_new)?;
        self.meter.refund(tree.symbols());
        Some(answer)
    }
}

impl Teacher<Trees> for Ledger<'_> {
    fn ask(&mut self, tree: &TreeBuf) -> Result<bool> {
        let fingerprint = self.fingerprint(tree);
        let answer = self.recall(tree, fingerprint).map_or_else(|| self.teacher.ask(tree), Ok)?;
        self.answers.insert(fingerprint, answer);
        Ok(answer)
    }

    fn ask_each(
        &mut self,
        trees: &[TreeBuf],
        answered: &mut dyn FnMut(usize, bool) -> Result<()>,
    ) -> Result<()> {
        let (mut places, mut unknown) = (Vec::new(), Vec::new());
        for (position, tree) in trees.iter().enumerate() {
            let fingerprint = self.fingerprint(tree);
            if let Some(answer) = self.recall(tree, fingerprint) {
                answered(position, answer)?;
            } else {
                places.push((position, fingerprint));
                unknown.push(tree.clone());
            }
        }
        self.teacher.ask_each(&unknown, &mut |index, answer| {
            let (position, fingerprint) = places[index];
            self.answers.insert(fingerprint, answer);
            answered(position, answer)
        })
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

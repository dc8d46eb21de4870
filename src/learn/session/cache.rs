//! Where a session keeps its answers.

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde_json::Value;

use super::votes::Votes;
use crate::Result;
use crate::automata::Alphabet;
use crate::learn::{Kind, Query};

/// A store of answers. It splits each into values that are voted on separately: one for a Boolean
/// answer, and one for each output of a Mealy machine.
pub(crate) trait Cache<K: Kind> {
    /// The place of a value. Later ones compare greater.
    type Key: Copy + Ord + Hash;
    type Value: Copy + Eq;

    /// The equal replies that confirm a value once the teacher has contradicted itself. A run
    /// confirms thousands of values and must trust them all.
    const NOISY_REPLIES: usize;

    /// Stores a reply. A value that is already there stays, and `votes` observes the new one.
    fn record(
        &mut self,
        query: &K::Query,
        answer: K::Answer,
        alphabet: &Alphabet,
        votes: &mut Votes<Self::Key, Self::Value>,
    ) -> Result<()>;

    /// How many replies have shown a value under `key`.
    fn replies(&self, key: Self::Key) -> usize;

    /// The value under `key`.
    fn value(&self, key: Self::Key) -> Self::Value;

    /// The share of all keys that are no later than `key`.
    fn share_up_to(&self, key: Self::Key) -> f64;

    /// Stores the winner of a vote, and tells whether that is a change.
    fn replace(&mut self, key: Self::Key, value: Self::Value) -> bool;

    /// The shortest query whose answer has a value under `key`.
    fn query(&self, key: Self::Key) -> K::Query;

    /// What the value under `key` is about, for a message.
    fn describe_key(&self, key: Self::Key, alphabet: &Alphabet) -> String {
        self.query(key).describe(alphabet)
    }

    /// `value` as the teacher would spell it.
    fn to_json(&self, value: Self::Value) -> Value;
}

/// Boolean answers by query, in the order of asking.
pub(crate) type AnswerMap<Q> = IndexMap<Q, Record, FxBuildHasher>;

/// An answer, and how often its query was asked.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(super) answer: bool,
    replies: u16,
}

impl Record {
    pub(super) fn first(answer: bool) -> Self {
        Self { answer, replies: 1 }
    }
}

impl<K: Kind<Answer = bool>> Cache<K> for AnswerMap<K::Query> {
    type Key = usize;
    type Value = bool;

    /// If 5% of replies are wrong, one answer in 64 million is wrong so often in a row.
    const NOISY_REPLIES: usize = 6;

    fn record(
        &mut self,
        query: &K::Query,
        answer: bool,
        _: &Alphabet,
        votes: &mut Votes<usize, bool>,
    ) -> Result<()> {
        if let Some((key, _, record)) = self.get_full_mut(query) {
            votes.observe(key, record.answer, record.replies.into(), answer);
            record.replies = record.replies.saturating_add(1);
        } else {
            self.insert(query.clone(), Record::first(answer));
        }
        Ok(())
    }

    fn replies(&self, key: usize) -> usize {
        self[key].replies.into()
    }

    fn value(&self, key: usize) -> bool {
        self[key].answer
    }

    fn share_up_to(&self, key: usize) -> f64 {
        (key + 1) as f64 / self.len() as f64
    }

    fn replace(&mut self, key: usize, answer: bool) -> bool {
        std::mem::replace(&mut self[key].answer, answer) != answer
    }

    fn query(&self, key: usize) -> K::Query {
        self.keys()[key].clone()
    }

    fn to_json(&self, answer: bool) -> Value {
        answer.into()
    }
}

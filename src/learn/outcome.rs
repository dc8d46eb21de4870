//! What a learning run gives.

use std::fmt;

use serde_json::Value;

use crate::automata::{DeterministicBuf, Document};

/// How far a learned model is known to be right. Each text says in plain words what was shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// The teacher compared it with the target and found them equal.
    Proved,
    /// It equals the target within a stated bound.
    Bounded(String),
    /// It passed tests, which can miss a difference.
    Tested(String),
    /// It agrees with recorded sessions, and was never tested.
    Observed(String),
    /// The run was cut short, for the stated reason.
    Unfinished(String),
}

impl Evidence {
    /// The evidence that a learned model carries: the second line of the report in its comment.
    pub fn of(document: &Document) -> Option<Self> {
        let report = document.comment.as_deref().filter(|text| text.starts_with("learned "));
        let line = report.and_then(|report| report.lines().nth(1)?.split_once(": "));
        match line.map(|(name, detail)| (name, detail.to_owned())) {
            Some(("unfinished", detail)) => Some(Self::Unfinished(detail)),
            _ if document.unfinished => Some(Self::Unfinished("learning was cut short".into())),
            Some(("proved", _)) => Some(Self::Proved),
            Some(("bounded", detail)) => Some(Self::Bounded(detail)),
            Some(("tested", detail)) => Some(Self::Tested(detail)),
            Some(("observed", detail)) => Some(Self::Observed(detail)),
            _ => None,
        }
    }

    /// The level in one word.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Bounded(_) => "bounded",
            Self::Tested(_) => "tested",
            Self::Observed(_) => "observed",
            Self::Unfinished(_) => "unfinished",
        }
    }

    /// Adds how many replies lost a vote, as what looks like noise may be a rare behaviour.
    pub(super) fn despite_noise(mut self, outvoted: usize) -> Self {
        if let (Self::Tested(text) | Self::Bounded(text), 1..) = (&mut self, outvoted) {
            *text += &format!("; replies outvoted as noise: {outvoted}");
        }
        self
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let detail = match self {
            Self::Proved => "the teacher found the model equal to its target",
            Self::Bounded(detail)
            | Self::Tested(detail)
            | Self::Observed(detail)
            | Self::Unfinished(detail) => detail,
        };
        write!(f, "{}: {detail}", self.name())
    }
}

/// Replies that were taken for noise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outvoted {
    /// What they were about, in plain words.
    pub question: String,
    /// The query, as the fields of an oracle's request.
    pub query: Value,
    /// The answer that won.
    pub kept: Value,
    /// The commonest one that lost.
    pub dropped: Value,
    /// The votes for each of the two.
    pub votes: [usize; 2],
}

/// What a run has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// States of the latest hypothesis.
    pub states: usize,
    /// Distinct queries that the learner itself asked.
    pub membership_queries: u64,
    /// Distinct queries asked in place of equivalence queries.
    pub test_queries: u64,
    /// Queries asked again to confirm an answer.
    pub repeated_queries: u64,
    /// Equivalence queries, the last included, whether a teacher or testing answered them.
    pub equivalence_queries: u64,
    /// Letters in all that was asked.
    pub symbols: u64,
}

impl Counts {
    /// All the queries that count towards the budget.
    pub fn queries(&self) -> u64 {
        let asked = self.membership_queries + self.test_queries + self.repeated_queries;
        asked + self.equivalence_queries
    }
}

/// A learned model. A run that is cut short still gives its best one so far.
#[derive(Clone, Debug)]
pub struct Learned<M> {
    /// The model.
    pub model: M,
    /// How far it is known to be right.
    pub evidence: Evidence,
    /// What it cost.
    pub counts: Counts,
}

impl<M> Learned<M> {
    /// The same result with the model in another form.
    pub fn map<N>(self, convert: impl FnOnce(M) -> N) -> Learned<N> {
        Learned { model: convert(self.model), evidence: self.evidence, counts: self.counts }
    }

    /// Replaces a learner by its final table, whose states are the ones to count.
    pub(super) fn finish(
        self,
        table: impl FnOnce(M) -> DeterministicBuf,
    ) -> Learned<DeterministicBuf> {
        let mut learned = self.map(table);
        learned.counts.states = learned.model.state_count();
        learned
    }
}

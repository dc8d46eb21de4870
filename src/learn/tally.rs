//! Settling contradictory answers by a vote.
//!
//! The vote is a sequential test between rare errors and a free choice. Each dissenting reply
//! cancels several others, so that a tossed coin seldom wins it.

use std::fmt::Debug;

use crate::{Error, Result};

/// The lead that settles a vote.
const DECISIVE_LEAD: usize = 4;
/// How many votes for the leading answer each other vote cancels.
const DISSENT_WEIGHT: usize = 4;
/// So many votes against an answer that has no decisive lead are no longer noise.
const NONDETERMINISTIC_DISSENT: usize = 24;

/// The answers to one query with their votes, the most frequent first. Never empty.
pub(super) struct Tally<A>(Vec<(A, usize)>);

impl<A: Eq + Debug> Tally<A> {
    pub(super) fn new(answer: A, votes: usize) -> Self {
        Self(vec![(answer, votes)])
    }

    pub(super) fn add(&mut self, answer: A) {
        match self.0.iter_mut().find(|(seen, _)| *seen == answer) {
            Some((_, votes)) => *votes += 1,
            None => self.0.push((answer, 1)),
        }
        self.0.sort_by_key(|&(_, votes)| std::cmp::Reverse(votes));
    }

    pub(super) fn leader(&self) -> &A {
        &self.0[0].0
    }

    /// The votes for other answers.
    pub(super) fn dissent(&self) -> usize {
        self.0[1..].iter().map(|(_, votes)| votes).sum()
    }

    /// Whether the leader has won. Fails, naming the `question`, once it is clear that none will.
    pub(super) fn is_settled(&self, question: impl FnOnce() -> String) -> Result<bool> {
        let settled = self.0[0].1 >= DECISIVE_LEAD + DISSENT_WEIGHT * self.dissent();
        if let [(one, often), (other, seldom), ..] = &self.0[..]
            && !settled
            && self.dissent() >= NONDETERMINISTIC_DISSENT
        {
            return Err(Error::oracle(format!(
                "the system is not deterministic: asked about {}, it answered {one:?} {often} \
                 times and {other:?} {seldom} times",
                question()
            ))
            .with_help("start every query from the same state, and hide clocks and chance"));
        }
        Ok(settled)
    }
}

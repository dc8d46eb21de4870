//! Confirming answers, and settling contradictions by a vote.
//!
//! A wrong answer seldom contradicts anything: it just creates a false state. So learners confirm
//! the few answers that a new state rests on, and leave the others to be corrected when a
//! counterexample leads to them.
//!
//! The vote is a sequential test between rare errors and a free choice. Each dissenting reply
//! cancels several others, so that a tossed coin seldom wins it.

use super::{Record, Session};
use crate::learn::{Kind, Purpose, Query};
use crate::{Error, Result};

/// The lead that confirms an answer while the teacher has never contradicted itself.
const QUIET_LEAD: u8 = 2;
/// The lead needed once it has, as one of thousands of answers will then be wrong twice.
const NOISY_LEAD: u8 = 4;
/// How many votes for the leading answer each other vote cancels.
const DISSENT_WEIGHT: usize = 4;
/// So many votes against the leading answer are no longer noise.
const NONDETERMINISTIC_DISSENT: usize = 12;

impl<K: Kind> Session<'_, K> {
    /// The answer to `query`, asked often enough to build on. It replaces the remembered one.
    ///
    /// A [reliable](crate::learn::Teacher::is_reliable) teacher is asked only once. If answers
    /// that were confirmed earlier fall into doubt, the error makes [`drive`](Self::drive) start
    /// its learner again.
    pub fn confirm(&mut self, query: &K::Query) -> Result<K::Answer> {
        let needed = if self.noisy { NOISY_LEAD } else { QUIET_LEAD };
        self.confirm_by(needed, query)
    }

    /// Confirms an answer that something else has contradicted.
    pub(super) fn dispute(&mut self, query: &K::Query) -> Result<K::Answer> {
        self.confirm_by(NOISY_LEAD, query)
    }

    fn confirm_by(&mut self, needed: u8, query: &K::Query) -> Result<K::Answer> {
        let first = self.ask(query.clone(), Purpose::Learning)?;
        if self.teacher.is_reliable() {
            return Ok(first);
        }
        let lead = self.records[query].lead;
        if lead >= needed {
            return Ok(first);
        }
        let mut tally = Tally(vec![(first, lead.into())]);
        while tally.dissent() == 0 && tally.lead() < needed.into() {
            tally.add(self.ask_again(query)?);
        }
        if tally.dissent() == 0 {
            self.records[query].lead = needed;
            return Ok(tally.into_leader());
        }
        let answer = self.vote(query, tally)?;
        self.records[query] = Record { answer: answer.clone(), lead: NOISY_LEAD };
        if std::mem::replace(&mut self.noisy, true) {
            return Ok(answer);
        }
        // All that was confirmed so far had only the quiet lead.
        self.restarting = true;
        Err(Error::oracle(format!("the answer to {} changed", query.describe(self.alphabet))))
    }

    fn vote(&mut self, query: &K::Query, mut tally: Tally<K::Answer>) -> Result<K::Answer> {
        while tally.lead() < NOISY_LEAD.into() {
            if let [(one, often), (other, seldom), ..] = &tally.0[..]
                && tally.dissent() >= NONDETERMINISTIC_DISSENT
            {
                let query = query.describe(self.alphabet);
                return Err(Error::oracle(format!(
                    "the system is not deterministic: asked about {query}, it answered \
                     {one:?} {often} times and {other:?} {seldom} times"
                ))
                .with_help("start every query from the same state, and hide clocks and chance"));
            }
            tally.add(self.ask_again(query)?);
        }
        Ok(tally.into_leader())
    }

    fn ask_again(&mut self, query: &K::Query) -> Result<K::Answer> {
        self.meter.charge(Purpose::Confirming, query.symbols())?;
        self.teacher.ask(query)
    }
}

/// The answers to one query with their votes, the most frequent first. Never empty.
struct Tally<A>(Vec<(A, usize)>);

impl<A: Eq> Tally<A> {
    fn add(&mut self, answer: A) {
        match self.0.iter_mut().find(|(seen, _)| *seen == answer) {
            Some((_, votes)) => *votes += 1,
            None => self.0.push((answer, 1)),
        }
        self.0.sort_by_key(|&(_, votes)| std::cmp::Reverse(votes));
    }

    fn dissent(&self) -> usize {
        self.0[1..].iter().map(|(_, votes)| votes).sum()
    }

    fn lead(&self) -> usize {
        self.0[0].1.saturating_sub(DISSENT_WEIGHT * self.dissent())
    }

    fn into_leader(mut self) -> A {
        self.0.swap_remove(0).0
    }
}

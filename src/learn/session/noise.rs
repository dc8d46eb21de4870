//! Confirming answers.
//!
//! A wrong answer seldom contradicts anything: it just creates a false state. So learners confirm
//! the few answers that a new state rests on, and leave the others to be corrected when a
//! counterexample leads to them.

use super::{Record, Session};
use crate::learn::tally::Tally;
use crate::learn::{Kind, Purpose, Query};
use crate::{Error, Result};

/// The equal replies that confirm an answer while the teacher has never contradicted itself.
const QUIET_VOTES: u8 = 2;
/// Those needed once it has, as a run confirms thousands of answers and must trust them all.
const NOISY_VOTES: u8 = 6;

impl<K: Kind> Session<'_, K> {
    /// The answer to `query`, asked often enough to build on. It replaces the remembered one.
    ///
    /// A [reliable](crate::learn::Teacher::is_reliable) teacher is asked only once. The first
    /// contradiction casts doubt on all that was confirmed before, so it gives an error that makes
    /// [`drive`](Self::drive) start its learner again. After that, a confirmed answer is final.
    pub fn confirm(&mut self, query: &K::Query) -> Result<K::Answer> {
        self.confirm_by(if self.outvoted > 0 { NOISY_VOTES } else { QUIET_VOTES }, query)
    }

    /// Confirms an answer that something else has contradicted.
    pub(super) fn dispute(&mut self, query: &K::Query) -> Result<K::Answer> {
        self.confirm_by(NOISY_VOTES, query)
    }

    fn confirm_by(&mut self, needed: u8, query: &K::Query) -> Result<K::Answer> {
        let first = self.ask(query.clone(), Purpose::Learning)?;
        if self.is_reliable() {
            return Ok(first);
        }
        for votes in self.records[query].votes..needed {
            let answer = self.ask_again(query)?;
            if answer != first {
                let mut tally = Tally::new(first, votes.into());
                tally.add(answer);
                return self.vote(query, tally);
            }
            self.records[query].votes += 1;
        }
        Ok(first)
    }

    fn vote(&mut self, query: &K::Query, mut tally: Tally<K::Answer>) -> Result<K::Answer> {
        let alphabet = self.alphabet;
        while !tally.is_settled(|| query.describe(alphabet))? {
            tally.add(self.ask_again(query)?);
        }
        self.records[query] = Record { answer: tally.leader().clone(), votes: NOISY_VOTES };
        let is_first = self.outvoted == 0;
        self.outvoted += tally.dissent();
        if !is_first {
            return Ok(tally.leader().clone());
        }
        self.restarting = true;
        Err(Error::oracle(format!("the answer about {} changed", query.describe(alphabet))))
    }

    fn ask_again(&mut self, query: &K::Query) -> Result<K::Answer> {
        self.meter.charge(Purpose::Confirming, query.symbols())?;
        self.teacher.ask(query)
    }
}

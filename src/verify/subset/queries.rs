//! Asks the oracle within a budget, and notices a wrong "no".
//!
//! One wrong "no" sends a search after a word that does not exist, and every later answer is then
//! "yes". So the latest refused query is asked again after many yeses in a row, and before giving
//! up.

use super::oracle::{Settings, SubsetOracle};
use crate::automata::NondeterministicBuf;
use crate::budget::{Budget, Cancellation};
use crate::{Error, Result};

/// The yeses in a row after which the latest "no" is checked. By judgement: soon enough to save
/// most of the budget, and it adds only one query in a thousand.
const RECHECK_AFTER: u64 = 1000;

/// The oracle of one search, with what that search may still spend.
pub(super) struct SubsetQueries<'a> {
    oracle: &'a mut dyn SubsetOracle,
    max_queries: u64,
    queries: Budget,
    max_steps: u64,
    steps: Budget,
    latest_no: Option<NondeterministicBuf>,
    /// The answers since that one.
    yeses: u64,
}

impl<'a> SubsetQueries<'a> {
    /// For the search of a model with `edges` edges.
    pub fn new(oracle: &'a mut dyn SubsetOracle, settings: Settings, edges: usize) -> Self {
        let Settings { method, max_queries, max_steps } = settings;
        let max_queries = max_queries.unwrap_or(u64::MAX);
        let max_steps = max_steps.unwrap_or(Settings::default_max_steps(method, edges));
        let (queries, steps) = (Budget::new(max_queries), Budget::new(max_steps));
        Self { oracle, max_queries, queries, max_steps, steps, latest_no: None, yeses: 0 }
    }

    pub fn steps_left(&self) -> u64 {
        self.steps.left()
    }

    /// Pays for looking at the edges of `automaton`.
    pub fn spend(&mut self, automaton: &NondeterministicBuf) -> Result<()> {
        let edges = automaton.view().edges.len() as u64;
        self.steps.spend(edges, || Error::budget("no steps")).map_err(|_| self.out_of_steps())
    }

    pub fn is_subset(&mut self, query: NondeterministicBuf) -> Result<bool> {
        if self.yeses == RECHECK_AFTER {
            self.yeses = 0;
            self.recheck_latest_no()?;
        }
        let limit = self.max_queries;
        self.queries.spend(1, || undecided(limit > 0, &format!("{limit} queries")))?;
        let is_subset = self.oracle.is_subset(&query)?;
        self.yeses += 1;
        if !is_subset {
            (self.latest_no, self.yeses) = (Some(query), 0);
        }
        Ok(is_subset)
    }

    pub fn has_just_refused(&self, query: &NondeterministicBuf) -> bool {
        self.latest_no.as_ref() == Some(query)
    }

    pub fn out_of_steps(&mut self) -> Error {
        self.give_up(&format!("{} steps", self.max_steps))
    }

    /// The error for a search that has used up `spent`, unless it was cancelled or the oracle takes
    /// back its latest "no".
    pub fn give_up(&mut self, spent: &str) -> Error {
        let rechecked = Cancellation::current().check().and_then(|()| self.recheck_latest_no());
        rechecked.err().unwrap_or_else(|| undecided(true, spent))
    }

    fn recheck_latest_no(&mut self) -> Result<()> {
        match self.latest_no.take().map(|query| self.is_subset(query)).transpose()? {
            Some(true) => Err(self.contradiction("it said no to this query before")),
            _ => Ok(()),
        }
    }

    pub fn contradiction(&self, how: &str) -> Error {
        self.oracle.blame(&format!("the oracle contradicts itself: {how}"))
    }
}

fn undecided(is_model_refused: bool, spent: &str) -> Error {
    let known = if is_model_refused { "the model is not a subset, but " } else { "" };
    Error::budget(format!("{known}no counterexample was found in {spent}"))
}

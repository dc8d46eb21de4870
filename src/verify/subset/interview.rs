//! The oracle, and the budget for questioning it.

use super::chains::Chains;
use crate::automata::NondeterministicBuf;
use crate::search::Method;
use crate::{Error, Result};

/// Says whether all the words of an automaton are in a hidden language.
///
/// A closure from the automaton to its answer is one.
pub trait SubsetOracle<A = NondeterministicBuf> {
    /// A restricted subset query.
    fn is_subset(&mut self, query: &A) -> Result<bool>;

    /// The error for answers that no language fits, which may show the latest of them.
    fn blame(&self, cause: &str) -> Error {
        Error::oracle(cause)
    }
}

impl<A, F: FnMut(&A) -> Result<bool>> SubsetOracle<A> for F {
    fn is_subset(&mut self, query: &A) -> Result<bool> {
        self(query)
    }
}

/// The method and budget of a search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// How queries are chosen.
    pub method: Method,
    /// The most queries. Only [`against_oracle`](super::against_oracle) has a default.
    pub max_queries: Option<u64>,
    /// The most steps, as [`Search::new`](crate::search::Search::new) counts them, by default
    /// [`default_max_steps`](Self::default_max_steps).
    pub max_steps: Option<u64>,
}

impl Settings {
    /// The default for an oracle, to which even a small query may take a millisecond.
    pub const ORACLE_MAX_QUERIES: u64 = 50_000;

    /// A few seconds' worth, and for each edge of the model enough for a few hundred queries.
    pub fn default_max_steps(method: Method, edges: usize) -> u64 {
        let base = match method {
            Method::Fast => 20_000_000,
            Method::Paper => 50_000_000,
        };
        (base + 20_000 * edges as u64).min(300_000_000)
    }
}

/// An oracle that is being questioned.
pub(super) struct Interview<'a> {
    oracle: &'a mut dyn SubsetOracle,
    max_queries: Option<u64>,
    queries: u64,
    max_steps: u64,
    steps: u64,
    latest_no: Option<NondeterministicBuf>,
    /// The answers since that one.
    yeses: u64,
}

impl<'a> Interview<'a> {
    /// The yeses in a row that cast doubt on a "no". A wrong one would be followed by no other.
    const DOUBT: u64 = 1000;

    pub fn new(oracle: &'a mut dyn SubsetOracle, settings: Settings, edges: usize) -> Self {
        let Settings { method, max_queries, max_steps } = settings;
        let max_steps = max_steps.unwrap_or(Settings::default_max_steps(method, edges));
        Self { oracle, max_queries, queries: 0, max_steps, steps: 0, latest_no: None, yeses: 0 }
    }

    pub fn steps_left(&self) -> u64 {
        self.max_steps.saturating_sub(self.steps)
    }

    /// Pays for looking at `edges` edges.
    pub fn charge(&mut self, edges: usize) -> Result<()> {
        self.steps += edges as u64;
        if self.steps > self.max_steps { Err(self.out_of_steps()) } else { Ok(()) }
    }

    pub fn out_of_steps(&mut self) -> Error {
        self.give_up(&format!("{} steps", self.max_steps))
    }

    /// Asks about the words that `query`, whose letters are `chains`, stands for.
    pub fn is_expansion_subset(
        &mut self,
        chains: &Chains,
        query: &NondeterministicBuf,
    ) -> Result<bool> {
        let expansion = chains.expand(query)?;
        self.charge(expansion.view().edges.len())?;
        self.is_subset(expansion)
    }

    pub fn is_subset(&mut self, query: NondeterministicBuf) -> Result<bool> {
        if self.yeses == Self::DOUBT {
            self.yeses = 0;
            self.repeat_latest_no()?;
        }
        if self.max_queries == Some(self.queries) {
            return Err(self.undecided(&format!("{} queries", self.queries)));
        }
        self.queries += 1;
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

    /// The error for a budget that is `spent`, unless the oracle takes back its latest "no".
    pub fn give_up(&mut self, spent: &str) -> Error {
        self.repeat_latest_no().err().unwrap_or_else(|| self.undecided(spent))
    }

    fn repeat_latest_no(&mut self) -> Result<()> {
        match self.latest_no.take().map(|query| self.is_subset(query)).transpose()? {
            Some(true) => Err(self.contradiction("it said no to this query before")),
            _ => Ok(()),
        }
    }

    fn undecided(&self, spent: &str) -> Error {
        let known = if self.queries > 0 { "the model is not a subset, but " } else { "" };
        Error::budget(format!("{known}no counterexample was found in {spent}"))
    }

    pub fn contradiction(&self, how: &str) -> Error {
        self.oracle.blame(&format!("the oracle contradicts itself: {how}"))
    }
}

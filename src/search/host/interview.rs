//! The oracle, and the budget for questioning it.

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
    latest_no: Option<NondeterministicBuf>,
}

impl<'a> Interview<'a> {
    pub fn new(oracle: &'a mut dyn SubsetOracle, max_queries: Option<u64>) -> Self {
        Self { oracle, max_queries, queries: 0, latest_no: None }
    }

    pub fn is_subset(&mut self, query: NondeterministicBuf) -> Result<bool> {
        if self.max_queries == Some(self.queries) {
            return Err(self.undecided(&format!("{} queries", self.queries)));
        }
        self.queries += 1;
        let is_subset = self.oracle.is_subset(&query)?;
        if !is_subset {
            self.latest_no = Some(query);
        }
        Ok(is_subset)
    }

    pub fn has_just_refused(&self, query: &NondeterministicBuf) -> bool {
        self.latest_no.as_ref() == Some(query)
    }

    /// The error for a budget that is `spent`, unless the oracle takes back its latest "no".
    pub fn give_up(&mut self, spent: &str) -> Error {
        match self.latest_no.take().map(|query| self.is_subset(query)) {
            Some(Ok(true)) => self.contradiction("it said no to this query before"),
            Some(Err(error)) => error,
            _ => self.undecided(spent),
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

//! What a caller gives to a search: the oracle, the method and the limits.

use crate::automata::NondeterministicBuf;
use crate::search::Method;
use crate::{Error, Result};

/// Says whether all the words of an automaton are in a hidden language.
///
/// A closure from the automaton to its answer is one.
pub trait SubsetOracle<A = NondeterministicBuf> {
    /// A restricted subset query.
    ///
    /// # Errors
    /// If the oracle cannot answer, which ends the search.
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
    /// The default for an oracle: by judgement, about a minute at a millisecond a query.
    pub const ORACLE_MAX_QUERIES: u64 = 50_000;

    /// By judgement, a few seconds' worth, and for each edge of the model enough for a few hundred
    /// queries. The paper's method gets more, which it needs for long cycles.
    pub fn default_max_steps(method: Method, edges: usize) -> u64 {
        let base = match method {
            Method::Fast => 20_000_000,
            Method::Paper => 50_000_000,
        };
        (base + 20_000 * edges as u64).min(300_000_000)
    }
}

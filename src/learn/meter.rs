//! Counting queries, and ending a run at its budget.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::headroom::Headroom;
use super::outcome::{Counts, Outvoted};
use crate::{Cancellation, Error, Result};

/// Why a query reached the teacher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The learner needs the answer.
    Learning,
    /// It tests a hypothesis, in place of an equivalence query.
    Testing,
    /// It was asked before, and the answer is being confirmed.
    Confirming,
}

/// What a run is busy with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    /// Building the next hypothesis.
    #[default]
    Learning,
    /// Testing one. If it is right, this share of the last round is done, where that is known.
    Testing(Option<f64>),
}

/// What a run has to tell besides its cost.
#[derive(Debug, Default)]
struct Notes {
    phase: Phase,
    saw_choice: bool,
    outvoted: Vec<Outvoted>,
}

/// The running cost and the budget of one run.
///
/// Clones share their counts, so another thread can show progress. To stop a run early, start it
/// within a [`Cancellation`].
#[derive(Clone, Debug)]
pub struct Meter {
    max_queries: u64,
    counts: Arc<Mutex<Counts>>,
    ran_out: Arc<AtomicBool>,
    better_kind: Arc<OnceLock<&'static str>>,
    notes: Arc<Mutex<Notes>>,
    headroom: Arc<Headroom>,
}

impl Meter {
    /// The budget of [`Meter::default`].
    pub const DEFAULT_MAX_QUERIES: u64 = 5_000_000;

    /// The budget's letters for each of its queries; a judgement. A target outside the learner's
    /// class makes queries ever longer, so their number alone bounds neither time nor memory.
    const SYMBOLS_PER_QUERY: u64 = 20;
    /// What a letter takes while its query is answered, which is most where it gets a named output.
    const BYTES_PER_SYMBOL: usize = 96;

    /// A meter that allows `max_queries` queries.
    pub fn new(max_queries: u64) -> Self {
        Self {
            max_queries,
            counts: Arc::default(),
            ran_out: Arc::default(),
            better_kind: Arc::default(),
            notes: Arc::default(),
            headroom: Arc::default(),
        }
    }

    /// The number of queries that it allows.
    pub fn max_queries(&self) -> u64 {
        self.max_queries
    }

    /// The cost so far.
    pub fn counts(&self) -> Counts {
        *self.lock()
    }

    /// Whether a query was refused for want of queries or symbols, so that a larger budget would
    /// go further.
    pub fn has_run_out(&self) -> bool {
        self.ran_out.load(Ordering::Relaxed)
    }

    /// The [name](super::Kind::NAME) of a wider kind of model, if the run ended because the answers
    /// do not look like those of its own kind.
    pub fn suggested_kind(&self) -> Option<&'static str> {
        self.better_kind.get().copied()
    }

    pub(super) fn suggest_kind(&self, name: &'static str) {
        self.better_kind.get_or_init(|| name);
    }

    /// What the run is busy with.
    pub fn phase(&self) -> Phase {
        self.notes().phase
    }

    /// Whether the run ended because the target sometimes answers otherwise at one place.
    pub fn saw_choice(&self) -> bool {
        self.notes().saw_choice
    }

    /// The replies that were taken for noise, once the run has ended.
    pub fn outvoted(&self) -> Vec<Outvoted> {
        self.notes().outvoted.clone()
    }

    /// The cancellation that a run on this thread obeys, as the first release's example of a serial
    /// device gets it. Prefer [`Cancellation::run`].
    #[doc(hidden)]
    pub fn stop_flag(&self) -> Cancellation {
        Cancellation::current()
    }

    /// The queries by which the limits on symbols and computing time scale. A small budget of
    /// queries does not lower those.
    pub(super) fn scale(&self) -> u64 {
        self.max_queries.max(Self::DEFAULT_MAX_QUERIES)
    }

    /// Fails if the run was cancelled or is short of memory. For long stretches of work that ask nothing.
    pub(super) fn check(&self) -> Result<()> {
        self.check_room(0)
    }

    /// The same, before a step that takes `bytes` at once.
    pub(super) fn check_room(&self, bytes: usize) -> Result<()> {
        Cancellation::current().check()?;
        self.headroom.check(bytes)
    }

    /// Pays for a query of `symbols` letters before it is asked.
    pub(super) fn charge(&self, purpose: Purpose, symbols: usize) -> Result<()> {
        let mut counts = self.admit(symbols)?;
        match purpose {
            Purpose::Learning => counts.membership_queries += 1,
            Purpose::Testing => counts.test_queries += 1,
            Purpose::Confirming => counts.repeated_queries += 1,
        }
        counts.symbols += symbols as u64;
        Ok(())
    }

    /// Counts letters that a paid query has gained on its way to the teacher.
    pub(super) fn add_symbols(&self, symbols: usize) {
        self.lock().symbols += symbols as u64;
    }

    /// Takes back the price of a membership query that did not reach the teacher after all.
    pub(super) fn refund(&self, symbols: usize) {
        let mut counts = self.lock();
        counts.membership_queries = counts.membership_queries.saturating_sub(1);
        counts.symbols = counts.symbols.saturating_sub(symbols as u64);
    }

    /// Pays for an equivalence query.
    pub(super) fn charge_equivalence(&self) -> Result<()> {
        self.admit(0)?.equivalence_queries += 1;
        Ok(())
    }

    /// Takes back an equivalence query that neither the teacher nor a test has answered.
    pub(super) fn refund_equivalence(&self) {
        self.lock().equivalence_queries -= 1;
    }

    /// Notes the size of the latest hypothesis.
    pub(super) fn set_states(&self, states: usize) {
        self.lock().states = states;
    }

    pub(super) fn set_phase(&self, phase: Phase) {
        self.notes().phase = phase;
    }

    pub(super) fn note_choice(&self) {
        self.notes().saw_choice = true;
    }

    pub(super) fn set_outvoted(&self, outvoted: Vec<Outvoted>) {
        self.notes().outvoted = outvoted;
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn admit(&self, symbols: usize) -> Result<MutexGuard<'_, Counts>> {
        self.check_room(symbols.saturating_mul(Self::BYTES_PER_SYMBOL))?;
        let counts = self.lock();
        let queries = self.scale();
        let max_symbols = queries.saturating_mul(Self::SYMBOLS_PER_QUERY);
        let cause = if counts.queries() >= self.max_queries {
            format!("the budget of {} queries ran out", self.max_queries)
        } else if counts.symbols + symbols as u64 > max_symbols {
            format!("the {max_symbols} symbols that go with a budget of {queries} queries ran out")
        } else {
            return Ok(counts);
        };
        self.ran_out.store(true, Ordering::Relaxed);
        Err(Error::budget(cause))
    }

    fn lock(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Meter {
    fn default() -> Self {
        Self::new(Self::DEFAULT_MAX_QUERIES)
    }
}

//! How long a black box is waited for, and what ends the wait early.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::{Cancellation, Result};

/// How long a black box is waited for. Clones share their cancellation and their count of retries.
#[derive(Clone, Debug)]
pub struct Supervision {
    timeout: Duration,
    cancellation: Cancellation,
    retries: Arc<AtomicU64>,
}

impl Supervision {
    /// The wait for one reply under [`Supervision::default`].
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

    /// The longest that a wait goes without a look at the cancellation.
    const TICK: Duration = Duration::from_millis(50);

    /// Waits `timeout` for each reply, or until the job is cancelled, which gives a budget error.
    pub fn new(timeout: Duration, cancellation: Cancellation) -> Self {
        Self { timeout, cancellation, retries: Arc::default() }
    }

    /// How often a request was sent again because the black box died or hung on it.
    pub fn retries(&self) -> u64 {
        self.retries.load(Ordering::Relaxed)
    }

    pub(super) fn timeout(&self) -> Duration {
        self.timeout
    }

    pub(super) fn count_retry(&self) {
        self.retries.fetch_add(1, Ordering::Relaxed);
    }

    /// How long to block next in a wait that began at `start`, or `None` once it has timed out.
    pub(super) fn next_wait(&self, start: Instant) -> Result<Option<Duration>> {
        self.cancellation.check()?;
        Ok(self.timeout.checked_sub(start.elapsed()).map(|left| left.min(Self::TICK)))
    }
}

impl Default for Supervision {
    fn default() -> Self {
        Self::new(Self::DEFAULT_TIMEOUT, Cancellation::current())
    }
}

//! How long a black box is waited for, and what ends the wait early.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::{Cancellation, Result};

/// How long a black box is waited for. Clones share their cancellation and their count of retries.
#[derive(Clone, Debug)]
pub struct Supervision {
    timeout: Duration,
    cancellation: Cancellation,
    retries: Arc<AtomicU64>,
    complaint: Arc<Mutex<Complaint>>,
}

/// How a command has ended on all the words so far.
#[derive(Debug, Default)]
enum Complaint {
    #[default]
    NoneYet,
    Always(String),
    NotAlways,
}

impl Supervision {
    /// The wait for one reply under [`Supervision::default`].
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

    /// The longest that a wait goes without a look at the cancellation.
    const TICK: Duration = Duration::from_millis(50);

    /// Waits `timeout` for each reply, or until the job is cancelled, which gives a budget error.
    pub fn new(timeout: Duration, cancellation: Cancellation) -> Self {
        Self { timeout, cancellation, retries: Arc::default(), complaint: Arc::default() }
    }

    /// How often a request was sent again because the black box died or hung on it.
    pub fn retries(&self) -> u64 {
        self.retries.load(Ordering::Relaxed)
    }

    /// The status and message with which a command has rejected every word, if they never varied.
    pub(crate) fn constant_complaint(&self) -> Option<String> {
        match &*self.complaint.lock().unwrap_or_else(PoisonError::into_inner) {
            Complaint::Always(text) => Some(text.clone()),
            Complaint::NoneYet | Complaint::NotAlways => None,
        }
    }

    /// Notes how a command has ended on one word: with this `complaint`, or with none.
    pub(super) fn note_complaint(&self, complaint: Option<String>) {
        let mut so_far = self.complaint.lock().unwrap_or_else(PoisonError::into_inner);
        match (&*so_far, complaint) {
            (Complaint::NoneYet, Some(text)) => *so_far = Complaint::Always(text),
            (Complaint::Always(before), Some(text)) if *before == text => {}
            _ => *so_far = Complaint::NotAlways,
        }
    }

    pub(super) fn timeout(&self) -> Duration {
        self.timeout
    }

    pub(super) fn count_retry(&self) {
        self.retries.fetch_add(1, Ordering::Relaxed);
    }

    /// Waits for `length`, or until the job is cancelled.
    #[cfg(feature = "serial")]
    pub(super) fn sleep(&self, length: Duration) -> Result<()> {
        let start = Instant::now();
        while let Some(left) = length.checked_sub(start.elapsed()).filter(|left| !left.is_zero()) {
            self.cancellation.check()?;
            std::thread::sleep(left.min(Self::TICK));
        }
        Ok(())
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

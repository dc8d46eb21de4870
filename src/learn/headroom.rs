//! Ending a run while there is still memory to save its model, as a failed allocation would abort it.
//!
//! What a learner takes for each query depends on its target, so nothing is estimated. Under a cap,
//! such as that of `ulimit -v`, a share of the memory is kept free, and the run ends once that can no
//! longer be allocated. With no cap, a check does nothing.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::automata::can_allocate;
use crate::{Error, Result};

/// One part in this many of what is free at the start stays free: enough for a table to double.
const SHARE: usize = 3;
/// A probe takes microseconds, and in this time a run allocates a few megabytes at most.
const INTERVAL: Duration = Duration::from_millis(2);
/// A step of this many bytes is probed for at once.
const LARGE_STEP: usize = 1 << 20;

/// The memory that one run keeps free, which is settled at its first check.
#[derive(Debug, Default)]
pub(super) struct Headroom(OnceLock<Option<Reserve>>);

#[derive(Debug)]
struct Reserve {
    bytes: usize,
    probed: Mutex<Instant>,
}

impl Headroom {
    /// Fails unless there is room to go on after a step that takes `bytes`.
    #[inline]
    pub fn check(&self, bytes: usize) -> Result<()> {
        self.0.get_or_init(Reserve::new).as_ref().map_or(Ok(()), |reserve| reserve.check(bytes))
    }
}

impl Reserve {
    fn new() -> Option<Self> {
        const PARTS: usize = 32;
        let part = cap()? / PARTS;
        let free = (1..PARTS).rev().map(|parts| parts * part).find(|&bytes| can_allocate(bytes));
        Some(Self { bytes: free.unwrap_or(part) / SHARE, probed: Mutex::new(Instant::now()) })
    }

    fn check(&self, step: usize) -> Result<()> {
        let mut probed = self.probed.lock().unwrap_or_else(PoisonError::into_inner);
        if step < LARGE_STEP && probed.elapsed() < INTERVAL {
            return Ok(());
        } else if !can_allocate(self.bytes.saturating_add(step)) {
            return Err(Error::budget("the run came near the limit of this process's memory"));
        }
        *probed = Instant::now();
        Ok(())
    }
}

/// The most bytes that the process may allocate, if that is limited.
fn cap() -> Option<usize> {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        let caps = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
        caps.into_iter().flatten().min()?.try_into().ok()
    }
    #[cfg(not(target_os = "linux"))]
    None
}

//! Ending a run while there is still memory to save its model, as a failed allocation would abort it.
//!
//! What a learner takes for each query depends on its target, so nothing is estimated. Under a cap,
//! such as that of `ulimit -v` on Linux, the run ends once it could not grow by half again, as it does
//! when its tables double. With no cap, a check does nothing.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::memory::can_allocate;
use crate::{Error, Result};

/// A probe takes microseconds, and in this time a run allocates less than [`LEAST_BYTES`].
const INTERVAL: Duration = Duration::from_millis(2);
/// What is kept free however small the run is.
const LEAST_BYTES: usize = 16 << 20;

/// Watches the memory of one run from its first check on.
#[derive(Debug, Default)]
pub(super) struct Headroom(OnceLock<Option<Watch>>);

#[derive(Debug)]
struct Watch {
    bytes_at_start: usize,
    probed: Mutex<Instant>,
}

impl Headroom {
    /// Fails unless there is room to go on after a step that takes `bytes`.
    #[inline]
    pub fn check(&self, bytes: usize) -> Result<()> {
        self.0.get_or_init(Watch::start).as_ref().map_or(Ok(()), |watch| watch.check(bytes))
    }
}

impl Watch {
    fn start() -> Option<Self> {
        let bytes_at_start = is_capped().then(bytes_in_use)??;
        Some(Self { bytes_at_start, probed: Mutex::new(Instant::now()) })
    }

    fn check(&self, step: usize) -> Result<()> {
        let mut probed = self.probed.lock().unwrap_or_else(PoisonError::into_inner);
        if step < LEAST_BYTES / 4 && probed.elapsed() < INTERVAL {
            return Ok(());
        }
        let grown = bytes_in_use().unwrap_or(0).saturating_sub(self.bytes_at_start);
        if !can_allocate(step.saturating_add(LEAST_BYTES + grown / 2)) {
            return Err(Error::budget("the run came near the limit of this process's memory"));
        }
        *probed = Instant::now();
        Ok(())
    }
}

#[cfg(target_os = "linux")]
fn is_capped() -> bool {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().any(|it| getrlimit(it).current.is_some())
}

#[cfg(not(target_os = "linux"))]
fn is_capped() -> bool {
    false
}

/// The process's data. Address space would also count what the allocator sets aside for each thread.
fn bytes_in_use() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmData:")?.1.split_whitespace().next()?;
    kilobytes.parse::<usize>().ok()?.checked_mul(1024)
}

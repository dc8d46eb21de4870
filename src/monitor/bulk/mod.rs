//! Long buffers of events on a host.
//!
//! Stepping is limited by one table look-up waiting for the last. Each kernel here breaks that
//! chain, passes as much of a buffer as it can show to be uneventful, and leaves the rest, with
//! whatever stops the monitor, to plain stepping. They use up to 33 KiB of stack, and no heap.

mod lanes;
mod shuffle;

use fearless_simd::{Level, dispatch};

/// Fewer events than this do not repay any preparation.
const MIN_EVENTS: usize = 64;

/// A table in which row 0 stands for the final verdicts and leads only to itself.
#[derive(Clone, Copy)]
pub(super) struct Transitions<F> {
    pub rows: usize,
    /// At most 256.
    pub letters: usize,
    pub initial: u32,
    /// Must be called only with a row and a letter that exist.
    pub next: F,
}

impl<F: Fn(u32, u8) -> u32 + Copy> Transitions<F> {
    /// Moves `row` through a prefix of `events` in which nothing stops the monitor, and gives the
    /// rest.
    pub fn pass<'e>(&self, row: &mut u32, events: &'e [u8]) -> &'e [u8] {
        if events.len() < MIN_EVENTS {
            return events;
        }
        let (level, entries) = (Level::new(), self.rows.saturating_mul(self.letters));
        let shuffled = (!level.is_fallback() && self.repays(entries, events))
            .then(|| dispatch!(level, simd => shuffle::pass(simd, self, row, events)));
        shuffled.flatten().unwrap_or_else(|| lanes::pass(self, row, events))
    }

    /// Whether a table of `entries` is worth making for `events`.
    fn repays(&self, entries: usize, events: &[u8]) -> bool {
        entries <= events.len() / 2
    }

    /// Whether all of `events` are letters.
    #[inline(always)]
    fn admits(&self, events: &[u8]) -> bool {
        usize::from(events.iter().fold(0, |largest, &event| event.max(largest))) < self.letters
    }
}

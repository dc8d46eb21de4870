//! Stepping through a table on a host, which has code and stack to spare.
//!
//! In plain stepping each look-up must wait for the one before. `shuffle` and `lanes` avoid that
//! wait in a long buffer. `small` and `shape` shorten it, and take what those two leave. They use up
//! to 33 KiB of stack, and no heap.

mod lanes;
mod shape;
mod shuffle;
mod small;
mod transitions;

use fearless_simd::{Level, dispatch};
pub(super) use shape::Shape;
pub(super) use transitions::Transitions;

use super::Image;
use super::reader::Reader;

/// Fewer events than this do not repay the kernels for long buffers, or three times as many where
/// `small` serves. A judgement.
const MIN_EVENTS: usize = 64;

/// Moves `row` through `events`, and gives those from the one that stops the monitor.
#[inline(always)]
pub(super) fn pass<'e, F: Fn(u32, u8) -> u32 + Copy>(
    image: Image<'_>,
    reader: &impl Reader,
    table: impl FnOnce() -> Transitions<F>,
    row: &mut u32,
    mut events: &'e [u8],
) -> &'e [u8] {
    let level = Level::new();
    let is_small = small::suits(image) && !level.is_fallback();
    if events.len() >= if is_small { 3 * MIN_EVENTS } else { MIN_EVENTS } {
        events = pass_long(&table(), row, events);
    }
    if is_small && events.len() >= small::BLOCK {
        dispatch!(level, simd => small::pass(simd, image, row, events))
    } else {
        shape::pass(reader, row, events)
    }
}

/// Passes a prefix of `events` in which nothing stops the monitor.
#[inline(never)]
fn pass_long<'e>(
    table: &Transitions<impl Fn(u32, u8) -> u32 + Copy>,
    row: &mut u32,
    events: &'e [u8],
) -> &'e [u8] {
    let (level, entries) = (Level::new(), table.rows.saturating_mul(table.letters));
    let shuffled = (!level.is_fallback() && table.repays(entries, events))
        .then(|| dispatch!(level, simd => shuffle::pass(simd, table, row, events)));
    shuffled.flatten().unwrap_or_else(|| lanes::pass(table, row, events))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counting never forgets, so the guesses of the lanes fail. Ten rows are shuffled instead.
    #[test]
    fn both_kernels_count_as_plain_stepping_does() {
        let events: Vec<u8> = (0..5000_u32).map(|at| (at.count_ones() % 2) as u8).collect();
        for modulus in [9, 99] {
            let next =
                |row: u32, letter: u8| row.min(1) * ((row + u32::from(letter)) % modulus + 1);
            let table = Transitions { rows: modulus as usize + 1, letters: 2, initial: 1, next };
            let mut row = 1;
            let passed = events.len() - pass_long(&table, &mut row, &events).len();
            assert!(passed > 4000);
            assert_eq!(row, events[..passed].iter().fold(1, |row, &letter| next(row, letter)));
        }
    }
}

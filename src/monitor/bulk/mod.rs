//! Buffers of events on a host.
//!
//! In plain stepping each table look-up must wait for the one before. Two kernels here avoid that
//! wait in a long buffer, and a third shortens it. They pass over the part of a buffer in which the
//! monitor does not stop, and leave the rest to plain stepping. They use up to 33 KiB of stack, and
//! no heap.

mod lanes;
mod shuffle;
mod small;
mod transitions;

use fearless_simd::{Level, dispatch};
pub(super) use transitions::Transitions;

use super::Image;

/// Fewer events than this do not repay the kernels for long buffers, or twice as many where the
/// third one serves. A judgement.
const MIN_EVENTS: usize = 64;

/// Moves `row` through a prefix of `events` in which nothing stops the monitor, and gives the rest.
#[inline(always)]
pub(super) fn pass<'e, F: Fn(u32, u8) -> u32 + Copy>(
    image: Image<'_>,
    table: impl FnOnce() -> Transitions<F>,
    row: &mut u32,
    mut events: &'e [u8],
) -> &'e [u8] {
    if events.len() >= MIN_EVENTS && (events.len() >= 2 * MIN_EVENTS || !small::suits(image)) {
        events = pass_long(&table(), row, events);
    }
    small::pass(image, row, events)
}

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

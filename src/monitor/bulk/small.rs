//! Short buffers, on tables of up to 16 rows and 8 columns.
//!
//! As in [`shuffle`](super::shuffle), a column is a vector and a step is one shuffle. But here the
//! columns are gathered from the image by shuffles too, which a handful of events repays.

use fearless_simd::{Simd, SimdBase, SimdFrom, u8x16};

use crate::monitor::Image;
use crate::monitor::layout::BODY;

const LANES: usize = 16;
const MAX_COLUMNS: usize = 8;
/// Events between two looks at the row. Fewer do not repay the preparation. A judgement.
pub(super) const BLOCK: usize = 8;

pub(super) fn suits(image: Image<'_>) -> bool {
    let (width, stride) = (image.header.width, usize::from(image.header.stride.get()));
    width == 1 && stride <= MAX_COLUMNS && image.state_count() < LANES
}

/// As [`pass`](super::pass), for a table that it [`suits`].
#[inline(always)]
pub(super) fn pass<'e, S: Simd>(
    simd: S,
    image: Image<'_>,
    row: &mut u32,
    mut events: &'e [u8],
) -> &'e [u8] {
    let (header, stride) = (image.header, image.header.stride.get() as u8);
    // Whole chunks begin before the rows, where there is at least the header.
    let (rows_at, end) = (header.rows_at(), header.verdicts_at());
    let (_, chunks) = image.bytes[..end].as_rchunks::<LANES>();
    let chunks = &chunks[chunks.len() - (end - rows_at).div_ceil(LANES)..];
    let first_cell = (chunks.len() * LANES - (end - rows_at)) as u8;
    let rows = u8x16::from_fn(simd, |row| row as u8) * stride + first_cell;

    let mut maps = [u8x16::splat(simd, 0); MAX_COLUMNS];
    for (map, column) in maps.iter_mut().zip(0..stride) {
        let (mut places, mut cells) = (rows + column, u8x16::splat(simd, 0));
        for &chunk in chunks {
            cells |= simd.swizzle_dyn_precise_u8x16(u8x16::simd_from(simd, chunk), places);
            places -= LANES as u8;
        }
        *map = cells >> 1;
    }

    let columns = image.bytes[BODY..rows_at].as_chunks().0;
    let next = |current: u8x16<S>, &letter: &u8| {
        let column = usize::from(u16::from_le_bytes(*columns.get(usize::from(letter))?));
        Some(simd.swizzle_dyn_u8x16(maps[(column - 2 * columns.len()) % MAX_COLUMNS], current))
    };
    let mut current = u8x16::splat(simd, *row as u8);
    while let Some((block, later)) = events.split_first_chunk::<BLOCK>()
        && let Some(reached) = block.iter().try_fold(current, next)
        && reached[0] != 0
    {
        (current, events) = (reached, later);
    }
    while let [letter, later @ ..] = events
        && let Some(reached) = next(current, letter)
        && reached[0] != 0
    {
        (current, events) = (reached, later);
    }
    *row = current[0].into();
    events
}

//! Short buffers, on tables of up to 128 bytes.
//!
//! Half of a plain step's time goes on turning a cell into the place of its row. A few vector
//! instructions do that for every cell beforehand, and a step then waits for a single load.

use crate::monitor::Image;
use crate::monitor::layout::BODY;

/// The cells that are converted together.
const CHUNK: usize = 32;
const MAX_CELLS: usize = 128;
/// Fewer events than this do not repay the preparation. A judgement.
const MIN_EVENTS: usize = 8;

pub(super) fn suits(image: Image<'_>) -> bool {
    let header = image.header;
    header.width == 1 && (image.state_count() + 1) * usize::from(header.stride.get()) <= MAX_CELLS
}

/// As [`pass`](super::pass), right up to the event that stops the monitor.
#[inline(always)]
pub(super) fn pass<'e>(image: Image<'_>, row: &mut u32, events: &'e [u8]) -> &'e [u8] {
    let (header, stride) = (image.header, image.header.stride.get() as u8);
    if events.len() < MIN_EVENTS || !suits(image) || stride == 0 {
        return events;
    }
    // Whole chunks begin before the rows, where there is at least the header.
    let (rows_at, end) = (header.rows_at(), header.verdicts_at());
    let start = end - (end - rows_at).next_multiple_of(CHUNK);
    let mut places = [0; MAX_CELLS];
    for (places, cells) in
        places.as_chunks_mut().0.iter_mut().zip(image.bytes[start..end].as_chunks().0)
    {
        *places = <[u8; CHUNK]>::map(*cells, |cell| (cell >> 1).wrapping_mul(stride));
    }

    let columns = image.bytes[BODY..rows_at].as_chunks().0;
    let (mut place, mut passed) = (*row as usize * usize::from(stride), 0);
    for &letter in events {
        let Some(&column) = columns.get(usize::from(letter)) else { break };
        let column = BODY + usize::from(u16::from_le_bytes(column)) - start;
        let Some(&next @ 1..) = places[column..].get(place) else { break };
        (place, passed) = (next.into(), passed + 1);
    }
    *row = (place as u8 / stride).into();
    &events[passed..]
}

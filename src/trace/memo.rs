//! Remembering what each spelling in a trace means, as a log repeats a few of them endlessly.

use rustc_hash::FxHashMap;

use super::records::{Cell, PADDING, Record};

/// Bounds on what is kept, so that memory stays constant whatever the trace holds.
const MAX_ENTRIES: usize = 1 << 14;
const MAX_SPELLING_BYTES: usize = 256;

#[derive(Debug)]
pub(super) struct Memo<T> {
    /// Keyed by the bytes as one number, which needs no loop to hash or compare.
    short: FxHashMap<u128, T>,
    long: FxHashMap<Box<[u8]>, T>,
}

impl<T: Copy> Memo<T> {
    pub fn new() -> Self {
        Self { short: FxHashMap::default(), long: FxHashMap::default() }
    }

    #[inline]
    pub fn get(&self, record: &Record<'_>, cell: Cell) -> Option<T> {
        match short_key(record, cell) {
            Some(key) => self.short.get(&key).copied(),
            None => self.long.get(record.bytes(cell)).copied(),
        }
    }

    pub fn insert(&mut self, record: &Record<'_>, cell: Cell, meaning: T) {
        let bytes = record.bytes(cell);
        if self.short.len() + self.long.len() < MAX_ENTRIES && bytes.len() <= MAX_SPELLING_BYTES {
            match short_key(record, cell) {
                Some(key) => self.short.insert(key, meaning),
                None => self.long.insert(bytes.into(), meaning),
            };
        }
    }
}

/// The cell's bytes, then a set bit that marks their end.
#[inline]
fn short_key(record: &Record<'_>, [start, end]: Cell) -> Option<u128> {
    const ENDS: [u128; PADDING] = {
        let (mut ends, mut length) = ([0; PADDING], 0);
        while length < PADDING {
            ends[length] = 1 << (8 * length);
            length += 1;
        }
        ends
    };
    let mark = *ENDS.get((end - start) as usize)?;
    let bytes = record.buffer[start as usize..].first_chunk()?;
    Some(u128::from_le_bytes(*bytes) & (mark - 1) | mark)
}

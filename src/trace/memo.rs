//! Remembering what each spelling in a trace means, as a log repeats a few of them endlessly.

use rustc_hash::FxHashMap;

use super::record::{Cell, Record};
use super::records::PADDING;

/// Bounds on what is kept, so that memory stays constant whatever the trace holds.
const MAX_ENTRIES: usize = 1 << 14;
const MAX_SPELLING_BYTES: usize = 256;

const SLOT_BITS: u32 = 10;

#[derive(Debug)]
pub(super) struct Memo<T> {
    all: FxHashMap<Box<[u8]>, T>,
    /// Short spellings as numbers, each in the one slot that it hashes to, so that finding
    /// one takes no loop. Where two collide, the first keeps the slot.
    slots: Box<[(u128, T); 1 << SLOT_BITS]>,
    /// Spellings of one byte, as in a table of bits.
    single: Box<[Option<T>; 256]>,
}

impl<T: Copy + Default> Memo<T> {
    pub fn new() -> Self {
        let slots = Box::new([(0, T::default()); 1 << SLOT_BITS]);
        Self { all: FxHashMap::default(), slots, single: Box::new([None; 256]) }
    }

    #[inline(always)]
    pub fn get(&self, record: &Record<'_>, cell: Cell) -> Option<T> {
        if let &[byte] = record.bytes(cell) {
            return self.single[usize::from(byte)];
        }
        match short_key(record, cell).map(|key| (key, self.slots[slot(key)])) {
            Some((key, (held, meaning))) if held == key => Some(meaning),
            _ => self.all.get(record.bytes(cell)).copied(),
        }
    }

    pub fn insert(&mut self, record: &Record<'_>, cell: Cell, meaning: T) {
        let bytes = record.bytes(cell);
        if let &[byte] = bytes {
            self.single[usize::from(byte)] = Some(meaning);
        }
        if self.all.len() < MAX_ENTRIES && bytes.len() <= MAX_SPELLING_BYTES {
            self.all.insert(bytes.into(), meaning);
        }
        if let Some(key) = short_key(record, cell).filter(|&key| self.slots[slot(key)].0 == 0) {
            self.slots[slot(key)] = (key, meaning);
        }
    }
}

#[inline(always)]
fn slot(key: u128) -> usize {
    let folded = key as u64 ^ (key >> 61) as u64;
    (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOT_BITS)) as usize
}

/// The cell's bytes, then a set bit that marks their end.
#[inline(always)]
fn short_key(record: &Record<'_>, [start, end]: Cell) -> Option<u128> {
    const ENDS: [u128; PADDING] = {
        let (mut ends, mut length) = ([0; PADDING], 0);
        while length < PADDING {
            ends[length] = 1 << (8 * length);
            length += 1;
        }
        ends
    };
    let mark = *ENDS.get(end.wrapping_sub(start) as usize)?;
    let bytes = record.buffer[start as usize..].first_chunk()?;
    Some(u128::from_le_bytes(*bytes) & (mark - 1) | mark)
}

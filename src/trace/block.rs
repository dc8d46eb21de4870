//! Steps with their lines, stamps and keys: what every reader gives and every monitor takes.

use std::collections::VecDeque;

/// The past rows that are kept for a report: a judgement.
const HISTORY_ROWS: usize = 1 << 16;
/// Fewer are kept if they would take more words than this.
const HISTORY_WORDS: usize = 1 << 23;

#[derive(Clone, Copy, Debug)]
pub(super) struct Head {
    pub line: u64,
    /// In nanoseconds, or [`Head::NO_STAMP`].
    pub stamp: i64,
    /// The number of its monitor, or [`Head::NO_STEP`].
    pub key: u32,
}

impl Head {
    pub const NO_STAMP: i64 = i64::MIN;
    /// The row only moves the clock.
    pub const NO_STEP: u32 = u32::MAX;

    #[inline]
    pub fn stamp(self) -> Option<i64> {
        (self.stamp != Self::NO_STAMP).then_some(self.stamp)
    }
}

/// The rows that one read brought.
#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub heads: Vec<Head>,
    /// The same number for each row.
    pub words: Vec<u32>,
}

impl Block {
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = (Head, &[u32])> {
        let width = (self.words.len() / self.heads.len().max(1)).max(1);
        self.heads.iter().copied().zip(self.words.chunks_exact(width))
    }
}

/// The latest blocks.
#[derive(Debug, Default)]
pub(super) struct History {
    blocks: VecDeque<Block>,
    rows: usize,
    words: usize,
}

impl History {
    /// Keeps a copy of `block`.
    pub fn push(&mut self, block: &Block) {
        let copy = self.add(block);
        copy.heads.clone_from(&block.heads);
        copy.words.clone_from(&block.words);
    }

    /// Keeps `block` without copying it, and leaves another in its place.
    pub fn take(&mut self, block: &mut Block) {
        let place = self.add(block);
        std::mem::swap(place, block);
    }

    /// The place for `block`. It has the memory of one that has grown too old.
    fn add(&mut self, block: &Block) -> &mut Block {
        let mut spare = Block::default();
        while (self.rows > HISTORY_ROWS || self.words > HISTORY_WORDS)
            && let Some(oldest) = self.blocks.pop_front()
        {
            self.rows -= oldest.heads.len();
            self.words -= oldest.words.len();
            spare = oldest;
        }
        self.rows += block.heads.len();
        self.words += block.words.len();
        self.blocks.push_back(spare);
        self.blocks.back_mut().expect("one was just added")
    }

    pub fn steps_of(&self, key: u32) -> impl DoubleEndedIterator<Item = (Head, &[u32])> {
        self.blocks.iter().flat_map(Block::rows).filter(move |(head, _)| head.key == key)
    }
}

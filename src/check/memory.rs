//! Containers laid over a caller's words.
//!
//! The size functions rule out any access past the end, and test builds assert so. Other builds
//! must not panic, so there such a read would give zero and such a write be dropped.

use crate::model::invariant;

/// The bits in a colour.
const BITS: u32 = 2;

/// One of four colours for each node. All start as colour 0.
pub(super) struct Colors<'w>(&'w mut [u32]);

impl<'w> Colors<'w> {
    const PER_WORD: u32 = u32::BITS / BITS;
    const MASK: u32 = (1 << BITS) - 1;

    pub const fn words(nodes: usize) -> usize {
        nodes.div_ceil(Self::PER_WORD as usize)
    }

    pub fn new(words: &'w mut [u32]) -> Self {
        words.fill(0);
        Self(words)
    }

    #[inline]
    pub fn get(&self, index: u32) -> u32 {
        read(self.0, index / Self::PER_WORD) >> (index % Self::PER_WORD * BITS) & Self::MASK
    }

    /// Recolours a node whose colour is `from`.
    #[inline]
    pub fn change(&mut self, index: u32, from: u32, to: u32) {
        invariant!(self.get(index) == from, "a node has another colour than the search expects");
        if let Some(word) = self.0.get_mut((index / Self::PER_WORD) as usize) {
            *word ^= (from ^ to) << (index % Self::PER_WORD * BITS);
        }
    }

    /// The nodes that have `color`, which is not 0.
    pub fn all(&self, color: u32) -> impl Iterator<Item = u32> {
        let lowest_bits = u32::MAX / Self::MASK;
        let has_color = move |word: u32| {
            let differing = word ^ (lowest_bits * color);
            (0..BITS).fold(lowest_bits, |same, bit| same & !(differing >> bit)) != 0
        };
        let words = self.0.iter().enumerate().filter(move |&(_, &word)| has_color(word));
        words
            .flat_map(|(at, _)| (0..Self::PER_WORD).map(move |i| at as u32 * Self::PER_WORD + i))
            .filter(move |&index| self.get(index) == color)
    }
}

/// A stack of entries of `N` words.
pub(super) struct Stack<'w, const N: usize> {
    entries: &'w mut [[u32; N]],
    len: usize,
}

impl<'w, const N: usize> Stack<'w, N> {
    pub fn new(words: &'w mut [u32]) -> Self {
        Self { entries: words.as_chunks_mut().0, len: 0 }
    }

    pub fn capacity(&self) -> usize {
        self.entries.len()
    }

    /// Whether there was room.
    #[inline]
    pub fn push(&mut self, entry: [u32; N]) -> bool {
        let Some(free) = self.entries.get_mut(self.len) else { return false };
        *free = entry;
        self.len += 1;
        true
    }

    #[inline]
    pub fn pop(&mut self) -> Option<[u32; N]> {
        let entry = *self.entries.get(self.len.wrapping_sub(1))?;
        self.len -= 1;
        Some(entry)
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

#[inline]
pub(super) fn read(words: &[u32], index: u32) -> u32 {
    invariant!((index as usize) < words.len(), "a read is outside the workspace");
    words.get(index as usize).copied().unwrap_or(0)
}

#[inline]
pub(super) fn write(words: &mut [u32], index: u32, value: u32) {
    invariant!((index as usize) < words.len(), "a write is outside the workspace");
    if let Some(word) = words.get_mut(index as usize) {
        *word = value;
    }
}

/// The first `length` words and the rest.
pub(super) fn split(words: &mut [u32], length: usize) -> (&mut [u32], &mut [u32]) {
    invariant!(length <= words.len(), "the workspace is shorter than its parts");
    words.split_at_mut_checked(length).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_the_nodes_of_one_colour() {
        let mut words = [u32::MAX; 3];
        let mut colors = Colors::new(&mut words);
        for (node, color) in [(0, 1), (15, 3), (16, 2), (47, 1)] {
            colors.change(node, 0, color);
        }
        assert!(colors.all(1).eq([0, 47]));
    }

    #[test]
    #[cfg(all(debug_assertions, feature = "std"))]
    #[should_panic = "a write is outside the workspace"]
    fn a_write_past_the_end_fails_a_test() {
        write(&mut [0; 2], 2, 1);
    }
}

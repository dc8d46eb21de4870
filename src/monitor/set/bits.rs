//! Finding bits in a word, as each core does it quickest.

use core::num::NonZeroU32;

/// The positions of the ones in `word`, lowest first.
#[inline(always)]
pub(super) fn ones(mut word: u32) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let position = lowest_one(NonZeroU32::new(word)?);
        word &= word - 1;
        Some(position)
    })
}

/// On a core with no instruction for it, `trailing_zeros` tests for zero and has a table at each use.
#[inline(always)]
fn lowest_one(word: NonZeroU32) -> u32 {
    if cfg!(any(target_arch = "riscv32", not(target_has_atomic = "32"))) {
        lowest_one_by_table(word.get())
    } else {
        word.trailing_zeros()
    }
}

/// Multiplies the mask up to that bit by a de Bruijn sequence, whose top five bits then tell its
/// length (Leiserson, Prokop and Randall, 1998).
#[inline(always)]
#[allow(clippy::indexing_slicing, reason = "five bits are below 32")]
fn lowest_one_by_table(word: u32) -> u32 {
    const fn hash(mask: u32) -> usize {
        (mask.wrapping_mul(0x07C4_ACDD) >> 27) as usize
    }
    static POSITIONS: [u8; 32] = {
        let (mut positions, mut position) = ([0; 32], 0);
        while position < 32 {
            positions[hash(u32::MAX >> (31 - position))] = position;
            position += 1;
        }
        positions
    };
    POSITIONS[hash(word ^ (word - 1))].into()
}

/// A word whose lowest bits are those of `word` from `bit % 32` on. Arm rotates with no mask.
#[inline(always)]
pub(super) fn from_bit(word: u32, bit: u32) -> u32 {
    if cfg!(target_arch = "arm") { word.rotate_right(bit) } else { word.wrapping_shr(bit) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_finds_the_lowest_one() {
        for word in (0..32).flat_map(|shift| [1 << shift, u32::MAX << shift]) {
            assert_eq!(lowest_one_by_table(word), word.trailing_zeros());
        }
    }
}

//! Finding cells and verdicts in an image.

use super::Verdict;
use super::layout::{BODY, COUNTER_LEVELS, Header};
use crate::model::Letter;

/// An [`Image`](super::Image), which may be asked for any place, or a running monitor, which
/// asks only for places that loading has checked.
pub(crate) trait Reader {
    fn read<const N: usize>(&self, at: usize) -> [u8; N];

    /// Only the fields that are used are read.
    #[inline(always)]
    fn header(&self) -> Header {
        zerocopy::transmute!(self.read::<BODY>(0))
    }

    /// The verdict in the state that has `row`.
    #[inline]
    fn verdict_in(&self, row: u32, counter: u32) -> Verdict {
        let at = self.header().verdicts_at().wrapping_add(row as usize).wrapping_sub(1);
        let [levels] = self.read(at);
        Verdict::from_code(u32::from(levels) >> (2 * counter.min(COUNTER_LEVELS as u32 - 1)))
    }

    /// The cell at byte `at`. The checksum follows the last one, so four bytes are always there.
    #[inline(always)]
    fn cell(&self, at: usize) -> u32 {
        u32::from_le_bytes(self.read(at)) & (self.header().row_mask.get() << 1 | 1)
    }

    /// The first or the second of the two cells at byte `at`.
    #[inline(always)]
    fn either(&self, at: usize, second: bool) -> u32 {
        self.cell(at.wrapping_add(usize::from(second) * usize::from(self.header().width)))
    }

    /// Both of them.
    #[inline]
    fn pair(&self, at: usize) -> [u32; 2] {
        [self.either(at, false), self.either(at, true)]
    }

    /// Where the cells of `letter` lie in `row`, if it is in the alphabet.
    #[inline]
    fn locate(&self, row: u32, letter: Letter) -> Option<usize> {
        let header = self.header();
        let row = (row as usize).wrapping_mul(header.stride.get().into());
        (letter.0 < header.letters.get().into()).then(|| {
            let column = u16::from_le_bytes(self.read(BODY + 2 * letter.index()));
            row.wrapping_add(BODY + usize::from(column))
        })
    }
}

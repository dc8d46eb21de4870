//! Where things lie in an image. The compiler and the monitors both go by this file, and
//! `docs/image.md` describes it.
//!
//! ```text
//! header | columns | rows | verdicts | diagram | names | checksum
//! ```

use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::Verdict;
pub use super::checksum::checksum;

/// No UTF-8 text starts with these bytes, so an image is never mistaken for a model file.
pub const MAGIC: [u8; 4] = *b"\x89LAR";
pub const VERSION: u16 = 1;
/// That of the kinds after the first four. A set shares the header up to the fingerprint, and the
/// checksum.
pub const VERSION_2: u16 = 2;
/// The offset of the first section.
pub const BODY: usize = size_of::<Header>();
pub const CHECKSUM_SIZE: usize = 4;

#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Header {
    pub magic: [u8; 4],
    pub version: U16,
    pub kind: u8,
    /// Bytes in a cell, 1 to 4.
    pub width: u8,
    /// Bytes in the whole image.
    pub length: U32,
    pub fingerprint: U32,
    pub states: U32,
    pub initial: U32,
    /// Bytes in the diagram section.
    pub diagram: U32,
    /// [`row_mask`] of the width, stored to save a step from computing it.
    pub row_mask: U32,
    /// Entries in the columns section.
    pub letters: U16,
    /// Bytes in a row.
    pub stride: U16,
}

/// A mask for the row in a [`Link`] that is `width` bytes wide: all its bits but one.
pub const fn row_mask(width: u8) -> u32 {
    u32::MAX.wrapping_shr(33_u32.wrapping_sub(8 * width as u32))
}

/// Each section's offset. They saturate, so that a forged header cannot wrap around.
impl Header {
    pub fn rows_at(&self) -> usize {
        BODY + 2 * usize::from(self.letters.get())
    }

    /// Row 0 is zeroed and belongs to no state; state `q` has row `q + 1`.
    pub fn row_at(&self, row: usize) -> usize {
        row.saturating_mul(self.stride.get().into()).saturating_add(self.rows_at())
    }

    pub fn verdicts_at(&self) -> usize {
        self.row_at((self.states.get() as usize).saturating_add(1))
    }

    pub fn diagram_at(&self) -> usize {
        self.verdicts_at().saturating_add(self.states.get() as usize)
    }

    pub fn names_at(&self) -> usize {
        self.diagram_at().saturating_add(self.diagram.get() as usize)
    }
}

/// A state's byte in the verdicts section holds a verdict for each of the counter values 0, 1, 2
/// and "3 or more", lowest bits first.
pub const COUNTER_LEVELS: usize = 4;

/// Where a step of a table or a diagram leads: twice the next row, plus one for the worse of two
/// verdicts. Row 0 means that the verdict is final.
#[derive(Clone, Copy)]
pub struct Link(pub u32);

impl Link {
    #[cfg(feature = "std")]
    pub fn new(row: u32, verdict: Verdict) -> Self {
        Self(if verdict.is_final() { 0 } else { row << 1 } | verdict as u32 & 1)
    }

    /// The bytes above the link's own are those of the next cells, which `row_mask` drops.
    #[inline(always)]
    pub const fn row(self, row_mask: u32) -> u32 {
        self.0 >> 1 & row_mask
    }

    #[inline(always)]
    pub const fn verdict(self, is_final: bool) -> Verdict {
        Verdict::from_code(self.0 & 1 | (is_final as u32) << 1)
    }
}

//! An image, distrusted until its header, checksum and extent have been checked.

use zerocopy::FromBytes;

use super::diagram::Diagram;
use super::layout::{self, BODY, CHECKSUM_SIZE, Header, MAGIC, VERSION, VERSION_2};
use super::reader::Reader;
use crate::model::State;

/// In place of a fingerprint, loads an image whatever its letters are.
pub const ANY_ALPHABET: u32 = u32::MAX;

/// Which model and monitor an image needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Kind {
    /// [`Model`](super::Model) and [`Monitor`](super::Monitor).
    Table = 1,
    /// [`WideModel`](super::WideModel) and [`WideMonitor`](super::WideMonitor).
    Wide = 2,
    /// [`CounterModel`](super::CounterModel) and [`CounterMonitor`](super::CounterMonitor).
    Counter = 3,
    /// [`MealyModel`](super::MealyModel) and [`MealyMonitor`](super::MealyMonitor).
    Mealy = 4,
    /// A set of requirements in the compact shape.
    Set = 5,
    /// A set of requirements that is too large for that.
    WideSet = 6,
    /// [`MachineModel`](super::MachineModel) and [`MachineMonitor`](super::MachineMonitor).
    Machine = 8,
}

/// Why an image was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum LoadError {
    /// The bytes do not start as an image does.
    #[error("this is not a monitor image")]
    NotAnImage,
    /// The format is one that this release does not know.
    #[error("the image has format version {0}, which this release does not read")]
    Version(u16),
    /// The image is cut short, or something follows it.
    #[error("the image has {found} bytes where {expected} are expected")]
    Length {
        /// The length in the header, or that of a header if there is none.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// Some byte has changed since the image was compiled.
    #[error("the image is damaged: it fails its checksum")]
    Checksum,
    /// The checksum is right, yet the compiler cannot have written these tables.
    #[error("the image is damaged: its tables are inconsistent")]
    Inconsistent,
    /// The image needs another kind of model.
    #[error("the image is for a {0:?} monitor")]
    Kind(Kind),
    /// The image's letters have other names, or another order, than expected.
    #[error("the image's alphabet is {found:#010x} where {expected:#010x} is expected")]
    Alphabet {
        /// The fingerprint asked for.
        expected: u32,
        /// The image's.
        found: u32,
    },
}

/// An intact image of any kind, to find out which model can load it.
///
/// ```
/// use lariat::monitor::{Image, Kind, LoadError};
/// # let bytes = lariat::compile::image(&lariat::ltl::read("G p", None)?)?.bytes;
///
/// assert_eq!(Image::open(&bytes)?.kind(), Kind::Table);
/// assert_eq!(Image::open(b"HOA: v1").err(), Some(LoadError::NotAnImage));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Image<'a> {
    pub(crate) header: &'a Header,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Image<'a> {
    /// Where a header's field for the image's length lies.
    pub const LENGTH_AT: usize = core::mem::offset_of!(Header, length);
    /// The length of a header.
    pub const HEADER_SIZE: usize = BODY;

    /// Whether `bytes` start as an image does, which no text does.
    pub fn is_image(bytes: &[u8]) -> bool {
        bytes.first_chunk() == Some(&MAGIC)
    }

    /// The length of the image that starts `bytes`, such as a slot in flash, by its own account.
    ///
    /// # Errors
    /// If no whole image of a known version starts there.
    pub fn length(bytes: &[u8]) -> Result<usize, LoadError> {
        if !Self::is_image(bytes) {
            return Err(LoadError::NotAnImage);
        }
        let (header, _) = Header::ref_from_prefix(bytes)
            .map_err(|_| LoadError::Length { expected: BODY, found: bytes.len() })?;
        let (version, expected) = (header.version.get(), header.length.get() as usize);
        if version != if header.kind > Kind::Mealy as u8 { VERSION_2 } else { VERSION } {
            Err(LoadError::Version(version))
        } else if expected > bytes.len() {
            Err(LoadError::Length { expected, found: bytes.len() })
        } else {
            Ok(expected)
        }
    }

    /// Checks all that the kinds have in common. `bytes` must be the image and no more.
    ///
    /// # Errors
    /// If it is no image, or is of an unknown version, of the wrong length, damaged or a set.
    pub fn open(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let expected = Self::length(bytes)?;
        if expected != bytes.len() {
            return Err(LoadError::Length { expected, found: bytes.len() });
        }
        let (content, stored) =
            bytes.split_last_chunk::<CHECKSUM_SIZE>().ok_or(LoadError::Checksum)?;
        if layout::checksum(content) != u32::from_le_bytes(*stored) {
            return Err(LoadError::Checksum);
        }
        let image = Self::view(bytes);
        let header = image.header;
        if header.kind > Kind::Mealy as u8 && header.kind != Kind::Machine as u8 {
            return Err(LoadError::Kind(image.kind()));
        }
        let consistent = header.kind != 0
            && (1..=4).contains(&header.width)
            && header.row_mask.get() == layout::row_mask(header.width)
            && header.initial.get() < header.states.get()
            && header.names_at() <= content.len();
        if consistent { Ok(image) } else { Err(LoadError::Inconsistent) }
    }

    /// Looks at bytes that were opened before. Anything else reads as an image with no states.
    #[inline]
    pub(crate) fn view(bytes: &'a [u8]) -> Self {
        const BLANK: &Header = &zerocopy::transmute!([0_u8; BODY]);
        Self { header: Header::ref_from_prefix(bytes).map_or(BLANK, |(header, _)| header), bytes }
    }

    /// Which model and monitor it needs.
    pub fn kind(&self) -> Kind {
        match self.header.kind {
            1 => Kind::Table,
            2 => Kind::Wide,
            3 => Kind::Counter,
            4 => Kind::Mealy,
            5 => Kind::Set,
            8 => Kind::Machine,
            _ => Kind::WideSet,
        }
    }

    /// The fingerprint of its letters' names and order.
    pub fn fingerprint(&self) -> u32 {
        self.header.fingerprint.get()
    }

    /// How many states have a number, and so can be started in. Final verdicts need none.
    pub fn state_count(&self) -> usize {
        self.header.states.get() as usize
    }

    /// The size of its alphabet.
    pub fn letter_count(&self) -> u64 {
        match self.kind() {
            Kind::Wide => u64::from(Diagram::new(self).last_letter().0) + 1,
            _ => self.header.letters.get().into(),
        }
    }

    /// Where a monitor starts.
    pub fn initial(&self) -> State {
        State(self.header.initial.get())
    }

    /// The states' rows, if they are made of whole entries of `cells` cells, every letter's column
    /// starts an entry of row 0, and that row is zero.
    #[inline(always)]
    pub(super) fn rows(&self, cells: u32) -> Option<&'a [u8]> {
        let header = self.header;
        let stride = usize::from(header.stride.get());
        let tables = self.bytes.get(BODY..header.verdicts_at())?;
        let (columns, rows) = tables.split_at_checked(header.rows_at() - BODY)?;
        let (zeros, rows) = rows.split_at_checked(stride)?;
        let entry = Divisor::new(header.width, cells);
        (entry.divides(stride)
            && are_entries(columns, stride, entry)
            && zeros.iter().all(|&byte| byte == 0))
        .then_some(rows)
    }

    /// Whether it has such [`rows`](Self::rows), and `is_valid` holds of the place of every entry.
    #[inline]
    pub(super) fn check_rows(&self, cells: u32, is_valid: impl Fn(usize) -> bool) -> bool {
        let Some(rows) = self.rows(cells) else { return false };
        let end = self.header.verdicts_at();
        let mut at = end - rows.len();
        while at < end && is_valid(at) {
            at += cells as usize * usize::from(self.header.width);
        }
        at == end
    }
}

/// Whether each of `columns` is the place of an entry in the row that follows them.
#[cfg_attr(not(target_has_atomic = "32"), inline(never))] // Alone, it fits the M0's registers.
fn are_entries(columns: &[u8], stride: usize, entry: Divisor) -> bool {
    columns.as_chunks().0.iter().all(|&column| {
        let at = usize::from(u16::from_le_bytes(column)).wrapping_sub(columns.len());
        at < stride && entry.divides(at)
    })
}

/// The size of an entry, as `u32::MAX` over it. Some cores have no instruction to divide.
#[derive(Clone, Copy)]
struct Divisor(u32);

impl Divisor {
    #[inline(always)]
    fn new(width: u8, cells: u32) -> Self {
        let over_width = if width == 3 { u32::MAX / 3 } else { u32::MAX >> (width / 2 % 4) };
        Self(over_width.checked_div(cells).unwrap_or(0))
    }

    /// For a number below 2¹⁶. Just the multiples wrap round to near zero.
    #[inline(always)]
    fn divides(self, number: usize) -> bool {
        (number as u32).wrapping_mul(self.0.wrapping_add(1)) <= self.0
    }
}

impl Reader for Image<'_> {
    #[inline]
    fn read<const N: usize>(&self, at: usize) -> [u8; N] {
        read(self.bytes, at)
    }

    #[inline]
    fn header(&self) -> Header {
        *self.header
    }
}

/// The bytes at `at`, or zeros beyond the end.
#[inline]
pub(super) fn read<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_divisor_agrees_with_division() {
        for (width, cells) in (1..=4).flat_map(|width| [(width, 1), (width, 2)]) {
            let (divisor, size) = (Divisor::new(width, cells), usize::from(width) * cells as usize);
            assert!((0..1 << 16).all(|number| divisor.divides(number) == (number % size == 0)));
        }
    }
}

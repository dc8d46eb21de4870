//! Validating a set's image.
//!
//! An engine may read and write without bounds checks, on these grounds. Every link leads to the
//! start of a record of the right kind, so every state in memory is a node. Every machine, timer and
//! word of bits that the image names exists. Queues and registers lie end to end, so that none writes over
//! another's indices. Tests and starts link only forwards, so every step ends.

use core::mem::offset_of;

use zerocopy::{Immutable, IntoBytes};

use super::engine::Shape;
use super::layout::{self, Header, Places};
use super::layout::{ROLE_SIZE, link, node, number, queue, register, role, start, timer};
use crate::monitor::image::read;
use crate::monitor::layout::{CHECKSUM_SIZE, checksum};
use crate::monitor::{ANY_ALPHABET, Image, Kind, LoadError};

/// The validated image of a set of requirements.
#[derive(Clone, Copy, Debug)]
pub struct SetModel<'a, S = bool> {
    pub(super) bytes: &'a [u8],
    pub(super) shape: S,
}

impl<'a> SetModel<'a> {
    /// Whether `bytes` start as the image of a set does.
    pub fn is_set(bytes: &[u8]) -> bool {
        Image::is_image(bytes)
            && matches!(read(bytes, KIND_AT), [kind] if kind == Kind::Set as u8 || kind == Kind::WideSet as u8)
    }

    /// Validates `bytes`, in time linear in their length. `fingerprint` is the one that was
    /// generated with the program's constants, or [`ANY_ALPHABET`].
    ///
    /// # Errors
    /// If the image is damaged, is not of a set, or has other signals or requirements.
    pub fn load(bytes: &'a [u8], fingerprint: u32) -> Result<Self, LoadError> {
        Self::load_as(read(bytes, KIND_AT) == [Kind::WideSet as u8], bytes, fingerprint)
    }
}

const KIND_AT: usize = offset_of!(Header, kind);

impl<'a, S: Shape> SetModel<'a, S> {
    /// As [`load`](SetModel::load), for a program that links the code of one shape alone.
    ///
    /// # Errors
    /// The same, and if the image has another shape.
    pub fn load_as(shape: S, bytes: &'a [u8], fingerprint: u32) -> Result<Self, LoadError> {
        let (expected, found) = (Image::length(bytes)?, bytes.len());
        let (content, stored) = bytes
            .split_last_chunk::<CHECKSUM_SIZE>()
            .filter(|_| expected == found)
            .ok_or(LoadError::Length { expected, found })?;
        if checksum(content) != u32::from_le_bytes(*stored) {
            return Err(LoadError::Checksum);
        }
        let kind = if shape.is_wide() { Kind::WideSet } else { Kind::Set };
        if read(bytes, KIND_AT) != [kind as u8] {
            return Err(LoadError::Kind(Image::view(bytes).kind()));
        }
        let header: &[u8; size_of::<Header>()] =
            bytes.first_chunk().ok_or(LoadError::Inconsistent)?;
        let header: &Header = &zerocopy::transmute!(*header);
        if fingerprint != ANY_ALPHABET && fingerprint != header.fingerprint {
            return Err(LoadError::Alphabet { expected: fingerprint, found: header.fingerprint });
        }
        let tables = Tables { shape, bytes, header };
        tables.check().map(|()| Self { bytes, shape }).ok_or(LoadError::Inconsistent)
    }

    /// The 32-bit words of one step's inputs.
    pub fn input_words(&self) -> usize {
        let count = |at| u32::from_le_bytes(read(self.bytes, at)) as usize;
        let flag_words = if self.shape.is_wide() {
            count(offset_of!(Header, wide_counts.flag_words))
        } else {
            1
        };
        flag_words + count(offset_of!(Header, counts.numbers))
    }

    /// The 32-bit words of memory that one monitor needs.
    pub fn memory_words(&self) -> usize {
        u32::from_le_bytes(read(self.bytes, offset_of!(Header, places.memory))) as usize / 4
    }
}

struct Tables<'a, S> {
    shape: S,
    bytes: &'a [u8],
    header: &'a Header,
}

#[inline(always)]
fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

#[inline(always)]
fn are_equal<T: IntoBytes + Immutable>(a: &T, b: &T) -> bool {
    a.as_bytes().iter().zip(b.as_bytes()).all(|(a, b)| a == b)
}

/// Loops are written out, as that takes the least flash.
impl<S: Shape> Tables<'_, S> {
    #[inline(always)]
    fn check(&self) -> Option<()> {
        self.check_header()?;
        self.check_inputs()?;
        self.check_memory()?;
        self.check_links()
    }

    #[inline(always)]
    fn check_header(&self) -> Option<()> {
        let Header { counts, places, wide_counts, wide_places, width, .. } = self.header;
        let is_wide = self.shape.is_wide();
        let are_counts = |words: &[u32]| words.iter().all(|&count| count <= layout::MAX_COUNT);
        require(
            are_counts(zerocopy::transmute_ref!(counts) as &[u32; 7])
                && (!is_wide || are_counts(zerocopy::transmute_ref!(wide_counts) as &[u32; 4])),
        )?;
        let most = if is_wide { 32 * layout::MAX_WORDS } else { 32 };
        require(counts.machines.wrapping_sub(1) < most && counts.timers <= most)?;
        require((1..=layout::MAX_WIDTH).contains(width) && (!is_wide || wide_counts.bits <= most))?;

        let (derived, wide_derived) = Places::of(counts, is_wide.then_some(wide_counts), *width);
        require(
            are_equal(places, &derived) && (!is_wide || are_equal(wide_places, &wide_derived)),
        )?;
        require(counts.machines <= counts.nodes)?;
        require(places.names as usize + CHECKSUM_SIZE <= self.bytes.len())?;
        require(match is_wide {
            true => {
                wide_counts.flag_words <= wide_places.words && wide_counts.wires <= wide_counts.bits
            }
            false => places.names < 1 << 16,
        })
    }

    /// Only machines that exist read a bit, and a number's bands lie among the tables.
    #[inline(always)]
    fn check_inputs(&self) -> Option<()> {
        let Header { counts, places, .. } = self.header;
        let (is_wide, (words, machine_words)) = (self.shape.is_wide(), self.words());
        let mut at = layout::fan_out_at(is_wide, words);
        while at != self.timers_at() {
            at += 4 * machine_words;
            require(self.word(at - 4).wrapping_shr(counts.machines - 1) <= 1)?;
        }
        let mut at = places.numbers;
        while at != places.bands {
            require(self.word(at + number::FIRST_BAND).is_multiple_of(4))?;
            require(
                self.word(at + number::END_BAND) <= places.nodes - node::EXPIRY * self.cell_size(),
            )?;
            require(!is_wide || self.word(at + number::WORD) < words)?;
            at += number::size(is_wide);
        }
        Some(())
    }

    /// Registers, and then queues, fill their part of the memory in order.
    #[inline(always)]
    fn check_memory(&self) -> Option<()> {
        let Header { counts, places, wide_counts, wide_places, .. } = self.header;
        let mut free = places.queues;
        let mut claim = |at: u32, size: u32| {
            require(at == free && size <= places.memory - free).map(|()| free += size)
        };
        for machine in 0..if self.shape.is_wide() { counts.machines } else { 0 } {
            let field = |field| self.word(wide_places.roles + machine * ROLE_SIZE + field);
            if field(role::DELAY) != 0 {
                require(field(role::SOURCE_BIT) < wide_counts.bits)?;
                claim(field(role::REGISTER), register::size(field(role::DELAY)))?;
            }
        }
        let mut at = self.timers_at();
        while at != places.numbers {
            require(self.cell(at, timer::MACHINE) < counts.machines)?;
            if let queue @ 1.. = self.cell(at, timer::QUEUE) {
                let capacity = self.cell(at, timer::CAPACITY);
                require(capacity <= layout::MAX_COUNT)?;
                claim(queue, queue::size(self.cell_size(), capacity, self.cell(at, timer::FLAGS)))?;
            }
            at += 4 * self.cell_size();
        }
        Some(())
    }

    /// Every cell of a node is a link, but for its bit. A start has one, and a timer.
    #[inline(always)]
    fn check_links(&self) -> Option<()> {
        let (Header { counts, places, .. }, cell) = (self.header, self.cell_size());
        let mut at = places.nodes - node::EXPIRY * cell;
        while at != places.starts {
            if (at + node::BIT * cell).wrapping_sub(places.nodes) & (self.node_size() - 1) != 0 {
                require(self.has_link(at))?;
            } else if self.shape.is_wide() {
                require((self.cell(at, 0) & 0xFFFF) / 32 < self.words().0)?;
            }
            at += cell;
        }
        while at != places.names {
            require(self.cell(at, start::TIMER) >> start::FLAG_BITS < counts.timers)?;
            require(self.has_link(at + start::NEXT * cell))?;
            at += 4 * cell;
        }
        Some(())
    }

    /// Whether the cell at `from` leads to a record of its kind: a later one, unless it is an edge.
    #[inline(never)]
    fn has_link(&self, from: u32) -> bool {
        let (places, link) = (&self.header.places, self.cell(from, 0));
        let is_edge = link & link::TEST == 0;
        let at = link & !if is_edge { link::TAG } else { link::KIND };
        let (first, end, size) = match link & link::KIND {
            link::START => (places.starts, places.names, 4 * self.cell_size()),
            _ => (places.nodes, places.starts, self.node_size()),
        };
        (first..end).contains(&at) && (at - first) & (size - 1) == 0 && (is_edge || at > from)
    }

    /// The words in a bit set, and in a set of machines.
    #[inline(always)]
    fn words(&self) -> (u32, u32) {
        let places = &self.header.wide_places;
        if self.shape.is_wide() { (places.words, places.machine_words) } else { (1, 1) }
    }

    #[inline(always)]
    fn timers_at(&self) -> u32 {
        layout::timers_at(self.shape.is_wide(), self.words().0, self.words().1)
    }

    #[inline(always)]
    fn cell_size(&self) -> u32 {
        layout::cell_size(self.shape.is_wide())
    }

    #[inline(always)]
    fn node_size(&self) -> u32 {
        layout::node_size(self.shape.is_wide(), self.header.width)
    }

    #[inline(never)]
    fn word(&self, at: u32) -> u32 {
        u32::from_le_bytes(read(self.bytes, at as usize))
    }

    /// The checksum follows the last cell, so a whole word is always there.
    #[inline(always)]
    fn cell(&self, at: u32, index: u32) -> u32 {
        let word = self.word(at + index * self.cell_size());
        if self.shape.is_wide() { word } else { word & 0xFFFF }
    }
}

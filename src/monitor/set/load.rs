//! Validating a set's image.
//!
//! An engine may read and write without bounds checks, on these grounds. Every link leads to the
//! start of a record of the right kind, so every state in memory is a node. Every bit, machine and
//! timer that the image names exists. Queues and registers lie end to end, so that none writes over
//! another's indices. Tests and starts link only forwards, so every step ends.

use zerocopy::FromBytes;

use super::engine::Shape;
use super::layout::{self, BAND_SIZE, BODY, Counts, Header, MASKS_SIZE, NUMBER_SIZE, Places};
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

const KIND_AT: usize = core::mem::offset_of!(Header, kind);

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
        let (header, _) = Header::read_from_prefix(content).map_err(|_| LoadError::Inconsistent)?;
        if fingerprint != ANY_ALPHABET && fingerprint != header.fingerprint {
            return Err(LoadError::Alphabet { expected: fingerprint, found: header.fingerprint });
        }
        let tables = Tables { shape, bytes: content, header: &header };
        if tables.are_valid() { Ok(Self { bytes, shape }) } else { Err(LoadError::Inconsistent) }
    }

    /// The 32-bit words of memory that one monitor needs.
    pub fn memory_words(&self) -> usize {
        u32::from_le_bytes(read(self.bytes, core::mem::offset_of!(Header, places.memory))) as usize
            / 4
    }
}

#[derive(Clone, Copy)]
struct Tables<'a, S> {
    shape: S,
    bytes: &'a [u8],
    header: &'a Header,
}

impl<S: Shape> Tables<'_, S> {
    #[inline(always)]
    fn are_valid(&self) -> bool {
        self.header_is_valid()
            && self.inputs_are_valid()
            && self.memory_is_valid()
            && self.starts_are_valid()
            && self.nodes_are_valid()
    }

    #[inline(always)]
    fn header_is_valid(&self) -> bool {
        let Header { counts, places, width, .. } = self.header;
        let is_wide = self.shape.is_wide();
        let all_counts: &[u32; size_of::<Counts>() / 4] = zerocopy::transmute_ref!(counts);
        let stored: &[u32; size_of::<Places>() / 4] = zerocopy::transmute_ref!(places);
        let derived: [u32; size_of::<Places>() / 4] =
            zerocopy::transmute!(Places::of(counts, is_wide, *width));
        let most = if is_wide { 32 * layout::MAX_WORDS } else { 32 };
        let (mut largest, mut differences) = (0, 0);
        all_counts.iter().for_each(|count| largest |= count);
        stored.iter().zip(&derived).for_each(|(stored, derived)| differences |= stored ^ derived);
        largest <= layout::MAX_COUNT
            && differences == 0
            && counts.bits.max(counts.machines).max(counts.timers) <= most
            && (1..=layout::MAX_WIDTH).contains(width)
            && places.names as usize <= self.bytes.len()
            && (1..=counts.nodes).contains(&counts.machines)
            && match is_wide {
                true => counts.flag_words <= places.words && counts.wires <= counts.bits,
                false => places.names <= 1 << 16,
            }
    }

    /// Only bits that exist can be set, and only machines that exist read them.
    #[inline(always)]
    fn inputs_are_valid(&self) -> bool {
        let Header { counts, places, .. } = self.header;
        let is_wide = self.shape.is_wide();
        let (words, machine_words) =
            if is_wide { (places.words, places.machine_words) } else { (1, 1) };
        let mut is_valid = true;
        for index in 0..words * MASKS_SIZE / 4 {
            let word = if is_wide { index / (MASKS_SIZE / 4) } else { 0 };
            is_valid &= self.has_bits_below(BODY + 4 * index, word, counts.bits);
        }
        for index in 0..counts.bits * machine_words {
            let (at, word) =
                (layout::fan_out_at(words) + 4 * index, index.checked_rem(machine_words));
            is_valid &= self.has_bits_below(at, word.unwrap_or(0), counts.machines);
        }
        let (mut at, mut band) = (places.numbers, places.bands);
        while at < places.bands {
            let (word, end) = (self.word(at + number::WORD), self.word(at + number::END_BAND));
            is_valid &= self.word(at + number::FIRST_BAND) == band;
            while band < end.min(places.roles) {
                band += BAND_SIZE;
            }
            is_valid &= band == end
                && word < words
                && self.has_bits_below(at + number::MASK, word, counts.bits);
            at += NUMBER_SIZE;
        }
        is_valid
    }

    /// Whether the mask `at`, as word `word` of a bit set, has only bits below `count`.
    #[inline(never)]
    fn has_bits_below(&self, at: u32, word: u32, count: u32) -> bool {
        self.word(at).unbounded_shr(count.saturating_sub(32 * word)) == 0
    }

    /// Registers, and then queues, fill their part of the memory in order.
    #[inline(always)]
    fn memory_is_valid(&self) -> bool {
        let Header { counts, places, .. } = self.header;
        let (mut is_valid, mut free) = (true, places.queues);
        for machine in 0..if self.shape.is_wide() { counts.machines } else { 0 } {
            let field = |field| self.word(places.roles + machine * ROLE_SIZE + field);
            if field(role::DELAY) != 0 {
                is_valid &= field(role::SOURCE_BIT) < counts.bits && field(role::REGISTER) == free;
                free = free.saturating_add(register::size(field(role::DELAY)));
            }
        }
        let mut at = places.timers;
        while at < places.numbers {
            let (queue, capacity) = (self.cell(at, timer::QUEUE), self.cell(at, timer::CAPACITY));
            is_valid &= self.cell(at, timer::MACHINE) < counts.machines;
            if queue != 0 {
                is_valid &= queue == free && (1..=layout::MAX_COUNT).contains(&capacity);
                let size = queue::size(
                    self.cell_size(),
                    capacity & layout::MAX_COUNT,
                    self.cell(at, timer::FLAGS),
                );
                free = free.saturating_add(size);
            }
            at += 4 * self.cell_size();
        }
        is_valid && free <= places.memory
    }

    #[inline(always)]
    fn starts_are_valid(&self) -> bool {
        let Header { counts, places, .. } = self.header;
        let (mut is_valid, mut at) = (true, places.starts);
        while at < places.nodes {
            let next = self.cell(at, start::NEXT);
            is_valid &= self.cell(at, start::TIMER) >> start::FLAG_BITS < counts.timers
                && next & link::KIND != link::TEST
                && self.is_link(next, at);
            at += 4 * self.cell_size();
        }
        is_valid
    }

    #[inline(always)]
    fn nodes_are_valid(&self) -> bool {
        let places = &self.header.places;
        let (mut is_valid, mut at) = (true, places.nodes);
        while at < places.names {
            is_valid &=
                !self.shape.is_wide() || (self.cell(at, node::BIT) & 0xFFFF) / 32 < places.words;
            is_valid &= self.is_link(self.cell(at, node::EXPIRY), 0);
            for branch in 0..places.node_mask + 1 {
                let link = self.cell(at, node::BRANCHES + branch);
                is_valid &=
                    self.is_link(link, if link & link::KIND == link::START { 0 } else { at });
            }
            at += self.node_size();
        }
        is_valid
    }

    /// Whether `link` leads to a record of its kind. Unless it is an edge, that must lie after `from`.
    #[inline(never)]
    fn is_link(&self, link: u32, from: u32) -> bool {
        let (places, is_edge) = (&self.header.places, link & link::TEST == 0);
        let at = link & !if is_edge { link::TAG } else { link::KIND };
        let (first, end, size) = match link & link::KIND {
            link::START => (places.starts, places.nodes, 4 * self.cell_size()),
            _ => (places.nodes, places.names, self.node_size()),
        };
        (first..end).contains(&at) && (at - first) & (size - 1) == 0 && (is_edge || at > from)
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

    #[inline(never)]
    fn cell(&self, at: u32, index: u32) -> u32 {
        let at = at + index * self.cell_size();
        if self.shape.is_wide() {
            self.word(at)
        } else {
            u16::from_le_bytes(read(self.bytes, at as usize)).into()
        }
    }
}

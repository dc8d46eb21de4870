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
        all_counts.iter().all(|&count| count <= layout::MAX_COUNT)
            && counts.bits.max(counts.machines).max(counts.timers) <= most
            && (1..=layout::MAX_WIDTH).contains(width)
            && stored.iter().zip(&derived).all(|(stored, derived)| stored == derived)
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
        // Whether `mask`, as word `word` of a bit set, has only bits below `count`.
        let is_below = |mask: u32, word: u32, count: u32| {
            mask.unbounded_shr(count.saturating_sub(32 * word)) == 0
        };
        let (words, machine_words) =
            if self.shape.is_wide() { (places.words, places.machine_words) } else { (1, 1) };
        let masks = (0..words * MASKS_SIZE / 4).all(|index| {
            is_below(self.word(BODY + 4 * index), index / (MASKS_SIZE / 4), counts.bits)
        });
        let fan_out = (0..counts.bits).all(|bit| {
            let row = layout::fan_out_at(words) + 4 * bit * machine_words;
            (0..machine_words)
                .all(|word| is_below(self.word(row + 4 * word), word, counts.machines))
        });
        let mut next_band = places.bands;
        let numbers = (0..counts.numbers).all(|index| {
            let field = |field| self.word(places.numbers + index * NUMBER_SIZE + field);
            let follows = field(number::FIRST_BAND) == next_band;
            while next_band < field(number::END_BAND).min(places.roles) {
                next_band += BAND_SIZE;
            }
            follows
                && field(number::END_BAND) == next_band
                && field(number::WORD) < words
                && is_below(field(number::MASK), field(number::WORD), counts.bits)
        });
        masks && fan_out && numbers
    }

    /// Registers, and then queues, fill their part of the memory in order.
    #[inline(always)]
    fn memory_is_valid(&self) -> bool {
        let Header { counts, places, .. } = self.header;
        let mut free = places.queues;
        let mut claim = |at: u32, size: u32| {
            let follows = at == free;
            free = free.saturating_add(size);
            follows && free <= places.memory
        };
        let registers = !self.shape.is_wide()
            || (0..counts.machines).all(|machine| {
                let field = |field| self.word(places.roles + machine * ROLE_SIZE + field);
                field(role::DELAY) == 0
                    || field(role::SOURCE_BIT) < counts.bits
                        && claim(field(role::REGISTER), register::size(field(role::DELAY)))
            });
        registers
            && (0..counts.timers).all(|index| {
                let field = |field| self.cell(places.timers + 4 * index * self.cell_size(), field);
                let capacity = field(timer::CAPACITY);
                field(timer::MACHINE) < counts.machines
                    && (field(timer::QUEUE) == 0
                        || (1..=layout::MAX_COUNT).contains(&capacity)
                            && claim(
                                field(timer::QUEUE),
                                (queue::ENTRIES + capacity) * self.cell_size(),
                            ))
            })
    }

    #[inline(always)]
    fn starts_are_valid(&self) -> bool {
        let Header { counts, places, .. } = self.header;
        (0..counts.starts).all(|index| {
            let at = places.starts + 4 * index * self.cell_size();
            let next = self.cell(at, start::NEXT);
            self.cell(at, start::TIMER) >> start::FLAG_BITS < counts.timers
                && next & link::KIND != link::TEST
                && self.is_link(next, at)
        })
    }

    #[inline(always)]
    fn nodes_are_valid(&self) -> bool {
        let Header { counts, places, .. } = self.header;
        (0..counts.nodes).all(|index| {
            let at = places.nodes + index * self.node_size();
            let is_branch = |branch| {
                let link = self.cell(at, node::BRANCHES + branch);
                self.is_link(link, if link & link::KIND == link::START { 0 } else { at })
            };
            (!self.shape.is_wide() || (self.cell(at, node::BIT) & 0xFFFF) / 32 < places.words)
                && self.is_link(self.cell(at, node::EXPIRY), 0)
                && (0..places.node_mask + 1).all(is_branch)
        })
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

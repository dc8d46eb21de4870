//! Where things lie in a set's image and in its monitor's memory. The compiler and the monitor both
//! go by this file, and `docs/image.md` describes it.
//!
//! ```text
//! image:  header | masks | fan-out | timers | numbers | bands | roles | program | nodes | starts | names | checksum
//! memory: head | bit sets | clock | states | deadlines | ranges | values | queues and registers
//! ```
//!
//! A *cell* has 2 bytes in a compact image, and 4 in a wide one.

use core::mem::offset_of;

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The longest bound, and the longest gap between two calls, in ticks.
pub const HORIZON: u32 = i32::MAX as u32;

/// Words are little-endian, as on every target that the images are for.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Header {
    pub magic: [u8; 4],
    pub version: u16,
    pub kind: u8,
    /// A node tests this many neighbouring bits.
    pub width: u8,
    pub length: u32,
    pub fingerprint: u32,
    pub counts: Counts,
    /// These follow from the counts, and are stored to save a step from computing them.
    pub places: Places,
    /// A compact image's header ends before these.
    pub wide_counts: WideCounts,
    pub wide_places: WidePlaces,
}

/// How many there are of each thing.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Counts {
    /// The caller's words after its Booleans and events.
    pub numbers: u32,
    pub machines: u32,
    pub timers: u32,
    pub bands: u32,
    pub nodes: u32,
    pub starts: u32,
    /// Of queues and shift registers.
    pub queue_bytes: u32,
}

#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct WideCounts {
    /// The caller's words of Booleans and events.
    pub flag_words: u32,
    /// What the machines read: the caller's bits, then the tie, comparisons and wires.
    pub bits: u32,
    /// The first so many machines feed the last so many bits, and report nothing.
    pub wires: u32,
    pub program_words: u32,
}

/// The offsets of sections of the image, and then of the memory.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Places {
    /// The bits that a node tests, once they are shifted down.
    pub node_mask: u32,
    pub numbers: u32,
    pub bands: u32,
    /// The first node's branches.
    pub nodes: u32,
    pub starts: u32,
    pub names: u32,

    pub deadlines: u32,
    pub ranges: u32,
    pub queues: u32,
    pub memory: u32,
}

#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct WidePlaces {
    /// The words in each bit set.
    pub words: u32,
    /// The words in a set of machines.
    pub machine_words: u32,
    pub timers: u32,
    pub roles: u32,
    pub program: u32,
    pub values: u32,
}

/// No count is larger, so no offset overflows.
pub const MAX_COUNT: u32 = (1 << 22) - 1;
/// The most words in a bit set, which allows 8,192 bits, machines and timers.
pub const MAX_WORDS: u32 = 256;
/// The most bits that a node tests.
pub const MAX_WIDTH: u8 = 6;

pub const fn cell_size(is_wide: bool) -> u32 {
    if is_wide { 4 } else { 2 }
}

/// A node has room for twice its branches, so that its size is a power of two.
pub const fn node_size(is_wide: bool, width: u8) -> u32 {
    (2 * cell_size(is_wide)) << (width % 8)
}

impl Places {
    /// The counts must be within the limits above.
    #[inline(always)]
    pub fn of(counts: &Counts, wide: Option<&WideCounts>, width: u8) -> (Self, WidePlaces) {
        let (is_wide, cell) = (wide.is_some(), cell_size(wide.is_some()));
        let only_wide = |size: u32| if is_wide { size } else { 0 };
        let machine_words = if is_wide { counts.machines.div_ceil(32) } else { 1 };
        let words = wide.map_or(1, |it| it.bits.max(counts.timers).div_ceil(32).max(machine_words));

        let timers = timers_at(is_wide, words, machine_words);
        let numbers = timers + counts.timers * 4 * cell;
        let bands = numbers + counts.numbers * number::size(is_wide);
        let roles = bands + counts.bands * BAND_SIZE;
        let program = roles + only_wide(counts.machines * ROLE_SIZE);
        let program_end = program + wide.map_or(0, |it| 4 * it.program_words);
        let nodes = (program_end + node::EXPIRY * cell + link::TAG) & !link::TAG;
        let starts = nodes - node::EXPIRY * cell + counts.nodes * node_size(is_wide, width);
        let names = starts + counts.starts * 4 * cell;

        let deadlines = (states_at(words) + counts.machines * cell + 3) & !3;
        let ranges = deadlines + counts.timers * 4;
        let values = ranges + counts.numbers * 8;
        let queues = values + only_wide(counts.numbers * 8);
        let (memory, node_mask) = ((queues + counts.queue_bytes + 3) & !3, (1 << (width % 8)) - 1);
        (
            Self {
                node_mask,
                numbers,
                bands,
                nodes,
                starts,
                names,
                deadlines,
                ranges,
                queues,
                memory,
            },
            WidePlaces { words, machine_words, timers, roles, program, values },
        )
    }
}

/// Also the size of the header.
pub const fn masks_at(is_wide: bool) -> u32 {
    (if is_wide { size_of::<Header>() } else { offset_of!(Header, wide_counts) }) as u32
}

/// The masks of one word of input bits.
#[derive(Clone, Copy)]
pub enum Mask {
    /// The bits that the caller gives.
    Flags = 0,
    /// The bits that are cleared after each step.
    Events = 4,
    /// The event of a step that has the stamp of the step before.
    Tie = 8,
}
pub const MASKS_SIZE: u32 = 12;

/// For each bit of each word, a row: the set of machines that read it.
pub const fn fan_out_at(is_wide: bool, words: u32) -> u32 {
    masks_at(is_wide) + words * MASKS_SIZE
}

/// The last row has the machines that must take the first step, even if all its bits are clear.
pub const fn first_step_row(words: u32) -> u32 {
    32 * words
}

pub const fn timers_at(is_wide: bool, words: u32, machine_words: u32) -> u32 {
    fan_out_at(is_wide, words) + (first_step_row(words) + 1) * 4 * machine_words
}

/// The cells of a timer.
pub mod timer {
    pub const MACHINE: u32 = 0;
    /// The place of its queue in memory, or 0 if it has one deadline at a time.
    pub const QUEUE: u32 = 1;
    /// The deadlines that can wait behind the one that it is armed with.
    pub const CAPACITY: u32 = 2;
    pub const FLAGS: u32 = 3;

    /// A deadline is open for as long as it runs.
    pub const IS_OBLIGATION: u32 = 1;
    /// Its queue's entries are whole words, and not the low halves of deadlines.
    pub const HAS_LONG_ENTRIES: u32 = 2;
}

/// The cells that begin a queue in memory. Its entries follow.
pub mod queue {
    pub const HEAD: u32 = 0;
    pub const LENGTH: u32 = 1;
    pub const ENTRIES: u32 = 2;

    pub const fn size(cell: u32, capacity: u32, timer_flags: u32) -> u32 {
        let entry = 2 + (timer_flags & super::timer::HAS_LONG_ENTRIES);
        (ENTRIES * cell + capacity * entry + 3) & !3
    }
}

/// The offsets of a number's words.
pub mod number {
    /// The bits of its comparisons.
    pub const MASK: u32 = 0;
    pub const FIRST_BAND: u32 = 4;
    pub const END_BAND: u32 = 8;
    /// Only in a wide image: the word of input bits that its comparisons are in.
    pub const WORD: u32 = 12;

    pub const fn size(is_wide: bool) -> u32 {
        if is_wide { WORD + 4 } else { WORD }
    }
}

/// The offsets of a band's words. It has the values from `LOW` to `LOW + SPAN`, modulo 2³².
pub mod band {
    pub const LOW: u32 = 0;
    pub const SPAN: u32 = 4;
    pub const BITS: u32 = 8;
}
pub const BAND_SIZE: u32 = 12;

/// The offsets of the words that say what a machine of a wide image is for.
pub mod role {
    pub const REQUIREMENT: u32 = 0;
    /// If not 0, it is a shift register that delays a bit by so many steps.
    pub const DELAY: u32 = 4;
    pub const SOURCE_BIT: u32 = 8;
    pub const REGISTER: u32 = 12;
}
pub const ROLE_SIZE: u32 = 16;

/// The offsets of a shift register's words in memory.
pub mod register {
    pub const POSITION: u32 = 0;
    /// The steps until all its bits are equal.
    pub const UNSETTLED: u32 = 4;
    pub const BITS: u32 = 8;

    pub const fn size(delay: u32) -> u32 {
        BITS + delay.div_ceil(32) * 4
    }
}

/// A node's place is that of its branches, and these cells lie so many before them. A state is the
/// root node of its decision diagram.
pub mod node {
    /// For a state, the link to the diagram of its timers' expiries.
    pub const EXPIRY: u32 = 2;
    /// The first bit that it tests, in a compact node's low byte or a wide node's low half. The
    /// cell's last byte has a state's `OPEN` and `PENDING`.
    pub const BIT: u32 = 1;

    /// A deadline is running.
    pub const OPEN: u32 = 1;
    /// An open-ended obligation is waiting.
    pub const PENDING: u32 = 2;
}

/// The cells of a start, which starts a timer on the way to the next state.
pub mod start {
    pub const NEXT: u32 = 0;
    /// The timer, shifted above the flags.
    pub const TIMER: u32 = 1;
    /// A whole word: the ticks after this one at whose end the timer expires.
    pub const DURATION: u32 = 2;

    pub const FLAG_BITS: u32 = 4;
    /// Counts from the tick of the step before.
    pub const FROM_PREVIOUS: u32 = 1;
    /// A window opens. If the one before has not closed by then, the two are joined.
    pub const JOIN: u32 = 2;
    /// Takes the place of the oldest entry.
    pub const EVICT: u32 = 4;
    /// The timer has no queue, and is the only one of its machine.
    pub const SOLE: u32 = 8;
}

/// A link is a cell that holds the offset of a node or a start, with a tag in its low bits. With
/// an even tag it is an edge, and the node is the next state.
pub mod link {
    pub const TAG: u32 = 7;
    pub const KIND: u32 = 3;
    pub const TEST: u32 = 1;
    pub const START: u32 = 3;
    /// On an edge: the requirement is broken now or, for a wire, its bit is set.
    pub const OUTPUT: u32 = 2;
    /// On an edge: the machine must take the next step, even if no input changes.
    pub const RESTLESS: u32 = 4;
}

/// The words at the start of the memory.
pub mod head {
    /// In a compact monitor, the letters below this may take the short cut through a flat table. In
    /// a wide one, 1 if some number differs from its value at the step before.
    pub const SHORT_CUT: u32 = 0;
    pub const PHASE: u32 = 4;
    pub const SIZE: u32 = 8;
}

/// The bit sets that follow: the first word of each, then the second of each, and so on.
#[derive(Clone, Copy)]
pub enum BitSet {
    /// The machines that must take the next step.
    Restless,
    /// The machines whose last step failed.
    Failing,
    /// The input bits of the next step.
    Latched,
    /// The input bits of the last step, less its events.
    Held,
    /// The machines that failed during the last call.
    Failed,
    /// The timers that are running.
    Armed,
}

pub const fn bit_set_at(set: BitSet, word: u32) -> u32 {
    clock_at(word) + 4 * set as u32
}

/// The clock is two words: a *due* tick, before whose end no timer expires, and the ticks *left*
/// from the current one to that.
pub const fn clock_at(words: u32) -> u32 {
    head::SIZE + words * 4 * (BitSet::Armed as u32 + 1)
}

pub const fn states_at(words: u32) -> u32 {
    clock_at(words) + 8
}

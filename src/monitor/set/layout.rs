//! Where things lie in a set's image and in its monitor's memory. The compiler and the monitor both
//! go by this file, and `docs/image.md` describes it.
//!
//! ```text
//! image:  header | masks | fan-out | timers | numbers | bands | roles | program | starts | nodes | names | checksum
//! memory: clock | bit sets | phase | states | deadlines | ranges | values | queues and registers
//! ```
//!
//! A *cell* has 2 bytes in a compact image, and 4 in a wide one.

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The offset of the masks.
pub const BODY: u32 = size_of::<Header>() as u32;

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
}

/// How many there are of each thing.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Counts {
    /// The caller's words of Booleans and events.
    pub flag_words: u32,
    /// The caller's words after those.
    pub numbers: u32,
    /// What the machines read: the caller's bits, then the tie, comparisons and wires.
    pub bits: u32,
    pub machines: u32,
    /// The first so many machines feed the last so many bits, and report nothing.
    pub wires: u32,
    pub timers: u32,
    pub bands: u32,
    pub program_words: u32,
    pub starts: u32,
    pub nodes: u32,
    /// Of queues and shift registers.
    pub queue_bytes: u32,
}

/// The offset of each section of the image, and then of the memory.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Places {
    /// The words in each bit set.
    pub words: u32,
    /// The words in a set of machines.
    pub machine_words: u32,
    /// The bits that a node tests, once they are shifted down.
    pub node_mask: u32,
    pub timers: u32,
    pub numbers: u32,
    pub bands: u32,
    pub roles: u32,
    pub program: u32,
    pub starts: u32,
    pub nodes: u32,
    pub names: u32,

    pub deadlines: u32,
    pub ranges: u32,
    pub values: u32,
    pub queues: u32,
    pub memory: u32,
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
    /// Meaningless, but harmless, if the counts pass the limits above.
    #[inline(always)]
    pub fn of(counts: &Counts, is_wide: bool, width: u8) -> Self {
        let cell = cell_size(is_wide);
        let words_for = |bits: u32| if is_wide { bits.div_ceil(32) } else { 1 };
        let machine_words = words_for(counts.machines);
        let words = words_for(counts.bits).max(machine_words).max(words_for(counts.timers));
        let after = |at: u32, count: u32, size: u32| at.wrapping_add(count.wrapping_mul(size));
        let only_wide = |size: u32| if is_wide { size } else { 0 };

        let timers = after(fan_out_at(words), counts.bits, 4 * machine_words);
        let numbers = after(timers, counts.timers, 4 * cell);
        let bands = after(numbers, counts.numbers, NUMBER_SIZE);
        let roles = after(bands, counts.bands, BAND_SIZE);
        let program = after(roles, counts.machines, only_wide(ROLE_SIZE));
        let starts = after(program, counts.program_words, 4).wrapping_add(7) & !7;
        let nodes = after(starts, counts.starts, 4 * cell);
        let names = after(nodes, counts.nodes, node_size(is_wide, width));

        let deadlines = after(states_at(words, cell), counts.machines, cell).wrapping_add(3) & !3;
        let ranges = after(deadlines, counts.timers, 4);
        let values = after(ranges, counts.numbers, 8);
        let queues = after(values, counts.numbers, only_wide(8));
        Self {
            words,
            machine_words,
            node_mask: (1 << (width % 8)) - 1,
            timers,
            numbers,
            bands,
            roles,
            program,
            starts,
            nodes,
            names,
            deadlines,
            ranges,
            values,
            queues,
            memory: queues.wrapping_add(counts.queue_bytes).wrapping_add(3) & !3,
        }
    }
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

/// For each bit, the set of machines that read it.
pub const fn fan_out_at(words: u32) -> u32 {
    BODY + words * MASKS_SIZE
}

/// The cells of a timer.
pub mod timer {
    pub const MACHINE: u32 = 0;
    /// The place of its queue in memory, or 0 if it has one deadline at a time.
    pub const QUEUE: u32 = 1;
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

/// The offsets of a number's words. Its bands end where those of the next number begin.
pub mod number {
    /// The word of input bits that its comparisons are in.
    pub const WORD: u32 = 0;
    pub const MASK: u32 = 4;
    pub const FIRST_BAND: u32 = 8;
    pub const END_BAND: u32 = 12;
}
pub const NUMBER_SIZE: u32 = 16;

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

/// The cells of a node. A state is the root node of its decision diagram.
pub mod node {
    /// For a state, the link to the diagram of its timers' expiries.
    pub const EXPIRY: u32 = 0;
    /// The first bit that it tests, in a compact node's low byte or a wide node's low half. The
    /// cell's last byte has a state's `OPEN` and `PENDING`.
    pub const BIT: u32 = 1;
    pub const BRANCHES: u32 = 2;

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

    pub const FLAG_BITS: u32 = 5;
    /// Counts from the tick of the step before.
    pub const FROM_PREVIOUS: u32 = 1;
    /// A window opens. If the one before has not closed by then, the two are joined.
    pub const JOIN: u32 = 2;
    /// Takes the place of the oldest entry.
    pub const EVICT: u32 = 4;
    /// The timer has a queue.
    pub const QUEUED: u32 = 8;
    /// The timer has none, and is the only one of its machine.
    pub const SOLE: u32 = 16;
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
pub mod clock {
    /// In a compact monitor, the ticks that may still take the short cut through a flat table. In
    /// a wide one, 1 if some number differs from its value at the step before.
    pub const SHORT_CUT: u32 = 0;
    /// The tick that is not over yet.
    pub const NOW: u32 = 4;
    /// No timer expires before the end of this tick.
    pub const DUE: u32 = 8;
}

/// The bit sets that follow them.
#[derive(Clone, Copy)]
pub enum BitSet {
    /// The input bits of the last step, less its events.
    Held,
    /// The input bits of the next step.
    Latched,
    /// The machines that must take the next step.
    Restless,
    /// The machines whose last step failed.
    Failing,
    /// The machines that failed during the last call.
    Failed,
    /// The timers that are running.
    Armed,
}

pub const fn bit_set_at(set: BitSet, words: u32) -> u32 {
    12 + 4 * set as u32 * words
}

pub const fn phase_at(words: u32) -> u32 {
    bit_set_at(BitSet::Armed, words) + 4 * words
}

pub const fn states_at(words: u32, cell: u32) -> u32 {
    phase_at(words) + cell
}

//! A set monitor's view of its image and its memory.

use super::layout::{self, BitSet, MASKS_SIZE, Mask, head};
use crate::log::log;
use crate::monitor::Fault;

/// Which images an engine runs. With a shape that is known when it is compiled, a program links
/// only the code of that shape.
pub trait Shape: Copy {
    /// Whether the image is of [`Kind::WideSet`](crate::monitor::Kind::WideSet).
    fn is_wide(self) -> bool;

    /// Whether the monitor is known to be on the short cut of a lone requirement.
    fn is_lone(self) -> bool {
        false
    }
}

/// Up to 32 input bits, requirements and timers, whose comparisons are all with constants.
#[derive(Clone, Copy, Debug, Default)]
pub struct Compact;

/// Any set.
#[derive(Clone, Copy, Debug, Default)]
pub struct WideShape;

impl Shape for Compact {
    fn is_wide(self) -> bool {
        false
    }
}

impl Shape for WideShape {
    fn is_wide(self) -> bool {
        true
    }
}

/// Either, by whether it is wide.
impl Shape for bool {
    fn is_wide(self) -> bool {
        self
    }
}

/// A loaded image, and memory of the size that it asks for which nothing else writes.
///
/// Values have `N` bytes, 1, 2 or 4, and are little-endian. Given an engine of the image's shape
/// that has been [`reset`](SetEngine::reset), every `at` is in bounds and a multiple of `N`.
pub trait SetStorage: Copy {
    /// A value of the image.
    fn image<const N: usize>(self, at: u32) -> u32;

    /// A value of the memory.
    fn load<const N: usize>(self, at: u32) -> u32;

    /// Writes the low `N` bytes of `value` to the memory.
    fn store<const N: usize>(self, at: u32, value: u32);
}

/// The logic of a [`SetMonitor`](super::SetMonitor), which has the meaning of its calls. All its
/// state is in the storage. Inputs are given as a function from a word's index to its value.
#[derive(Clone, Copy, Debug)]
pub struct SetEngine<S, M> {
    pub(super) shape: S,
    pub(super) storage: M,
}

/// Where a monitor stands. A higher number is that of the [`Fault`] that stopped it.
pub(super) mod phase {
    /// The current tick has had one step.
    pub const STEPPED: u32 = 0;
    /// It has had several.
    pub const TIED: u32 = 1;
    /// It has had none yet.
    pub const OPEN: u32 = 2;
    /// No step has been taken at all.
    pub const FRESH: u32 = 3;
    /// It is called once a tick, with no stamps.
    pub const TICKING: u32 = 4;
}

/// A field of the image's header.
macro_rules! header {
    ($engine:expr, $($field:ident).+) => {
        $engine.storage.image::<4>(
            core::mem::offset_of!($crate::monitor::set::layout::Header, $($field).+) as u32,
        )
    };
}
pub(super) use header;

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    /// An engine on `storage` as it stands.
    #[inline(always)]
    pub fn new(shape: S, storage: M) -> Self {
        Self { shape, storage }
    }

    #[inline(always)]
    pub(super) fn is_wide(self) -> bool {
        self.shape.is_wide()
    }

    /// The bytes in `cells` cells.
    #[inline(always)]
    pub(super) fn cells(self, cells: u32) -> u32 {
        cells * layout::cell_size(self.is_wide())
    }

    #[inline(always)]
    pub(super) fn words(self) -> u32 {
        if self.is_wide() { header!(self, wide_places.words) } else { 1 }
    }

    #[inline(always)]
    pub(super) fn machine_words(self) -> u32 {
        if self.is_wide() { header!(self, wide_places.machine_words) } else { 1 }
    }

    /// The word of a bit set that has bit number `bit`.
    #[inline(always)]
    pub(super) fn word_of(self, bit: u32) -> u32 {
        if self.is_wide() { bit / 32 } else { 0 }
    }

    #[inline(always)]
    pub(super) fn image_word(self, at: u32) -> u32 {
        self.storage.image::<4>(at)
    }

    /// Cell `index` of the record of the image that begins `at`.
    #[inline(always)]
    pub(super) fn image_cell(self, at: u32, index: u32) -> u32 {
        let at = at + self.cells(index);
        if self.is_wide() { self.storage.image::<4>(at) } else { self.storage.image::<2>(at) }
    }

    #[inline(always)]
    pub(super) fn mask(self, mask: Mask, word: u32) -> u32 {
        self.image_word(layout::masks_at(self.is_wide()) + word * MASKS_SIZE + mask as u32)
    }

    #[inline(always)]
    pub(super) fn word(self, at: u32) -> u32 {
        self.storage.load::<4>(at)
    }

    #[inline(always)]
    pub(super) fn set_word(self, at: u32, value: u32) {
        self.storage.store::<4>(at, value);
    }

    /// Cell `index` of the record in memory that begins `at`.
    #[inline(always)]
    pub(super) fn cell(self, at: u32, index: u32) -> u32 {
        let at = at + self.cells(index);
        if self.is_wide() { self.word(at) } else { self.storage.load::<2>(at) }
    }

    #[inline(always)]
    pub(super) fn set_cell(self, at: u32, index: u32, value: u32) {
        let at = at + self.cells(index);
        if self.is_wide() { self.set_word(at, value) } else { self.storage.store::<2>(at, value) }
    }

    #[inline(always)]
    pub(super) fn bits(self, set: BitSet, word: u32) -> u32 {
        self.word(layout::bit_set_at(set, word))
    }

    #[inline(always)]
    pub(super) fn set_bits(self, set: BitSet, word: u32, bits: u32) {
        self.set_word(layout::bit_set_at(set, word), bits);
    }

    /// Gives the bits in `mask` the values that they have in `bits`.
    #[inline(always)]
    pub(super) fn replace_bits(self, set: BitSet, word: u32, mask: u32, bits: u32) {
        self.set_bits(set, word, self.bits(set, word) & !mask | bits);
    }

    #[inline(always)]
    pub(super) fn set_bit(self, set: BitSet, bit: u32, value: bool) {
        let mask = 1_u32.wrapping_shl(bit);
        self.replace_bits(set, self.word_of(bit), mask, if value { mask } else { 0 });
    }

    #[inline(always)]
    pub(super) fn has_bit(self, set: BitSet, bit: u32) -> bool {
        self.bits(set, self.word_of(bit)) & 1_u32.wrapping_shl(bit) != 0
    }

    /// Whether a set of machines has any.
    #[inline(always)]
    pub(super) fn has_any(self, set: BitSet) -> bool {
        (0..self.machine_words()).any(|word| self.bits(set, word) != 0)
    }

    #[inline(always)]
    pub(super) fn states_at(self) -> u32 {
        layout::states_at(self.words())
    }

    #[inline(always)]
    pub(super) fn phase(self) -> u32 {
        self.word(head::PHASE)
    }

    #[inline(always)]
    pub(super) fn set_phase(self, phase: u32) {
        self.set_word(head::PHASE, phase);
    }

    #[inline(always)]
    pub(super) fn due(self) -> u32 {
        self.word(layout::clock_at(self.words()))
    }

    #[inline(always)]
    pub(super) fn left(self) -> u32 {
        self.word(layout::clock_at(self.words()) + 4)
    }

    /// The tick that is not over yet.
    #[inline(always)]
    pub(super) fn now(self) -> u32 {
        self.due().wrapping_sub(self.left())
    }

    /// Moves the current tick to so many before the due one.
    #[inline(always)]
    pub(super) fn set_left(self, left: u32) {
        self.set_word(layout::clock_at(self.words()) + 4, left);
    }

    #[inline(always)]
    pub(super) fn set_clock(self, now: u32, left: u32) {
        self.set_word(layout::clock_at(self.words()), now.wrapping_add(left));
        self.set_left(left);
    }

    /// The words of memory that it uses.
    #[inline(always)]
    pub fn memory_words(self) -> u32 {
        header!(self, places.memory) / 4
    }

    /// Whether it is still running.
    ///
    /// # Errors
    /// The fault that stopped it, if one did.
    #[inline(always)]
    pub fn check_running(self) -> Result<(), Fault> {
        match self.phase() {
            ..=phase::TICKING => Ok(()),
            code if code == Fault::ClockWentBack as u32 => Err(Fault::ClockWentBack),
            code if code == Fault::QueueFull as u32 => Err(Fault::QueueFull),
            code if code == Fault::Arithmetic as u32 => Err(Fault::Arithmetic),
            _ => Err(Fault::BadInput),
        }
    }

    /// Stops the monitor, unless a fault already has. The call in progress goes on, and reports the
    /// fault in place of its verdict.
    #[cold]
    #[inline(never)]
    pub fn stop(self, fault: Fault) {
        if self.phase() <= phase::TICKING {
            log!(error, "{} at tick {}", fault, self.now());
            self.set_phase(fault as u32);
            self.set_word(head::SHORT_CUT, 0);
        }
    }
}

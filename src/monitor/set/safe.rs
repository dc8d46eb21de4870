//! The set monitor as Rust programs use it, with every access checked.

use core::cell::Cell;

use super::engine::{SetEngine, SetStorage, Shape};
use super::load::SetModel;
use crate::monitor::image::read;
use crate::monitor::{Fault, Verdict};

/// One trace's progress through a set of requirements. It goes on after a violation.
///
/// It is driven either with stamps, by [`step`](Self::step), [`commit`](Self::commit) and
/// [`advance`](Self::advance), or once a tick, by [`tick`](Self::tick). Each of these gives
/// [`Verdict::Violated`] if a requirement [`failed`](Self::failed) during the call, and otherwise
/// [`Verdict::Holding`]. A fault stays until [`reset`](Self::reset).
///
/// Inputs are words: first the Booleans and events, one a bit, and then a word for each number.
/// The module that `lariat compile` writes has their places.
#[derive(Debug)]
pub struct SetMonitor<'a, S = bool> {
    shape: S,
    storage: Checked<'a>,
}

#[derive(Debug)]
struct Checked<'a> {
    image: &'a [u8],
    memory: &'a [Cell<u32>],
}

/// The low `bytes` bytes of a word.
const fn low_bytes(bytes: usize) -> u32 {
    u32::MAX >> (32 - 8 * bytes)
}

impl SetStorage for &Checked<'_> {
    #[inline(always)]
    fn image<const N: usize>(self, at: u32) -> u32 {
        // The checksum follows the last value, so a whole word is always there.
        u32::from_le_bytes(read(self.image, at as usize)) & low_bytes(N)
    }

    #[inline(always)]
    fn load<const N: usize>(self, at: u32) -> u32 {
        let word = self.memory.get(at as usize / 4).map_or(0, Cell::get);
        if N == 4 { word } else { word >> (at % 4 * 8) & low_bytes(N) }
    }

    #[inline(always)]
    fn store<const N: usize>(self, at: u32, value: u32) {
        let shift = if N == 4 { 0 } else { at % 4 * 8 };
        if let Some(word) = self.memory.get(at as usize / 4) {
            word.set(word.get() & !(low_bytes(N) << shift) | (value & low_bytes(N)) << shift);
        }
    }
}

impl<'a, S: Shape> SetMonitor<'a, S> {
    /// A monitor before its first step, whose state is in `memory`.
    ///
    /// # Errors
    /// If `memory` has fewer than [`SetModel::memory_words`].
    pub fn new(model: &SetModel<'a, S>, memory: &'a mut [u32]) -> Result<Self, Fault> {
        let monitor = Self::resume(model, memory)?;
        monitor.engine().reset();
        Ok(monitor)
    }

    /// The monitor that was left in `memory` by an earlier one of the same model.
    pub(crate) fn resume(model: &SetModel<'a, S>, memory: &'a mut [u32]) -> Result<Self, Fault> {
        let memory = memory.get_mut(..model.memory_words()).ok_or(Fault::MemoryTooSmall)?;
        let memory = Cell::from_mut(memory).as_slice_of_cells();
        Ok(Self { shape: model.shape, storage: Checked { image: model.bytes, memory } })
    }

    fn engine(&self) -> SetEngine<S, &Checked<'a>> {
        SetEngine::new(self.shape, &self.storage)
    }

    /// `inputs` by index. Too few or too many of them stop the monitor.
    fn words_of(&self, inputs: &[u32]) -> impl Fn(u32) -> u32 {
        if inputs.len() != self.engine().input_words() as usize {
            self.engine().stop(Fault::BadInput);
        }
        move |index| inputs.get(index as usize).copied().unwrap_or(0)
    }

    /// Forgets the trace, and any fault.
    pub fn reset(&mut self) {
        self.engine().reset();
    }

    /// Judges the ticks before `stamp`, and then a step with these `inputs`. Stamps wrap, and
    /// steps with one stamp take no time.
    ///
    /// # Errors
    /// If the stamp goes back, or on by 2³¹ or more; an input is no value of its signal; arithmetic
    /// overflows or divides by zero; a queue is full; or [`tick`](Self::tick) has been used.
    pub fn step(&mut self, inputs: &[u32], stamp: u32) -> Result<Verdict, Fault> {
        self.engine().step(self.words_of(inputs), stamp)
    }

    /// Judges a step that is alone on its tick, and the end of that tick.
    ///
    /// # Errors
    /// As for [`step`](Self::step), and if a call with a stamp has been used.
    pub fn tick(&mut self, inputs: &[u32]) -> Result<Verdict, Fault> {
        self.engine().tick(self.words_of(inputs))
    }

    /// Keeps the value of one signal for the next [`commit`](Self::commit). `signal` is its offset
    /// in the inputs, in bits.
    ///
    /// # Errors
    /// If there is no such signal, or it has no such value.
    pub fn set(&mut self, signal: u32, value: u32) -> Result<(), Fault> {
        self.engine().set(signal, value)
    }

    /// A [`step`](Self::step) on which only the signals that were [`set`](Self::set) change.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn commit(&mut self, stamp: u32) -> Result<Verdict, Fault> {
        self.engine().commit(stamp)
    }

    /// Judges the ticks before `stamp`, at which a step may still come.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn advance(&mut self, stamp: u32) -> Result<Verdict, Fault> {
        self.engine().advance(stamp)
    }

    /// The first tick on which anything can happen without a new step. A device that sleeps wakes
    /// one tick later, and calls [`advance`](Self::advance).
    pub fn next(&self) -> Option<u32> {
        self.engine().next()
    }

    /// Bit `i` says that requirement `32 * word + i` failed during the last call.
    pub fn failed(&self, word: u32) -> u32 {
        self.engine().failed(word)
    }

    /// Whether a deadline of `requirement` is running.
    pub fn is_open(&self, requirement: u32) -> bool {
        self.engine().is_open(requirement)
    }

    /// Whether an open-ended obligation of `requirement` is waiting.
    pub fn is_pending(&self, requirement: u32) -> bool {
        self.engine().is_pending(requirement)
    }
}

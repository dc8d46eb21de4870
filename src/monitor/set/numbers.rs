//! Taking in the caller's values.
//!
//! The constants that a number is compared with cut its values into *bands*, and a band has the
//! bits of all those comparisons. The memory keeps each number's current band, so while a value
//! stays in it, one unsigned comparison settles them all. Bands are ranges of bit patterns, which
//! serves integers and floats alike. A value in no band, such as a NaN, is a fault.

use super::engine::{SetEngine, SetStorage, Shape, header};
use super::layout::{BAND_SIZE, BitSet, Mask, NUMBER_SIZE, band, number};
use crate::monitor::Fault;

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    #[inline(always)]
    fn flag_words(self) -> u32 {
        if self.is_wide() { header!(self, counts.flag_words) } else { 1 }
    }

    /// The words of inputs that a step reads.
    pub fn input_words(self) -> u32 {
        self.flag_words() + header!(self, counts.numbers)
    }

    /// As [`latch`](Self::latch), if no number has left its band and all is well. It calls nothing,
    /// so that a quiet step has few registers to save.
    #[inline(always)]
    pub(super) fn latch_within_bands(self, inputs: impl Fn(u32) -> u32) -> bool {
        let (flags, mask) = (inputs(0), self.mask(Mask::Flags, 0));
        if self.is_wide() || flags & !mask != 0 {
            return false;
        }
        let (mut number, ranges) = (header!(self, counts.numbers), header!(self, places.ranges));
        while number != 0 {
            let range = ranges + 8 * (number - 1);
            if inputs(number).wrapping_sub(self.word(range)) > self.word(range + 4) {
                return false;
            }
            number -= 1;
        }
        self.replace_bits(BitSet::Latched, 0, mask, flags);
        true
    }

    /// Keeps all the inputs for the next step.
    #[inline(always)]
    pub(super) fn latch(self, inputs: impl Fn(u32) -> u32) {
        for word in 0..self.flag_words() {
            let (flags, mask) = (inputs(word), self.mask(Mask::Flags, word));
            if flags & !mask == 0 {
                self.replace_bits(BitSet::Latched, word, mask, flags);
            } else {
                self.stop(Fault::BadInput);
            }
        }
        let ranges = header!(self, places.ranges);
        for number in 0..header!(self, counts.numbers) {
            self.latch_number(ranges, number, inputs(self.flag_words() + number));
        }
    }

    /// Keeps one value for the next step.
    ///
    /// # Errors
    /// As for [`SetMonitor::set`](super::SetMonitor::set).
    pub fn set(self, signal: u32, value: u32) -> Result<(), Fault> {
        match (signal / 32).checked_sub(self.flag_words()) {
            None if self.mask(Mask::Flags, signal / 32).wrapping_shr(signal) & 1 == 1 => {
                self.set_bit(BitSet::Latched, signal, value != 0);
            }
            Some(number) if signal.is_multiple_of(32) && number < header!(self, counts.numbers) => {
                self.latch_number(header!(self, places.ranges), number, value);
            }
            _ => self.stop(Fault::BadInput),
        }
        self.check_running()
    }

    #[inline(always)]
    fn latch_number(self, ranges: u32, number: u32, value: u32) {
        if self.is_wide() {
            self.set_word(header!(self, places.values) + 8 * number, value);
        }
        let range = ranges + 8 * number;
        if value.wrapping_sub(self.word(range)) > self.word(range + 4) {
            self.classify(number, value);
        }
    }

    /// Finds the band of `value`.
    #[inline(never)]
    pub(super) fn classify(self, number: u32, value: u32) {
        let field =
            |field| self.image_word(header!(self, places.numbers) + number * NUMBER_SIZE + field);
        let mut band = field(number::FIRST_BAND);
        while band != field(number::END_BAND) {
            let (low, span) =
                (self.image_word(band + band::LOW), self.image_word(band + band::SPAN));
            if value.wrapping_sub(low) <= span {
                let range = header!(self, places.ranges) + 8 * number;
                self.set_word(range, low);
                self.set_word(range + 4, span);
                let word = if self.is_wide() { field(number::WORD) } else { 0 };
                let bits = self.image_word(band + band::BITS) & field(number::MASK);
                return self.replace_bits(BitSet::Latched, word, field(number::MASK), bits);
            }
            band += BAND_SIZE;
        }
        self.stop(Fault::BadInput);
    }
}

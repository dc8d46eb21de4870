//! Taking in the caller's values.
//!
//! The constants that a number is compared with cut its values into *bands*, and a band has the
//! bits of all those comparisons. The memory keeps each number's current band, so while a value
//! stays in it, one unsigned comparison settles them all. Bands are ranges of bit patterns, which
//! serves integers and floats alike. A value in no band, such as a NaN, is a fault.

use super::engine::{SetEngine, SetStorage, Shape, header};
use super::layout::{BAND_SIZE, BitSet, Mask, band, number};
use crate::monitor::Fault;

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    #[inline(always)]
    fn flag_words(self) -> u32 {
        if self.is_wide() { header!(self, wide_counts.flag_words) } else { 1 }
    }

    /// The words of inputs that a step reads.
    pub fn input_words(self) -> u32 {
        self.flag_words() + header!(self, counts.numbers)
    }

    /// Keeps all the inputs for the next step. While numbers stay in their bands this calls nothing,
    /// so that a quiet step has few registers to save.
    #[inline(always)]
    pub(super) fn latch(self, inputs: impl Fn(u32) -> u32) {
        let mut numbers = header!(self, counts.numbers);
        if !self.is_wide() {
            let before_ranges = header!(self, places.ranges) - 8;
            while numbers != 0 && self.is_in_range(before_ranges + 8 * numbers, inputs(numbers)) {
                numbers -= 1;
            }
            let (flags, mask) = (inputs(0), self.mask(Mask::Flags, 0));
            if numbers == 0 && flags & !mask == 0 {
                return self.replace_bits(BitSet::Latched, 0, mask, flags);
            }
        }
        self.latch_first(numbers, inputs);
    }

    /// The rest of `latch`: keeps the flags, and the first so many `numbers`.
    #[inline(never)]
    fn latch_first(self, mut numbers: u32, inputs: impl Fn(u32) -> u32) {
        let ranges = header!(self, places.ranges);
        while numbers != 0 {
            numbers -= 1;
            self.latch_number(ranges, numbers, inputs(self.flag_words() + numbers));
        }
        for word in 0..self.flag_words() {
            let (flags, mask) = (inputs(word), self.mask(Mask::Flags, word));
            if flags & !mask == 0 {
                self.replace_bits(BitSet::Latched, word, mask, flags);
            } else {
                self.stop(Fault::BadInput);
            }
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
            self.set_word(header!(self, wide_places.values) + 8 * number, value);
        }
        if !self.is_in_range(ranges + 8 * number, value) {
            self.classify(number, value);
        }
    }

    #[inline(always)]
    fn is_in_range(self, range: u32, value: u32) -> bool {
        value.wrapping_sub(self.word(range)) <= self.word(range + 4)
    }

    /// Finds the band of `value`.
    #[inline(never)]
    pub(super) fn classify(self, number: u32, value: u32) {
        let field = |field| {
            self.image_word(
                header!(self, places.numbers) + number * number::size(self.is_wide()) + field,
            )
        };
        let (range, mask) = (header!(self, places.ranges) + 8 * number, field(number::MASK));
        let (mut band, end) = (field(number::FIRST_BAND), field(number::END_BAND));
        while band < end {
            let (low, span) =
                (self.image_word(band + band::LOW), self.image_word(band + band::SPAN));
            if value.wrapping_sub(low) <= span {
                self.set_word(range, low);
                self.set_word(range + 4, span);
                let word = if self.is_wide() { field(number::WORD) } else { 0 };
                let bits = self.image_word(band + band::BITS);
                return self.replace_bits(BitSet::Latched, word, mask, bits);
            }
            band += BAND_SIZE;
        }
        self.stop(Fault::BadInput);
    }
}

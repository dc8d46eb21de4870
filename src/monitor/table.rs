//! Monitors that look each step up in a table, with a column for each class of equal letters.
//!
//! A step reads four bytes whatever the width of a cell and masks off the excess, so one path,
//! with no loop, serves every size of table. A core that must read a byte at a time has a second
//! path for tables with cells of one byte, which is those of up to 127 states. A host has the
//! kernels in `bulk` instead.

use core::mem::offset_of;

#[cfg(feature = "std")]
use super::bulk::{self, Shape, Transitions};
use super::layout::{BODY, Header, Link};
use super::reader::Reader;
use super::{Fault, Form, Image, Kind, Loaded, Run, Storage, Verdict};
use crate::model::Letter;

/// A validated image over named events, or up to 8 propositions.
pub type Model<'a> = Loaded<'a, Table>;

/// A monitor of a [`Model`].
pub type Monitor<'a> = Run<Table, &'a Model<'a>>;

/// The [`Form`] of a [`Monitor`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Table;

impl Form for Table {
    const KIND: Kind = Kind::Table;

    #[inline]
    fn check(image: &Image<'_>) -> bool {
        let largest = image.header.states.get().saturating_mul(2) | 1;
        image.rows(1).is_some_and(|rows| are_at_most(rows, image.header.width.into(), largest))
    }
}

/// Whether no cell of `width` bytes, which is 1 or more, is above `largest`.
#[cfg_attr(not(target_has_atomic = "32"), inline(never))] // Alone, it fits the M0's registers.
fn are_at_most(mut cells: &[u8], width: usize, largest: u32) -> bool {
    if width == 1 {
        return cells.iter().all(|&cell| largest >= cell.into());
    }
    while let Some((&[low, high, ref higher @ ..], rest)) = cells.split_at_checked(width) {
        let higher = higher.iter().rfold(0, |value: u32, &byte| value << 8 | u32::from(byte));
        if higher << 16 | u32::from(u16::from_le_bytes([low, high])) > largest {
            return false;
        }
        cells = rest;
    }
    true
}

/// The transitions of a validated table. A row is a state's number plus one; row 0 stands for
/// both final verdicts, and leads only to itself.
#[derive(Clone, Copy)]
struct Rows<S> {
    storage: S,
    stride: usize,
    mask: u32,
}

impl<S: Storage<Table>> Rows<S> {
    #[inline(always)]
    fn new(storage: S) -> Self {
        let stride = u16::from_le_bytes(storage.read(offset_of!(Header, stride))).into();
        let mask = u32::from_le_bytes(storage.read(offset_of!(Header, row_mask)));
        Self { storage, stride, mask }
    }

    /// `row` must exist and `letter` be in the alphabet. The checksum follows the last cell, so
    /// four bytes are always there to read.
    #[inline(always)]
    fn link(&self, row: u32, letter: usize) -> Link {
        let column = usize::from(u16::from_le_bytes(self.storage.read(BODY + 2 * letter)));
        Link(u32::from_le_bytes(self.storage.read(BODY + row as usize * self.stride + column)))
    }

    /// The row that follows `row` on `letter`, which must be in the alphabet.
    #[inline(always)]
    fn next(&self, row: u32, letter: u8) -> u32 {
        self.link(row, letter.into()).row(self.mask)
    }
}

/// Events that [`Run::run`] takes between two looks at the verdict. A judgement: more would take
/// flash, as the block is unrolled.
const BLOCK: usize = 16;

impl<S: Storage<Table>> Run<Table, S> {
    /// Judges one more event, in constant time.
    ///
    /// # Errors
    /// If the letter is outside the alphabet. The fault stays.
    #[inline(always)]
    pub fn step(&mut self, letter: Letter) -> Result<Verdict, Fault> {
        if letter.0 >= self.gate.letters() {
            return if S::BYTEWISE { self.step_in_any_table(letter) } else { self.refuse(letter) };
        }
        #[cfg(feature = "std")]
        if S::ON_HOST {
            return Shape::specialise(
                self.header(),
                #[inline(always)]
                |shape| self.follow(shape.link(self, self.row, letter.index()), u32::MAX, letter),
            );
        }
        if !S::BYTEWISE {
            let rows = Rows::new(self.storage);
            return self.follow(rows.link(self.row, letter.index()), rows.mask, letter);
        }
        let [cell] = self.read(self.place(self.row, letter));
        match Link(cell.into()) {
            link if link.row(u32::MAX) == 0 => Ok(self.finish(letter, link)),
            link => self.follow(link, u32::MAX, letter),
        }
    }

    /// Takes a step to a final verdict, out of the way of the other steps.
    #[cold]
    #[inline(never)]
    fn finish(&mut self, letter: Letter, link: Link) -> Verdict {
        _ = self.stop(Ok(link.verdict(true)), letter);
        link.verdict(true)
    }

    /// Where a running monitor on a bytewise core finds the cell of a row and a letter that exist.
    #[inline(always)]
    fn place(&self, row: u32, letter: Letter) -> usize {
        let column = u16::from_le_bytes(self.read(BODY + 2 * letter.index()));
        BODY + (row * self.spare) as usize + usize::from(column)
    }

    /// On a bytewise core, all but a plain step through cells of one byte.
    #[cold]
    #[inline(never)]
    fn step_in_any_table(&mut self, letter: Letter) -> Result<Verdict, Fault> {
        if self.is_stopped() || letter.0 >= self.letters() {
            return self.refuse(letter);
        }
        let at = self.place(self.row, letter);
        let cell = match self.header().width {
            2 => u16::from_le_bytes(self.read(at)).into(),
            _ => self.cell(at),
        };
        self.follow(Link(cell), u32::MAX, letter)
    }

    /// The monitor has stopped, or else the letter is outside the alphabet.
    #[inline(always)]
    fn refuse(&mut self, letter: Letter) -> Result<Verdict, Fault> {
        self.gate.outcome().unwrap_or_else(|| self.stop(Err(Fault::BadLetter), letter))
    }

    /// The size of a running monitor's alphabet.
    #[inline(always)]
    fn letters(&self) -> u32 {
        if S::BYTEWISE { self.header().letters.get().into() } else { self.gate.letters() }
    }

    /// Judges a buffer of events, a byte each, until the monitor stops. Returns how many it read,
    /// counting the one that stopped it; [`verdict`](Self::verdict) has the result.
    pub fn run(&mut self, events: &[u8]) -> usize {
        #[cfg(feature = "std")]
        if S::ON_HOST {
            return self.run_on_host(events);
        }
        let mut rest = events;
        while !rest.is_empty() && !self.is_stopped() {
            let by_bytes = S::BYTEWISE && self.gate.letters() > 0;
            rest = if by_bytes { self.pass_bytes(rest) } else { self.pass_blocks(rest) };
            for _ in 0..BLOCK {
                let (false, [letter, later @ ..]) = (self.is_stopped(), rest) else { break };
                _ = self.step(Letter((*letter).into()));
                rest = later;
            }
        }
        events.len() - rest.len()
    }

    #[cfg(feature = "std")]
    #[inline(always)]
    fn run_on_host(&mut self, events: &[u8]) -> usize {
        if self.is_stopped() {
            return 0;
        }
        let (image, mut row) = (Image::view(self.storage.bytes()), self.row);
        let rest = bulk::pass(image, self, || self.transitions(), &mut row, events);
        self.row = row;
        let [stopper, later @ ..] = rest else { return events.len() };
        _ = self.step(Letter((*stopper).into()));
        events.len() - later.len()
    }

    #[cfg(feature = "std")]
    fn transitions(&self) -> Transitions<impl Fn(u32, u8) -> u32 + Copy + use<S>> {
        let (image, rows) = (Image::view(self.storage.bytes()), Rows::new(self.storage));
        Transitions {
            rows: image.state_count() + 1,
            letters: (self.letters() as usize).min(256),
            initial: image.initial().0 + 1,
            next: move |row, letter| rows.next(row, letter),
        }
    }

    /// Passes events through cells of one byte, up to any that would stop the monitor.
    #[inline(never)]
    fn pass_bytes<'e>(&mut self, mut events: &'e [u8]) -> &'e [u8] {
        let mut row = self.row;
        while let [letter, later @ ..] = events
            && self.gate.letters() > (*letter).into()
            && let [cell @ 2..=u8::MAX] = self.read(self.place(row, Letter((*letter).into())))
        {
            (row, events) = (Link(cell.into()).row(u32::MAX), later);
        }
        self.row = row;
        events
    }

    /// Passes whole blocks in which nothing stops the monitor, and returns what is left.
    #[inline(never)]
    fn pass_blocks<'e>(&mut self, mut events: &'e [u8]) -> &'e [u8] {
        let (rows, filter) = (Rows::new(self.storage), LetterFilter::new(self.letters()));
        let mut row = self.row;
        while let Some((block, later)) = events.split_first_chunk::<BLOCK>() {
            if !filter.admits(block) {
                break;
            }
            // Written out, since a build for size unrolls no loop.
            let two = |row, a, b| rows.next(rows.next(row, a), b);
            let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = *block;
            let half = two(two(two(two(row, a, b), c, d), e, f), g, h);
            match two(two(two(two(half, i, j), k, l), m, n), o, p) {
                0 => break,
                next => (row, events) = (next, later),
            }
        }
        self.row = row;
        events
    }
}

/// Tests a block of letters against the alphabet a word at a time: adding `128 - letters` to a
/// byte below 128 sets its top bit exactly when it is no letter.
struct LetterFilter {
    bias: u32,
    top_bits: u32,
}

impl LetterFilter {
    fn new(letters: u32) -> Self {
        let top_bits = if letters > u8::MAX.into() { 0 } else { 0x8080_8080 };
        Self { bias: 128_u32.saturating_sub(letters) * 0x0101_0101, top_bits }
    }

    /// Errs towards refusing: bytes from 128 up pass only if every byte is a letter.
    #[inline(always)]
    fn admits(&self, block: &[u8; BLOCK]) -> bool {
        let [a, b, c, d]: [u32; 4] = zerocopy::transmute!(*block);
        let marks = |word: u32| word | word.wrapping_add(self.bias);
        (marks(a) | marks(b) | marks(c) | marks(d)) & self.top_bits == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_filter_admits_only_letters_and_all_those_below_128() {
        for (letters, byte) in (0..=256).flat_map(|n| (0..=u8::MAX).map(move |byte| (n, byte))) {
            let mut block = [0; BLOCK];
            block[usize::from(byte) % BLOCK] = byte;
            let expected = u32::from(byte) < letters && (byte < 128 || letters == 256);
            assert_eq!(LetterFilter::new(letters).admits(&block), expected, "{byte} of {letters}");
        }
    }
}

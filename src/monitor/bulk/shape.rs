//! Single steps on a host, with a copy of the code for each common shape of table.
//!
//! A step waits for the one before it. Half of that wait is the multiplication and the mask that
//! turn a cell into the place of its row. Where the shape is a constant, a shift or an addition does.

use crate::monitor::layout::{BODY, Header, Link};
use crate::monitor::reader::Reader;

/// The bytes in a cell, and in a row.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    width: u8,
    stride: usize,
}

impl Shape {
    /// Calls `work` with the shape of a table. It must be inlined, for the constants to reach it.
    #[inline(always)]
    pub fn specialise<T>(header: Header, work: impl FnOnce(Self) -> T) -> T {
        let shape = Self { width: header.width, stride: header.stride.get().into() };
        // The shapes are compared as one number, so that choosing among them takes one jump.
        let is = |width: u8, stride| shape.key() == Self { width, stride }.key();
        match shape {
            _ if is(1, 2) => work(Self { width: 1, stride: 2 }),
            _ if is(1, 3) => work(Self { width: 1, stride: 3 }),
            _ if is(1, 4) => work(Self { width: 1, stride: 4 }),
            _ if is(1, 5) => work(Self { width: 1, stride: 5 }),
            _ if is(1, 8) => work(Self { width: 1, stride: 8 }),
            _ if is(2, 4) => work(Self { width: 2, stride: 4 }),
            _ if is(2, 6) => work(Self { width: 2, stride: 6 }),
            _ if is(2, 8) => work(Self { width: 2, stride: 8 }),
            Self { width: 1, stride } => work(Self { width: 1, stride }),
            _ => work(shape),
        }
    }

    /// Different for each shape, as a width is 1 to 4.
    #[inline(always)]
    fn key(self) -> usize {
        4 * self.stride + usize::from(self.width)
    }

    /// The cell of a `row` and a `letter` that exist.
    #[inline(always)]
    pub fn link(self, table: &impl Reader, row: u32, letter: usize) -> Link {
        let column = usize::from(u16::from_le_bytes(table.read(BODY + 2 * letter)));
        let at = BODY + column + row as usize * self.stride;
        Link(match self.width {
            1 => u8::from_le_bytes(table.read(at)).into(),
            2 => u16::from_le_bytes(table.read(at)).into(),
            _ => table.cell(at),
        })
    }
}

/// As [`pass`](super::pass), for any table.
#[inline(never)]
pub(super) fn pass<'e>(table: &impl Reader, row: &mut u32, mut events: &'e [u8]) -> &'e [u8] {
    let (header, mut reached) = (table.header(), *row);
    Shape::specialise(
        header,
        #[inline(always)]
        |shape| {
            while let [letter, later @ ..] = events
                && u16::from(*letter) < header.letters.get()
                && let next @ 1.. = shape.link(table, reached, (*letter).into()).row(u32::MAX)
            {
                (reached, events) = (next, later);
            }
        },
    );
    *row = reached;
    events
}

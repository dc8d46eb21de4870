//! The columns of a log that hold the values of signals.

use super::memo::Memo;
use super::record::{ABSENT, Record, Syntax};
use super::values::has_decimal_comma;
use super::vocabulary::Vocabulary;
use crate::Result;

struct Column {
    position: usize,
    field: usize,
    /// The word and mask of a Boolean's value, or of the bit that says that a number has none.
    bit: (usize, u32),
    is_boolean: bool,
    is_given: bool,
}

impl Column {
    fn new((position, field): (usize, usize), vocabulary: &Vocabulary) -> Self {
        let (unknown, offset) = (vocabulary.unknown_bit(field), vocabulary.fields[field].offset);
        let bit = unknown.unwrap_or((offset as usize / 32, 1 << (offset % 32)));
        Self { position, field, bit, is_boolean: unknown.is_none(), is_given: false }
    }
}

/// Whether a log has shown that a comma in a number is a decimal one.
#[derive(Default)]
pub(super) struct Commas(bool);

impl Commas {
    /// Semicolons between cells say so, as does a number such as `4,5` in `row` or before it.
    pub fn are_decimal(&mut self, row: &Record<'_>) -> bool {
        self.0 = self.0
            || row.syntax == Syntax::Csv && row.buffer[row.cells[0][1] as usize] == b';'
            || row.cells.iter().any(|&cell| has_decimal_comma(row.text(cell).as_bytes()));
        self.0
    }
}

pub(super) struct ValueColumns {
    columns: Vec<Column>,
    pub commas: Commas,
}

impl ValueColumns {
    /// Each of `places` is a position in a row, and the field whose value is there.
    pub fn new(places: &[(usize, usize)], vocabulary: &Vocabulary) -> Self {
        let columns = places.iter().map(|&place| Column::new(place, vocabulary)).collect();
        Self { columns, commas: Commas::default() }
    }

    pub fn have_given(&self, field: usize) -> bool {
        self.columns.iter().any(|column| column.field == field && column.is_given)
    }

    /// Stores the values of `row` in `step`, and gives their number. Unless the row `is_whole`, a
    /// cell may be empty. There are `memos` for all the columns or for none.
    #[inline]
    pub fn read(
        &mut self,
        row: &Record<'_>,
        is_whole: bool,
        vocabulary: &Vocabulary,
        memos: &mut [Memo<[u32; 2]>],
        step: &mut [u32],
    ) -> Result<usize> {
        let mut count = 0;
        for (index, column) in self.columns.iter_mut().enumerate() {
            let (cell, (word, mask)) = (row.cells[column.position], column.bit);
            // Most cells of most logs are these, and their values cannot be predicted.
            if let (&[digit @ (b'0' | b'1')], true) =
                (row.bytes(cell), column.is_boolean && memos.is_empty())
            {
                step[word] = step[word] & !mask | mask & u32::from(digit & 1).wrapping_neg();
                (column.is_given, count) = (true, count + 1);
                continue;
            }
            let field = &vocabulary.fields[column.field];
            let bits = match field.parse_quickly(row.bytes(cell)) {
                Some(bits) => bits,
                None if cell == ABSENT => continue,
                None => match &*row.text(cell) {
                    "" if !is_whole => continue,
                    text => {
                        let is_decimal = text.contains(',') && self.commas.are_decimal(row);
                        field.parse(text, is_decimal).map_err(|error| row.blame(cell, error))?
                    }
                },
            };
            field.store(bits, step);
            if !column.is_boolean {
                step[word] &= !mask;
            }
            if let Some(memo) = memos.get_mut(index) {
                let mut part = [0; 2];
                field.store(bits, &mut part);
                memo.insert(row, cell, part);
            }
            (column.is_given, count) = (true, count + 1);
        }
        Ok(count)
    }
}

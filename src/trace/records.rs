//! Cutting a stream into records and cells as it arrives, in constant memory.
//!
//! Quoting follows RFC 4180. A first pass lists the separators without a branch, so that the cost
//! of a byte does not depend on how well the lengths of cells can be predicted.

use std::io::{ErrorKind, Read};
use std::ops::ControlFlow;

use crate::{Error, Place, Remedy, Result};

/// The longest line of a trace, in bytes.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The most that is read at once. With its list of separators, it fits the processor's cache.
const READ_BYTES: usize = 1 << 16;

/// Readable bytes after the data, so that a short cell can be loaded as one number.
pub(super) const PADDING: usize = 16;

/// A stretch of a [`Record`]'s buffer.
pub(super) type Cell = [u32; 2];

/// One line, or several if a quoted cell holds line breaks.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub buffer: &'a [u8],
    /// Never empty.
    pub cells: &'a [Cell],
    pub line: u64,
}

impl<'a> Record<'a> {
    #[inline]
    pub fn bytes(&self, [start, end]: Cell) -> &'a [u8] {
        &self.buffer[start as usize..end as usize]
    }

    #[inline]
    pub fn starts_with_hash(&self) -> bool {
        self.buffer[self.cells[0][0] as usize] == b'#'
    }

    /// All the cells and what lies between them.
    pub fn whole(&self) -> Cell {
        [self.cells[0][0], self.cells[self.cells.len() - 1][1]]
    }

    /// A cell without its padding, quotes or byte-order mark.
    pub fn text(&self, cell: Cell) -> String {
        let text = String::from_utf8_lossy(self.bytes(cell));
        let text = trim(&text);
        match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            Some(quoted) => quoted.replace("\"\"", "\"").trim().to_owned(),
            None => text.to_owned(),
        }
    }

    pub fn texts(&self) -> Vec<String> {
        self.cells.iter().map(|&cell| self.text(cell)).collect()
    }

    /// Points `error` at `cell`.
    pub fn blame(&self, cell: Cell, error: Error) -> Error {
        let lossy = |cell| String::from_utf8_lossy(self.bytes(cell));
        let offset = lossy([self.whole()[0], cell[0]]).len();
        error.at_place(Place::new(&lossy(self.whole()), offset, self.line))
    }
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// The part of a stream that has been read and not yet cut.
pub(super) struct Records<R> {
    source: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    line: u64,
    after_return: bool,
    separators: Vec<u32>,
    cells: Vec<Cell>,
}

impl<R: Read> Records<R> {
    pub fn new(source: R) -> Self {
        let (buffer, separators, cells) = Default::default();
        let (start, end, line) = (0, 0, 1);
        Self {
            source,
            buffer,
            start,
            end,
            ended: false,
            line,
            after_return: false,
            separators,
            cells,
        }
    }

    /// Whether the stream has ended and all of it has been cut.
    pub fn is_done(&self) -> bool {
        self.ended && self.start == self.end
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Waits for more, in one read, so that a live log is seen as it is written.
    pub fn fill(&mut self) -> Result<()> {
        if self.ended {
            return Ok(());
        }
        if self.pending().len() > MAX_LINE_BYTES {
            let text = String::from_utf8_lossy(self.pending());
            return Err(Error::limit(format!(
                "this line passes the limit of {MAX_LINE_BYTES} bytes"
            ))
            .at_place(Place::new(&text, 0, self.line))
            .with_remedy(
                Remedy::RawTrace,
                "look for a quote that is not closed; a binary trace must be read raw",
            ));
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.buffer.resize(self.buffer.len().max(self.end + READ_BYTES + PADDING), 0);
        let count = read_some(&mut self.source, &mut self.buffer[self.end..][..READ_BYTES])?;
        self.ended = count == 0;
        if self.ended && self.end > 0 {
            // The last line need not end.
            self.buffer[self.end] = b'\n';
            self.end += 1;
        }
        self.end += count;
        Ok(())
    }

    /// Shows `visit` each complete record that is not empty. One that it breaks on is kept for the
    /// next call. Without a `delimiter`, a record is one cell and quotes mean nothing.
    #[inline]
    pub fn cut<B>(
        &mut self,
        delimiter: Option<u8>,
        mut visit: impl FnMut(Record<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        let count = self.find_separators(delimiter.unwrap_or(b'\n'));
        let buffer = &self.buffer[..];
        let has_quotes = delimiter.is_some() && memchr::memchr(b'"', self.pending()).is_some();
        let (mut cell_start, mut inner_lines) = (self.start as u32, 0);
        let (mut stretch_start, mut in_quotes) = (self.start, false);
        self.cells.clear();
        for &at in &self.separators[..count] {
            let byte = buffer[at as usize];
            if has_quotes {
                in_quotes = ends_in_quotes(&buffer[stretch_start..at as usize], in_quotes);
                stretch_start = at as usize + 1;
                if in_quotes {
                    inner_lines += u64::from(byte == b'\n');
                    continue;
                }
            }
            // Columns that are aligned with blanks have runs of them.
            if delimiter != Some(b' ') || at > cell_start {
                self.cells.push([cell_start, at]);
            }
            cell_start = at + 1;
            if Some(byte) == delimiter {
                continue;
            }
            let is_empty = at as usize == self.start;
            if !is_empty
                && !self.cells.is_empty()
                && let ControlFlow::Break(reason) =
                    visit(Record { buffer, cells: &self.cells, line: self.line })
            {
                return Ok(Some(reason));
            }
            self.line += inner_lines + u64::from(!(is_empty && self.after_return && byte == b'\n'));
            (self.start, self.after_return, inner_lines) = (cell_start as usize, byte == b'\r', 0);
            self.cells.clear();
        }
        if self.ended && self.start < self.end {
            let record =
                Record { buffer, cells: &[[self.start as u32, self.end as u32]], line: self.line };
            return Err(record.blame([cell_start; 2], Error::input("this quote is never closed")));
        }
        Ok(None)
    }

    /// Waits for the next line, and looks at it without taking it.
    pub fn peek<B>(&mut self, mut look: impl FnMut(Record<'_>) -> B) -> Result<Option<B>> {
        self.first(None, |record| ControlFlow::Break(look(record)))
    }

    /// Takes the line that [`peek`](Self::peek) showed.
    pub fn skip(&mut self) {
        self.start += memchr::memchr2(b'\n', b'\r', self.pending()).unwrap_or(0);
        self.after_return = false;
    }

    /// Cuts and waits until `visit` breaks or the stream ends.
    pub fn first<B>(
        &mut self,
        delimiter: Option<u8>,
        mut visit: impl FnMut(Record<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        loop {
            match self.cut(delimiter, &mut visit)? {
                None if !self.is_done() => self.fill()?,
                found => return Ok(found),
            }
        }
    }

    fn find_separators(&mut self, delimiter: u8) -> usize {
        let pending = &self.buffer[self.start..self.end];
        self.separators.resize(self.separators.len().max(pending.len() + 64), 0);
        let (chunks, rest) = pending.as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        let mut count = 0;
        for (chunk, base) in chunks.iter().chain([&last]).zip((self.start as u32..).step_by(64)) {
            let mut found = separator_bits(chunk, delimiter);
            let more = found.count_ones() as usize;
            for eight in
                self.separators[count..].as_chunks_mut::<8>().0.iter_mut().take(more.div_ceil(8))
            {
                for slot in eight {
                    *slot = base + found.trailing_zeros();
                    found &= found.wrapping_sub(1);
                }
            }
            count += more;
        }
        count
    }
}

/// Bit `i` says whether byte `i` ends a cell.
#[inline]
fn separator_bits(chunk: &[u8; 64], delimiter: u8) -> u64 {
    // The compiler turns this into vector comparisons, and the product gathers eight of them.
    let mut flags = [0; 64];
    for (flag, &byte) in flags.iter_mut().zip(chunk) {
        *flag = u8::from((byte == delimiter) | (byte == b'\n') | (byte == b'\r'));
    }
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags
        .as_chunks::<8>()
        .0
        .iter()
        .enumerate()
        .fold(0, |bits, (i, eight)| bits | gather(eight) << (8 * i))
}

/// Whether the separator after `stretch` is quoted. Quotes count only in a cell that opens with one.
#[inline]
fn ends_in_quotes(stretch: &[u8], starts_in_quotes: bool) -> bool {
    let odd = || stretch.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
    if starts_in_quotes {
        return !odd();
    }
    let cell = stretch.strip_prefix("\u{feff}".as_bytes()).unwrap_or(stretch);
    cell.trim_ascii_start().first() == Some(&b'"') && odd()
}

pub(super) fn read_some(source: &mut impl Read, buffer: &mut [u8]) -> Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return Ok(outcome?),
        }
    }
}

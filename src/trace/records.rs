//! Cutting a stream into records and cells as it arrives, in constant memory.
//!
//! Quoting follows RFC 4180. The `csv` crate is not used, as it accepts every input: a stray quote
//! would swallow the rows after it. A first pass lists the separators without a branch, so that the
//! cost of a byte does not depend on how well the lengths of cells can be predicted.

use std::io::Read;
use std::ops::ControlFlow;

use super::record::{Cell, Record, Syntax};
use super::text::read_some;
use crate::{Error, Place, Remedy, Result};

/// The longest line of a trace, in bytes.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The most that is kept for [`Records::rewind`]: a judgement, far above any title.
const MAX_MARKED_BYTES: usize = 1 << 26;

/// The most that is read at once. With its list of separators, it fits the processor's cache.
const READ_BYTES: usize = 1 << 16;
/// The most words in the steps of the records that are cut at once: a judgement.
const BLOCK_WORDS: usize = 1 << 23;

/// Readable bytes after the data, so that a short cell can be loaded as one number.
pub(super) const PADDING: usize = 16;

/// The part of a stream that has been read and not yet cut.
pub(super) struct Records<R> {
    source: R,
    /// The most records that are cut at once.
    most_records: usize,
    /// Whether the last cut ended at that limit, so that more records may be pending.
    is_paused: bool,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    line: u64,
    after_return: bool,
    /// The start and line of a record to come back to.
    mark: Option<(usize, u64)>,
    separators: Vec<u32>,
    cells: Vec<Cell>,
}

impl<R: Read> Records<R> {
    pub fn new(source: R) -> Self {
        let (buffer, separators, cells) = Default::default();
        let (start, end, line) = (0, 0, 1);
        Self {
            source,
            most_records: usize::MAX,
            is_paused: false,
            buffer,
            start,
            end,
            ended: false,
            line,
            after_return: false,
            mark: None,
            separators,
            cells,
        }
    }

    /// Cuts fewer at a time if each record, however short, becomes a step of many `words`.
    pub fn with_steps_of(self, words: usize) -> Self {
        Self { most_records: BLOCK_WORDS.div_ceil(words.max(1)), ..self }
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

    /// Keeps the line that [`peek`](Self::peek) showed and all after it, unless an earlier one is.
    pub fn mark(&mut self) {
        self.mark.get_or_insert((self.start, self.line));
    }

    pub fn unmark(&mut self) {
        self.mark = None;
    }

    /// Goes back to the marked line, if there is one.
    pub fn rewind(&mut self) {
        if let Some(mark) = self.mark.take() {
            (self.start, self.line) = mark;
        }
    }

    /// Waits for more, in one read, so that a live log is seen as it is written.
    pub fn fill(&mut self) -> Result<()> {
        if self.ended || self.is_paused {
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
        let kept = self.mark.as_mut().map_or(self.start, |(start, _)| std::mem::take(start));
        if self.end - kept > MAX_MARKED_BYTES {
            let cause = format!("the titles pass the limit of {MAX_MARKED_BYTES} bytes");
            return Err(Error::limit(cause));
        }
        if kept > 0 {
            self.buffer.copy_within(kept..self.end, 0);
        }
        (self.start, self.end) = (self.start - kept, self.end - kept);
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

    /// Shows `visit` the complete records that are not empty, up to the limit. One that it breaks on
    /// is kept for the next call. Without a `delimiter`, a record is one cell and quotes mean
    /// nothing.
    #[inline]
    pub fn cut<B>(
        &mut self,
        delimiter: Option<u8>,
        mut visit: impl FnMut(&Record<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        let count = self.find_separators(delimiter.unwrap_or(b'\n'));
        let buffer = &self.buffer[..];
        let has_quotes = delimiter.is_some() && memchr::memchr(b'"', self.pending()).is_some();
        let (mut cell_start, mut inner_lines) = (self.start as u32, 0);
        let (mut stretch_start, mut in_quotes, mut is_folded) = (self.start, false, false);
        let syntax = if delimiter.is_some() { Syntax::Csv } else { Syntax::Line };
        let mut left = self.most_records;
        self.is_paused = false;
        self.cells.clear();
        for &at in &self.separators[..count] {
            let byte = buffer[at as usize];
            if has_quotes {
                in_quotes = match ends_in_quotes(&buffer[stretch_start..at as usize], in_quotes) {
                    Some(in_quotes) => in_quotes,
                    None if buffer[self.start] == b'#' && !is_folded => false,
                    None => return Err(self.bad_quote(cell_start, at, "text follows its end")),
                };
                stretch_start = at as usize + 1;
                if in_quotes {
                    inner_lines += u64::from(byte == b'\n');
                    is_folded |= Some(byte) != delimiter;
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
            let (whole, is_empty) = ([self.start as u32, at], at as usize == self.start);
            let record = Record { buffer, whole, cells: &self.cells, line: self.line, syntax };
            if std::mem::take(&mut is_folded) && hides_rows(&record, delimiter) {
                let is_folded = |&&cell: &&Cell| record.bytes(cell).iter().any(is_line_end);
                let [start, _] = *self.cells.iter().find(is_folded).unwrap_or(&whole);
                return Err(self.bad_quote(start, at, "it takes in lines that look like rows"));
            }
            if !is_empty
                && !self.cells.is_empty()
                && let ControlFlow::Break(reason) = visit(&record)
            {
                return Ok(Some(reason));
            }
            self.line += inner_lines + u64::from(!(is_empty && self.after_return && byte == b'\n'));
            (self.start, self.after_return, inner_lines) = (cell_start as usize, byte == b'\r', 0);
            self.cells.clear();
            left -= 1;
            if left == 0 {
                self.is_paused = true;
                return Ok(None);
            }
        }
        if self.ended && self.start < self.end {
            return Err(self.bad_quote(cell_start, self.end as u32, "it is never closed"));
        }
        Ok(None)
    }

    #[cold]
    fn bad_quote(&self, quote: u32, end: u32, reason: &str) -> Error {
        let (buffer, whole) = (&self.buffer[..], [self.start as u32, end]);
        let record = Record { buffer, whole, cells: &[], line: self.line, syntax: Syntax::Csv };
        let error = Error::input(format!("this quote is broken: {reason}"));
        record.blame([quote; 2], error.with_help("inside quotes, a quote is written twice"))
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
            match self.cut(delimiter, |record| visit(*record))? {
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
    let mut bits = 0;
    for (at, eight) in flags.as_chunks::<8>().0.iter().enumerate() {
        bits |= gather(eight) << (8 * at);
    }
    bits
}

/// Whether the separator after `stretch` is quoted, or `None` if text follows a closing quote.
/// Quotes count only in a cell that opens with one.
#[inline]
fn ends_in_quotes(stretch: &[u8], starts_in_quotes: bool) -> Option<bool> {
    let mut rest = match stretch.trim_ascii_start() {
        _ if starts_in_quotes => stretch,
        [b'"', rest @ ..] | [0xEF, 0xBB, 0xBF, b'"', rest @ ..] => rest,
        _ => return Some(false),
    };
    while let Some(quote) = rest.iter().position(|&byte| byte == b'"') {
        match &rest[quote + 1..] {
            [b'"', after @ ..] => rest = after,
            after => return after.trim_ascii().is_empty().then_some(false),
        }
    }
    Some(true)
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether a record of several lines is more likely two stray quotes with rows between them.
#[cold]
fn hides_rows(record: &Record<'_>, delimiter: Option<u8>) -> bool {
    let lines = record.bytes(record.whole).split(is_line_end).filter(|line| !line.is_empty());
    let cells = |line: &[u8]| line.split(|&byte| Some(byte) == delimiter).count();
    record.starts_with_hash() || lines.filter(|line| cells(line) >= record.cells.len()).count() > 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_records_of_wide_steps_are_cut_at_once_and_none_is_lost() {
        let log = "x".repeat(100_000) + &"\r\ny".repeat(1000);
        let mut records = Records::new(log.as_bytes()).with_steps_of(BLOCK_WORDS / 7);
        let mut lines = Vec::new();
        while !records.is_done() {
            records.fill().unwrap();
            let before = lines.len();
            let visit = |record: &Record<'_>| {
                lines.push(record.line);
                ControlFlow::<()>::Continue(())
            };
            records.cut(None, visit).unwrap();
            assert!(lines.len() - before <= 8);
        }
        assert_eq!(lines, Vec::from_iter(1..=1001));
    }
}

//! Reading a trace in blocks of steps.

use std::io::Read;
use std::ops::ControlFlow::{Break, Continue};

use super::detect::{detect, is_blank_or_comment};
use super::header::Layout;
use super::memo::Memo;
use super::options::Options;
use super::records::{Cell, Record, Records};
use super::vocabulary::{Role, Step, Vocabulary};
use crate::{Error, Result};

/// The steps that one read brought.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub steps: Vec<Step>,
    /// The line of each step.
    pub lines: Vec<u64>,
    /// The text of the first output that the model does not know.
    pub unknown_output: Option<String>,
}

pub(super) struct Reader<'a, R> {
    records: Records<R>,
    decoder: Decoder<'a>,
    /// Held back until the steps before it have been judged.
    fault: Option<Error>,
}

impl<'a, R: Read> Reader<'a, R> {
    pub fn new(source: R, vocabulary: Vocabulary<'a>, options: Options) -> Result<Self> {
        let mut records = Records::new(source);
        let (layout, ignored) = detect(&mut records, &vocabulary, options)?;
        let memos = layout.columns.iter().map(|_| Memo::new()).collect();
        Ok(Self { records, decoder: Decoder { vocabulary, layout, memos, ignored }, fault: None })
    }

    /// The unknown events passed over so far.
    pub fn ignored(&self) -> u64 {
        self.decoder.ignored
    }

    /// Refills `block`, waiting only while there is no step at all. Gives `false` at the end.
    pub fn read(&mut self, block: &mut Block) -> Result<bool> {
        block.steps.clear();
        block.lines.clear();
        loop {
            if let Some(fault) = self.fault.take() {
                return Err(fault);
            }
            let decoder = &mut self.decoder;
            let cut = self.records.cut(decoder.layout.delimiter, |record| {
                let step = match decoder.recall(&record) {
                    Some(step) => step,
                    None => match decoder.decode(&record, block) {
                        Ok(Some(step)) => step,
                        Ok(None) => return Continue(()),
                        Err(error) => return Break(error),
                    },
                };
                if step == Step::IGNORED {
                    decoder.ignored += 1;
                } else {
                    block.steps.push(step);
                    block.lines.push(record.line);
                }
                Continue(())
            });
            self.fault = cut.unwrap_or_else(Some);
            match (block.steps.is_empty(), &self.fault) {
                (false, _) => return Ok(true),
                (true, Some(_)) => {}
                (true, None) if self.records.is_done() => return Ok(false),
                (true, None) => self.records.fill()?,
            }
        }
    }
}

struct Decoder<'a> {
    vocabulary: Vocabulary<'a>,
    layout: Layout,
    /// One for each column of the layout.
    memos: Vec<Memo<Step>>,
    ignored: u64,
}

impl Decoder<'_> {
    /// The step of a regular row whose cells have all been seen before.
    #[inline(always)]
    fn recall(&self, record: &Record<'_>) -> Option<Step> {
        if record.cells.len() != self.layout.header.len() || record.starts_with_hash() {
            return None;
        }
        let mut step = Step::default();
        for (&(position, _), memo) in self.layout.columns.iter().zip(&self.memos) {
            step = step | memo.get(record, *record.cells.get(position)?)?;
        }
        Some(step)
    }

    /// The step of any row, or `None` if it was not meant as one.
    #[cold]
    fn decode(&mut self, record: &Record<'_>, block: &mut Block) -> Result<Option<Step>> {
        let step = self.read_cells(record, block);
        let is_no_step = || {
            is_blank_or_comment(&String::from_utf8_lossy(record.bytes(record.whole())))
                // Logs that were joined repeat their header.
                || record.texts() == self.layout.header
        };
        match step {
            Ok(Step::IGNORED) | Err(_) if is_no_step() => Ok(None),
            Ok(_) if record.starts_with_hash() && !self.layout.explains_hash() => {
                let error = Error::input("this row could be a step or a comment")
                    .with_help("remove the row, or its `#`");
                Err(record.blame(record.whole(), error))
            }
            step => step.map(Some),
        }
    }

    fn read_cells(&mut self, record: &Record<'_>, block: &mut Block) -> Result<Step> {
        let (found, expected) = (record.cells.len(), self.layout.header.len());
        let ragged = |at: Cell| {
            let cause = format!("this row has {found} cells, and the header {expected}");
            record.blame(at, Error::input(cause))
        };
        if let Some(&extra) =
            record.cells.iter().skip(expected).find(|&&cell| !record.text(cell).is_empty())
        {
            return Err(ragged(extra));
        }
        let (mut step, mut unknown_output) = (Step::default(), None);
        for (&(position, role), memo) in self.layout.columns.iter().zip(&mut self.memos) {
            let cell = *record.cells.get(position).ok_or_else(|| ragged([record.whole()[1]; 2]))?;
            let text = match role {
                Role::Line => String::from_utf8_lossy(record.bytes(cell)).into_owned(),
                _ => record.text(cell),
            };
            let meaning =
                self.vocabulary.read(role, &text).map_err(|error| record.blame(cell, error))?;
            // Unknown outputs and comments are not memoised: the first need their text for the
            // report, and the second must not count as ignored events.
            if self.vocabulary.is_unknown_output(meaning) {
                let output = text
                    .split_once('/')
                    .filter(|_| role == Role::Line)
                    .map_or(&*text, |(_, it)| it);
                unknown_output = Some(output.trim().to_owned());
            } else if !is_blank_or_comment(&text) {
                memo.insert(record, cell, meaning);
            }
            step = step | meaning;
        }
        if step != Step::IGNORED && block.unknown_output.is_none() {
            block.unknown_output = unknown_output;
        }
        Ok(step)
    }
}

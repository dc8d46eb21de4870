//! From rows to steps.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::block::{Block, Head};
use super::columns::ValueColumns;
use super::header::Layout;
use super::memo::Memo;
use super::options::LogOptions;
use super::record::{ABSENT, Cell, Record, Syntax};
use super::stamps::Stamps;
use super::text::{is_blank_or_comment, readable};
use super::values::{may_group_thousands, unclear_comma};
use super::vocabulary::{Role, Vocabulary};
use crate::memory::{check_memory, make_room};
use crate::{Error, Result};

/// The most values of the key, and the longest: judgements, which bound the memory.
const MAX_KEYS: usize = 1 << 22;
const MAX_KEY_BYTES: usize = 256;
/// What the table of keys takes for each of them when it doubles.
const KEY_ENTRY_BYTES: usize = 48;

/// The first two words of a step, as far as one cell sets them.
type Part = [u32; 2];

/// What the cells of a row gave.
#[derive(Default)]
struct Given {
    values: usize,
    names: usize,
    is_unknown: bool,
}

pub(super) struct Decoder {
    pub vocabulary: Vocabulary,
    layout: Layout,
    pub stamps: Option<Stamps>,
    is_timed: bool,
    /// Whether the steps have stamps, once the first has shown it.
    is_stamped: Option<bool>,
    keys: IndexSet<Box<str>, FxBuildHasher>,
    /// The last step of each key, without its events.
    held: Vec<u32>,
    initial: Vec<u32>,
    /// The bits that are declared as events, or that the log has named as such.
    pub events: Vec<u32>,
    /// The bits that the log has named as events.
    ever_named: Vec<u32>,
    /// Room for the bits that one cell names.
    named_in_cell: Vec<u32>,
    values: ValueColumns,
    /// For whole lines, then each column of names, and then each column of values.
    memos: Vec<Memo<Part>>,
    /// Whether a row of known cells is the union of their parts.
    can_recall: bool,
    pub has_names: bool,
    pub has_understood: bool,
    pub ignored: u64,
    pub first_ignored: Option<u64>,
    /// The objects that had no key of the model.
    pub strangers: u64,
    /// The line and text of each output in the latest block that the model does not know.
    pub unknown_outputs: Vec<(u64, String)>,
}

impl Decoder {
    pub fn new(
        vocabulary: Vocabulary,
        layout: Layout,
        log: &LogOptions,
        is_timed: bool,
    ) -> Result<Self> {
        let stamps = |at| Stamps::new(at, &layout.header[at], log, is_timed || log.time.is_some());
        let initial = vocabulary.initial_step();
        let can_recall =
            vocabulary.is_dense && initial.len() == 2 && log.per.is_none() && !is_timed;
        let memos = 1 + layout.names.len() + if can_recall { layout.values.len() } else { 0 };
        Ok(Self {
            stamps: layout.time.map(stamps).transpose()?,
            is_timed,
            is_stamped: log.time.as_ref().map(|_| true),
            keys: IndexSet::default(),
            held: initial.clone(),
            events: vocabulary.event_mask(),
            ever_named: vec![0; initial.len()],
            named_in_cell: vec![0; initial.len()],
            initial,
            values: ValueColumns::new(&layout.values, &vocabulary),
            memos: std::iter::repeat_with(Memo::new).take(memos).collect(),
            can_recall,
            has_names: false,
            has_understood: false,
            ignored: 0,
            first_ignored: None,
            strangers: 0,
            unknown_outputs: Vec::new(),
            vocabulary,
            layout,
        })
    }

    pub fn key_count(&self) -> usize {
        self.keys.len()
    }

    pub fn key(&self, number: u32) -> Option<String> {
        self.keys.get_index(number as usize).map(|key| key.to_string())
    }

    /// Whether the log has given `field` a value, or named it.
    pub fn has_seen(&self, field: usize) -> bool {
        let it = &self.vocabulary.fields[field];
        self.values.have_given(field) || it.is_boolean() && it.number(&self.ever_named) != 0.0
    }

    /// Adds the step of `row` to `block`, if it has one.
    #[inline(always)]
    pub fn take(&mut self, row: &Record<'_>, block: &mut Block) -> Result<()> {
        let Some(step) = self.recall(row) else { return self.decode(row, block) };
        let stamp = match &mut self.stamps {
            Some(stamps) if row.syntax == Syntax::Csv => {
                stamps.read(row, row.cells[stamps.position])?
            }
            _ => None,
        };
        block.heads.push(Head { line: row.line, stamp: stamp.unwrap_or(Head::NO_STAMP), key: 0 });
        block.words.extend(step);
        Ok(())
    }

    /// The step of a regular row whose cells have all been seen before.
    #[inline(always)]
    fn recall(&self, row: &Record<'_>) -> Option<Part> {
        match row.syntax {
            _ if !self.can_recall => None,
            Syntax::Line => self.memos[0].get(row, row.whole),
            Syntax::Csv
                if row.cells.len() == self.layout.header.len() && !row.starts_with_hash() =>
            {
                let (names, values) = self.memos[1..].split_at(self.layout.names.len());
                let mut step = [0; 2];
                for (&(at, _), memo) in self.layout.names.iter().zip(names) {
                    let part = memo.get(row, row.cells[at])?;
                    step = [step[0] | part[0], step[1] | part[1]];
                }
                for (&(at, _), memo) in self.layout.values.iter().zip(values) {
                    let part = memo.get(row, row.cells[at])?;
                    step = [step[0] | part[0], step[1] | part[1]];
                }
                Some(step)
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn decode(&mut self, row: &Record<'_>, block: &mut Block) -> Result<()> {
        let start = block.words.len();
        let outcome = self.read_row(row, &mut block.words);
        let is_step = outcome.as_ref().is_ok_and(|(head, _)| head.key != Head::NO_STEP);
        let is_doubtful = !is_step || matches!(outcome, Ok((_, Given { values: 0, names: 0, .. })));
        if is_doubtful && self.is_no_row(row) {
            block.words.truncate(start);
            return Ok(());
        }
        let (head, given) = outcome.inspect_err(|_| block.words.truncate(start))?;
        if row.syntax == Syntax::Csv && row.starts_with_hash() && !self.layout.explains_hash() {
            block.words.truncate(start);
            let error = Error::input("this row could be a step or a comment");
            return Err(row.blame(row.whole, error.with_help("remove the row, or its `#`")));
        }
        if given.is_unknown {
            self.ignored += 1;
            self.first_ignored.get_or_insert(row.line);
        }
        if is_step {
            self.has_understood |= given.values + given.names > 0;
            let (step, width) = (&block.words[start..], self.initial.len());
            let held = &mut self.held[head.key as usize * width..][..width];
            for ((held, word), events) in held.iter_mut().zip(step).zip(&self.events) {
                *held = word & !events;
            }
        } else if !self.is_timed || head.stamp().is_none() {
            block.words.truncate(start);
            return Ok(());
        }
        block.heads.push(head);
        Ok(())
    }

    fn is_no_row(&self, row: &Record<'_>) -> bool {
        let header = &self.layout.header;
        let is_numbered =
            row.cells.len() == header.len() && header[0] == "#" && row.starts_with_hash();
        matches!(row.syntax, Syntax::Line | Syntax::Csv)
            && !is_numbered
            && is_blank_or_comment(&readable(row.bytes(row.whole)))
            || row.repeats(header)
    }

    /// Appends the words of the row's step.
    fn read_row(&mut self, row: &Record<'_>, words: &mut Vec<u32>) -> Result<(Head, Given)> {
        if row.syntax == Syntax::Csv && row.cells.len() != self.layout.header.len() {
            self.check_ragged(row)?;
        }
        let key = self.layout.key.map_or(Ok(Some(0)), |at| self.read_key(row, cell(row, at)))?;
        let (start, width) = (words.len(), self.initial.len());
        let is_whole = self.vocabulary.is_dense && row.syntax != Syntax::Bare;
        words.extend_from_slice(match key {
            Some(key) if !is_whole && self.vocabulary.has_signals() => {
                &self.held[key as usize * width..][..width]
            }
            _ => &self.initial,
        });
        let (step, mut given) = (&mut words[start..], Given::default());
        if row.syntax == Syntax::Line {
            self.read_names(row, &[(0, Role::Line)], step, &mut given)?;
        } else {
            let memos = &mut self.memos[1 + self.layout.names.len()..];
            let memos = if row.syntax == Syntax::Csv { memos } else { &mut [] };
            given.values = self.values.read(row, is_whole, &self.vocabulary, memos, step)?;
            if given.values < self.layout.values.len()
                || self.layout.values.len() < self.vocabulary.fields.len()
            {
                let names = std::mem::take(&mut self.layout.names);
                let outcome = self.read_names(row, &names, step, &mut given);
                self.layout.names = names;
                outcome?;
                self.check_complete(row, is_whole, &given)?;
            }
        }
        // An object with none of the keys may have a misspelt one.
        self.strangers += u64::from(row.syntax == Syntax::Json && given.values + given.names == 0);
        let is_empty = given.values == 0 && (given.names == 0 || given.is_unknown);
        let has_cell =
            self.stamps.as_ref().is_some_and(|it| !row.bytes(cell(row, it.position)).is_empty());
        let stamp = if has_cell || !is_empty { self.read_stamp(row, has_cell)? } else { None };
        // With no stamps, a row that changes nothing is still a tick.
        let is_step = !is_empty
            || !given.is_unknown
                && row.syntax != Syntax::Bare
                && (!self.is_timed || self.is_stamped == Some(false));
        let key = match (key, self.layout.key) {
            _ if !is_step => Head::NO_STEP,
            (Some(key), _) => key,
            (None, at) => {
                let name = &self.layout.header[at.unwrap_or_default()];
                return Err(
                    row.blame(row.whole, Error::input(format!("this step has no {name:?}")))
                );
            }
        };
        Ok((Head { line: row.line, stamp: stamp.unwrap_or(Head::NO_STAMP), key }, given))
    }

    #[cold]
    fn check_ragged(&self, row: &Record<'_>) -> Result<()> {
        let (found, expected) = (row.cells.len(), self.layout.header.len());
        let extra = row.cells.iter().skip(expected).find(|&&cell| !row.text(cell).is_empty());
        let is_short = self.layout.positions().any(|position| position >= found);
        extra.copied().or(is_short.then_some([row.whole[1]; 2])).map_or(Ok(()), |at| {
            let cause = format!("this row has {found} cells, and the header {expected}");
            Err(row.blame(at, Error::input(cause)))
        })
    }

    /// Refuses an object that has only a part of a step.
    fn check_complete(&self, row: &Record<'_>, is_whole: bool, given: &Given) -> Result<()> {
        let Self { vocabulary, layout, .. } = self;
        let is_missing = |&at: &usize| cell(row, at) == ABSENT;
        let is_partial = match vocabulary.has_letters {
            true => (is_whole || given.names > 0) && layout.positions().any(|at| is_missing(&at)),
            false => {
                is_whole && row.syntax == Syntax::Json && (given.values > 0 || given.names == 0)
            }
        };
        let missing = layout.positions().find(is_missing).filter(|_| is_partial);
        missing.map_or(Ok(()), |at| {
            let cause = format!("this step has no {:?}", layout.header[at]);
            Err(row.blame(row.whole, Error::input(cause)))
        })
    }

    fn read_key(&mut self, row: &Record<'_>, cell: Cell) -> Result<Option<u32>> {
        let key = row.text(cell);
        if key.is_empty() {
            return Ok(None);
        }
        if let Some(number) = self.keys.get_index_of(&*key) {
            return Ok(Some(number as u32));
        }
        if self.keys.len() == MAX_KEYS || key.len() > MAX_KEY_BYTES {
            let cause =
                format!("this passes the limit of {MAX_KEYS} keys of {MAX_KEY_BYTES} bytes");
            return Err(row.blame(cell, Error::limit(cause)));
        }
        if self.keys.len() == self.keys.capacity() {
            check_memory(self.keys.len() * KEY_ENTRY_BYTES)?;
        }
        if !self.keys.is_empty() {
            make_room(&mut self.held, (self.keys.len() + 1) * self.initial.len())?;
            self.held.extend_from_slice(&self.initial);
        }
        Ok(Some(self.keys.insert_full(key.into()).0 as u32))
    }

    #[inline]
    fn read_stamp(&mut self, row: &Record<'_>, has_cell: bool) -> Result<Option<i64>> {
        let Some(stamps) = &mut self.stamps else {
            self.is_stamped = Some(false);
            return Ok(None);
        };
        let at = cell(row, stamps.position);
        if self.is_timed && row.bytes(at).contains(&b',') && !self.values.commas.are_decimal(row) {
            let text = row.text(at);
            if may_group_thousands(text.as_bytes()) {
                return Err(row.blame(at, unclear_comma(&text)));
            }
        }
        match *self.is_stamped.get_or_insert(has_cell || row.syntax == Syntax::Csv) {
            true => stamps.read(row, at),
            false if has_cell && self.is_timed => {
                Err(row.blame(at, Error::input("this step has a stamp, and those before it none")))
            }
            false => Ok(None),
        }
    }

    fn read_names(
        &mut self,
        row: &Record<'_>,
        columns: &[(usize, Role)],
        step: &mut [u32],
        given: &mut Given,
    ) -> Result<()> {
        let (vocabulary, part) = (&self.vocabulary, &mut self.named_in_cell);
        let is_line = row.syntax == Syntax::Line;
        for (&(at, role), memo) in columns.iter().zip(&mut self.memos[usize::from(!is_line)..]) {
            let cell = if is_line { row.whole } else { row.cells[at] };
            let may_be_empty =
                role == Role::Event && (!vocabulary.is_dense || row.syntax == Syntax::Bare);
            if cell == ABSENT {
                continue;
            }
            part.fill(0);
            if let Some(known) = memo.get(row, cell) {
                part[..2].copy_from_slice(&known);
            } else {
                let text = row.text(cell);
                if text.is_empty() && (may_be_empty || is_line) {
                    continue;
                }
                let is_comment =
                    is_line && is_blank_or_comment(&text) && vocabulary.position(&text).is_none();
                if is_comment
                    || !vocabulary.read(role, &text, part).map_err(|it| row.blame(cell, it))?
                {
                    given.is_unknown = true;
                } else if vocabulary.is_unknown_output(part) {
                    // It is not remembered, as the report needs its text.
                    let output = text.split_once('/').filter(|_| is_line).map_or(&*text, |it| it.1);
                    if !given.is_unknown {
                        self.unknown_outputs.push((row.line, output.trim().to_owned()));
                    }
                } else if part[2..].iter().all(|&word| word == 0) {
                    memo.insert(row, cell, [part[0], part[1]]);
                }
            }
            for (at, &bits) in part.iter().enumerate() {
                step[at] |= bits;
                self.ever_named[at] |= bits;
                self.events[at] |= bits;
            }
            (given.names, self.has_names) = (given.names + 1, true);
        }
        Ok(())
    }
}

#[inline]
fn cell(row: &Record<'_>, position: usize) -> Cell {
    if row.syntax == Syntax::Line { ABSENT } else { *row.cells.get(position).unwrap_or(&ABSENT) }
}

//! Reading a log in blocks of steps.

use std::io::Read;

use super::block::Block;
use super::decoder::Decoder;
use super::header::Wanted;
use super::options::{LogOptions, Options};
use super::rows::Rows;
use super::time::{Notation, Time};
use super::vocabulary::Vocabulary;
use crate::spec::rules::SignalKind;
use crate::{Cancellation, Error, Remedy, Result};

pub(super) struct Reader<'a> {
    rows: Rows<'a>,
    pub decoder: Decoder,
    /// Whether the user has said what a step is, so that its length is no surprise.
    is_clocked: bool,
    /// Held back until the steps before it have been judged.
    fault: Option<Error>,
}

impl<'a> Reader<'a> {
    /// `is_timed` says whether stamps decide the verdict.
    pub fn new(
        source: impl Read + 'a,
        mut vocabulary: Vocabulary,
        (options, log): (Options, &LogOptions),
        is_timed: bool,
    ) -> Result<Self> {
        vocabulary.ignore_unknown = options.ignore_unknown;
        vocabulary.rename(&log.map)?;
        let wanted = Wanted { vocabulary: &vocabulary, options: log, is_timed };
        let (rows, layout) = Rows::open(source, wanted, options)?;
        vocabulary.has_pairs |= rows.has_pairs;
        Ok(Self {
            rows,
            decoder: Decoder::new(vocabulary, layout, log, is_timed)?,
            is_clocked: log.clock.is_some(),
            fault: None,
        })
    }

    /// Refills `block`, waiting only while there is no row at all. Gives `false` at the end.
    pub fn read(&mut self, block: &mut Block) -> Result<bool> {
        block.heads.clear();
        block.words.clear();
        self.decoder.unknown_outputs.clear();
        loop {
            Cancellation::current().check()?;
            if let Some(fault) = self.fault.take() {
                return Err(fault);
            }
            self.fault = self
                .rows
                .each(
                    #[inline(always)]
                    |row| self.decoder.take(row, block),
                )
                .err();
            if !block.heads.is_empty() {
                return Ok(true);
            }
            if self.fault.is_none() && !self.rows.wait()? {
                return Ok(false);
            }
        }
    }

    /// The unknown events and other lines that were passed over.
    pub fn ignored(&self) -> u64 {
        self.decoder.ignored + self.rows.unmatched
    }

    pub fn time(&self, nanoseconds: i64) -> Time {
        let notation = self.decoder.stamps.as_ref().map_or(Notation::Number, |it| it.notation);
        Time { nanoseconds, notation }
    }

    /// What the user should know about how the log was read. `counts_rows` says whether a bound
    /// counts them.
    pub fn notes(&self, counts_rows: bool) -> Vec<String> {
        let (decoder, mut notes) = (&self.decoder, self.rows.remarks.clone());
        if let Some(line) = decoder.first_ignored {
            let count = decoder.ignored;
            notes.push(format!("unknown events passed over: {count}, the first on line {line}"));
        }
        if self.rows.unmatched > 0 {
            notes.push(format!("lines with no step passed over: {}", self.rows.unmatched));
        }
        if decoder.strangers > 0 {
            notes.push(format!("objects with none of the model's names: {}", decoder.strangers));
        }
        if counts_rows
            && !self.is_clocked
            && decoder.stamps.as_ref().is_some_and(|stamps| stamps.are_uneven())
        {
            let rows = if self.rows.is_waveform() { "steps of the waveform" } else { "rows" };
            notes.push(format!(
                "the bounds counted {rows}, and the stamps are uneven; \
                 for time, give a bound a unit, as in F[0:5ms]"
            ));
        }
        if decoder.has_names {
            let is_unseen = |&(index, _): &(usize, _)| !decoder.has_seen(index);
            let unseen = decoder.vocabulary.signals().enumerate().filter(is_unseen);
            let unseen: Vec<_> = unseen.map(|(_, field)| &*field.column).collect();
            // Elsewhere every word of the log was understood, so none can be a misspelling.
            let vocabulary = &decoder.vocabulary;
            if !unseen.is_empty()
                && (vocabulary.ignore_unknown || vocabulary.has_pairs || self.rows.has_columns())
            {
                notes.push(format!("these never occurred: {}", unseen.join(", ")));
            }
        }
        notes
    }

    /// Refuses a log that never gave a signal, which may be misspelt, of those that are `read`.
    pub fn require_signals(&self, read: impl Fn(usize) -> bool) -> Result<()> {
        let decoder = &self.decoder;
        for (index, field) in decoder.vocabulary.signals().enumerate() {
            let may_be_event =
                field.kind == SignalKind::Event || field.may_be_event && decoder.has_names;
            if decoder.has_understood && read(index) && !may_be_event && !decoder.has_seen(index) {
                return Err(Error::input(format!("the log never gives {:?}", field.column))
                    .with_remedy(Remedy::Map, "it can be read from a column of another name"));
            }
        }
        Ok(())
    }
}

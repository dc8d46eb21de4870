//! Judging a whole log against a set.

use std::io::Read;

use super::judge::{Failure, Instant, Judge};
use super::plan::Plan;
use crate::monitor::{Fault, Verdict};
use crate::trace::block::{Block, Head, History};
use crate::trace::excerpt::Excerpt;
use crate::trace::job::Job;
use crate::trace::outcome::{Moment, Outcome, Violation};
use crate::trace::reader::Reader;
use crate::trace::report::Report;
use crate::trace::time::duration;
use crate::trace::vocabulary::Vocabulary;
use crate::{Error, Place, Remedy, Result};

struct Progress<'a, 'b> {
    judge: Judge,
    reader: Reader<'b>,
    job: Job<'a>,
    outcomes: Vec<Outcome>,
    history: History,
    picture: Option<String>,
    events: u64,
    /// The last row, and its tick if stamps decide the verdict.
    last: Option<(Head, Option<i64>)>,
    has_stamp_inside_tick: bool,
    is_over: bool,
}

impl Plan {
    /// Reads `log` until it ends or, unless all violations are wanted, a requirement fails.
    pub fn watch(self, log: impl Read, job: Job<'_>) -> Result<Report> {
        let vocabulary = Vocabulary::of_set(&self.description, self.is_plain);
        let reader = Reader::new(log, vocabulary, (job.options, job.log), self.tick().is_some())?;
        let mut progress = Progress {
            outcomes: self.outcomes(),
            judge: Judge::new(self, &reader.decoder.vocabulary),
            reader,
            job,
            history: History::default(),
            picture: None,
            events: 0,
            last: None,
            has_stamp_inside_tick: false,
            is_over: false,
        };
        let mut block = Block::default();
        while !progress.is_over && progress.reader.read(&mut block)? {
            progress.take(&block)?;
        }
        progress.finish()
    }
}

impl Progress<'_, '_> {
    fn take(&mut self, block: &Block) -> Result<()> {
        if self.job.draws && self.picture.is_none() {
            self.history.push(block);
        }
        self.judge.set_events(&self.reader.decoder.events);
        for (row, words) in block.rows() {
            let stamp = row.stamp().zip(self.judge.plan.tick());
            let tick = stamp.map(|(stamp, tick)| stamp.div_euclid(tick));
            self.has_stamp_inside_tick |= stamp.is_some_and(|(stamp, tick)| stamp % tick != 0);
            if tick.is_none() && self.judge.plan.is_tick_picked {
                let help = "name their column, or give the requirements a tick, as in `tick 10ms`";
                return Err(Error::input(
                    "the requirements speak of time, and the log has no stamps",
                )
                .with_remedy(Remedy::TimeColumn, help));
            }
            self.last = Some((row, tick));
            self.judge_row(row, tick, words).map_err(|fault| failed_at(fault, row))?;
            if self.is_over {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn judge_row(&mut self, row: Head, tick: Option<i64>, words: &[u32]) -> Result<(), Fault> {
        let Some(tick) = tick else {
            let tick = self.judge.next_tick(row.key);
            self.events += 1;
            self.judge.step(row, tick, words)?;
            self.judge.pass(row.key, tick + 1)?;
            self.report_failures(row);
            return Ok(());
        };
        if self.job.log.per.is_some() {
            self.judge.share_clock();
        }
        self.judge.pass(if self.job.log.per.is_some() { row.key } else { 0 }, tick)?;
        self.report_failures(row);
        if !self.is_over && row.key != Head::NO_STEP {
            self.events += 1;
            self.judge.step(row, tick, words)?;
            self.report_failures(row);
        }
        Ok(())
    }

    /// Reports the failures that `row` has brought to light.
    #[inline]
    fn report_failures(&mut self, row: Head) {
        if self.judge.failures.is_empty() {
            return;
        }
        let mut failures = std::mem::take(&mut self.judge.failures);
        failures.sort_by_key(|it| (it.at.tick, it.requirement));
        let first = failures[0].at.tick;
        self.is_over = self.job.all.is_none();
        for failure in failures.iter().filter(|it| it.at.tick == first || !self.is_over) {
            let violation = self.explain(failure, row);
            if self.job.draws && self.picture.is_none() {
                self.picture = Some(self.draw(failure, &violation));
            }
            let outcome = &mut self.outcomes[failure.requirement];
            self.job.all.iter_mut().for_each(|observe| observe(outcome, &violation));
            outcome.record(violation);
        }
    }

    fn is_stamped(&self) -> bool {
        matches!(self.last, Some((_, Some(_))))
    }

    fn moment(&self, Instant { tick, row }: Instant) -> Moment {
        let by_tick = || tick.checked_mul(self.judge.plan.tick()?);
        Moment {
            step: (!self.is_stamped()).then_some(tick.max(0) as u64 + 1),
            line: row.map(|row| row.line),
            time: row.and_then(Head::stamp).or_else(by_tick).map(|time| self.reader.time(time)),
        }
    }

    fn explain(&self, failure: &Failure, revealed_by: Head) -> Violation {
        let (decoder, at) = (&self.reader.decoder, self.moment(failure.at));
        let read = &self.judge.plan.description.requirements[failure.requirement].signals;
        let fields = read.iter().map(|&signal| &decoder.vocabulary.fields[signal]);
        Violation {
            requirement: failure.requirement,
            at: Moment { line: at.line.or(Some(revealed_by.line)), ..at },
            began: failure.began.map(|began| self.moment(began)),
            key: decoder.key(failure.key),
            signals: fields
                .map(|field| (field.name.clone(), field.show(&failure.inputs)))
                .collect(),
        }
    }

    fn draw(&self, failure: &Failure, violation: &Violation) -> String {
        let (plan, decoder, index) = (&self.judge.plan, &self.reader.decoder, failure.requirement);
        let unit = plan.tick().filter(|_| self.is_stamped()).unwrap_or(1);
        let looks_back =
            i64::from(plan.obligations[index].looks_back).saturating_mul(unit).min(1 << 60);
        let excerpt = Excerpt::new(
            &self.history,
            failure.key,
            (&self.outcomes[index], violation),
            looks_back,
        );
        let lane = |&signal: &usize| {
            let unknown = decoder.vocabulary.unknown_bit(signal);
            excerpt.signal(&decoder.vocabulary.fields[signal], &decoder.events, unknown)
        };
        excerpt.draw(plan.description.requirements[index].signals.iter().map(lane).collect())
    }

    fn finish(mut self) -> Result<Report> {
        if let Some((row, tick)) = self.last {
            if let Some(tick) = tick.filter(|_| !self.is_over) {
                // No more steps can come on the last tick.
                self.judge.pass(0, tick + 1).map_err(|fault| failed_at(fault, row))?;
                self.report_failures(row);
            }
            self.judge.conclude(&mut self.outcomes).map_err(|fault| failed_at(fault, row))?;
        }
        let (plan, mut notes) = (&self.judge.plan, Vec::new());
        let failed: Vec<_> =
            (0..self.outcomes.len()).filter(|&at| self.outcomes[at].violations > 0).collect();
        let is_read =
            |signal| plan.description.requirements.iter().any(|it| it.signals.contains(&signal));
        match self.reader.require_signals(is_read) {
            Err(error) if self.is_over => notes.push(format!("up to there, {}", error.cause())),
            outcome => outcome?,
        }
        notes.extend(self.reader.notes(plan.tick().is_none() && plan.counts_steps));
        match plan.tick().map(duration).filter(|_| !plan.is_tick_picked && self.events > 0) {
            Some(tick) if !self.is_stamped() => {
                notes.push(format!("the log has no stamps, so each step is one tick of {tick}"));
            }
            Some(tick) if self.has_stamp_inside_tick => notes.push(format!(
                "some stamps are finer than the tick of {tick}; each counts as the tick that it is in"
            )),
            _ => {}
        }
        let is_pending = self.outcomes.iter().any(|outcome| outcome.pending);
        let undecided = if is_pending { Verdict::Pending } else { Verdict::Holding };
        Ok(Report {
            events: self.events,
            ignored: self.reader.ignored(),
            line: self.last.map(|(row, _)| row.line),
            is_understood: self.reader.decoder.has_understood,
            requirements: self.outcomes,
            notes,
            picture: self.picture,
            ..Report::new(if failed.is_empty() { undecided } else { Verdict::Violated }, failed)
        })
    }
}

#[cold]
fn failed_at(fault: Fault, row: Head) -> Error {
    Error::input(format!("the monitor cannot go on: {fault}")).at_place(Place::new("", 0, row.line))
}

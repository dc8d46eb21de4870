//! Judging a whole log against a set.

use std::io::Read;

use super::earliest::Earliest;
use super::judge::{Failure, Instant};
use super::judges::{Judges, stopped_by};
use super::plan::Plan;
use crate::memory::check_headroom;
use crate::monitor::{Fault, Verdict};
use crate::trace::block::{Block, Head, History};
use crate::trace::excerpt::Excerpt;
use crate::trace::job::Job;
use crate::trace::outcome::{Moment, RequirementReport, Violation};
use crate::trace::reader::Reader;
use crate::trace::report::Report;
use crate::trace::time::duration;
use crate::trace::watcher::Watcher;
use crate::{Error, Place, Remedy, Result};

struct Progress<'a, 'b> {
    plan: Plan,
    judges: Judges,
    earliest: Option<Earliest<'a>>,
    reader: Reader<'b>,
    job: Job<'a>,
    outcomes: Vec<RequirementReport>,
    history: History,
    picture: Option<String>,
    events: u64,
    last: Option<Head>,
    /// The longest tick that a stamp was finer than, or 0.
    coarse_tick: i64,
    is_over: bool,
}

impl Plan {
    /// Reads `log` until it ends or, unless all violations are wanted, a requirement fails. The
    /// `tables` of the same requirements add the violations that a set has not seen by the end.
    pub fn watch<'a>(
        self,
        log: impl Read,
        tables: Option<&'a Watcher<'a>>,
        job: Job<'a>,
    ) -> Result<Report> {
        let reader = Reader::new(log, self.vocabulary(), (job.options, job.log), self.is_timed())?;
        let mut progress = Progress {
            outcomes: self.outcomes(),
            judges: Judges::new(&self, &reader.decoder.vocabulary),
            earliest: tables.map(Earliest::new).transpose()?,
            plan: self,
            reader,
            job,
            history: History::default(),
            picture: None,
            events: 0,
            last: None,
            coarse_tick: 0,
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
        if self.job.log.per.is_some() {
            let keys = self.reader.decoder.key_count();
            self.earliest.iter_mut().try_for_each(|tables| tables.make_room(keys))?;
            let bytes = self.judges.0.iter_mut().map(|judge| judge.make_room(keys));
            check_headroom(bytes.sum::<Result<_>>()?)?;
        }
        self.judges.0.iter_mut().for_each(|judge| judge.set_events(&self.reader.decoder.events));
        for (row, words) in block.rows() {
            if row.stamp().is_none() && self.plan.is_tick_picked {
                let help = "name their column, or give the requirements a tick, as in `tick 10ms`";
                return Err(Error::input(
                    "the requirements speak of time, and the log has no stamps",
                )
                .with_remedy(Remedy::TimeColumn, help));
            }
            self.last = Some(row);
            self.judge_row(row, words).map_err(|fault| failed_at(fault, row))?;
            if self.is_over {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn judge_row(&mut self, row: Head, words: &[u32]) -> Result<(), Fault> {
        let has_keys = self.job.log.per.is_some();
        self.judges.pass(row, has_keys)?;
        self.report_failures(row);
        if self.is_over {
            return Ok(());
        }
        if row.key != Head::NO_STEP {
            self.judges.step(row, words)?;
            self.earliest.iter_mut().for_each(|tables| tables.step(row, self.events, words));
            self.events += 1;
            for tick in self.plan.parts.iter().filter_map(|part| part.tick) {
                if tick > self.coarse_tick && row.stamp().is_some_and(|stamp| stamp % tick != 0) {
                    self.coarse_tick = tick;
                }
            }
        } else if self.events == 0
            && !has_keys
            && self.reader.decoder.first_ignored == Some(row.line)
        {
            self.judges.start(row, words)?;
        }
        self.report_failures(row);
        Ok(())
    }

    /// Reports the failures that `row` has brought to light.
    #[inline]
    fn report_failures(&mut self, row: Head) {
        if !self.judges.have_failures() {
            return;
        }
        let is_stamped = self.is_stamped();
        let when = |it: &Failure| match (it.tick, it.at.row.and_then(Head::stamp)) {
            (Some(tick), _) if is_stamped => it.at.tick.saturating_mul(tick),
            (None, Some(stamp)) if is_stamped => stamp,
            _ => it.at.tick,
        };
        let mut failures = self.judges.failures();
        failures.sort_by_key(|it| (when(it), it.requirement));
        self.is_over = self.job.all.is_none();
        let first = when(&failures[0]);
        failures.retain(|it| !self.is_over || when(it) == first);
        failures.iter().for_each(|failure| self.report(failure, row));
    }

    fn report(&mut self, failure: &Failure, revealed_by: Head) {
        let violation = self.explain(failure, revealed_by);
        if self.job.draws && self.picture.is_none() {
            self.picture = Some(self.draw(failure, &violation));
        }
        let outcome = &mut self.outcomes[failure.requirement];
        self.job.all.iter_mut().for_each(|observe| observe(outcome, &violation));
        outcome.record(violation);
    }

    /// Whether stamps decide the verdict.
    fn is_stamped(&self) -> bool {
        self.plan.is_timed() && self.last.is_some_and(|row| row.stamp().is_some())
    }

    /// `length` is that of a tick.
    fn moment(&self, Instant { tick, row }: Instant, length: Option<i64>) -> Moment {
        let by_tick = || tick.checked_mul(length?);
        Moment {
            step: (length.is_none() || !self.is_stamped()).then_some(tick.max(0) as u64 + 1),
            line: row.map(|row| row.line),
            time: row.and_then(Head::stamp).or_else(by_tick).map(|time| self.reader.time(time)),
        }
    }

    fn explain(&self, failure: &Failure, revealed_by: Head) -> Violation {
        let (decoder, at) = (&self.reader.decoder, self.moment(failure.at, failure.tick));
        let read = &self.plan.description.requirements[failure.requirement].signals;
        let fields = read.iter().map(|&signal| &decoder.vocabulary.fields[signal]);
        Violation {
            requirement: failure.requirement,
            at: Moment { line: at.line.or(Some(revealed_by.line)), ..at },
            began: failure.began.map(|began| self.moment(began, failure.tick)),
            key: decoder.key(failure.key),
            signals: fields
                .map(|field| (field.name.clone(), field.show(&failure.inputs)))
                .collect(),
        }
    }

    fn draw(&self, failure: &Failure, violation: &Violation) -> String {
        let (plan, decoder, index) = (&self.plan, &self.reader.decoder, failure.requirement);
        let (obligation, tick) = plan.obligation(index);
        let unit = tick.filter(|_| self.is_stamped()).unwrap_or(1);
        let looks_back = i64::from(obligation.looks_back).saturating_mul(unit).min(1 << 60);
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
        let (mut conflict, mut notes) = (None, Vec::new());
        if let Some(row) = self.last {
            if !self.is_over {
                self.judges.end(row).map_err(|fault| failed_at(fault, row))?;
                self.report_failures(row);
            }
            if let Some((together, each)) = self.earliest.take().map(Earliest::failures) {
                let unseen = each.filter(|it| self.outcomes[it.requirement].violations == 0);
                Vec::from_iter(unseen).iter().for_each(|failure| self.report(failure, row));
                conflict = together.map(|failure| self.moment(failure.at, None));
            } else if !self.is_over {
                notes = self.doubts().map_err(|fault| failed_at(fault, row))?;
            }
            self.judges.conclude(&mut self.outcomes).map_err(|fault| failed_at(fault, row))?;
        }
        let plan = &self.plan;
        let failed: Vec<_> =
            (0..self.outcomes.len()).filter(|&at| self.outcomes[at].violations > 0).collect();
        let is_read =
            |signal| plan.description.requirements.iter().any(|it| it.signals.contains(&signal));
        match self.reader.require_signals(is_read) {
            Err(error) if self.is_over => notes.push(format!("up to there, {}", error.cause())),
            outcome => outcome?,
        }
        notes.extend(self.notes());
        if let Some(at) = conflict.filter(|_| failed.is_empty()) {
            notes.push(format!("from {at}, the requirements can no longer all be met"));
        }
        let verdict = match self.outcomes.iter().any(|outcome| outcome.pending) {
            _ if !failed.is_empty() || conflict.is_some() => Verdict::Violated,
            true => Verdict::Pending,
            false => Verdict::Holding,
        };
        Ok(Report {
            events: self.events,
            ignored: self.reader.ignored(),
            line: self.last.map(|row| row.line),
            is_understood: self.reader.decoder.has_understood,
            requirements: self.outcomes,
            notes,
            picture: self.picture,
            ..Report::new(verdict, failed)
        })
    }

    /// Leaves undecided each requirement that may be lost, although its monitor cannot yet say so.
    fn doubts(&mut self) -> Result<Vec<String>, Fault> {
        let mut notes = Vec::new();
        for judge in &mut self.judges.0 {
            for index in judge.in_doubt()? {
                let outcome = &mut self.outcomes[index];
                outcome.pending = true;
                notes.push(format!(
                    "{}: it may be lost, but the log ends before its horizon",
                    outcome.name
                ));
            }
        }
        Ok(notes)
    }

    /// What the user should know about how the log was read.
    fn notes(&self) -> Vec<String> {
        let mut notes = self.reader.notes(!self.plan.is_timed() && self.plan.counts_steps);
        if let Some(tick) =
            self.plan.parts[0].tick.filter(|_| self.events > 0 && !self.is_stamped())
        {
            let tick = duration(tick);
            notes.push(format!("the log has no stamps, so each step is one tick of {tick}"));
        }
        if self.coarse_tick > 0 {
            let tick = duration(self.coarse_tick);
            notes.push(format!(
                "some stamps are finer than the tick of {tick}; each counts as the tick that it is in"
            ));
        }
        let late = self.judges.0.iter().flat_map(|judge| judge.late_starters());
        let late = Vec::from_iter(late.map(|at| &*self.outcomes[at].name)).join(", ");
        if !late.is_empty() {
            notes.push(format!("these were not judged until all their numbers had values: {late}"));
        }
        notes
    }
}

#[cold]
fn failed_at(fault: Fault, row: Head) -> Error {
    stopped_by(fault).at_place(Place::new("", 0, row.line))
}

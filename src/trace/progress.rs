//! How far a watcher's monitors have come in one trace.

use std::collections::VecDeque;
use std::io::Read;

use super::any_monitor::{AnyMonitor, Batch, Step};
use super::block::{Block, Head, History};
use super::excerpt::Excerpt;
use super::job::Job;
use super::outcome::{Moment, Violation};
use super::reader::Reader;
use super::report::{Event, Report, alternatives, spell};
use super::text::read_some;
use super::vocabulary::Vocabulary;
use super::watcher::Watcher;
use crate::compile::Names;
use crate::format::svg::timing::Style;
use crate::memory::{check_headroom, make_room};
use crate::model::Letter;
use crate::monitor::{Fault, Verdict};
use crate::{Cancellation, Error, Place, Remedy, Result};

/// How many events a report shows: a judgement, so that they fit on a line.
const RECENT: usize = 5;

/// The most bytes of a raw trace that are judged at once: a judgement, to suit a core's cache.
const RAW_BYTES: usize = 1 << 18;

pub(super) struct Progress<'a> {
    watcher: &'a Watcher<'a>,
    /// One of each model, at the start.
    fresh: Vec<AnyMonitor<'a>>,
    /// As many for each key. Once one key has settled the verdict, only its own.
    monitors: Vec<AnyMonitor<'a>>,
    /// Whether each refused its last step, where all violations are wanted.
    is_failing: Vec<bool>,
    /// The monitors just before the event that settled the verdict.
    before_last: Vec<AnyMonitor<'a>>,
    recent: VecDeque<(Step, Option<Head>)>,
    history: History,
    unknown_output: Option<String>,
    report: Report,
}

impl<'a> Progress<'a> {
    pub fn new(watcher: &'a Watcher<'a>, fresh: Vec<AnyMonitor<'a>>) -> Self {
        let requirements = watcher.requirements.iter().map(|it| it.blank.clone()).collect();
        let report = Report { requirements, ..Report::new(Verdict::Holding, Vec::new()) };
        let (is_failing, before_last, recent, history, unknown_output) = Default::default();
        let monitors = fresh.clone();
        Self {
            watcher,
            fresh,
            monitors,
            is_failing,
            before_last,
            recent,
            history,
            unknown_output,
            report,
        }
    }

    pub fn read_text(&mut self, trace: impl Read, job: &mut Job<'_>) -> Result<()> {
        let Names { alphabet, outputs, .. } = &self.watcher.names;
        let vocabulary = Vocabulary::of_alphabet(alphabet, outputs.as_ref());
        let mut reader = Reader::new(trace, vocabulary, (job.options, job.log), false)?;
        let (mut block, mut bytes, mut steps) = (Block::default(), Vec::new(), Vec::new());
        let (has_keys, mut is_over) = (job.log.per.is_some(), false);
        while !is_over && self.read(&mut reader, &mut block)? {
            if has_keys {
                make_room(&mut self.monitors, reader.decoder.key_count() * self.fresh.len())?;
                check_headroom(self.monitors.len())?;
            }
            if has_keys || job.all.is_some() {
                self.history.push(&block);
                is_over = self.judge_each(&block, &reader, job);
                continue;
            }
            let all = block.words.as_chunks::<2>().0.iter().map(|words| Step::of(words));
            if outputs.is_none() && alphabet.letter_count() <= 256 {
                bytes.clear();
                bytes.extend(all.map(|step| step.letter as u8));
                self.judge(Batch::Bytes(&bytes), &block.heads);
            } else {
                steps.clear();
                steps.extend(all);
                self.judge(Batch::Steps(&steps), &block.heads);
            }
            self.history.take(&mut block);
            is_over = self.is_settled();
        }
        let last = self.recent.back().and_then(|&(step, row)| Some((step, row?)));
        if let (Some((step, row)), Ok(Verdict::Violated)) = (last, self.verdict()) {
            for index in self.violated() {
                self.record(index, (row, step), &reader, job);
            }
        }
        let has_deadline = self.watcher.requirements.iter().any(|it| it.has_deadline);
        self.report.notes.extend(reader.notes(has_deadline));
        if !is_over {
            reader.require_signals(|_| true)?;
        }
        self.report.ignored = reader.ignored();
        self.unknown_output =
            reader.decoder.unknown_outputs.into_iter().next().map(|(_, text)| text);
        Ok(())
    }

    /// A model that was learned from logs has no verdict on an input that none of them had.
    fn read(&mut self, reader: &mut Reader<'_>, block: &mut Block) -> Result<bool> {
        match reader.read(block) {
            Err(error)
                if self.watcher.is_partial && error.remedy() == Some(Remedy::IgnoreUnknown) =>
            {
                (self.report.is_unknown, self.report.line) =
                    (true, error.place().map(|it| it.line));
                self.report.notes.push(error.cause().to_owned());
                Ok(false)
            }
            outcome => outcome,
        }
    }

    pub fn read_raw(&mut self, mut trace: impl Read, ignore_unknown: bool) -> Result<()> {
        let Names { alphabet, outputs, .. } = &self.watcher.names;
        if outputs.is_some() {
            return Err(Error::unsupported(
                "a raw trace has no outputs for a Mealy machine to judge",
            )
            .with_help("give `input/output` lines, or a table with these two columns"));
        }
        let mut buffer = vec![0; RAW_BYTES];
        while !self.is_settled()
            && let count @ 1.. = read_some(&mut trace, &mut buffer)?
        {
            Cancellation::current().check()?;
            if ignore_unknown {
                let mut known = buffer[..count].to_vec();
                known.retain(|&byte| u64::from(byte) < alphabet.letter_count());
                self.report.ignored += (count - known.len()) as u64;
                self.judge(Batch::Bytes(&known), &[]);
            } else {
                self.judge(Batch::Bytes(&buffer[..count]), &[]);
            }
        }
        Ok(())
    }

    /// The monitors that decide the verdict: the whole if there is one, or else all the parts.
    fn judges(&self) -> impl Iterator<Item = &AnyMonitor<'a>> + Clone {
        self.monitors.iter().step_by(if self.watcher.has_whole { self.fresh.len() } else { 1 })
    }

    /// The place of the first requirement among a key's monitors.
    fn first_part(&self) -> usize {
        usize::from(self.watcher.has_whole && self.fresh.len() > 1)
    }

    /// Whether a monitor stands for each requirement, which a given start rules out for parts.
    fn has_parts(&self) -> bool {
        self.fresh.len() - self.first_part() == self.report.requirements.len()
    }

    fn violated(&self) -> Vec<usize> {
        let parts = self.monitors[self.first_part()..self.fresh.len()].iter().enumerate();
        let violated = parts.filter(|(_, part)| part.verdict() == Ok(Verdict::Violated));
        violated.map(|(index, _)| index).filter(|_| self.has_parts()).collect()
    }

    fn verdict(&self) -> Result<Verdict, Fault> {
        self.judges().try_fold(Verdict::Satisfied, |worst, judge| Ok(worst.max(judge.verdict()?)))
    }

    pub fn is_settled(&self) -> bool {
        !self.verdict().is_ok_and(|verdict| !verdict.is_final())
    }

    /// Judges `batch` up to the event that settles the verdict.
    pub fn judge(&mut self, batch: Batch<'_>, rows: &[Head]) {
        let checkpoint = self.monitors.clone();
        let taken: Vec<_> = self.monitors.iter_mut().map(|monitor| monitor.run(batch)).collect();
        let mut count = batch.len();
        if self.is_settled() {
            // The verdict became final at the first failure or, if none failed, when the last
            // monitor was satisfied. Some have run past that event, so all are replayed up to it.
            let judged = self.judges().zip(&taken);
            let failures = judged
                .clone()
                .filter(|(it, _)| it.is_stopped() && it.verdict() != Ok(Verdict::Satisfied));
            let last = failures.map(|(_, &n)| n).min().or(judged.map(|(_, &n)| n).max());
            count = last.unwrap_or(count);
            let after = |count| {
                let mut monitors = checkpoint.clone();
                monitors.iter_mut().for_each(|monitor| _ = monitor.run(batch.first(count)));
                monitors
            };
            (self.before_last, self.monitors) = (after(count.saturating_sub(1)), after(count));
        }
        self.report.events += count as u64;
        self.report.is_understood |= count > 0;
        self.recent.extend(
            (count.saturating_sub(RECENT)..count).map(|at| (batch.get(at), rows.get(at).copied())),
        );
        self.recent.drain(..self.recent.len().saturating_sub(RECENT));
    }

    /// Gives each step to the monitors of its key. Says whether one has settled the verdict.
    fn judge_each(&mut self, block: &Block, reader: &Reader<'_>, job: &mut Job<'_>) -> bool {
        let width = self.fresh.len();
        for (row, words) in block.rows() {
            let (step, own) =
                (Step::of(words), row.key as usize * width..(row.key as usize + 1) * width);
            while self.monitors.len() < own.end {
                self.monitors.extend_from_slice(&self.fresh);
            }
            self.is_failing.resize(self.monitors.len(), false);
            self.before_last.clear();
            self.before_last.extend_from_slice(&self.monitors[own.clone()]);
            (self.report.events, self.report.is_understood) = (self.report.events + 1, true);
            self.report.line =
                Some(row.line).filter(|_| !self.report.is_unknown).or(self.report.line);
            let mut is_over = false;
            for (index, at) in own.clone().enumerate() {
                self.monitors[at].run(Batch::Steps(&[step]));
                let verdict = self.monitors[at].verdict();
                let is_new =
                    !std::mem::replace(&mut self.is_failing[at], verdict == Ok(Verdict::Violated));
                match verdict {
                    Ok(Verdict::Violated) if job.all.is_some() => {
                        self.monitors[at] = self.before_last[index].past_refused(step);
                        if let Some(part) = index.checked_sub(self.first_part()).filter(|_| is_new)
                        {
                            self.record(part, (row, step), reader, job);
                        }
                    }
                    Err(Fault::Unobserved) => self.report.is_unknown = true,
                    Ok(Verdict::Violated) | Err(_) => is_over = true,
                    Ok(_) => {}
                }
            }
            if is_over {
                self.monitors = self.monitors[own].to_vec();
                let steps = self.history.steps_of(row.key).rev().filter(|it| it.0.line <= row.line);
                steps
                    .take(RECENT)
                    .for_each(|(row, words)| self.recent.push_front((Step::of(words), Some(row))));
                if self.recent.is_empty() {
                    self.recent.push_back((step, Some(row)));
                }
                return true;
            }
        }
        false
    }

    fn record(
        &mut self,
        index: usize,
        (row, step): (Head, Step),
        reader: &Reader<'_>,
        job: &mut Job<'_>,
    ) {
        let (names, decoder) = (&self.watcher.names, &reader.decoder);
        let reads = self.watcher.requirements[index].reads.as_ref();
        let fields = decoder.vocabulary.signals().enumerate();
        let fields = fields.filter(|(at, _)| reads.is_none_or(|reads| reads.contains(at)));
        let fields: Vec<_> = fields.map(|(_, field)| field).collect();
        let unknown = decoder.unknown_outputs.binary_search_by_key(&row.line, |it| it.0).ok();
        let spelt = |step| spell(step, names, unknown.map(|at| &*decoder.unknown_outputs[at].1));
        let mut signals: Vec<_> =
            fields.iter().map(|it| (it.name.clone(), it.show(&[step.letter]))).collect();
        signals.extend(names.alphabet.has_events().then(|| ("event".to_owned(), spelt(step))));
        let time = row.stamp().map(|stamp| reader.time(stamp));
        let at = Moment { step: Some(self.report.events), line: Some(row.line), time };
        let is_first = self.report.requirements[index].violations == 0;
        let began = is_first.then(|| self.origin(index, row)).flatten().map(|(back, row)| Moment {
            step: Some(self.report.events - back).filter(|_| job.log.per.is_none()),
            line: Some(row.line),
            time: row.stamp().map(|stamp| reader.time(stamp)),
        });
        let violation =
            Violation { requirement: index, at, began, key: decoder.key(row.key), signals };
        let outcome = &mut self.report.requirements[index];
        if job.draws && self.report.picture.is_none() {
            let excerpt = Excerpt::new(&self.history, row.key, (outcome, &violation), 0);
            let mut lanes: Vec<_> =
                fields.iter().map(|it| excerpt.signal(it, &[0], None)).collect();
            if names.alphabet.has_events() {
                lanes.push(
                    excerpt
                        .lane("event", Style::Names, |words| Some((0.0, spelt(Step::of(words))))),
                );
            }
            self.report.picture = Some(excerpt.draw(lanes));
        }
        job.all.iter_mut().for_each(|observe| observe(outcome, &violation));
        outcome.record(violation);
    }

    /// The earlier row at which the obligation of a `G` that `row` broke began, and how many steps
    /// back that is. It is the latest from which a fresh monitor is violated too.
    fn origin(&self, index: usize, row: Head) -> Option<(u64, Head)> {
        self.watcher.requirements[index].is_always.then_some(())?;
        let rows = self.history.steps_of(row.key).filter(|(head, _)| head.line <= row.line);
        let (rows, steps): (Vec<_>, Vec<_>) =
            rows.map(|(head, words)| (head, Step::of(words))).unzip();
        let is_violated_from = |&start: &usize| {
            let mut monitor = self.fresh[self.first_part() + index];
            monitor.run(Batch::Steps(&steps[start..]));
            monitor.verdict() == Ok(Verdict::Violated)
        };
        let start =
            Vec::from_iter(0..rows.len()).partition_point(is_violated_from).checked_sub(1)?;
        Some(((rows.len() - 1 - start) as u64, rows[start])).filter(|&(back, _)| back > 0)
    }

    /// Notes which requirements are violated, or are still waiting for something.
    fn conclude_requirements(&mut self) {
        let (first, width) = (self.first_part(), self.fresh.len());
        let outcomes = self.report.requirements.iter_mut().zip(&self.watcher.requirements);
        for (index, (outcome, known)) in (first..width).zip(outcomes) {
            for monitor in self.monitors.iter().skip(index).step_by(width) {
                let owes = !known.is_always
                    || monitor.configuration() != self.fresh[index].configuration();
                outcome.open |= known.has_deadline && owes && !monitor.is_stopped();
                outcome.pending |= monitor.verdict() == Ok(Verdict::Pending);
                outcome.violations =
                    outcome.violations.max((monitor.verdict() == Ok(Verdict::Violated)).into());
            }
        }
    }

    pub fn report(mut self) -> Result<Report> {
        let names = &self.watcher.names;
        let last = self.recent.back().copied();
        let verdict = match self.verdict() {
            Ok(verdict) if !self.report.is_unknown || verdict == Verdict::Violated => verdict,
            Ok(_) | Err(Fault::Unobserved) => {
                self.report.is_unknown = true;
                Verdict::Pending
            }
            Err(fault) => {
                let (number, (Step { letter, .. }, row)) =
                    (self.report.events, last.unwrap_or_default());
                let error =
                    Error::input(format!("event {number}, with the letter {letter}: {fault}"));
                return Err(row
                    .iter()
                    .fold(error, |error, row| error.at_place(Place::new("", 0, row.line))));
            }
        };
        if self.has_parts() {
            self.conclude_requirements();
        }
        let first_number = self.report.events + 1 - self.recent.len() as u64;
        let recent = self.recent.iter().zip(first_number..).map(|(&(step, row), number)| {
            let text = spell(step, names, self.unknown_output.as_deref());
            Event { number, line: row.map(|row| row.line), letter: Letter(step.letter), text }
        });
        let refused = last.filter(|_| verdict == Verdict::Violated);
        let outcomes = self.report.requirements.iter().enumerate();
        let failed: Vec<_> =
            outcomes.filter(|(_, it)| it.violations > 0).map(|(at, _)| at).collect();
        let verdict = if failed.is_empty() { verdict } else { Verdict::Violated };
        let has_parts = self.fresh.len() > 1 || !self.watcher.has_whole;
        Ok(Report {
            verdict,
            configuration: self.monitors[0].configuration(),
            recent: recent.collect(),
            allowed: refused
                .map_or_else(Vec::new, |(step, _)| alternatives(&self.before_last, step, names)),
            failed: if has_parts { failed } else { Vec::new() },
            line: self.report.line.or(last.and_then(|(_, row)| row).map(|row| row.line)),
            is_unknown: self.report.is_unknown && verdict != Verdict::Violated,
            ..self.report
        })
    }
}

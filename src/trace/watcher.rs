//! Running one or several monitors over a trace.

use std::collections::VecDeque;
use std::io::Read;

use super::any_monitor::{AnyModel, AnyMonitor, Batch};
use super::options::{Options, TraceFormat};
use super::reader::{Block, Reader};
use super::records::read_some;
use super::report::{Event, Report, alternatives, spell};
use super::vocabulary::{Step, Vocabulary};
use crate::compile::Names;
use crate::model::{Configuration, Letter};
use crate::monitor::{Fault, Image, Verdict};
use crate::{Cancellation, Error, Result};

/// How many events a report shows: a judgement, so that they fit on a line.
const RECENT: usize = 5;

/// The most bytes of a raw trace that are judged at once: a judgement, to suit a core's cache.
const RAW_BYTES: usize = 1 << 18;

/// Judges traces against an image, and against the parts of which it is the conjunction.
#[derive(Clone, Debug)]
pub struct Watcher<'a> {
    names: Names,
    /// The whole, if there is one, and then the parts.
    models: Vec<AnyModel<'a>>,
    has_whole: bool,
    last_state: usize,
}

impl<'a> Watcher<'a> {
    /// A watcher for an image that has its names.
    ///
    /// # Errors
    /// If the image is damaged, or was compiled without its names.
    pub fn new(image: &'a [u8]) -> Result<Self> {
        Self::with_parts(Some(image), [])
    }

    /// A watcher that also says which of `parts` failed. All images must have the same letters.
    ///
    /// Without the `whole`, a violation that no one part shows is reported late or not at all.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if there is no image or their letters differ.
    pub fn with_parts(
        whole: Option<&'a [u8]>,
        parts: impl IntoIterator<Item = &'a [u8]>,
    ) -> Result<Self> {
        let images: Vec<_> = whole.into_iter().chain(parts).collect();
        let first = Image::open(images.first().ok_or_else(|| Error::input("there is no image"))?)?;
        for image in &images[1..] {
            if Image::open(image)?.fingerprint() != first.fingerprint() {
                return Err(Error::input("the images have different letters"));
            }
        }
        let models = images.iter().map(|image| AnyModel::load(image)).collect::<Result<_>>()?;
        Ok(Self {
            names: Names::read(&first)?,
            models,
            has_whole: whole.is_some(),
            last_state: first.state_count() - 1,
        })
    }

    /// What the model's letters and states are called.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Reads `trace` in constant memory, until it ends or the verdict is final.
    ///
    /// # Errors
    /// If reading fails, a step is not understood, or the monitor has no such start.
    pub fn watch(&self, trace: impl Read, options: &Options) -> Result<Report> {
        let mut progress = self.start(options.start)?;
        if !progress.is_settled() {
            match options.format {
                Some(TraceFormat::Raw) => progress.read_raw(trace, options.ignore_unknown)?,
                _ => progress.read_text(trace, options)?,
            }
        }
        progress.report()
    }

    /// Judges the one step that a device reported: its letter, and a Mealy machine's output.
    ///
    /// # Errors
    /// If the monitor has no such start or letter.
    pub fn explain(
        &self,
        start: Option<Configuration>,
        letter: Letter,
        output: Letter,
    ) -> Result<Report> {
        let mut progress = self.start(start)?;
        progress.judge(Batch::Steps(&[Step { letter: letter.0, output: output.0 }]), &[]);
        progress.report()
    }

    fn start(&self, start: Option<Configuration>) -> Result<Progress<'_>> {
        if start.is_some() && !self.has_whole {
            return Err(Error::unsupported(
                "requirements that are watched apart have no one state",
            ));
        }
        let running = self.models.iter().take(if start.is_some() { 1 } else { usize::MAX });
        let monitors: Option<Vec<_>> = running.map(|model| model.monitor(start)).collect();
        let monitors = monitors.ok_or_else(|| {
            let last = self.last_state;
            Error::input(format!(
                "the monitor's states are 0 to {last}, and only a one-counter monitor has a counter"
            ))
        })?;
        let (before_last, recent, unknown_output) = Default::default();
        Ok(Progress {
            watcher: self,
            monitors,
            before_last,
            events: 0,
            ignored: 0,
            recent,
            unknown_output,
        })
    }
}

struct Progress<'a> {
    watcher: &'a Watcher<'a>,
    monitors: Vec<AnyMonitor<'a>>,
    /// The monitors just before the event that settled the verdict.
    before_last: Vec<AnyMonitor<'a>>,
    events: u64,
    ignored: u64,
    /// Steps with their lines.
    recent: VecDeque<(Step, Option<u64>)>,
    unknown_output: Option<String>,
}

impl<'a> Progress<'a> {
    fn read_text(&mut self, trace: impl Read, options: &Options) -> Result<()> {
        let Names { alphabet, outputs, .. } = &self.watcher.names;
        let vocabulary = Vocabulary::new(alphabet, outputs.as_ref(), options.ignore_unknown);
        let mut reader = Reader::new(trace, vocabulary, *options)?;
        let (mut block, mut bytes) = (Block::default(), Vec::new());
        while !self.is_settled() && reader.read(&mut block)? {
            Cancellation::current().check()?;
            if outputs.is_none() && alphabet.letter_count() <= 256 {
                bytes.clear();
                bytes.extend(block.steps.iter().map(|step| step.letter as u8));
                self.judge(Batch::Bytes(&bytes), &block.lines);
            } else {
                self.judge(Batch::Steps(&block.steps), &block.lines);
            }
        }
        (self.ignored, self.unknown_output) = (reader.ignored(), block.unknown_output);
        Ok(())
    }

    fn read_raw(&mut self, mut trace: impl Read, ignore_unknown: bool) -> Result<()> {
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
                self.ignored += (count - known.len()) as u64;
                self.judge(Batch::Bytes(&known), &[]);
            } else {
                self.judge(Batch::Bytes(&buffer[..count]), &[]);
            }
        }
        Ok(())
    }

    /// The monitors that decide the verdict: the whole if there is one, or else all the parts.
    fn judges(&self) -> &[AnyMonitor<'a>] {
        &self.monitors[..if self.watcher.has_whole { 1 } else { self.monitors.len() }]
    }

    fn verdict(&self) -> Result<Verdict, Fault> {
        self.judges()
            .iter()
            .try_fold(Verdict::Satisfied, |worst, judge| Ok(worst.max(judge.verdict()?)))
    }

    fn is_settled(&self) -> bool {
        !self.verdict().is_ok_and(|verdict| !verdict.is_final())
    }

    /// Judges `batch` up to the event that settles the verdict.
    fn judge(&mut self, batch: Batch<'_>, lines: &[u64]) {
        let checkpoint = self.monitors.clone();
        let taken: Vec<_> = self.monitors.iter_mut().map(|monitor| monitor.run(batch)).collect();
        let mut count = batch.len();
        if self.is_settled() {
            // The verdict became final at the first failure or, if none failed, when the last
            // monitor was satisfied. Some have run past that event, so all are replayed up to it.
            let judged = self.judges().iter().zip(&taken);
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
        self.events += count as u64;
        self.recent.extend(
            (count.saturating_sub(RECENT)..count).map(|at| (batch.get(at), lines.get(at).copied())),
        );
        self.recent.drain(..self.recent.len().saturating_sub(RECENT));
    }

    fn report(self) -> Result<Report> {
        let names = &self.watcher.names;
        let last = self.recent.back().map(|&(step, _)| step);
        let verdict = self.verdict().map_err(|fault| {
            let (number, letter) = (self.events, last.unwrap_or_default().letter);
            Error::input(format!("event {number}, with the letter {letter}: {fault}"))
        })?;
        let first_number = self.events + 1 - self.recent.len() as u64;
        let recent = self.recent.iter().zip(first_number..).map(|(&(step, line), number)| {
            let text = spell(step, names, self.unknown_output.as_deref());
            Event { number, line, letter: Letter(step.letter), text }
        });
        let allowed = last.filter(|_| verdict == Verdict::Violated);
        let parts = self.monitors.iter().skip(self.watcher.has_whole.into()).enumerate();
        Ok(Report {
            verdict,
            events: self.events,
            ignored: self.ignored,
            configuration: self.monitors[0].configuration(),
            recent: recent.collect(),
            allowed: allowed
                .map_or_else(Vec::new, |step| alternatives(&self.before_last, step, names)),
            failed: parts
                .filter(|(_, part)| part.verdict() == Ok(Verdict::Violated))
                .map(|(at, _)| at)
                .collect(),
        })
    }
}

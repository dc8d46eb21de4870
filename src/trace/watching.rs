//! Running a watcher's monitors over a trace.

use std::io::Read;

use super::any_monitor::{Batch, Step};
use super::job::Job;
use super::options::{LogOptions, Options, TraceFormat};
use super::progress::Progress;
use super::report::Report;
use super::watcher::Watcher;
use crate::Result;
use crate::model::{Configuration, Letter};

impl Watcher<'_> {
    /// Reads `trace` in constant memory, until it ends or the verdict is final.
    ///
    /// # Errors
    /// If reading fails, a step is not understood, or the monitor has no such start.
    pub fn watch(&self, trace: impl Read, options: &Options) -> Result<Report> {
        self.run(
            trace,
            Job { options: *options, log: &LogOptions::default(), all: None, draws: false },
        )
    }

    pub(crate) fn run(&self, trace: impl Read, mut job: Job<'_>) -> Result<Report> {
        let mut progress = Progress::new(self, self.start(job.options.start)?);
        if !progress.is_settled() {
            match job.options.format {
                Some(TraceFormat::Raw) => progress.read_raw(trace, job.options.ignore_unknown)?,
                _ => progress.read_text(trace, &mut job)?,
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
        let mut progress = Progress::new(self, self.start(start)?);
        progress.judge(Batch::Steps(&[Step { letter: letter.0, output: output.0 }]), &[]);
        progress.report()
    }
}

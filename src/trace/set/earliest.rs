//! The tables of plain requirements, run beside their set.
//!
//! A set goes on after a violation, but may see one late, and sees no conflict between requirements.
//! A table stops at the first step at which a violation is certain. With both, the verdict on a log
//! does not depend on whether all violations were asked for.

use super::judge::{Failure, Instant};
use crate::Result;
use crate::memory::make_room;
use crate::monitor::Verdict;
use crate::trace::any_monitor::{AnyMonitor, Batch, Step};
use crate::trace::block::Head;
use crate::trace::watcher::Watcher;

pub(super) struct Earliest<'a> {
    has_events: bool,
    /// Whether the first table is that of all the requirements together, with others after it.
    has_conjunction: bool,
    fresh: Vec<AnyMonitor<'a>>,
    /// As many for each key.
    monitors: Vec<AnyMonitor<'a>>,
    /// The first failure of each table.
    failures: Vec<Option<Failure>>,
}

impl<'a> Earliest<'a> {
    pub fn new(watcher: &'a Watcher<'a>) -> Result<Self> {
        let fresh = watcher.start(None)?;
        Ok(Self {
            has_events: watcher.names.alphabet.has_events(),
            has_conjunction: watcher.has_whole && fresh.len() > 1,
            failures: fresh.iter().map(|_| None).collect(),
            monitors: Vec::new(),
            fresh,
        })
    }

    pub fn make_room(&mut self, keys: usize) -> Result<()> {
        make_room(&mut self.monitors, keys * self.fresh.len())
    }

    /// Judges step `number`. The first signals of the set are the names of the tables, in order.
    pub fn step(&mut self, row: Head, number: u64, words: &[u32]) {
        let event = || {
            let (word, bits) = words.iter().enumerate().find(|(_, bits)| **bits != 0)?;
            Some(32 * word as u32 + bits.trailing_zeros())
        };
        let Some(letter) = (if self.has_events { event() } else { Some(words[0]) }) else { return };
        let first = row.key as usize * self.fresh.len();
        while self.monitors.len() <= first {
            self.monitors.extend_from_slice(&self.fresh);
        }
        let tables = self.monitors[first..].iter_mut().zip(&mut self.failures).enumerate();
        for (table, (monitor, failure)) in tables.filter(|(_, (_, failure))| failure.is_none()) {
            monitor.run(Batch::Steps(&[Step { letter, output: 0 }]));
            if monitor.verdict() == Ok(Verdict::Violated) {
                *failure = Some(Failure {
                    requirement: table.saturating_sub(self.has_conjunction.into()),
                    key: row.key,
                    tick: None,
                    at: Instant { tick: number as i64, row: Some(row) },
                    began: None,
                    inputs: words.to_vec(),
                });
            }
        }
    }

    /// The first failure of the conjunction, and that of each requirement.
    pub fn failures(self) -> (Option<Failure>, impl Iterator<Item = Failure>) {
        let mut all = self.failures.into_iter();
        (self.has_conjunction.then(|| all.next()).flatten().flatten(), all.flatten())
    }
}

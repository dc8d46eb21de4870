//! Compiling a set, and driving its monitor in each way that a caller can.

use lariat::api::{self, Input, MonitorFormat};
use lariat::monitor::{ANY_ALPHABET, SetModel, SetMonitor, Verdict};
use serde_json::Value;

use super::reference::Step;

/// A compiled set.
pub struct Set {
    pub image: Vec<u8>,
    pub facts: Value,
}

/// A tick, and the requirements that failed on it, one a bit.
pub type Failure = (u32, u32);

impl Set {
    pub fn compile(text: &str) -> lariat::Result<Self> {
        let model = api::load(&Input::from(text), &Default::default())?;
        let compiled = api::compile(&model, MonitorFormat::Image, None, None)?;
        Ok(Self { image: compiled.value, facts: compiled.json })
    }

    pub fn new(text: &str) -> Self {
        Self::compile(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    /// Requirements over the names of the reference.
    pub fn over_names(rules: &str) -> lariat::Result<Self> {
        Self::compile(&format!("tick 1ms\nsignal p: bool, q: bool\nevent a, b\n{rules}"))
    }

    pub fn run<T>(&self, drive: impl FnOnce(&mut SetMonitor<'_>) -> T) -> T {
        let model = SetModel::load(&self.image, ANY_ALPHABET).unwrap();
        let mut memory = vec![u32::MAX; model.memory_words()];
        drive(&mut SetMonitor::new(&model, &mut memory).unwrap())
    }

    /// The ticks that are seen to fail by a device that sleeps until each next deadline. A failure
    /// that lasts is seen on its first tick, and need not be on the others.
    pub fn failures_asleep(&self, trace: &[Step], start: u32) -> Vec<Failure> {
        self.run(|monitor| {
            let (mut failures, end) = (Vec::new(), trace[trace.len() - 1].0 + 1);
            let stamp = |tick| start.wrapping_add(tick);
            for (tick, letter) in
                trace.iter().map(|&(tick, it)| (tick, Some(it))).chain([(end, None)])
            {
                while let Some(next) =
                    monitor.next().map(|it| it.wrapping_sub(start)).filter(|&it| it < tick)
                {
                    monitor.advance(stamp(next + 1)).unwrap();
                    failures.push((next, monitor.failed(0)));
                }
                monitor.advance(stamp(tick)).unwrap();
                if let Some(letter) = letter {
                    (0..4).for_each(|bit| monitor.set(bit, letter >> bit & 1).unwrap());
                    monitor.commit(stamp(tick)).unwrap();
                    failures.push((tick, monitor.failed(0)));
                }
            }
            failures.retain(|&(_, failed)| failed != 0);
            failures
        })
    }

    /// What each call says has failed: with stamps from `start`, or else once a tick.
    pub fn failed_by_call(&self, trace: &[Step], start: Option<u32>) -> Vec<u32> {
        self.run(|monitor| {
            let call = |&(tick, letter): &Step| {
                let verdict = match start {
                    Some(start) => monitor.step(&[letter], start.wrapping_add(tick)),
                    None => monitor.tick(&[letter]),
                };
                assert_eq!(verdict.unwrap() == Verdict::Violated, monitor.failed(0) != 0);
                monitor.failed(0)
            };
            trace.iter().map(call).collect()
        })
    }
}

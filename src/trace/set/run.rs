//! One set monitor on a clock of 64 bits, and the ticks at which its failures begin.

use crate::monitor::{Fault, SetModel, SetMonitor};

/// The most ticks in one call, which is well within the range of a stamp.
const STRIDE: i64 = 1 << 30;

/// The most Booleans whose values are tried, and the most ticks on which they are given again, in
/// looking for a way to go on: judgements.
const MAX_TRIED: usize = 8;
const MAX_REPEATED: i64 = 64;

/// Is told that a rule of the image begins to fail at a tick, and the last step's inputs.
pub(super) type Began<'a> = &'a mut dyn FnMut(usize, i64, &[u32]);

/// The sizes of the parts of a run's words.
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub model: &'a SetModel<'a>,
    pub inputs: usize,
    pub masks: usize,
    /// Inputs that the image takes for signals, and the log for events.
    pub pulses: &'a [u32],
}

#[derive(Clone)]
pub(super) struct Run {
    /// The monitor's memory, the last inputs, the rules that are failing, and those that count.
    words: Box<[u32]>,
    /// The first tick that is not over.
    now: i64,
    has_stepped_now: bool,
    /// Whether the last step had pulses, which end with the tick after it.
    pulses_end: Option<i64>,
    /// Ticks that the monitor was spared, as nothing could happen in them.
    skipped: i64,
}

struct Parts<'a> {
    monitor: SetMonitor<'a>,
    inputs: &'a mut [u32],
    failing: &'a mut [u32],
    own: &'a [u32],
}

impl Parts<'_> {
    /// Takes in the last call's failures. One that only ended a tick adds to those of its step.
    #[inline]
    fn notice(&mut self, tick: i64, had_step: bool, began: Began<'_>) {
        for (word, (failing, own)) in self.failing.iter_mut().zip(self.own).enumerate() {
            let failed = self.monitor.failed(word as u32) & own;
            let fresh = failed & !*failing;
            *failing = if had_step { failed } else { *failing | failed };
            rules_in(word, fresh).for_each(|rule| began(rule, tick, self.inputs));
        }
    }
}

/// The rules whose bits are set in one `word` of a mask.
#[inline]
fn rules_in(word: usize, mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let rule = 32 * word + bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(rule)
    })
}

impl Run {
    /// A run of the rules in the mask `own`, whose first step will be at `tick`.
    pub fn new(setup: Setup<'_>, own: &[u32], tick: i64) -> Result<Self, Fault> {
        let mut words = vec![0; setup.model.memory_words() + setup.inputs + 2 * setup.masks];
        SetMonitor::new(setup.model, &mut words)?;
        let start = words.len() - own.len();
        words[start..].copy_from_slice(own);
        Ok(Self {
            words: words.into(),
            now: tick,
            has_stepped_now: false,
            pulses_end: None,
            skipped: 0,
        })
    }

    pub fn owns(&self, setup: Setup<'_>, rule: usize) -> bool {
        self.words[self.words.len() - setup.masks + rule / 32] >> (rule % 32) & 1 == 1
    }

    #[inline]
    fn parts<'a>(&'a mut self, setup: Setup<'a>) -> Result<Parts<'a>, Fault> {
        let (memory, rest) = self.words.split_at_mut(setup.model.memory_words());
        let (inputs, masks) = rest.split_at_mut(setup.inputs);
        let (failing, own) = masks.split_at_mut(setup.masks);
        Ok(Parts { monitor: SetMonitor::resume(setup.model, memory)?, inputs, failing, own })
    }

    pub fn monitor<'a>(&'a mut self, setup: Setup<'a>) -> Result<SetMonitor<'a>, Fault> {
        Ok(self.parts(setup)?.monitor)
    }

    /// The rules that are failing.
    pub fn failing(&self, setup: Setup<'_>) -> impl Iterator<Item = usize> {
        let masks = &self.words[self.words.len() - 2 * setup.masks..][..setup.masks];
        masks.iter().enumerate().flat_map(|(word, &mask)| rules_in(word, mask))
    }

    fn stamp(&self, tick: i64) -> u32 {
        tick.wrapping_sub(self.skipped) as u32
    }

    /// A step at `tick`, up to which time must have [`pass`](Self::pass)ed.
    #[inline]
    pub fn step(
        &mut self,
        setup: Setup<'_>,
        inputs: &[u32],
        tick: i64,
        began: Began<'_>,
    ) -> Result<(), Fault> {
        let stamp = self.stamp(tick);
        let has_pulse = inputs.iter().zip(setup.pulses).any(|(word, pulses)| word & pulses != 0);
        (self.now, self.has_stepped_now, self.pulses_end) =
            (tick, true, has_pulse.then_some(tick + 1));
        let mut parts = self.parts(setup)?;
        parts.inputs.copy_from_slice(inputs);
        parts.monitor.step(inputs, stamp)?;
        parts.notice(tick, true, began);
        Ok(())
    }

    /// Whether `rule` lasts `horizon` more ticks if the Booleans at `offsets` take some values and
    /// keep them. If not, it may be lost already.
    pub fn can_last(&self, setup: Setup<'_>, rule: usize, horizon: u32, offsets: &[u32]) -> bool {
        let (first, offsets) =
            (self.now + i64::from(self.has_stepped_now), &offsets[..offsets.len().min(MAX_TRIED)]);
        let end = first + i64::from(horizon) + 1;
        let lasts = |values: u32| -> Result<bool, Fault> {
            let (mut run, mut lasts) = (self.clone(), true);
            let mut inputs = run.parts(setup)?.inputs.to_vec();
            for (at, offset) in offsets.iter().enumerate() {
                let word = &mut inputs[*offset as usize / 32];
                *word = *word & !(1 << (offset % 32)) | (values >> at & 1) << (offset % 32);
            }
            let began: Began<'_> = &mut |failed, _, _| lasts &= failed != rule;
            for tick in first..end.min(first + MAX_REPEATED) {
                run.pass(setup, tick, began)?;
                run.step(setup, &inputs, tick, began)?;
            }
            run.pass(setup, end, began).map(|()| lasts)
        };
        (0..1 << offsets.len()).any(|values| lasts(values) == Ok(true))
    }

    /// The first tick at which something can happen with no new step.
    pub fn due(&mut self, setup: Setup<'_>) -> Result<Option<i64>, Fault> {
        Ok(self.next(setup)?.into_iter().chain(self.pulses_end).min())
    }

    #[inline]
    fn next(&mut self, setup: Setup<'_>) -> Result<Option<i64>, Fault> {
        let (now, stamp) = (self.now, self.stamp(self.now));
        Ok(self.monitor(setup)?.next().map(|next| now + i64::from(next.wrapping_sub(stamp))))
    }

    /// Judges the ticks before `end`.
    #[inline]
    pub fn pass(&mut self, setup: Setup<'_>, end: i64, began: Began<'_>) -> Result<(), Fault> {
        if let Some(tick) = self.pulses_end.filter(|&tick| tick < end) {
            self.wait(setup, tick, began)?;
            let inputs = self.parts(setup)?.inputs.iter().zip(setup.pulses);
            let resting: Vec<_> = inputs.map(|(word, pulses)| word & !pulses).collect();
            self.step(setup, &resting, tick, began)?;
        }
        self.wait(setup, end, began)
    }

    /// Stops before and after each tick at which something happens, to learn where each stretch of
    /// failures begins and ends.
    #[inline]
    fn wait(&mut self, setup: Setup<'_>, end: i64, began: Began<'_>) -> Result<(), Fault> {
        while self.now < end {
            let (next, idle) = (self.next(setup)?, self.now + i64::from(self.has_stepped_now));
            let is_calm = |run: &mut Self| {
                run.parts(setup).map(|it| it.failing.iter().all(|&word| word == 0))
            };
            let goal = match next.filter(|&next| next < end) {
                Some(next) if next > idle => next,
                Some(next) => next + 1,
                // The next step will catch up.
                None if end == idle || end - self.now < STRIDE && is_calm(self)? => break,
                None => end,
            };
            let reached = goal.min(self.now.saturating_add(STRIDE));
            let stamp = self.stamp(reached);
            let mut parts = self.parts(setup)?;
            parts.monitor.advance(stamp)?;
            parts.notice(reached - 1, reached > idle, began);
            let spared = if next.is_none() { goal - reached } else { 0 };
            (self.now, self.has_stepped_now) = (reached + spared, false);
            self.skipped = self.skipped.wrapping_add(spared);
        }
        Ok(())
    }
}

//! The calls that drive a set monitor, and the passing of time between them.
//!
//! Every tick has at least one step. A tick that the caller skips gets an *idle* step, on which
//! signals keep their values and events are false. An idle step changes nothing unless a machine is
//! restless, so time jumps from one expiry to the next.

use super::engine::{SetEngine, SetStorage, Shape, header, ones, phase};
use super::layout::clock::{DUE, NOW, SHORT_CUT};
use super::layout::{BitSet, HORIZON, Mask, link, node};
use crate::log::log;
use crate::monitor::{Fault, Verdict};

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    /// Forgets the trace, and any fault. The memory may have held anything.
    pub fn reset(self) {
        for word in 0..self.memory_words() {
            self.set_word(4 * word, 0);
        }
        self.set_word(DUE, HORIZON);
        self.reset_machines();
        self.reset_program();
        (0..header!(self, counts.numbers)).for_each(|number| self.classify(number, 0));
    }

    /// A step with these `inputs`, at the tick `stamp`.
    ///
    /// # Errors
    /// As for [`SetMonitor::step`](super::SetMonitor::step).
    #[inline(always)]
    pub fn step(self, inputs: impl Fn(u32) -> u32, stamp: u32) -> Result<Verdict, Fault> {
        self.latch(inputs);
        self.commit(stamp)
    }

    /// A step with the values that were [`set`](Self::set), at the tick `stamp`.
    ///
    /// # Errors
    /// As for [`SetMonitor::step`](super::SetMonitor::step).
    #[inline(always)]
    pub fn commit(self, stamp: u32) -> Result<Verdict, Fault> {
        let now = self.word(NOW);
        let skipped = stamp.wrapping_sub(now).wrapping_sub(1);
        if self.is_quiet(phase::STEPPED) && skipped < self.word(DUE).wrapping_sub(now) {
            return Ok(self.rest_until(stamp));
        }
        self.commit_in_full(stamp)
    }

    #[inline(never)]
    fn commit_in_full(self, stamp: u32) -> Result<Verdict, Fault> {
        if self.phase() == phase::FRESH {
            self.set_word(NOW, stamp);
            self.set_word(DUE, stamp.wrapping_add(HORIZON));
            self.set_phase(phase::OPEN);
        }
        self.pass_to(stamp);
        let phase = self.phase();
        if phase <= phase::STEPPED {
            self.set_phase(phase::STEPPED);
            self.take_step(phase == phase::STEPPED);
        }
        self.outcome()
    }

    /// Judges the ticks before `stamp`.
    ///
    /// # Errors
    /// As for [`SetMonitor::step`](super::SetMonitor::step).
    pub fn advance(self, stamp: u32) -> Result<Verdict, Fault> {
        if self.phase() != phase::FRESH {
            self.pass_to(stamp);
        }
        self.outcome()
    }

    /// A step with these `inputs` that is alone on its tick.
    ///
    /// # Errors
    /// As for [`SetMonitor::tick`](super::SetMonitor::tick).
    #[inline(always)]
    pub fn tick(self, inputs: impl Fn(u32) -> u32) -> Result<Verdict, Fault> {
        // The short cut: one row of a flat table, with no timer to start or expire and no failure.
        if !self.is_wide()
            && let Some(left) = self.word(SHORT_CUT).checked_sub(1)
            && let flags = inputs(0)
            && flags <= self.mask(Mask::Flags, 0)
            && let edge = self.image_cell(self.cell(self.states_at(), 0), node::BRANCHES + flags)
            && edge & link::TAG == 0
        {
            self.set_cell(self.states_at(), 0, edge);
            self.set_word(SHORT_CUT, left);
            return Ok(Verdict::Holding);
        }
        self.tick_in_full(inputs)
    }

    #[inline(never)]
    fn tick_in_full(self, inputs: impl Fn(u32) -> u32) -> Result<Verdict, Fault> {
        self.latch(inputs);
        let (now, due) = (self.word(NOW), self.word(DUE));
        if self.is_quiet(phase::TICKING) && now != due {
            return Ok(self.rest_until(now.wrapping_add(1)));
        }
        match self.phase() {
            phase::COUNTING => {
                self.set_word(NOW, due.wrapping_sub(self.word(SHORT_CUT)));
                self.set_word(SHORT_CUT, 0);
                // The short cut keeps no inputs, so any of them may have changed.
                self.set_bits(BitSet::Restless, 0, 1);
            }
            phase::FRESH | phase::TICKING => {}
            _ => {
                self.stop(Fault::BadInput);
                return self.outcome();
            }
        }
        self.set_phase(phase::TICKING);
        self.forget_failures();
        self.take_step(false);
        self.end_tick();
        let outcome = self.outcome();
        if outcome == Ok(Verdict::Holding) && self.is_flat() {
            self.set_word(SHORT_CUT, self.word(DUE).wrapping_sub(self.word(NOW)));
            self.set_phase(phase::COUNTING);
        }
        outcome
    }

    /// Whether there is one machine, each of whose states has a branch for every input.
    #[inline(always)]
    fn is_flat(self) -> bool {
        !self.is_wide()
            && header!(self, places.node_mask) == self.mask(Mask::Flags, 0)
            && header!(self, counts.machines) == 1
            && header!(self, counts.bits) == self.storage.image::<1>(WIDTH_AT)
            && header!(self, counts.numbers) == 0
    }

    /// Whether the monitor is in `phase`, and the next step would move no machine.
    #[inline(always)]
    fn is_quiet(self, phase: u32) -> bool {
        !self.is_wide()
            && self.bits(BitSet::Latched, 0) == self.bits(BitSet::Held, 0)
            && self.bits(BitSet::Restless, 0) == 0
            && self.phase() == phase
    }

    #[inline(always)]
    fn rest_until(self, now: u32) -> Verdict {
        let failing = self.bits(BitSet::Failing, 0);
        self.set_word(NOW, now);
        self.set_bits(BitSet::Failed, 0, failing);
        if failing == 0 { Verdict::Holding } else { Verdict::Violated }
    }

    /// Ends every tick before `stamp`, or stops the monitor.
    #[inline(always)]
    fn pass_to(self, stamp: u32) {
        self.forget_failures();
        if self.phase() > phase::STEPPED {
            return self.stop(Fault::BadInput);
        }
        if stamp.wrapping_sub(self.word(NOW)) > HORIZON {
            return self.stop(Fault::ClockWentBack);
        }
        while self.word(NOW) != stamp && self.phase() <= phase::STEPPED {
            let is_idle = self.phase() == phase::OPEN;
            self.set_phase(phase::OPEN);
            if is_idle {
                self.take_idle_step();
            }
            let now = self.word(NOW);
            let skipped = (stamp.wrapping_sub(now) - 1).min(self.word(DUE).wrapping_sub(now));
            if skipped != 0 && !self.is_restless() {
                self.set_word(NOW, now.wrapping_add(skipped));
                self.count_failing();
            }
            self.end_tick();
        }
    }

    #[inline(always)]
    fn end_tick(self) {
        let now = self.word(NOW);
        if now == self.word(DUE) {
            self.expire_timers();
        }
        self.set_word(NOW, now.wrapping_add(1));
    }

    #[inline(always)]
    pub(super) fn is_restless(self) -> bool {
        self.has_any(BitSet::Restless) || self.is_wide() && self.word(SHORT_CUT) != 0
    }

    /// A step on the latched inputs.
    #[inline(always)]
    fn take_step(self, is_tie: bool) {
        if self.is_wide() {
            self.run_program(false);
        }
        for word in 0..self.words() {
            let tie = if is_tie { self.mask(Mask::Tie, word) } else { 0 };
            let inputs = self.bits(BitSet::Latched, word) | tie;
            self.wake_readers(word, inputs ^ self.bits(BitSet::Held, word));
            self.set_bits(BitSet::Held, word, inputs);
        }
        self.run_machines(is_tie);
        for word in 0..self.words() {
            let signals = self.bits(BitSet::Held, word) & !self.mask(Mask::Events, word);
            self.set_bits(BitSet::Held, word, signals);
            self.set_bits(BitSet::Latched, word, signals);
        }
        self.count_failing();
    }

    #[inline(always)]
    fn take_idle_step(self) {
        if self.is_wide() && self.word(SHORT_CUT) != 0 {
            self.run_program(true);
        }
        self.run_machines(false);
        self.count_failing();
    }

    #[inline(always)]
    fn forget_failures(self) {
        (0..self.machine_words()).for_each(|word| self.set_bits(BitSet::Failed, word, 0));
    }

    /// A machine that takes no step gives the output of its last one.
    #[inline(always)]
    fn count_failing(self) {
        for word in 0..self.machine_words() {
            self.replace_bits(BitSet::Failed, word, 0, self.bits(BitSet::Failing, word));
        }
    }

    #[inline(always)]
    fn outcome(self) -> Result<Verdict, Fault> {
        self.check_running()?;
        if !self.has_any(BitSet::Failed) {
            return Ok(Verdict::Holding);
        }
        if cfg!(all(feature = "defmt", target_os = "none")) {
            for word in 0..self.machine_words() {
                for bit in ones(self.failed(word)) {
                    log!(warn, "requirement {} failed by tick {}", 32 * word + bit, self.word(NOW));
                }
            }
        }
        Ok(Verdict::Violated)
    }
}

const WIDTH_AT: u32 = core::mem::offset_of!(super::layout::Header, width) as u32;

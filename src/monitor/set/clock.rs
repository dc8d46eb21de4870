//! The calls that drive a set monitor, and the passing of time between them.
//!
//! Every tick has at least one step. A tick that the caller skips gets an *idle* step, on which
//! signals keep their values and events are false. An idle step changes nothing unless a machine is
//! restless, so time jumps from one expiry to the next.

use super::engine::{SetEngine, SetStorage, Shape, header, phase};
use super::layout::{BitSet, HORIZON, Mask, head};
use crate::monitor::{Fault, Verdict};

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    /// Forgets the trace, and any fault. The memory may have held anything.
    #[inline]
    pub fn reset(self) {
        for word in 0..self.memory_words() {
            self.set_word(4 * word, 0);
        }
        self.set_phase(phase::FRESH);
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
        let (was_left, left) = (self.left(), self.due().wrapping_sub(stamp));
        let has_stepped = self.phase() == phase::STEPPED;
        // Most calls come before the due tick is over, or on the tick after the last.
        if has_stepped && left < was_left && self.is_quiet() {
            return Ok(self.rest_until(left));
        }
        self.forget_failures();
        if has_stepped && left == was_left.wrapping_sub(1) {
            self.end_tick();
        } else {
            self.catch_up(stamp);
        }
        self.take_step(false);
        self.verdict()
    }

    /// Makes ready for a step at `stamp`, or stops the monitor.
    #[inline(never)]
    fn catch_up(self, stamp: u32) {
        if self.phase() == phase::FRESH {
            self.set_clock(stamp, HORIZON);
            self.set_phase(phase::OPEN);
        }
        self.pass_to(stamp);
        if self.phase() == phase::OPEN {
            self.set_phase(phase::STEPPED);
        } else if self.phase() < phase::OPEN {
            self.set_phase(phase::TIED);
            for word in 0..self.words() {
                self.replace_bits(BitSet::Latched, word, 0, self.mask(Mask::Tie, word));
            }
        }
    }

    /// Judges the ticks before `stamp`.
    ///
    /// # Errors
    /// As for [`SetMonitor::step`](super::SetMonitor::step).
    pub fn advance(self, stamp: u32) -> Result<Verdict, Fault> {
        self.forget_failures();
        if self.phase() != phase::FRESH {
            self.pass_to(stamp);
        }
        self.verdict()
    }

    /// As [`tick`](Self::tick), with none of the code for flat tables.
    ///
    /// # Errors
    /// The same.
    #[inline(always)]
    pub fn tick_in_full(self, inputs: impl Fn(u32) -> u32) -> Result<Verdict, Fault> {
        self.latch(inputs);
        match self.phase() {
            phase::TICKING if self.is_quiet() && self.left() != 0 => {
                return Ok(self.rest_until(self.left() - 1));
            }
            phase::TICKING => {}
            phase::FRESH => self.set_phase(phase::TICKING),
            _ => self.stop(Fault::BadInput),
        }
        self.close_short_cut();
        self.forget_failures();
        self.take_step(false);
        self.end_tick();
        self.verdict()
    }

    /// Whether the next step would move no machine.
    #[inline(always)]
    fn is_quiet(self) -> bool {
        let changed = self.bits(BitSet::Latched, 0) ^ self.bits(BitSet::Held, 0);
        !self.is_wide() && changed | self.bits(BitSet::Restless, 0) == 0
    }

    /// A whole call that moves no machine, and leaves so many ticks to the due one.
    #[inline(always)]
    fn rest_until(self, left: u32) -> Verdict {
        let failing = self.bits(BitSet::Failing, 0);
        self.set_left(left);
        self.set_bits(BitSet::Failed, 0, failing);
        if failing == 0 { Verdict::Holding } else { Verdict::Violated }
    }

    /// Ends every tick before `stamp`, or stops the monitor.
    #[inline(always)]
    fn pass_to(self, stamp: u32) {
        let mut ticks = stamp.wrapping_sub(self.now());
        if self.phase() > phase::OPEN {
            return self.stop(Fault::BadInput);
        } else if ticks > HORIZON {
            return self.stop(Fault::ClockWentBack);
        }
        while ticks != 0 && self.phase() <= phase::OPEN {
            ticks -= 1;
            if self.phase() != phase::OPEN {
                self.set_phase(phase::OPEN);
            } else {
                self.take_step(true);
            }
            let skipped = ticks.min(self.left());
            if skipped != 0 && !self.is_restless() {
                ticks -= skipped;
                self.set_left(self.left() - skipped);
                self.count_failing();
            }
            self.end_tick();
        }
    }

    #[inline(always)]
    pub(super) fn end_tick(self) {
        match self.left().checked_sub(1) {
            Some(left) => self.set_left(left),
            None => self.expire_timers(),
        }
    }

    #[inline(always)]
    pub(super) fn is_restless(self) -> bool {
        self.has_any(BitSet::Restless) || self.is_wide() && self.word(head::SHORT_CUT) != 0
    }

    #[inline(always)]
    fn forget_failures(self) {
        (0..self.machine_words()).for_each(|word| self.set_bits(BitSet::Failed, word, 0));
    }

    /// A machine that takes no step gives the output of its last one.
    #[inline(always)]
    pub(super) fn count_failing(self) {
        for word in 0..self.machine_words() {
            self.replace_bits(BitSet::Failed, word, 0, self.bits(BitSet::Failing, word));
        }
    }

    #[inline(always)]
    pub(super) fn verdict(self) -> Result<Verdict, Fault> {
        self.check_running()?;
        Ok(if self.has_any(BitSet::Failed) { Verdict::Violated } else { Verdict::Holding })
    }
}

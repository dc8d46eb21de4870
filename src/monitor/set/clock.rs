//! The calls that drive a set monitor, and the passing of time between them.
//!
//! Every tick has at least one step. A tick that the caller skips gets an *idle* step, on which
//! signals keep their values and events are false. An idle step changes nothing unless a machine is
//! restless, so time jumps from one expiry to the next.

use super::engine::{SetEngine, SetStorage, Shape, header, phase};
use super::layout::clock::{DUE, NOW, SHORT_CUT};
use super::layout::{BitSet, HORIZON, Mask, link, node, start, timer};
use crate::monitor::{Fault, Verdict};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    /// The first of its tick, on the latched inputs.
    First,
    /// A later one.
    Tie,
    Idle,
}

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
        if self.latch_within_bands(&inputs) {
            self.commit(stamp)
        } else {
            self.step_in_full(inputs, stamp)
        }
    }

    #[inline(never)]
    fn step_in_full(self, inputs: impl Fn(u32) -> u32, stamp: u32) -> Result<Verdict, Fault> {
        self.latch(inputs);
        self.commit_in_full(stamp)
    }

    /// A step with the values that were [`set`](Self::set), at the tick `stamp`.
    ///
    /// # Errors
    /// As for [`SetMonitor::step`](super::SetMonitor::step).
    #[inline(always)]
    pub fn commit(self, stamp: u32) -> Result<Verdict, Fault> {
        let now = self.word(NOW);
        let skipped = stamp.wrapping_sub(now).wrapping_sub(1);
        if self.phase() == phase::STEPPED && skipped < self.word(DUE).wrapping_sub(now) {
            if self.is_quiet() {
                return Ok(self.rest_until(stamp));
            } else if skipped == 0 {
                self.set_word(NOW, stamp);
                self.forget_failures();
                return self.take_step(Step::First);
            }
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
        let step = match self.phase() {
            phase::OPEN => Step::First,
            phase::STEPPED => Step::Tie,
            _ => return self.verdict(),
        };
        self.set_phase(phase::STEPPED);
        self.take_step(step)
    }

    /// Judges the ticks before `stamp`.
    ///
    /// # Errors
    /// As for [`SetMonitor::step`](super::SetMonitor::step).
    pub fn advance(self, stamp: u32) -> Result<Verdict, Fault> {
        if self.phase() != phase::FRESH {
            self.pass_to(stamp);
        }
        self.verdict()
    }

    /// A step with these `inputs` that is alone on its tick.
    ///
    /// # Errors
    /// As for [`SetMonitor::tick`](super::SetMonitor::tick).
    #[inline(always)]
    pub fn tick(self, inputs: impl Fn(u32) -> u32) -> Result<Verdict, Fault> {
        if self.take_short_cut(&inputs) { Ok(Verdict::Holding) } else { self.tick_in_full(inputs) }
    }

    /// Takes a tick in one row of a flat table, unless it fails or a timer needs more than a new
    /// countdown.
    #[inline(always)]
    pub fn take_short_cut(self, inputs: impl Fn(u32) -> u32) -> bool {
        let Some(mut left) = self.word(SHORT_CUT).checked_sub(1).filter(|_| !self.is_wide()) else {
            return false;
        };
        let flags = inputs(0);
        if flags > header!(self, places.node_mask) {
            return false;
        }
        let mut edge = self.image_cell(self.cell(self.states_at(), 0), node::BRANCHES + flags);
        if edge & link::TAG != 0 {
            if edge & link::KIND != link::START {
                return false;
            }
            let (flags, ticks, next) = self.start_at(edge, false);
            if flags & start::SOLE == 0 || ticks == 0 || next & link::TAG != 0 {
                return false;
            }
            (left, edge) = (ticks - 1, next);
        }
        self.set_cell(self.states_at(), 0, edge);
        self.set_word(SHORT_CUT, left);
        true
    }

    /// As [`tick`](Self::tick), with no try at the short cut.
    ///
    /// # Errors
    /// The same.
    #[inline(never)]
    pub fn tick_in_full(self, inputs: impl Fn(u32) -> u32) -> Result<Verdict, Fault> {
        self.latch(inputs);
        let (now, due) = (self.word(NOW), self.word(DUE));
        match self.phase() {
            phase::TICKING if self.is_quiet() && now != due => {
                return Ok(self.rest_until(now.wrapping_add(1)));
            }
            phase::COUNTING => {
                self.set_word(NOW, due.wrapping_sub(self.word(SHORT_CUT)));
                self.set_word(SHORT_CUT, 0);
                // The short cut keeps no inputs, so any of them may have changed.
                self.set_bits(BitSet::Restless, 0, 1);
                self.set_bits(BitSet::Held, 0, self.bits(BitSet::Latched, 0));
            }
            phase::FRESH | phase::TICKING => {}
            _ => {
                self.stop(Fault::BadInput);
                return self.verdict();
            }
        }
        self.set_phase(phase::TICKING);
        self.forget_failures();
        _ = self.take_step(Step::First);
        self.end_tick();
        let outcome = self.verdict();
        if outcome == Ok(Verdict::Holding) && self.is_flat() {
            self.open_short_cut();
        }
        outcome
    }

    /// The short cut counts down to the due tick. Where that is the deadline of the sole timer, it
    /// restarts the timer by setting the countdown, which moves the current tick instead.
    #[inline(always)]
    fn open_short_cut(self) {
        if header!(self, counts.timers) == 1 && self.timer(0, timer::QUEUE) == 0 {
            let deadline = header!(self, places.deadlines);
            let due = self.word(if self.bits(BitSet::Armed, 0) == 0 { DUE } else { deadline });
            self.set_word(DUE, due);
            self.set_word(deadline, due);
            self.set_bits(BitSet::Armed, 0, 1);
        }
        self.set_word(SHORT_CUT, self.word(DUE).wrapping_sub(self.word(NOW)));
        self.set_phase(phase::COUNTING);
    }

    /// Whether there is one machine, each of whose states has a branch for every input.
    #[inline(always)]
    fn is_flat(self) -> bool {
        !self.is_wide()
            && header!(self, counts.machines) == 1
            && header!(self, counts.numbers) == 0
            && header!(self, places.node_mask) == self.mask(Mask::Flags, 0)
            && self.mask(Mask::Tie, 0) == 0
    }

    /// Whether the next step would move no machine.
    #[inline(always)]
    fn is_quiet(self) -> bool {
        !self.is_wide()
            && self.bits(BitSet::Latched, 0) == self.bits(BitSet::Held, 0)
            && self.bits(BitSet::Restless, 0) == 0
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
                _ = self.take_step(Step::Idle);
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

    #[inline(never)]
    fn take_step(self, step: Step) -> Result<Verdict, Fault> {
        if self.is_wide() {
            self.run_program(step == Step::Idle);
        }
        for word in (0..self.words()).filter(|_| step != Step::Idle) {
            let tie = if step == Step::Tie { self.mask(Mask::Tie, word) } else { 0 };
            let inputs = self.bits(BitSet::Latched, word) | tie;
            self.set_bits(BitSet::Latched, word, inputs & !self.mask(Mask::Events, word));
            self.wake_readers(word, inputs ^ self.bits(BitSet::Held, word));
            self.set_bits(BitSet::Held, word, inputs);
        }
        self.run_machines(step == Step::Tie);
        for word in 0..self.words() {
            self.replace_bits(BitSet::Held, word, self.mask(Mask::Events, word), 0);
        }
        self.count_failing();
        self.verdict()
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
    fn verdict(self) -> Result<Verdict, Fault> {
        self.check_running()?;
        Ok(if self.has_any(BitSet::Failed) { Verdict::Violated } else { Verdict::Holding })
    }
}

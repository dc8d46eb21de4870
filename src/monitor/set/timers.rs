//! Starting and expiring timers.
//!
//! A plain timer has one deadline, which a new start replaces. It is never cancelled: its machine
//! ignores an expiry that no longer matters. A timer with a queue has a ring of deadlines, in
//! rising order, and is armed with the first.

use super::engine::{SetEngine, SetStorage, Shape, header, ones};
use super::layout::clock::{DUE, NOW};
use super::layout::{BitSet, HORIZON, link, queue, start, timer};
use crate::monitor::Fault;

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    #[inline(always)]
    pub(super) fn timer(self, timer: u32, field: u32) -> u32 {
        self.image_cell(header!(self, places.timers) + self.cells(4 * timer), field)
    }

    /// Carries out the chain of starts at `link`, and gives the edge at its end.
    #[inline(never)]
    pub(super) fn start_timers(self, mut link: u32, is_tie: bool) -> u32 {
        while link & link::TEST != 0 {
            let record = link - link::START;
            let flags = self.image_cell(record, start::TIMER);
            let timer = flags >> start::FLAG_BITS;
            let elapsed = flags & start::FROM_PREVIOUS & u32::from(!is_tie);
            let left = self.image_word(record + self.cells(start::DURATION)).wrapping_sub(elapsed);
            match self.timer(timer, timer::QUEUE) {
                0 => self.arm(timer, left),
                queue => self.enqueue(timer, queue, left, flags),
            }
            link = self.image_cell(record, start::NEXT);
        }
        link
    }

    /// Makes `timer` expire at the end of the tick that is `left` after this one.
    #[inline(always)]
    fn arm(self, timer: u32, left: u32) {
        let now = self.word(NOW);
        self.set_word(header!(self, places.deadlines) + 4 * timer, now.wrapping_add(left));
        self.set_bit(BitSet::Armed, timer, true);
        if left < self.word(DUE).wrapping_sub(now) {
            self.set_word(DUE, now.wrapping_add(left));
        }
    }

    #[inline(always)]
    fn enqueue(self, timer: u32, queue: u32, left: u32, flags: u32) {
        if flags & start::EVICT != 0 {
            self.dequeue(timer, queue);
        }
        let (length, capacity) =
            (self.cell(queue, queue::LENGTH), self.timer(timer, timer::CAPACITY));
        let entry = |index: u32| {
            let slot = self.cell(queue, queue::HEAD) + index;
            queue::ENTRIES + slot.checked_sub(capacity).unwrap_or(slot)
        };
        if flags & start::JOIN != 0 && length != 0 && left <= self.left_of(queue, entry(length - 1))
        {
            self.set_cell(queue, queue::LENGTH, length - 1);
            self.set_bit(BitSet::Armed, timer, length != 1);
        } else if length == capacity {
            self.stop(Fault::QueueFull);
        } else {
            self.set_cell(queue, entry(length), self.word(NOW).wrapping_add(left));
            self.set_cell(queue, queue::LENGTH, length + 1);
            if length == 0 {
                self.arm(timer, left);
            }
        }
    }

    /// Drops the first entry, and arms the timer with the next. Gives the ticks until that one.
    #[inline(never)]
    fn dequeue(self, timer: u32, queue: u32) -> u32 {
        let length = self.cell(queue, queue::LENGTH).saturating_sub(1);
        let head = self.cell(queue, queue::HEAD) + 1;
        let head = if head == self.timer(timer, timer::CAPACITY) { 0 } else { head };
        self.set_cell(queue, queue::HEAD, head);
        self.set_cell(queue, queue::LENGTH, length);
        if length == 0 {
            self.set_bit(BitSet::Armed, timer, false);
            return HORIZON;
        }
        let left = self.left_of(queue, queue::ENTRIES + head);
        let deadline = self.word(NOW).wrapping_add(left);
        self.set_word(header!(self, places.deadlines) + 4 * timer, deadline);
        left
    }

    /// The ticks from now to the deadline in a cell of a queue.
    #[inline(always)]
    fn left_of(self, queue: u32, cell: u32) -> u32 {
        let left = self.cell(queue, cell).wrapping_sub(self.word(NOW));
        if self.is_wide() { left } else { left & 0xFFFF }
    }

    /// Expires the timers whose deadline is this tick, and finds the next deadline.
    #[inline(never)]
    pub(super) fn expire_timers(self) {
        let (now, deadlines) = (self.word(NOW), header!(self, places.deadlines));
        let mut soonest = HORIZON;
        for word in 0..self.words() {
            for timer in ones(self.bits(BitSet::Armed, word)).map(|bit| 32 * word + bit) {
                let mut left = self.word(deadlines + 4 * timer).wrapping_sub(now);
                while left == 0 {
                    self.read_expiry(self.timer(timer, timer::MACHINE), timer);
                    left = match self.timer(timer, timer::QUEUE) {
                        0 => {
                            self.set_bit(BitSet::Armed, timer, false);
                            HORIZON
                        }
                        queue => self.dequeue(timer, queue),
                    };
                }
                soonest = soonest.min(left);
            }
        }
        self.set_word(DUE, now.wrapping_add(soonest));
    }
}

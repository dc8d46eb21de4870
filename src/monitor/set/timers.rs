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
    #[inline(always)]
    pub(super) fn start_timers(self, mut link: u32, is_tie: bool) -> u32 {
        while link & link::TEST != 0 {
            let (flags, left, next) = self.start_at(link, is_tie);
            if flags & start::QUEUED == 0 {
                self.arm(flags >> start::FLAG_BITS, left);
            } else {
                self.enqueue(flags, left);
            }
            link = next;
        }
        link
    }

    /// A start's timer and flags, the ticks from now to its deadline, and its next link.
    #[inline(always)]
    pub(super) fn start_at(self, link: u32, is_tie: bool) -> (u32, u32, u32) {
        let record = link - link::START;
        let flags = self.image_cell(record, start::TIMER);
        let elapsed = flags & start::FROM_PREVIOUS & u32::from(!is_tie);
        let left = self.image_word(record + self.cells(start::DURATION)).wrapping_sub(elapsed);
        (flags, left, self.image_cell(record, start::NEXT))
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

    #[inline(never)]
    fn enqueue(self, flags: u32, left: u32) {
        let timer = flags >> start::FLAG_BITS;
        let (queue, capacity) =
            (self.timer(timer, timer::QUEUE), self.timer(timer, timer::CAPACITY));
        if queue == 0 {
            return;
        } else if flags & start::EVICT != 0 {
            self.dequeue(timer, queue);
        }
        let length = self.cell(queue, queue::LENGTH);
        let slot = |index: u32| {
            let slot = self.cell(queue, queue::HEAD) + index;
            slot.checked_sub(capacity).unwrap_or(slot)
        };
        if flags & start::JOIN != 0 && length != 0 && left <= self.left_of(timer, slot(length - 1))
        {
            self.set_cell(queue, queue::LENGTH, length - 1);
            self.set_bit(BitSet::Armed, timer, length != 1);
        } else if length == capacity {
            self.stop(Fault::QueueFull);
        } else {
            let deadline = self.word(NOW).wrapping_add(left);
            match self.entry(timer, slot(length)) {
                (at, true) => self.set_word(at, deadline),
                (at, false) => self.storage.store::<2>(at, deadline),
            }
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
        let left = self.left_of(timer, head);
        let deadline = self.word(NOW).wrapping_add(left);
        self.set_word(header!(self, places.deadlines) + 4 * timer, deadline);
        left
    }

    /// Where a slot of the timer's queue lies, and whether it is a whole word.
    #[inline(always)]
    fn entry(self, timer: u32, slot: u32) -> (u32, bool) {
        let extra = self.timer(timer, timer::FLAGS) & timer::HAS_LONG_ENTRIES;
        let entries = self.timer(timer, timer::QUEUE) + self.cells(queue::ENTRIES);
        (entries + slot * (2 + extra), extra != 0)
    }

    /// The ticks from now to the deadline in a slot of the timer's queue.
    #[inline(never)]
    fn left_of(self, timer: u32, slot: u32) -> u32 {
        match self.entry(timer, slot) {
            (at, true) => self.word(at).wrapping_sub(self.word(NOW)),
            (at, false) => self.storage.load::<2>(at).wrapping_sub(self.word(NOW)) & 0xFFFF,
        }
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

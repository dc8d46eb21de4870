//! Starting and expiring timers.
//!
//! A plain timer has one deadline, which a new start replaces. It is never cancelled: its machine
//! ignores an expiry that no longer matters. A timer with a queue keeps its later deadlines
//! in a ring, in rising order.

use super::bits::ones;
use super::engine::{SetEngine, SetStorage, Shape, header, phase};
use super::layout::{self, BitSet, HORIZON, link, queue, start, timer};
use crate::monitor::Fault;

/// Where a deadline lies, and whether it is a whole word.
type Slot = (u32, bool);

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    #[inline(always)]
    pub(super) fn timer(self, timer: u32, field: u32) -> u32 {
        let timers = if self.is_wide() {
            header!(self, wide_places.timers)
        } else {
            layout::timers_at(false, 1, 1)
        };
        self.image_cell(timers + self.cells(4 * timer), field)
    }

    #[inline(always)]
    pub(super) fn deadline_at(self, timer: u32) -> u32 {
        let is_lone = self.shape.is_lone();
        4 * timer + if is_lone { self.states_at() + 4 } else { header!(self, places.deadlines) }
    }

    /// Out of line, so that the loop over the machines keeps its values in registers.
    #[inline(never)]
    pub(super) fn start_timers_apart(self, link: u32) -> u32 {
        self.start_timers(link)
    }

    /// Carries out the chain of starts at `link`, and gives the edge at its end.
    #[inline(always)]
    pub(super) fn start_timers(self, mut link: u32) -> u32 {
        loop {
            let (flags, left, next) = self.start_at(link);
            let timer = flags >> start::FLAG_BITS;
            if self.has_bit(BitSet::Armed, timer) && self.timer(timer, timer::QUEUE) != 0 {
                self.enqueue(flags, left);
            } else {
                self.arm(timer, left);
            }
            if next & link::TEST == 0 {
                return next;
            }
            link = next;
        }
    }

    /// A start's timer and flags, the ticks from now to its deadline, and its next link.
    #[inline(always)]
    pub(super) fn start_at(self, link: u32) -> (u32, u32, u32) {
        let is_tie = !self.shape.is_lone() && self.phase() == phase::TIED;
        let record = link - link::START;
        let flags = self.image_cell(record, start::TIMER);
        let elapsed = flags & start::FROM_PREVIOUS & u32::from(!is_tie);
        let left = self.image_word(record + self.cells(start::DURATION)).wrapping_sub(elapsed);
        (flags, left, self.image_cell(record, start::NEXT))
    }

    /// Makes `timer` expire at the end of the tick that is `left` after this one.
    #[inline(always)]
    fn arm(self, timer: u32, left: u32) {
        let now = self.now();
        self.set_bit(BitSet::Armed, timer, true);
        if left < self.left() {
            self.set_clock(now, left);
        }
        self.set_word(self.deadline_at(timer), now.wrapping_add(left));
    }

    /// Adds a deadline to a timer that is armed.
    #[inline(never)]
    fn enqueue(self, flags: u32, left: u32) {
        let timer = flags >> start::FLAG_BITS;
        let queue = self.timer(timer, timer::QUEUE);
        let length = self.cell(queue, queue::LENGTH);
        if flags & start::JOIN != 0 {
            let own = (self.deadline_at(timer), true);
            let last = if length == 0 { own } else { self.entry(timer, length - 1) };
            if left <= self.left_until(last) {
                return match length {
                    0 => self.set_bit(BitSet::Armed, timer, false),
                    _ => self.set_cell(queue, queue::LENGTH, length - 1),
                };
            }
        }
        if length == self.timer(timer, timer::CAPACITY) {
            return self.stop(Fault::QueueFull);
        }
        let deadline = self.now().wrapping_add(left);
        match self.entry(timer, length) {
            (at, true) => self.set_word(at, deadline),
            (at, false) => self.storage.store::<2>(at, deadline),
        }
        self.set_cell(queue, queue::LENGTH, length + 1);
        if flags & start::EVICT != 0 {
            self.dequeue(timer);
        }
    }

    /// Arms the timer with the first entry of its queue. Gives the ticks until then.
    fn dequeue(self, timer: u32) -> u32 {
        let (queue, capacity) =
            (self.timer(timer, timer::QUEUE), self.timer(timer, timer::CAPACITY));
        let (head, length) = (self.cell(queue, queue::HEAD), self.cell(queue, queue::LENGTH));
        let left = self.left_until(self.slot(timer, head));
        self.set_word(self.deadline_at(timer), self.now().wrapping_add(left));
        self.set_cell(queue, queue::HEAD, if head + 1 == capacity { 0 } else { head + 1 });
        self.set_cell(queue, queue::LENGTH, length - 1);
        left
    }

    /// The slot of the timer's ring that is `index` after its head.
    #[inline(always)]
    fn entry(self, timer: u32, index: u32) -> Slot {
        let slot = self.cell(self.timer(timer, timer::QUEUE), queue::HEAD) + index;
        self.slot(timer, slot.checked_sub(self.timer(timer, timer::CAPACITY)).unwrap_or(slot))
    }

    #[inline(always)]
    fn slot(self, timer: u32, slot: u32) -> Slot {
        let extra = self.timer(timer, timer::FLAGS) & timer::HAS_LONG_ENTRIES;
        let entries = self.timer(timer, timer::QUEUE) + self.cells(queue::ENTRIES);
        (entries + slot * (2 + extra), extra != 0)
    }

    /// The ticks from now to the deadline in `slot`.
    #[inline(always)]
    fn left_until(self, slot: Slot) -> u32 {
        match slot {
            (at, true) => self.word(at).wrapping_sub(self.now()),
            (at, false) => self.storage.load::<2>(at).wrapping_sub(self.now()) & 0xFFFF,
        }
    }

    /// Ends the due tick: expires the timers whose deadline it is, and finds the next deadline.
    pub(super) fn expire_timers(self) {
        let (now, deadlines) = (self.due(), self.deadline_at(0));
        let mut soonest = HORIZON;
        for word in 0..self.words() {
            for timer in ones(self.bits(BitSet::Armed, word)).map(|bit| 32 * word + bit) {
                let mut left = self.word(deadlines + 4 * timer).wrapping_sub(now);
                while left == 0 {
                    self.read_expiry(timer);
                    let queue = self.timer(timer, timer::QUEUE);
                    left = if queue != 0 && self.cell(queue, queue::LENGTH) != 0 {
                        self.dequeue(timer)
                    } else {
                        self.set_bit(BitSet::Armed, timer, false);
                        HORIZON
                    };
                }
                soonest = soonest.min(left);
            }
        }
        self.set_clock(now.wrapping_add(1), soonest - 1);
    }
}

//! The short cut for a lone requirement that is called once a tick.
//!
//! Each of its states has a branch for every letter, so most ticks are one look-up and a countdown.
//! The short cut keeps no inputs. While it is open the machine counts as restless and has not
//! failed, so the general code can take over at any tick.

use super::engine::{SetEngine, SetStorage, Shape, header};
use super::layout::head::SHORT_CUT;
use super::layout::{BitSet, HORIZON, Mask, link, start};
use crate::monitor::{Fault, Verdict};

/// A compact monitor whose short cut is open. It has its own copy of the code for timers.
#[derive(Clone, Copy)]
struct Lone;

impl Shape for Lone {
    fn is_wide(self) -> bool {
        false
    }

    fn is_lone(self) -> bool {
        true
    }
}

impl<M: SetStorage> SetEngine<Lone, M> {
    #[inline(always)]
    fn look_up(self, letter: u32) -> Result<Verdict, Fault> {
        // A lone state fills a word, which is read and written together with the ticks left.
        let (left, state) = (self.left(), self.word(self.states_at()));
        let link = self.image_cell(state, letter);
        let left = left.wrapping_sub(1);
        if left > HORIZON || link & link::TAG != 0 {
            return self.follow_tagged(link);
        }
        self.rest_in(link, left)
    }

    #[inline(always)]
    fn rest_in(self, state: u32, left: u32) -> Result<Verdict, Fault> {
        self.set_left(left);
        self.set_word(self.states_at(), state);
        Ok(Verdict::Holding)
    }

    #[cfg_attr(target_has_atomic = "32", inline(always))]
    #[cfg_attr(not(target_has_atomic = "32"), inline(never))] // The M0 has too few registers.
    fn follow_tagged(self, link: u32) -> Result<Verdict, Fault> {
        if link & link::KIND == link::START {
            let (flags, ticks, next) = self.start_at(link);
            if flags & start::SOLE != 0 && ticks != 0 && next & link::KIND == 0 {
                // With no stamps only the ticks left matter, so the due tick can stay as it is.
                self.set_word(self.deadline_at(0), self.due());
                self.set_bits(BitSet::Armed, 0, 1);
                return self.rest_in(next & !link::TAG, ticks - 1);
            }
        } else if link & link::KIND == 0 && self.left() != 0 {
            return self.rest_in(link & !link::TAG, self.left() - 1);
        }
        self.follow_any(link)
    }

    #[inline(never)]
    fn follow_any(self, link: u32) -> Result<Verdict, Fault> {
        let edge = match link & link::KIND {
            link::START => self.start_timers(link),
            link::TEST => {
                // Only a forged table has a test here.
                self.stop(Fault::BadInput);
                return self.verdict();
            }
            _ => link,
        };
        self.follow(0, edge, BitSet::Failing, 0);
        self.end_tick();
        // A failure or a fault closes it.
        if self.is_open_to(0) {
            return Ok(Verdict::Holding);
        }
        self.count_failing();
        self.verdict()
    }
}

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    /// A step with these `inputs` that is alone on its tick.
    ///
    /// # Errors
    /// As for [`SetMonitor::tick`](super::SetMonitor::tick).
    #[inline(always)]
    pub fn tick(self, inputs: impl Fn(u32) -> u32) -> Result<Verdict, Fault> {
        let letter = if self.is_wide() { 0 } else { inputs(0) };
        self.take_short_cut(letter).unwrap_or_else(|| self.tick_and_open(inputs))
    }

    /// A tick, unless the short cut is closed. If the head of the memory is zero, it is, and nothing
    /// else is read.
    #[inline(always)]
    pub fn take_short_cut(self, letter: u32) -> Option<Result<Verdict, Fault>> {
        self.is_open_to(letter).then(|| SetEngine::new(Lone, self.storage).look_up(letter))
    }

    /// A tick that takes no short cut, but opens it for the next if it can.
    ///
    /// # Errors
    /// As for [`tick`](Self::tick).
    #[inline(always)]
    pub fn tick_and_open(self, inputs: impl Fn(u32) -> u32) -> Result<Verdict, Fault> {
        let outcome = self.tick_in_full(inputs);
        if self.is_flat() && outcome == Ok(Verdict::Holding) {
            self.set_word(SHORT_CUT, header!(self, places.node_mask) + 1);
            self.set_bits(BitSet::Restless, 0, 1);
        }
        outcome
    }

    #[inline(always)]
    fn is_open_to(self, letter: u32) -> bool {
        !self.is_wide() && letter < self.word(SHORT_CUT)
    }

    #[inline(always)]
    pub(super) fn close_short_cut(self) {
        if !self.is_wide() {
            self.set_word(SHORT_CUT, 0);
        }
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
}

//! Moving the machines: along an edge for a step, or for a timer's expiry.

use super::bits::{from_bit, ones};
use super::engine::{SetEngine, SetStorage, Shape, header};
use super::layout::{self, BitSet, Mask, ROLE_SIZE, link, node, register, role};
use crate::log::log;

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    /// The first nodes are the machines' initial states.
    #[inline(always)]
    pub(super) fn reset_machines(self) {
        let node_size = self.cells(2 * (header!(self, places.node_mask) + 1));
        for machine in 0..header!(self, counts.machines) {
            let state = header!(self, places.nodes) + machine * node_size;
            self.set_cell(self.states_at(), machine, state);
        }
        for word in 0..self.machine_words() {
            let restless = self.readers(layout::first_step_row(self.words()), word);
            self.set_bits(BitSet::Restless, word, restless);
        }
    }

    /// One word of the set of machines that read `bit`.
    #[inline(always)]
    fn readers(self, bit: u32, word: u32) -> u32 {
        self.image_word(
            layout::fan_out_at(self.is_wide(), self.words())
                + 4 * (bit * self.machine_words() + word),
        )
    }

    /// Makes the machines that read the `changed` bits of input word `word` take the next step.
    #[inline(always)]
    fn wake_readers(self, word: u32, changed: u32) {
        for machines in 0..self.machine_words() {
            let readers = ones(changed).map(|bit| self.readers(32 * word + bit, machines));
            let restless = readers.fold(self.bits(BitSet::Restless, machines), |all, it| all | it);
            self.set_bits(BitSet::Restless, machines, restless);
        }
    }

    /// Gives a value to a bit that the monitor computes itself, within a step.
    pub(super) fn drive(self, bit: u32, value: bool) {
        let (word, mask) = (self.word_of(bit), 1_u32.wrapping_shl(bit));
        if (self.bits(BitSet::Held, word) & mask != 0) != value {
            self.set_bit(BitSet::Held, bit, value);
            self.set_bit(BitSet::Latched, bit, value);
            self.wake_readers(word, mask);
        }
    }

    /// A step on the latched inputs, or an idle one.
    #[inline(never)]
    pub(super) fn take_step(self, is_idle: bool) {
        self.run_program(is_idle);
        let mut inputs = self.bits(BitSet::Held, 0);
        if !is_idle {
            inputs = self.bits(BitSet::Latched, 0);
            (0..self.words()).for_each(|word| self.hold_latched(word));
        }
        (0..self.machine_words()).for_each(|word| self.move_machines(word, inputs));
        for word in 0..if self.is_wide() { self.words() } else { 0 } {
            self.replace_bits(BitSet::Held, word, self.mask(Mask::Events, word), 0);
        }
        self.count_failing();
    }

    /// Wakes the readers of what has changed. Wide machines need the events too, until they have moved.
    #[inline(always)]
    fn hold_latched(self, word: u32) {
        let inputs = self.bits(BitSet::Latched, word);
        let signals = inputs & !self.mask(Mask::Events, word);
        self.wake_readers(word, inputs ^ self.bits(BitSet::Held, word));
        self.set_bits(BitSet::Latched, word, signals);
        self.set_bits(BitSet::Held, word, if self.is_wide() { inputs } else { signals });
    }

    /// Steps one word's restless machines in order: compact ones on `inputs`, and wide ones on the
    /// held bits.
    #[inline(always)]
    fn move_machines(self, word: u32, inputs: u32) {
        let node_mask = header!(self, places.node_mask);
        let word_with =
            |bit| if self.is_wide() { self.bits(BitSet::Held, bit / 32) } else { inputs };
        let was_failing = self.bits(BitSet::Failing, word);
        let take = |machines: u32| {
            self.replace_bits(BitSet::Restless, word, machines, 0);
            self.replace_bits(BitSet::Failing, word, machines, 0);
            machines
        };
        let mut waiting = take(self.bits(BitSet::Restless, word));
        while let Some(position) = ones(waiting).next() {
            let machine = 32 * word + position;
            waiting &= waiting - 1;
            let mut edge = if self.is_wide() && self.role(machine, role::DELAY) != 0 {
                self.cell(self.states_at(), machine) | self.shift(machine)
            } else {
                self.descend(self.cell(self.states_at(), machine), node_mask, word_with)
            };
            let is_wire = self.is_wide() && machine < header!(self, wide_counts.wires);
            if edge & link::TAG == 0 && !is_wire {
                self.set_cell(self.states_at(), machine, edge);
                continue;
            }
            if edge & link::TEST != 0 {
                edge = self.start_timers_apart(edge);
            }
            if is_wire {
                let first_wire = header!(self, wide_counts.bits) - header!(self, wide_counts.wires);
                self.drive(first_wire + machine, edge & link::OUTPUT != 0);
                edge &= !link::OUTPUT;
                // Its readers come later, so they still take this step.
                waiting |= take(self.bits(BitSet::Restless, word) & !1 << position);
            }
            self.follow(machine, edge, BitSet::Failing, was_failing);
        }
    }

    /// Follows the tests from `node`, and gives the first link that is none. `word_with` gives the
    /// word that has a bit.
    #[inline(always)]
    fn descend(self, mut node: u32, node_mask: u32, word_with: impl Fn(u32) -> u32) -> u32 {
        loop {
            let at = node - self.cells(node::BIT);
            let bit = if self.is_wide() {
                self.storage.image::<2>(at)
            } else {
                self.storage.image::<1>(at)
            };
            let link = self.image_cell(node, from_bit(word_with(bit), bit) & node_mask);
            node = link.wrapping_sub(link::TEST);
            if node & link::KIND != 0 {
                return link;
            }
        }
    }

    /// Moves `machine` along `edge`. If that has an output, the machine joins `failures`. A failure
    /// that lasts is logged when it begins, which its word of `was_failing` tells.
    #[inline(always)]
    pub(super) fn follow(self, machine: u32, edge: u32, failures: BitSet, was_failing: u32) {
        self.set_cell(self.states_at(), machine, edge & !link::TAG);
        if edge & link::RESTLESS != 0 && !self.shape.is_lone() {
            self.set_bit(BitSet::Restless, machine, true);
        }
        if edge & link::OUTPUT != 0 {
            self.set_bit(failures, machine, true);
            if self.shape.is_lone() {
                self.close_short_cut();
            }
            let is_logged = cfg!(all(feature = "defmt", target_os = "none"));
            if is_logged && from_bit(was_failing, machine) & 1 == 0 && self.check_running().is_ok()
            {
                log!(
                    warn,
                    "requirement {} failed by tick {}",
                    self.requirement_of(machine),
                    self.now()
                );
            }
        }
    }

    /// Lets its machine read the expiry of `timer`. An edge with an output is a missed deadline.
    #[inline(always)]
    pub(super) fn read_expiry(self, timer: u32) {
        let machine =
            if self.shape.is_lone() { 0 } else { self.timer(timer, layout::timer::MACHINE) };
        let state = self.cell(self.states_at(), machine);
        let mut edge = self.image_cell(state - self.cells(node::EXPIRY), 0);
        if edge == state && !self.shape.is_lone() {
            return;
        }
        if edge & link::KIND == link::TEST {
            let node_mask = header!(self, places.node_mask);
            edge = self.descend(edge - link::TEST, node_mask, |_| 1_u32.wrapping_shl(timer));
        }
        // Only a forged image starts a timer here.
        if edge & link::TEST == 0 {
            let was_failing = self.bits(BitSet::Failing, self.word_of(machine));
            self.follow(machine, edge, BitSet::Failed, was_failing);
        }
    }

    #[inline(always)]
    pub(super) fn role(self, machine: u32, field: u32) -> u32 {
        self.image_word(header!(self, wide_places.roles) + machine * ROLE_SIZE + field)
    }

    /// Steps a shift register, a ring of its source's last values. Gives the tag of an edge.
    fn shift(self, machine: u32) -> u32 {
        let (ring, delay) = (self.role(machine, role::REGISTER), self.role(machine, role::DELAY));
        let word_at = |position: u32| ring + register::BITS + position / 32 * 4;
        let value_at = |position| self.word(word_at(position)).wrapping_shr(position) & 1;
        let source = self.role(machine, role::SOURCE_BIT);
        let input = self.bits(BitSet::Held, source / 32).wrapping_shr(source) & 1;

        let newest = self.word(ring + register::POSITION);
        let oldest = if newest + 1 == delay { 0 } else { newest + 1 };
        let unsettled = self.word(ring + register::UNSETTLED).saturating_sub(1);
        let unsettled = if input == value_at(newest) { unsettled } else { delay };
        let output = value_at(oldest);
        let flip = (input ^ output).wrapping_shl(oldest);
        self.set_word(word_at(oldest), self.word(word_at(oldest)) ^ flip);
        self.set_word(ring + register::POSITION, oldest);
        self.set_word(ring + register::UNSETTLED, unsettled);
        (output * link::OUTPUT) | if unsettled == 0 { 0 } else { link::RESTLESS }
    }
}

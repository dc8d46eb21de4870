//! Moving the machines: along an edge for a step, or for a timer's expiry.

use super::engine::{SetEngine, SetStorage, Shape, header};
use super::layout::{self, BitSet, ROLE_SIZE, link, node, register, role};
use crate::log::log;

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    /// The first nodes are the machines' initial states.
    #[inline(always)]
    pub(super) fn reset_machines(self) {
        let node_size = self.cells(2 * (header!(self, places.node_mask) + 1));
        for machine in 0..header!(self, counts.machines) {
            let state = header!(self, places.nodes) + machine * node_size;
            self.set_cell(self.states_at(), machine, state);
            self.set_bit(BitSet::Restless, machine, true);
        }
    }

    /// Makes the machines that read the `changed` bits of input word `word` take the next step.
    #[inline(always)]
    pub(super) fn wake_readers(self, word: u32, changed: u32) {
        let (table, row_size) = (layout::fan_out_at(self.words()), 4 * self.machine_words());
        for machines in 0..self.machine_words() {
            let readers =
                |bit| self.image_word(table + (32 * word + bit) * row_size + 4 * machines);
            let restless = self.bits(BitSet::Restless, machines);
            let restless =
                super::engine::ones(changed).fold(restless, |all, bit| all | readers(bit));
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

    /// Steps each restless machine on the held inputs, in order.
    #[inline(always)]
    pub(super) fn run_machines(self, is_tie: bool) {
        let (inputs, node_mask) = (self.bits(BitSet::Held, 0), header!(self, places.node_mask));
        for word in 0..self.machine_words() {
            let mut waiting = self.bits(BitSet::Restless, word);
            let (mut restless, mut failing) = (0, self.bits(BitSet::Failing, word) & !waiting);
            while waiting != 0 {
                let position = waiting.trailing_zeros();
                let (machine, bit) = (32 * word + position, 1 << position);
                waiting ^= bit;
                let edge = if self.is_wide() && self.role(machine, role::DELAY) != 0 {
                    self.shift(machine)
                } else {
                    let word_with = |bit: u32| match self.is_wide() {
                        true => self.bits(BitSet::Held, bit / 32),
                        false => inputs,
                    };
                    let link =
                        self.descend(self.cell(self.states_at(), machine), node_mask, word_with);
                    let link = self.start_timers(link, is_tie);
                    self.set_cell(self.states_at(), machine, link & !link::TAG);
                    link
                };
                if edge & link::RESTLESS != 0 {
                    restless |= bit;
                }
                if self.is_wide() && machine < header!(self, counts.wires) {
                    let wire = header!(self, counts.bits) - header!(self, counts.wires) + machine;
                    self.drive(wire, edge & link::OUTPUT != 0);
                    // Its readers come later, so they still take this step.
                    let woken = self.bits(BitSet::Restless, word) & !(bit | (bit - 1));
                    (waiting, failing) = (waiting | woken, failing & !woken);
                } else if edge & link::OUTPUT != 0 {
                    failing |= bit;
                    self.log_failure(machine);
                }
            }
            self.set_bits(BitSet::Restless, word, restless);
            self.set_bits(BitSet::Failing, word, failing);
        }
    }

    /// Follows the tests from `node`, and gives the first link that is none. `word_with` gives the
    /// word that has a bit.
    #[inline(always)]
    fn descend(self, mut node: u32, node_mask: u32, word_with: impl Fn(u32) -> u32) -> u32 {
        loop {
            let at = node + self.cells(node::BIT);
            let bit = if self.is_wide() {
                self.storage.image::<2>(at)
            } else {
                self.storage.image::<1>(at)
            };
            let branch = word_with(bit).wrapping_shr(bit) & node_mask;
            node = self.image_cell(node, node::BRANCHES + branch) ^ link::TEST;
            if node & link::KIND != 0 {
                return node ^ link::TEST;
            }
        }
    }

    /// Lets `machine` read the expiry of its `timer`. An edge with an output is a missed deadline.
    #[inline(always)]
    pub(super) fn read_expiry(self, machine: u32, timer: u32) {
        let mut edge = self.image_cell(self.cell(self.states_at(), machine), node::EXPIRY);
        if edge & link::KIND == link::TEST {
            let node_mask = header!(self, places.node_mask);
            edge = self.descend(edge - link::TEST, node_mask, |_| 1_u32.wrapping_shl(timer));
        }
        // Only a forged image starts a timer here.
        if edge & link::TEST == 0 {
            self.set_cell(self.states_at(), machine, edge & !link::TAG);
            let (word, bit) = (self.word_of(machine), 1_u32.wrapping_shl(machine));
            if edge & link::RESTLESS != 0 {
                self.replace_bits(BitSet::Restless, word, 0, bit);
            }
            if edge & link::OUTPUT != 0 {
                self.replace_bits(BitSet::Failed, word, 0, bit);
                self.log_failure(machine);
            }
        }
    }

    /// A failure that lasts is logged when it begins.
    #[inline(always)]
    fn log_failure(self, machine: u32) {
        let has_failed = |set| self.bits(set, self.word_of(machine)).wrapping_shr(machine) & 1 == 1;
        if cfg!(all(feature = "defmt", target_os = "none")) && !has_failed(BitSet::Failing) {
            let (requirement, now) = (self.requirement_of(machine), self.word(layout::clock::NOW));
            log!(warn, "requirement {} failed by tick {}", requirement, now);
        }
    }

    #[inline(always)]
    pub(super) fn role(self, machine: u32, field: u32) -> u32 {
        self.image_word(header!(self, places.roles) + machine * ROLE_SIZE + field)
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

//! What a caller can ask a set monitor between steps.

use super::bits::ones;
use super::engine::{SetEngine, SetStorage, Shape, header, phase};
use super::layout::{BitSet, node, role, timer};

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    /// The requirements `32 * word` and up that failed during the last call, one a bit.
    pub fn failed(self, word: u32) -> u32 {
        if !self.is_wide() {
            return if word == 0 { self.bits(BitSet::Failed, 0) } else { 0 };
        }
        let requirements = self.members(BitSet::Failed).map(|machine| self.requirement_of(machine));
        requirements.filter(|it| it / 32 == word).fold(0, |all, it| all | 1_u32.wrapping_shl(it))
    }

    /// The first tick on which anything can happen without a new step, if there is one.
    pub fn next(self) -> Option<u32> {
        let (now, due) = (self.now(), self.due());
        let has_timer = self.members(BitSet::Armed).next().is_some();
        match self.phase() {
            phase::STEPPED | phase::TIED if self.is_restless() && due != now => {
                Some(now.wrapping_add(1))
            }
            ..=phase::OPEN if self.is_restless() => Some(now),
            ..=phase::OPEN => has_timer.then_some(due),
            _ => None,
        }
    }

    /// Whether a deadline of `requirement` is running.
    pub fn is_open(self, requirement: u32) -> bool {
        let waits = |timer| {
            self.timer(timer, timer::FLAGS) & timer::IS_OBLIGATION != 0
                && self.requirement_of(self.timer(timer, timer::MACHINE)) == requirement
        };
        self.has_state(requirement, node::OPEN) || self.members(BitSet::Armed).any(waits)
    }

    /// Whether an open-ended obligation of `requirement` is waiting.
    pub fn is_pending(self, requirement: u32) -> bool {
        self.has_state(requirement, node::PENDING)
    }

    fn has_state(self, requirement: u32, flag: u32) -> bool {
        let flags = |machine| self.storage.image::<1>(self.cell(self.states_at(), machine) - 1);
        (0..header!(self, counts.machines)).any(|machine| {
            self.requirement_of(machine) == requirement && flags(machine) & flag != 0
        })
    }

    pub(super) fn requirement_of(self, machine: u32) -> u32 {
        if self.is_wide() { self.role(machine, role::REQUIREMENT) } else { machine }
    }

    fn members(self, set: BitSet) -> impl Iterator<Item = u32> {
        (0..self.words())
            .flat_map(move |word| ones(self.bits(set, word)).map(move |bit| 32 * word + bit))
    }
}

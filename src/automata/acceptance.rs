//! Acceptance conditions on infinite runs, as HOA writes them.

use std::ops::{BitAnd, BitOr, BitOrAssign};

/// A set of acceptance sets: bit `i` says that a state or transition belongs to set `i`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Marks(pub u64);

impl Marks {
    /// The most acceptance sets in one automaton.
    pub const MAX_SETS: u32 = u64::BITS;
    /// In no set.
    pub const NONE: Self = Self(0);
    /// In set 0, the only one of a Büchi automaton.
    pub const BUCHI: Self = Self(1);

    /// In `set` alone.
    pub const fn only(set: u32) -> Self {
        Self(1 << set)
    }

    /// In [`BUCHI`](Self::BUCHI) if `accepting`, else in no set.
    pub const fn buchi(accepting: bool) -> Self {
        Self(accepting as u64)
    }

    /// Whether `set` is among them.
    pub const fn contains(self, set: u32) -> bool {
        self.0 >> set & 1 == 1
    }

    /// The sets, in order.
    pub fn sets(self) -> impl Iterator<Item = u32> {
        (0..Self::MAX_SETS - self.0.leading_zeros()).filter(move |&set| self.contains(set))
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Marks {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// A positive Boolean formula over the sets that a run visits infinitely often.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Acceptance {
    /// The set is visited infinitely often.
    Inf(u32),
    /// The set is visited finitely often.
    Fin(u32),
    /// Every part holds. With no parts this is HOA's `t`.
    All(Vec<Acceptance>),
    /// Some part holds. With no parts this is HOA's `f`.
    Any(Vec<Acceptance>),
}

impl Acceptance {
    /// Every infinite run is accepting.
    pub const ALWAYS: Self = Self::All(Vec::new());
    /// No run is accepting.
    pub const NEVER: Self = Self::Any(Vec::new());
    /// Set 0 is visited infinitely often.
    pub const BUCHI: Self = Self::Inf(0);

    /// Whether a run that visits exactly the sets `recurring` infinitely often is accepting.
    pub fn holds(&self, recurring: Marks) -> bool {
        match self {
            Self::Inf(set) => recurring.contains(*set),
            Self::Fin(set) => !recurring.contains(*set),
            Self::All(parts) => parts.iter().all(|part| part.holds(recurring)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(recurring)),
        }
    }
}

//! Acceptance conditions on infinite runs, as HOA writes them.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use crate::{Error, Result};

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
        (0..self.span()).filter(move |&set| self.contains(set))
    }

    /// One more than the highest set.
    pub const fn span(self) -> u32 {
        Self::MAX_SETS - self.0.leading_zeros()
    }

    /// Those that are not among `other`.
    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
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
        self.holds_given(recurring, recurring)
    }

    /// The formula's value when `Inf` is true of the sets `inf`, and `Fin` false of the sets `fin`.
    pub(super) fn holds_given(&self, inf: Marks, fin: Marks) -> bool {
        match self {
            Self::Inf(set) => inf.contains(*set),
            Self::Fin(set) => !fin.contains(*set),
            Self::All(parts) => parts.iter().all(|part| part.holds_given(inf, fin)),
            Self::Any(parts) => parts.iter().any(|part| part.holds_given(inf, fin)),
        }
    }

    /// The sets that the formula mentions.
    pub fn sets(&self) -> Marks {
        match self {
            Self::Inf(set) | Self::Fin(set) => Marks::only(*set),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().fold(Marks::NONE, |sets, part| sets | part.sets())
            }
        }
    }

    /// Whether it only asks that each of its sets recur, as `t` and Büchi acceptance do too.
    pub(super) fn is_generalized_buchi(&self) -> bool {
        match self {
            Self::Inf(_) => true,
            Self::Fin(_) | Self::Any(_) => false,
            Self::All(parts) => parts.iter().all(Self::is_generalized_buchi),
        }
    }

    /// The condition that holds exactly where this one fails.
    pub(super) fn dual(&self) -> Self {
        match self {
            Self::Inf(set) => Self::Fin(*set),
            Self::Fin(set) => Self::Inf(*set),
            Self::All(parts) => Self::Any(parts.iter().map(Self::dual).collect()),
            Self::Any(parts) => Self::All(parts.iter().map(Self::dual).collect()),
        }
    }

    /// The same condition on sets that are numbered `by` higher.
    pub(super) fn shifted(&self, by: u32) -> Self {
        let shift = |parts: &[Self]| parts.iter().map(|part| part.shifted(by)).collect();
        match self {
            Self::Inf(set) => Self::Inf(set + by),
            Self::Fin(set) => Self::Fin(set + by),
            Self::All(parts) => Self::All(shift(parts)),
            Self::Any(parts) => Self::Any(shift(parts)),
        }
    }

    /// The first of `count` set numbers above all that the formula mentions.
    pub(super) fn fresh_sets(&self, count: u32) -> Result<u32> {
        let (first, limit) = (self.sets().span(), Marks::MAX_SETS);
        if first + count > limit {
            return Err(Error::limit(format!("the work needs more than {limit} acceptance sets")));
        }
        Ok(first)
    }
}

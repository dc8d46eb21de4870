//! What a past operator remembers, and how one step changes that.
//!
//! A memory is the set of coming steps at which what has happened still counts. Two pasts with the
//! same effect thus have the same memory.

use super::dual::Dual;
use crate::spec::rules::Ticks;

/// A past operator with its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Past {
    pub kind: Kind,
    /// What must hold at every step since.
    pub hold: Dual,
    /// What must have happened.
    pub goal: Dual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Since(Ticks),
    /// The goal held at this many of the steps up to `steps` back.
    Count {
        at_least: u32,
        steps: u32,
    },
}

/// Ranges of steps from now, in order. For `Since` they are merged; for `Count` each is one event.
pub(super) type Memory = Vec<Ticks>;

impl Kind {
    /// Whether the operator holds now if its `hold` does.
    pub fn is_carried(self, memory: &[Ticks]) -> bool {
        match self {
            Self::Since(_) => memory.first().is_some_and(|range| range.low == 0),
            Self::Count { at_least, .. } => memory.len() >= at_least as usize,
        }
    }

    /// Whether it holds now if its `goal` does.
    pub fn is_within_reach(self, memory: &[Ticks]) -> bool {
        match self {
            Self::Since(window) => window.low == 0,
            Self::Count { at_least, .. } => memory.len() + 1 >= at_least as usize,
        }
    }

    /// The memory of the next step, given the truth of the operands at this one.
    pub fn advance(self, memory: &[Ticks], hold: bool, goal: bool) -> Memory {
        let mut ranges = if hold { memory.to_vec() } else { Vec::new() };
        match (self, ranges.last_mut()) {
            _ if !goal => {}
            (Self::Since(window), Some(last))
                if last.high.is_none_or(|end| end + 1 >= window.low) =>
            {
                last.high = window.high;
            }
            (Self::Since(window), _) => ranges.push(window),
            (Self::Count { at_least, steps }, _) => {
                ranges.push(Ticks { low: 0, high: Some(steps) });
                ranges.drain(..ranges.len().saturating_sub(at_least as usize));
            }
        }
        let later =
            |Ticks { low, high }| Ticks { low: low.saturating_sub(1), high: high.map(|it| it - 1) };
        ranges.into_iter().filter(|range| range.high != Some(0)).map(later).collect()
    }
}

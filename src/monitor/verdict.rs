//! What a monitor says about the trace so far.

/// The judgement of a finite trace. Verdicts compare from best to worst, as they are listed; their
/// numbers are those of images and of C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u32)]
pub enum Verdict {
    /// Every continuation is accepted. Final.
    Satisfied = 2,
    /// Undecided, and no open-ended obligation is waiting.
    Holding = 0,
    /// Undecided, and an open-ended obligation is waiting.
    Pending = 1,
    /// No continuation is accepted. Final.
    Violated = 3,
}

impl Verdict {
    /// The verdict whose number is the lowest two bits of `code`.
    #[inline]
    pub(crate) const fn from_code(code: u32) -> Self {
        match code & 3 {
            0 => Self::Holding,
            1 => Self::Pending,
            2 => Self::Satisfied,
            _ => Self::Violated,
        }
    }

    /// Whether no further event can change it.
    pub const fn is_final(self) -> bool {
        matches!(self, Self::Satisfied | Self::Violated)
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Satisfied => "satisfied",
            Self::Holding => "holding",
            Self::Pending => "pending",
            Self::Violated => "violated",
        }
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Self) -> core::cmp::Ordering {
        let rank = |verdict: &Self| (*verdict != Self::Satisfied, *verdict as u8);
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// Why a monitor has no verdict. It stays until the monitor is reset. The numbers are those of C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u32)]
pub enum Fault {
    /// A letter is outside the alphabet.
    #[error("a letter is not in the alphabet")]
    BadLetter = 4,
    /// The counter would have passed `u32::MAX`.
    #[error("the 32-bit counter overflowed")]
    Overflow = 5,
    /// The monitor is zeroed memory, which only C can arrange.
    #[error("the monitor was never initialised")]
    NotReady = 7,
    /// A set's monitor was given less memory than its model needs.
    #[error("the monitor's memory is too small")]
    MemoryTooSmall = 12,
    /// A stamp is before the last one, or 2³¹ ticks or more after it.
    #[error("the clock went back")]
    ClockWentBack = 22,
    /// A delay has more changes under way than its queue holds.
    #[error("a timer's queue is full")]
    QueueFull = 23,
    /// A requirement's arithmetic overflowed, or divided by zero.
    #[error("arithmetic overflowed or divided by zero")]
    Arithmetic = 24,
    /// A set has no such signal or value, a number is NaN, or ticks and stamps were mixed.
    #[error("an input is not one that the requirements allow")]
    BadInput = 25,
    /// A Mealy machine was learned from logs, none of which showed this step. It is no violation.
    #[error("no log showed this step")]
    Unobserved = 26,
}

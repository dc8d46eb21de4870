//! What a monitor says about the trace so far.

/// The judgement of a finite trace, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Verdict {
    /// Every continuation is accepted. Final.
    Satisfied,
    /// Undecided, and no open-ended obligation is waiting.
    Holding,
    /// Undecided, and an open-ended obligation is waiting.
    Pending,
    /// No continuation is accepted. Final.
    Violated,
}

impl Verdict {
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

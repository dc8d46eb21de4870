//! Real-time one-counter automata (Fahmy and Roos, section 2).

use super::shape::{check_length, check_state};
use super::{Letter, ShapeError, State};

/// What a transition does to the counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Instruction {
    /// Leaves it as it is.
    Nop = 0,
    /// Adds one.
    Inc = 1,
    /// Subtracts one. At zero the word is rejected for ever.
    Dec = 2,
    /// Sets it to zero.
    Reset = 3,
}

impl Instruction {
    /// The counter afterwards, or `None` for a decrement at zero.
    ///
    /// # Errors
    /// If the counter would pass `u32::MAX`.
    #[inline]
    pub const fn apply(self, counter: u32) -> Result<Option<u32>, Overflow> {
        match self {
            Self::Nop => Ok(Some(counter)),
            Self::Inc if counter == u32::MAX => Err(Overflow),
            Self::Inc => Ok(Some(counter + 1)),
            Self::Dec => Ok(counter.checked_sub(1)),
            Self::Reset => Ok(Some(0)),
        }
    }
}

/// Where the counter stands, which is all that a transition can test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Zone {
    /// At zero.
    Zero = 0,
    /// Above zero, and below the capacity if there is one.
    Between = 1,
    /// At the capacity.
    Full = 2,
}

impl Zone {
    /// Each of them, from the bottom up.
    pub const ALL: [Self; 3] = [Self::Zero, Self::Between, Self::Full];

    /// That of `counter`. A `capacity` of 0 stands for none.
    #[inline]
    pub const fn of(counter: u32, capacity: u32) -> Self {
        match counter {
            0 => Self::Zero,
            _ if counter == capacity => Self::Full,
            _ => Self::Between,
        }
    }

    /// Whether `instruction` can be carried out here: not a decrement at zero, nor an increment at
    /// the capacity.
    #[inline]
    pub const fn allows(self, instruction: Instruction) -> bool {
        !matches!(
            (self, instruction),
            (Self::Zero, Instruction::Dec) | (Self::Full, Instruction::Inc)
        )
    }
}

/// The counter would have passed `u32::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("the 32-bit counter overflowed")]
pub struct Overflow;

/// The effect of a transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Action {
    /// The control state reached.
    pub target: State,
    /// The change to the counter.
    pub instruction: Instruction,
}

/// An optional [`Action`] packed as `(target + 1) * 4 + instruction`, so that zero rejects and
/// C can fill a table with plain integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Rule(pub u32);

impl Rule {
    /// No transition: the word is rejected for ever.
    pub const REJECT: Self = Self(0);

    /// The rule that goes to `target`, which is below 2³⁰ − 1.
    pub const fn new(target: State, instruction: Instruction) -> Self {
        Self(target.0.wrapping_add(1) << 2 | instruction as u32)
    }

    /// What the rule does, or `None` if it rejects.
    #[inline]
    pub fn action(self) -> Option<Action> {
        let instruction = match self.0 & 3 {
            0 => Instruction::Nop,
            1 => Instruction::Inc,
            2 => Instruction::Dec,
            _ => Instruction::Reset,
        };
        Some(Action { target: State((self.0 >> 2).checked_sub(1)?), instruction })
    }

    /// The configuration that the rule leads to when the counter is `counter`.
    ///
    /// # Errors
    /// If the counter would pass `u32::MAX`.
    #[inline]
    pub fn apply(self, counter: u32) -> Result<Option<Configuration>, Overflow> {
        let Some(Action { target, instruction }) = self.action() else { return Ok(None) };
        Ok(instruction.apply(counter)?.map(|counter| Configuration { state: target, counter }))
    }
}

/// A control state and a value of the counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Configuration {
    /// The control state.
    pub state: State,
    /// The counter.
    pub counter: u32,
}

/// A deterministic one-counter automaton with a zero test, which accepts by final state alone.
///
/// ```
/// use lariat::model::{Instruction, Letter, OneCounter, Rule, State};
///
/// // Letter 1 never outnumbers letter 0.
/// let [up, down] = [Instruction::Inc, Instruction::Dec].map(|step| Rule::new(State(0), step));
/// let rules = [up, up, Rule::REJECT, down];
/// let credits = OneCounter::new(2, State(0), &rules, &[true])?;
/// assert_eq!(credits.accepts(&[0, 1].map(Letter)), Ok(true));
/// assert_eq!(credits.accepts(&[0, 1, 1].map(Letter)), Ok(false));
/// # Ok::<(), lariat::model::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct OneCounter<'a> {
    pub(crate) letters: usize,
    pub(crate) initial: State,
    pub(crate) rules: &'a [Rule],
    pub(crate) accepting: &'a [bool],
    /// 0 if the counter has none.
    pub(crate) capacity: u32,
    /// With a capacity, the rule there for each state and letter. None of them increments.
    pub(crate) full: &'a [Rule],
}

impl<'a> OneCounter<'a> {
    /// On letter `a`, state `q` follows `rules[(q * letters + a) * 2]` when the counter is zero,
    /// and the next entry when it is not. `accepting` has an entry a state.
    ///
    /// # Errors
    /// If a table has the wrong length, or names a state that does not exist.
    pub fn new(
        letters: usize,
        initial: State,
        rules: &'a [Rule],
        accepting: &'a [bool],
    ) -> Result<Self, ShapeError> {
        check_length(rules.len(), accepting.len().saturating_mul(letters).saturating_mul(2))?;
        check_state(initial, accepting.len())?;
        let mut actions = rules.iter().filter_map(|rule| rule.action());
        actions.try_for_each(|action| check_state(action.target, accepting.len()))?;
        Ok(Self { letters, initial, rules, accepting, capacity: 0, full: &[] })
    }

    /// The size of the alphabet.
    pub const fn letter_count(&self) -> usize {
        self.letters
    }

    /// The number of control states.
    pub const fn state_count(&self) -> usize {
        self.accepting.len()
    }

    /// The initial state, with the counter at zero.
    pub const fn start(&self) -> Configuration {
        Configuration { state: self.initial, counter: 0 }
    }

    /// Whether `state` is final.
    #[inline]
    pub fn is_accepting(&self, state: State) -> bool {
        self.accepting.get(state.index()) == Some(&true)
    }

    /// The zone in which `counter` lies.
    #[inline]
    pub const fn zone(&self, counter: u32) -> Zone {
        Zone::of(counter, self.capacity)
    }

    /// The rule of `state` for `letter` in `zone`. Without a capacity, those at the top reject.
    #[inline]
    pub fn rule_in(&self, state: State, letter: Letter, zone: Zone) -> Rule {
        if zone != Zone::Full {
            return self.rule(state, letter, zone == Zone::Between);
        }
        let rule =
            self.full.get(state.index().wrapping_mul(self.letters).wrapping_add(letter.index()));
        rule.copied().filter(|_| letter.index() < self.letters).unwrap_or(Rule::REJECT)
    }

    /// The rule of `state` for `letter`, below any capacity. A state or letter that does not exist rejects.
    #[inline]
    pub fn rule(&self, state: State, letter: Letter, nonzero: bool) -> Rule {
        let cell = state.index().wrapping_mul(self.letters).wrapping_add(letter.index());
        let rule = self.rules.get(cell.wrapping_mul(2) | usize::from(nonzero));
        rule.copied().filter(|_| letter.index() < self.letters).unwrap_or(Rule::REJECT)
    }

    /// The configuration after `letter`, or `None` if the word is rejected for ever.
    ///
    /// # Errors
    /// If the counter would pass `u32::MAX`.
    #[inline]
    pub fn step(
        &self,
        from: Configuration,
        letter: Letter,
    ) -> Result<Option<Configuration>, Overflow> {
        self.rule_in(from.state, letter, self.zone(from.counter)).apply(from.counter)
    }

    /// The configuration after `word`, or `None` if it is rejected for ever.
    ///
    /// # Errors
    /// If the counter would pass `u32::MAX`.
    pub fn run(
        &self,
        mut at: Configuration,
        word: &[Letter],
    ) -> Result<Option<Configuration>, Overflow> {
        for &letter in word {
            let Some(next) = self.step(at, letter)? else { return Ok(None) };
            at = next;
        }
        Ok(Some(at))
    }

    /// Whether `word` ends in a final state.
    ///
    /// # Errors
    /// If the counter would pass `u32::MAX`.
    pub fn accepts(&self, word: &[Letter]) -> Result<bool, Overflow> {
        Ok(self.run(self.start(), word)?.is_some_and(|end| self.is_accepting(end.state)))
    }
}

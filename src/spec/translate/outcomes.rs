//! Sets of choices, each stored once, and the budget for a translation.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::choice::{Choice, keep_easiest};
use super::formula::{Formula, Formulas};
use crate::automata::Marks;
use crate::budget::Budget;
use crate::memory::Growth;
use crate::{Error, Remedy, Result};

/// The most elementary steps in translating one formula, which is about a second's work.
const MAX_STEPS: u64 = 200_000_000;

/// The steps that it costs to allocate a choice: a rough ratio to the time of one comparison of
/// obligations, which also bounds memory.
pub(super) const STEPS_PER_CHOICE: usize = 50;

/// The number of a set of choices, one of which the rest of the word must meet. It serves as the
/// leaf of a diagram: 0 has no choice, and 1 has the choice that asks for nothing.
pub(super) type Outcome = u32;

pub(super) struct Outcomes<'a> {
    pub formulas: &'a mut Formulas,
    sets: IndexSet<Vec<Choice>, FxBuildHasher>,
    budget: Budget,
    growth: Growth,
}

impl<'a> Outcomes<'a> {
    pub const MET: Outcome = 1;

    pub fn new(formulas: &'a mut Formulas) -> Self {
        let sets = [Vec::new(), vec![Choice::default()]].into_iter().collect();
        Self { formulas, sets, budget: Budget::new(MAX_STEPS), growth: Growth::default() }
    }

    pub fn choices(&self, outcome: Outcome) -> &[Choice] {
        &self.sets[outcome as usize]
    }

    /// The easiest of `choices`.
    pub fn any(&mut self, mut choices: Vec<Choice>) -> Result<Outcome> {
        let (count, width) = (choices.len(), width(&choices));
        self.pay(count.saturating_mul(STEPS_PER_CHOICE + width + count * (width + 1)))?;
        keep_easiest(&mut choices, self.formulas);
        choices.shrink_to_fit();
        Ok(self.sets.insert_full(choices).0 as Outcome)
    }

    /// The one choice that asks for `formula`.
    pub fn asking(&mut self, formula: Formula, postponed: Marks) -> Result<Outcome> {
        let obligations = self.formulas.conjuncts(&formula).to_vec();
        self.pay(obligations.len().pow(2))?;
        let choice = Choice::default().join(&Choice { postponed, obligations }, self.formulas)?;
        self.any(Vec::from_iter(choice))
    }

    pub fn either(&mut self, left: Outcome, right: Outcome) -> Result<Outcome> {
        self.any([self.choices(left), self.choices(right)].concat())
    }

    pub fn both(&mut self, left: Outcome, right: Outcome) -> Result<Outcome> {
        let [left, right] = [left, right].map(|it| it as usize);
        let (count, widths) = (
            self.sets[left].len() * self.sets[right].len(),
            [left, right].map(|it| width(&self.sets[it])),
        );
        self.pay(count.saturating_mul(STEPS_PER_CHOICE + 2 * widths[0] * widths[1]))?;
        let mut choices = Vec::with_capacity(count);
        for a in &self.sets[left] {
            for b in &self.sets[right] {
                let (a, b) =
                    if a.obligations.len() < b.obligations.len() { (b, a) } else { (a, b) };
                choices.extend(a.join(b, self.formulas)?);
            }
        }
        self.any(choices)
    }

    /// Leaves the choice for later. Otherwise the open choices of a bounded formula that is asked
    /// for at every step would be multiplied out.
    pub fn as_one_choice(&mut self, outcome: Outcome) -> Result<Outcome> {
        let choices = &self.sets[outcome as usize];
        if choices.len() < 2 {
            return Ok(outcome);
        }
        let ways = choices.iter().map(|it| self.formulas.and(it.obligations.iter().copied()));
        let ways = ways.collect::<Result<Vec<_>>>()?;
        let either = self.formulas.or(ways)?;
        self.asking(either, Marks::NONE)
    }

    #[inline]
    pub fn pay(&mut self, steps: usize) -> Result<()> {
        let exhausted = || too_large(format_args!("{MAX_STEPS} steps of translation"));
        self.budget.spend(steps as u64, exhausted)?;
        // A step stores about a byte, and the tables need room to double.
        self.growth.check((MAX_STEPS - self.budget.left()) as usize)
    }
}

/// The most obligations in one of `choices`.
fn width(choices: &[Choice]) -> usize {
    choices.iter().map(|choice| choice.obligations.len()).max().unwrap_or(0)
}

pub(super) fn too_large(limit: std::fmt::Arguments<'_>) -> Error {
    Error::limit(format!("the formula's automaton passes the limit of {limit}")).with_remedy(
        Remedy::Monitor,
        "an automaton's size multiplies across requirements, and doubles with each step of delay in \
         X[n] or F[n:m]; a monitor with timers has no such cost",
    )
}

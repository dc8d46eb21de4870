//! Expanding a formula into what it asks of the current letter and of the rest of the word.
//!
//! The rules are Couvreur's: `a U b` is `b`, or `a` and `a U b` again with a note that it was put
//! off. Cases are kept disjoint, so a choice that an easier one makes needless on some letter is
//! dropped on that letter. That alone makes most requirements deterministic.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::choice::{Choice, keep_easiest};
use super::formula::{Formula, Formulas, Shape};
use crate::automata::{Guard, Marks};
use crate::budget::Budget;
use crate::{Error, Result};

/// The most elementary steps in translating one formula, which is about a second's work.
const MAX_STEPS: u64 = 200_000_000;

/// The steps that it costs to allocate a choice, or to compute a guard that is not yet known. Both
/// are rough ratios to the time of one comparison of obligations.
const STEPS_PER_CHOICE: usize = 30;
const STEPS_PER_GUARD: usize = 400;

/// Guards that partition the alphabet, each with the choices that its letters leave.
pub(super) type Cases = Rc<[(Guard, Vec<Choice>)]>;

pub(super) struct Expander<'a> {
    pub formulas: &'a mut Formulas,
    expanded: FxHashMap<Formula, Cases>,
    /// The `U` formulas met, each of which has an acceptance set.
    untils: IndexSet<Formula, FxBuildHasher>,
    budget: Budget,
    newest_guard: Guard,
}

impl<'a> Expander<'a> {
    pub fn new(formulas: &'a mut Formulas) -> Self {
        let (expanded, untils) = Default::default();
        Self {
            formulas,
            expanded,
            untils,
            budget: Budget::new(MAX_STEPS),
            newest_guard: Guard::ALWAYS,
        }
    }

    pub fn until_count(&self) -> u32 {
        self.untils.len() as u32
    }

    /// The sets of the `U` formulas that some of `choices` has to meet.
    pub fn awaited(&self, choices: &[Choice]) -> Marks {
        let obligations = || choices.iter().flat_map(|choice| &choice.obligations);
        let is_awaited =
            |until| obligations().any(|&obligation| self.formulas.implies(obligation, until));
        let sets = self.untils.iter().zip(0..).filter(|&(&until, _)| is_awaited(until));
        sets.fold(Marks::NONE, |awaited, (_, set)| awaited | Marks::only(set))
    }

    /// The cases in which one of `choices` is met.
    pub fn any_of(&mut self, choices: &[Choice]) -> Result<Cases> {
        choices.iter().try_fold(whatever_the_letter(None), |cases, choice| {
            let more = self.all_of(&choice.obligations)?;
            self.either(&cases, &more)
        })
    }

    fn all_of(&mut self, parts: &[Formula]) -> Result<Cases> {
        parts.iter().try_fold(whatever_the_letter(Some(Choice::default())), |cases, &part| {
            let more = self.expand(part)?;
            self.both(&cases, &more)
        })
    }

    fn expand(&mut self, formula: Formula) -> Result<Cases> {
        if let Some(cases) = self.expanded.get(&formula) {
            return Ok(Rc::clone(cases));
        }
        let cases = match self.formulas.shape(formula).clone() {
            Shape::Letter(guard) => {
                let others = self.formulas.guards.not(guard)?;
                Rc::from([(guard, vec![Choice::default()]), (others, Vec::new())])
            }
            Shape::And(parts) => self.all_of(&parts)?,
            Shape::Or(parts) => {
                let alone = |part| Choice { obligations: vec![part], ..Choice::default() };
                self.any_of(&Vec::from_iter(parts.into_iter().map(alone)))?
            }
            Shape::Next(steps, a) => self.later(Shape::Next(steps - 1, a), Marks::NONE),
            Shape::Within(0, a) | Shape::Throughout(0, a) => self.expand(a)?,
            Shape::Within(steps, a) => {
                let later = self.later(Shape::Within(steps - 1, a), Marks::NONE);
                self.expand(a).and_then(|now| self.either(&now, &later))?
            }
            Shape::Throughout(steps, a) => {
                let later = self.later(Shape::Throughout(steps - 1, a), Marks::NONE);
                self.expand(a).and_then(|now| self.both(&now, &later))?
            }
            again @ Shape::Until(a, b) => {
                let later = self.acceptance_set(formula).map(|set| self.later(again, set))?;
                let waiting = self.expand(a).and_then(|a| self.both(&a, &later))?;
                self.expand(b).and_then(|b| self.either(&b, &waiting))?
            }
            again @ Shape::Release(a, b) => {
                let later = self.later(again, Marks::NONE);
                let released = self.expand(a).and_then(|a| self.either(&a, &later))?;
                self.expand(b).and_then(|b| self.both(&b, &released))?
            }
        };
        self.expanded.insert(formula, Rc::clone(&cases));
        Ok(cases)
    }

    fn later(&mut self, shape: Shape, postponed: Marks) -> Cases {
        let formula = self.formulas.make(shape);
        let obligations = self.formulas.conjuncts(&formula).to_vec();
        whatever_the_letter(Some(Choice { postponed, obligations }))
    }

    fn acceptance_set(&mut self, until: Formula) -> Result<Marks> {
        match self.untils.insert_full(until).0 as u32 {
            set @ ..Marks::MAX_SETS => Ok(Marks::only(set)),
            limit => Err(Error::limit(format!(
                "the formula passes the limit of {limit} unbounded eventualities"
            ))),
        }
    }

    fn both(&mut self, left: &Cases, right: &Cases) -> Result<Cases> {
        self.combine(
            left,
            right,
            |a, b| a * b,
            |left, right, formulas| {
                left.iter().flat_map(|a| right.iter().map(|b| a.join(b, formulas))).collect()
            },
        )
    }

    fn either(&mut self, left: &Cases, right: &Cases) -> Result<Cases> {
        self.combine(left, right, |a, b| a + b, |left, right, _| [left, right].concat())
    }

    /// Overlays two partitions. `merge` gives a region's choices, and `count` their number.
    fn combine(
        &mut self,
        left: &Cases,
        right: &Cases,
        count: fn(usize, usize) -> usize,
        merge: fn(&[Choice], &[Choice], &Formulas) -> Vec<Choice>,
    ) -> Result<Cases> {
        let mut regions = IndexMap::<_, _, FxBuildHasher>::default();
        for ((a, left), (b, right)) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            let guard = self.formulas.guards.and(*a, *b)?;
            if guard == Guard::NEVER {
                self.pay(1)?;
                continue;
            }
            let count = count(left.len(), right.len()) + 1;
            let width = left.iter().chain(right).map(|c| c.obligations.len()).max().unwrap_or(0);
            self.pay(count.saturating_mul(STEPS_PER_CHOICE + (count + width) * (width + 1)))?;
            let mut choices = merge(left, right, self.formulas);
            keep_easiest(&mut choices, self.formulas);
            let region = regions.entry(choices).or_insert(Guard::NEVER);
            *region = self.formulas.guards.or(*region, guard)?;
            let newest = self.newest_guard.max(guard).max(*region);
            self.pay((newest.index() - self.newest_guard.index()) * STEPS_PER_GUARD)?;
            self.newest_guard = newest;
        }
        Ok(regions.into_iter().map(|(choices, guard)| (guard, choices)).collect())
    }

    fn pay(&mut self, steps: usize) -> Result<()> {
        let exhausted = || too_large(format_args!("{MAX_STEPS} steps of translation"));
        self.budget.spend(steps as u64, exhausted)
    }
}

fn whatever_the_letter(choice: Option<Choice>) -> Cases {
    Rc::from([(Guard::ALWAYS, Vec::from_iter(choice))])
}

pub(super) fn too_large(limit: std::fmt::Arguments<'_>) -> Error {
    Error::limit(format!("the formula's automaton passes the limit of {limit}")).with_help(
        "sizes multiply across requirements, and double with each step of delay in X[n] or F[n:m]; \
         give each requirement its own monitor, or begin its window at 0",
    )
}

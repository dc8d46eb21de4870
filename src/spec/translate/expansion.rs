//! Expanding a formula into what it asks of the current letter and of the rest of the word.
//!
//! The rules are Couvreur's: `a U b` is `b`, or `a` and `a U b` again with a note that it was put
//! off. Cases are kept disjoint, so a choice that an easier one makes needless on some letter is
//! dropped on that letter. That alone makes most requirements deterministic.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::choice::{Choice, Choices, keep_easiest};
use super::formula::{Formula, Formulas, Operators, Shape};
use super::past::{Memory, Past};
use crate::automata::{Guard, Marks};
use crate::budget::Budget;
use crate::{Error, Remedy, Result};

/// The most elementary steps in translating one formula, which is about a second's work.
const MAX_STEPS: u64 = 200_000_000;

/// The steps that it costs to allocate a choice, or to compute a guard that is not yet known. Both
/// are rough ratios to the time of one comparison of obligations.
const STEPS_PER_CHOICE: usize = 30;
const STEPS_PER_GUARD: usize = 400;

/// Guards that partition the alphabet, each with the choices that its letters leave.
pub(super) type Cases = Rc<[(Guard, Vec<Choice>)]>;

/// The memory of each past operator that matters, by its number.
pub(super) type Memories = Vec<(usize, Memory)>;

pub(super) struct Expander<'a> {
    pub formulas: &'a mut Formulas,
    style: Choices,
    expanded: FxHashMap<Formula, Cases>,
    /// Those of the state that is being expanded.
    memories: Memories,
    /// The expansions that depend on them.
    recalled: FxHashMap<Formula, Cases>,
    /// The `U` formulas met, each of which has an acceptance set.
    untils: IndexSet<Formula, FxBuildHasher>,
    budget: Budget,
    newest_guard: Guard,
}

impl<'a> Expander<'a> {
    pub fn new(formulas: &'a mut Formulas, style: Choices) -> Self {
        let (expanded, memories, recalled, untils) = Default::default();
        Self {
            formulas,
            style,
            expanded,
            memories,
            recalled,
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

    /// The cases in which one of `choices` is met, for each way in which `memories` can go on.
    pub fn step(
        &mut self,
        choices: &[Choice],
        memories: Memories,
    ) -> Result<Vec<(Cases, Memories)>> {
        if memories != self.memories {
            self.recalled.clear();
            self.memories = memories;
        }
        let mut outcomes = vec![(self.any_of(choices)?, Memories::new())];
        for place in 0..self.memories.len() {
            let (number, earlier) = (self.memories[place].0, std::mem::take(&mut outcomes));
            for (memory, condition) in self.next_memories(place)? {
                let condition = self.expand(condition)?;
                for (cases, memories) in &earlier {
                    let cases = self.both(cases, &condition)?;
                    if cases.iter().any(|(_, choices)| !choices.is_empty()) {
                        let memories = [memories, &[(number, memory.clone())][..]].concat();
                        self.pay(memories.iter().map(|it| STEPS_PER_CHOICE + it.1.len()).sum())?;
                        outcomes.push((cases, memories));
                    }
                }
            }
        }
        Ok(outcomes)
    }

    /// What the memory at `place` can become, each with the formula that must hold for that.
    fn next_memories(&mut self, place: usize) -> Result<IndexMap<Memory, Formula, FxBuildHasher>> {
        let (number, memory) = &self.memories[place];
        let Past { kind, hold, goal } = self.formulas.pasts[*number];
        let mut conditions = IndexMap::default();
        for (holds, hold) in [(true, hold.holds), (false, hold.fails)] {
            for (is_met, goal) in [(true, goal.holds), (false, goal.fails)] {
                let next = kind.advance(memory, holds, is_met);
                let condition = conditions.entry(next).or_insert(Formula::FALSE);
                let both = self.formulas.and([hold, goal])?;
                *condition = self.formulas.or([*condition, both])?;
            }
        }
        Ok(conditions)
    }

    /// What past operator `number` comes to, given its memory.
    fn recall(&mut self, number: usize, truth: bool) -> Result<Formula> {
        let Past { kind, hold, goal } = self.formulas.pasts[number];
        let place = self.memories.partition_point(|&(other, _)| other < number);
        let memory = &self.memories[place].1;
        let ways = [
            kind.is_carried(memory).then_some(!hold),
            kind.is_within_reach(memory).then_some(!goal),
        ];
        let none = self.formulas.all(&Vec::from_iter(ways.into_iter().flatten()))?;
        Ok(if truth { none.fails } else { none.holds })
    }

    fn any_of(&mut self, choices: &[Choice]) -> Result<Cases> {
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
        if let Some(cases) = self.cache(formula).get(&formula) {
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
                let cases = self.any_of(&Vec::from_iter(parts.into_iter().map(alone)))?;
                let Operators { until, release, .. } = self.formulas.operators([&formula]);
                if until || release || self.style == Choices::Apart {
                    cases
                } else {
                    self.as_one_choice(&cases)?
                }
            }
            Shape::Next(steps, a) => self.later(Shape::Next(steps - 1, a), Marks::NONE),
            Shape::Within(0, _, b) | Shape::Throughout(0, _, b) => self.expand(b)?,
            Shape::Within(steps, a, b) => {
                let later = self.later(Shape::Within(steps - 1, a, b), Marks::NONE);
                self.until(a, b, &later)?
            }
            Shape::Throughout(steps, a, b) => {
                let later = self.later(Shape::Throughout(steps - 1, a, b), Marks::NONE);
                self.release(a, b, &later)?
            }
            again @ Shape::Until(a, b) => {
                let later = self.acceptance_set(formula).map(|set| self.later(again, set))?;
                self.until(a, b, &later)?
            }
            again @ Shape::Release(a, b) => {
                let later = self.later(again, Marks::NONE);
                self.release(a, b, &later)?
            }
            Shape::Past(number, truth) => {
                self.recall(number, truth).and_then(|now| self.expand(now))?
            }
        };
        self.cache(formula).insert(formula, Rc::clone(&cases));
        Ok(cases)
    }

    /// Leaves the choice for later. Otherwise the open choices of a bounded formula that is asked
    /// for at every step would be multiplied out.
    fn as_one_choice(&mut self, cases: &Cases) -> Result<Cases> {
        let merge = |(guard, choices): &(Guard, Vec<Choice>)| {
            if choices.len() < 2 {
                return Ok((*guard, choices.clone()));
            }
            let ways = choices.iter().map(|it| self.formulas.and(it.obligations.iter().copied()));
            let ways = ways.collect::<Result<Vec<_>>>()?;
            let either = self.formulas.or(ways)?;
            let obligations = self.formulas.conjuncts(&either).to_vec();
            Ok((*guard, vec![Choice { obligations, ..Choice::default() }]))
        };
        cases.iter().map(merge).collect()
    }

    fn cache(&mut self, formula: Formula) -> &mut FxHashMap<Formula, Cases> {
        let is_timeless = self.formulas.operators([&formula]).past == 0;
        if is_timeless { &mut self.expanded } else { &mut self.recalled }
    }

    /// `b`, or else `a` and `later`.
    fn until(&mut self, a: Formula, b: Formula, later: &Cases) -> Result<Cases> {
        let waiting = self.expand(a).and_then(|a| self.both(&a, later))?;
        self.expand(b).and_then(|b| self.either(&b, &waiting))
    }

    /// `b`, and also `a` or `later`.
    fn release(&mut self, a: Formula, b: Formula, later: &Cases) -> Result<Cases> {
        let released = self.expand(a).and_then(|a| self.either(&a, later))?;
        self.expand(b).and_then(|b| self.both(&b, &released))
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
    Error::limit(format!("the formula's automaton passes the limit of {limit}")).with_remedy(
        Remedy::Monitor,
        "an automaton's size multiplies across requirements, and doubles with each step of delay in \
         X[n] or F[n:m]; a monitor with timers has no such cost",
    )
}

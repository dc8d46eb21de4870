//! Expanding a formula into what it asks of the current letter and of the rest of the word.
//!
//! The rules are Couvreur's: `a U b` is `b`, or `a` and `a U b` again with a note that it was put
//! off. The cases of a formula are a decision diagram with a set of choices at each leaf, so a
//! choice that an easier one makes needless on some letter is dropped on that letter. That alone
//! makes most requirements deterministic. States that differ little share most of their diagrams.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::choice::Choices;
use super::formula::{Formula, Formulas, Operators, Shape};
use super::outcomes::{Outcome, Outcomes, STEPS_PER_CHOICE};
use super::past::{Memory, Past};
use crate::automata::diagrams::{Branch, Diagrams, Operation};
use crate::automata::relabel::Relabelling;
use crate::automata::{Guard, Marks, Preimages};
use crate::{Error, Result};

/// The steps that it costs to make a node of a diagram.
const STEPS_PER_NODE: usize = 8;

/// With more nodes than this, the diagrams of earlier states are dropped. A judgement.
const MAX_KEPT_NODES: usize = 1 << 20;

/// For each letter, the [`Outcome`] that it leaves.
type Cases = Branch;

/// The memory of each past operator that matters, by its number.
pub(super) type Memories = Vec<(usize, Memory)>;

pub(super) struct Expander<'a> {
    pub outcomes: Outcomes<'a>,
    /// From the letters of formulas to those of cases.
    pub letters: Relabelling<'a>,
    /// The letters that can occur. Any other may be left with no choice.
    possible: Guard,
    pub style: Choices,
    diagrams: Diagrams,
    preimages: Preimages,
    expanded: FxHashMap<Formula, Cases>,
    /// Those of the state that is being expanded.
    memories: Memories,
    /// The expansions that depend on them.
    recalled: FxHashMap<Formula, Cases>,
    /// The `U` formulas met, each of which has an acceptance set.
    untils: IndexSet<Formula, FxBuildHasher>,
}

impl<'a> Expander<'a> {
    pub fn new(
        formulas: &'a mut Formulas,
        style: Choices,
        letters: Relabelling<'a>,
        possible: Guard,
    ) -> Self {
        let (diagrams, preimages, expanded, memories, recalled, untils) = Default::default();
        Self {
            outcomes: Outcomes::new(formulas),
            letters,
            possible,
            style,
            diagrams,
            preimages,
            expanded,
            memories,
            recalled,
            untils,
        }
    }

    pub fn until_count(&self) -> u32 {
        self.untils.len() as u32
    }

    /// The sets of the `U` formulas that some choice of `outcome` has to meet.
    pub fn awaited(&self, outcome: Outcome) -> Marks {
        let obligations = || self.outcomes.choices(outcome).iter().flat_map(|it| &it.obligations);
        let is_awaited = |until| obligations().any(|&it| self.outcomes.formulas.implies(it, until));
        let sets = self.untils.iter().zip(0..).filter(|&(&until, _)| is_awaited(until));
        sets.fold(Marks::NONE, |awaited, (_, set)| awaited | Marks::only(set))
    }

    /// The cases in which `outcome` is met, for each way in which `memories` can go on.
    pub fn step(&mut self, outcome: Outcome, memories: Memories) -> Result<Vec<(Cases, Memories)>> {
        if self.diagrams.nodes().len() > MAX_KEPT_NODES {
            (self.diagrams, self.preimages, self.expanded, self.recalled) = Default::default();
        }
        if memories != self.memories {
            self.recalled.clear();
            self.memories = memories;
        }
        let mut now = Branch::FALSE;
        for choice in self.outcomes.choices(outcome).to_vec() {
            now = self.all_of(&choice.obligations).and_then(|more| self.either(now, more))?;
        }
        let mut ways = vec![(now, Memories::new())];
        for place in 0..self.memories.len() {
            let (number, earlier) = (self.memories[place].0, std::mem::take(&mut ways));
            for (memory, condition) in self.next_memories(place)? {
                let condition = self.expand(condition)?;
                for (cases, memories) in &earlier {
                    let cases = self.both(*cases, condition)?;
                    if cases != Branch::FALSE {
                        let memories = [memories, &[(number, memory.clone())][..]].concat();
                        let steps = memories.iter().map(|it| STEPS_PER_CHOICE + it.1.len());
                        self.outcomes.pay(steps.sum())?;
                        ways.push((cases, memories));
                    }
                }
            }
        }
        Ok(ways)
    }

    /// Each outcome among `cases`, with the letters that leave it.
    pub fn guarded(&mut self, cases: Cases) -> Result<Vec<(Outcome, Guard)>> {
        let before = self.preimages.steps();
        let guarded = self.preimages.of(&self.diagrams, cases, &mut self.letters.guards)?;
        self.outcomes.pay((self.preimages.steps() - before) * STEPS_PER_NODE)?;
        Ok(guarded)
    }

    /// What the memory at `place` can become, each with the formula that must hold for that.
    fn next_memories(&mut self, place: usize) -> Result<IndexMap<Memory, Formula, FxBuildHasher>> {
        let (number, memory) = &self.memories[place];
        let Past { kind, hold, goal } = self.outcomes.formulas.pasts[*number];
        let mut conditions = IndexMap::default();
        for (holds, hold) in [(true, hold.holds), (false, hold.fails)] {
            for (is_met, goal) in [(true, goal.holds), (false, goal.fails)] {
                let next = kind.advance(memory, holds, is_met);
                let condition = conditions.entry(next).or_insert(Formula::FALSE);
                let both = self.outcomes.formulas.and([hold, goal])?;
                *condition = self.outcomes.formulas.or([*condition, both])?;
            }
        }
        Ok(conditions)
    }

    /// What past operator `number` comes to, given its memory.
    fn recall(&mut self, number: usize, truth: bool) -> Result<Formula> {
        let Past { kind, hold, goal } = self.outcomes.formulas.pasts[number];
        let place = self.memories.partition_point(|&(other, _)| other < number);
        let memory = &self.memories[place].1;
        let ways = [
            kind.is_carried(memory).then_some(!hold),
            kind.is_within_reach(memory).then_some(!goal),
        ];
        let none = self.outcomes.formulas.all(&Vec::from_iter(ways.into_iter().flatten()))?;
        Ok(if truth { none.fails } else { none.holds })
    }

    fn all_of(&mut self, parts: &[Formula]) -> Result<Cases> {
        self.outcomes.pay(parts.len())?;
        parts.iter().try_fold(Branch::TRUE, |cases, &part| {
            self.expand(part).and_then(|more| self.both(cases, more))
        })
    }

    fn expand(&mut self, formula: Formula) -> Result<Cases> {
        if let Some(&cases) = self.cache(formula).get(&formula) {
            return Ok(cases);
        }
        let cases = match self.outcomes.formulas.shape(formula).clone() {
            Shape::Letter(Guard::ALWAYS) => self.import(self.possible),
            Shape::Letter(guard) => {
                let image = self.letters.guard(&self.outcomes.formulas.guards, guard)?;
                let cases = self.import(image);
                self.where_possible(cases)?
            }
            Shape::And(parts) => self.all_of(&parts)?,
            Shape::Or(parts) => {
                let cases = parts.into_iter().try_fold(Branch::FALSE, |cases, part| {
                    self.expand(part).and_then(|more| self.either(cases, more))
                })?;
                let Operators { until, release, .. } = self.outcomes.formulas.operators([&formula]);
                if until || release || self.style == Choices::Apart {
                    cases
                } else {
                    let merge = &mut |outcome| self.outcomes.as_one_choice(outcome);
                    self.diagrams.map(cases, merge, &mut FxHashMap::default())?
                }
            }
            Shape::Next(steps, a) => self.later(Shape::Next(steps - 1, a), Marks::NONE)?,
            Shape::Within(0, _, b) | Shape::Throughout(0, _, b) => self.expand(b)?,
            Shape::Within(steps, a, b) => {
                let later = self.later(Shape::Within(steps - 1, a, b), Marks::NONE)?;
                self.until(a, b, later)?
            }
            Shape::Throughout(steps, a, b) => {
                let later = self.later(Shape::Throughout(steps - 1, a, b), Marks::NONE)?;
                self.release(a, b, later)?
            }
            again @ Shape::Until(a, b) => {
                let later = self.acceptance_set(formula).and_then(|set| self.later(again, set))?;
                self.until(a, b, later)?
            }
            again @ Shape::Release(a, b) => {
                let later = self.later(again, Marks::NONE)?;
                self.release(a, b, later)?
            }
            Shape::Past(number, truth) => {
                self.recall(number, truth).and_then(|now| self.expand(now))?
            }
        };
        self.outcomes.pay(STEPS_PER_CHOICE)?;
        self.cache(formula).insert(formula, cases);
        Ok(cases)
    }

    fn cache(&mut self, formula: Formula) -> &mut FxHashMap<Formula, Cases> {
        let is_timeless = self.outcomes.formulas.operators([&formula]).past == 0;
        if is_timeless { &mut self.expanded } else { &mut self.recalled }
    }

    /// The letters of `guard` leave nothing to do, and the others no choice.
    fn import(&mut self, guard: Guard) -> Cases {
        let guards = &self.letters.guards;
        let root = if guard == Guard::ALWAYS { Branch::TRUE } else { guards.root(guard) };
        self.diagrams.import(guards.diagrams(), root)
    }

    fn where_possible(&mut self, cases: Cases) -> Result<Cases> {
        self.expand(Formula::TRUE).and_then(|possible| self.both(cases, possible))
    }

    /// `b`, or else `a` and `later`.
    fn until(&mut self, a: Formula, b: Formula, later: Cases) -> Result<Cases> {
        let waiting = self.expand(a).and_then(|a| self.both(a, later))?;
        self.expand(b).and_then(|b| self.either(b, waiting))
    }

    /// `b`, and also `a` or `later`.
    fn release(&mut self, a: Formula, b: Formula, later: Cases) -> Result<Cases> {
        let released = self.expand(a).and_then(|a| self.either(a, later))?;
        self.expand(b).and_then(|b| self.both(b, released))
    }

    fn later(&mut self, shape: Shape, postponed: Marks) -> Result<Cases> {
        let formula = self.outcomes.formulas.make(shape);
        let outcome = self.outcomes.asking(formula, postponed)?;
        self.where_possible(Branch::leaf(outcome))
    }

    fn acceptance_set(&mut self, until: Formula) -> Result<Marks> {
        match self.untils.insert_full(until).0 as u32 {
            set @ ..Marks::MAX_SETS => Ok(Marks::only(set)),
            limit => Err(Error::limit(format!(
                "the formula passes the limit of {limit} unbounded eventualities"
            ))),
        }
    }

    fn both(&mut self, left: Cases, right: Cases) -> Result<Cases> {
        self.combine(Operation::And, [left, right], Outcomes::both)
    }

    fn either(&mut self, left: Cases, right: Cases) -> Result<Cases> {
        self.combine(Operation::Or, [left, right], Outcomes::either)
    }

    fn combine(
        &mut self,
        operation: Operation,
        operands: [Cases; 2],
        merge: fn(&mut Outcomes<'a>, Outcome, Outcome) -> Result<Outcome>,
    ) -> Result<Cases> {
        let Self { diagrams, outcomes, .. } = self;
        let before = diagrams.steps();
        let cases = diagrams.combine(operation, operands, |a, b| merge(outcomes, a, b))?;
        outcomes.pay((diagrams.steps() - before) * STEPS_PER_NODE)?;
        Ok(cases)
    }
}

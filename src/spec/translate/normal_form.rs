//! From a rule to negation normal form, in which only names and past operators are negated.
//!
//! A formula and its negation are built together, so negating is a swap, and `<->` does not double
//! the work at each level.

use super::dual::Dual;
use super::formula::{Formula, Formulas, Shape};
use super::past::{Kind, Past};
use crate::Result;
use crate::automata::Alphabet;
use crate::spec::rules::{Signal, Temporal, Ticks};

const TRUE: Dual = Dual { holds: Formula::TRUE, fails: Formula::FALSE };

impl Formulas {
    /// The conjunction of `rules`, at one step a tick. Those of `signals` that they read are in
    /// `alphabet`.
    pub fn conjunction(
        &mut self,
        rules: &[&Temporal],
        signals: &[Signal],
        alphabet: &Alphabet,
    ) -> Result<Dual> {
        let letter =
            |signal: usize| alphabet.position(&signals[signal].name).expect("a known name");
        let parts = rules.iter().map(|rule| self.normal_form(rule, &letter));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        self.all(&parts)
    }

    /// `letter` gives a signal's place in the alphabet.
    fn normal_form(&mut self, formula: &Temporal, letter: &dyn Fn(usize) -> usize) -> Result<Dual> {
        let mut operands = Vec::new();
        for operand in formula.operands() {
            operands.push(self.normal_form(operand, letter)?);
        }
        self.apply(formula, &operands, letter)
    }

    /// The outermost operator of `formula`, on `operands`.
    fn apply(
        &mut self,
        formula: &Temporal,
        operands: &[Dual],
        letter: &dyn Fn(usize) -> usize,
    ) -> Result<Dual> {
        let [a, b] = [operands.first(), operands.last()].map(|it| it.copied().unwrap_or(TRUE));
        let since = |low, high| Kind::Since(Ticks { low, high });
        match *formula {
            Temporal::Constant(value) => Ok(if value { TRUE } else { !TRUE }),
            Temporal::Signal(signal) => self.proposition(letter(signal)),
            Temporal::Comparison(_) => unreachable!("numbers are refused before translation"),
            Temporal::Not(_) => Ok(!a),
            Temporal::And(_) => self.all(operands),
            Temporal::Or(_) => Ok(!self.all(&Vec::from_iter(operands.iter().map(|&it| !it)))?),
            Temporal::Implies(..) => Ok(!self.all(&[a, !b])?),
            Temporal::Equivalent(..) => {
                let (both, neither) = (self.all(&[a, b])?, self.all(&[!a, !b])?);
                Ok(!self.all(&[!both, !neither])?)
            }
            Temporal::Next(steps, _) => Ok(self.next(steps, a)),
            Temporal::Until(window, ..) => {
                let from_now = self.until(window.length(), a, b);
                self.after(window.low, a, from_now)
            }
            Temporal::WeakUntil(window, ..) => {
                let neither = self.all(&[!a, !b])?;
                let from_now = !self.until(window.length(), !b, neither);
                self.after(window.low, a, from_now)
            }
            Temporal::Previous(steps, _) => self.past(since(steps, Some(steps)), TRUE, a),
            Temporal::Since(window, ..) => self.past(Kind::Since(window), a, b),
            Temporal::Held(steps, _) => self.past(since(steps, None), a, a),
            Temporal::Count { at_least, ticks, .. } => {
                self.past(Kind::Count { at_least, steps: ticks }, TRUE, a)
            }
        }
    }

    pub fn all(&mut self, parts: &[Dual]) -> Result<Dual> {
        Ok(Dual {
            holds: self.and(parts.iter().map(|part| part.holds))?,
            fails: self.or(parts.iter().map(|part| part.fails))?,
        })
    }

    fn proposition(&mut self, index: usize) -> Result<Dual> {
        let guard = self.guards.named(index);
        let others = self.guards.not(guard)?;
        let [holds, fails] = [guard, others].map(|guard| self.make(Shape::Letter(guard)));
        Ok(Dual { holds, fails })
    }

    fn next(&mut self, steps: u32, operand: Dual) -> Dual {
        Dual {
            holds: self.make(Shape::Next(steps, operand.holds)),
            fails: self.make(Shape::Next(steps, operand.fails)),
        }
    }

    /// `meanwhile` holds for `steps` steps, and `then` at the next.
    fn after(&mut self, steps: u32, meanwhile: Dual, then: Dual) -> Result<Dual> {
        let Some(last) = steps.checked_sub(1) else { return Ok(then) };
        let parts = [!self.until(Some(last), TRUE, !meanwhile), self.next(steps, then)];
        self.all(&parts)
    }

    fn until(&mut self, within: Option<u32>, a: Dual, b: Dual) -> Dual {
        let (holds, fails) = match within {
            Some(n) => (Shape::Within(n, a.holds, b.holds), Shape::Throughout(n, a.fails, b.fails)),
            None => (Shape::Until(a.holds, b.holds), Shape::Release(a.fails, b.fails)),
        };
        Dual { holds: self.make(holds), fails: self.make(fails) }
    }

    fn past(&mut self, kind: Kind, hold: Dual, goal: Dual) -> Result<Dual> {
        let number = self.remember(Past { kind, hold, goal })?;
        let [holds, fails] = [true, false].map(|truth| self.make(Shape::Past(number, truth)));
        Ok(Dual { holds, fails })
    }
}

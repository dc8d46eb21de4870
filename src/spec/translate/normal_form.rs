//! From a syntax tree to negation normal form, in which only names are negated.
//!
//! A formula and its negation are built together, so negating is a swap, and `<->` does not double
//! the work at each level.

use std::ops::Not;

use super::formula::{Formula, Formulas, Shape};
use crate::automata::Alphabet;
use crate::spec::syntax::{Expression, Infix, Prefix, Window};
use crate::{Error, Result};

/// A formula and its negation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dual {
    pub holds: Formula,
    pub fails: Formula,
}

impl Not for Dual {
    type Output = Self;

    fn not(self) -> Self {
        Self { holds: self.fails, fails: self.holds }
    }
}

const TRUE: Dual = Dual { holds: Formula::TRUE, fails: Formula::FALSE };

impl Formulas {
    /// The normal form of `expression`, whose place in `text` an error points at.
    pub fn normal_form(
        &mut self,
        expression: &Expression,
        alphabet: &Alphabet,
        text: &str,
    ) -> Result<Dual> {
        match expression {
            Expression::Constant(value) => Ok(if *value { TRUE } else { !TRUE }),
            Expression::Name(name, offset) => {
                self.proposition(name, alphabet).map_err(|error| error.at(text, *offset))
            }
            Expression::Prefix(operator, window, operand) => {
                let operand = self.normal_form(operand, alphabet, text)?;
                Ok(self.prefix(*operator, *window, operand))
            }
            Expression::Infix(operator, operands) => {
                let operands = operands.iter().map(|it| self.normal_form(it, alphabet, text));
                let operands = operands.collect::<Result<Vec<_>>>()?;
                self.infix(*operator, &operands)
            }
        }
    }

    pub fn all(&mut self, parts: &[Dual]) -> Result<Dual> {
        Ok(Dual {
            holds: self.and(parts.iter().map(|part| part.holds))?,
            fails: self.or(parts.iter().map(|part| part.fails))?,
        })
    }

    fn proposition(&mut self, name: &str, alphabet: &Alphabet) -> Result<Dual> {
        let index = alphabet.position(name).ok_or_else(|| {
            let error = Error::input(format!("{name:?} is not in the alphabet"));
            match alphabet.nearest(name) {
                Some(nearest) => error.with_help(format!("the nearest name is {nearest:?}")),
                None => error,
            }
        })?;
        let guard = self.guards.named(index);
        let others = self.guards.not(guard)?;
        let [holds, fails] = [guard, others].map(|guard| self.make(Shape::Letter(guard)));
        Ok(Dual { holds, fails })
    }

    fn prefix(&mut self, operator: Prefix, window: Window, operand: Dual) -> Dual {
        let from_now = match (operator, window.high) {
            (Prefix::Not, _) => return !operand,
            (Prefix::Next, _) => operand,
            (Prefix::Always, _) => return !self.prefix(Prefix::Eventually, window, !operand),
            (Prefix::Eventually, None) => self.until(TRUE, operand),
            (Prefix::Eventually, Some(high)) => Dual {
                holds: self.make(Shape::Within(high - window.low, operand.holds)),
                fails: self.make(Shape::Throughout(high - window.low, operand.fails)),
            },
        };
        Dual {
            holds: self.make(Shape::Next(window.low, from_now.holds)),
            fails: self.make(Shape::Next(window.low, from_now.fails)),
        }
    }

    fn infix(&mut self, operator: Infix, operands: &[Dual]) -> Result<Dual> {
        let (a, b) = (operands[0], operands[1]);
        Ok(match operator {
            Infix::And => self.all(operands)?,
            Infix::Or => !self.all(&Vec::from_iter(operands.iter().map(|&operand| !operand)))?,
            Infix::Implies => !self.all(&[a, !b])?,
            Infix::Equivalent => {
                let (both, neither) = (self.all(&[a, b])?, self.all(&[!a, !b])?);
                !self.all(&[!both, !neither])?
            }
            Infix::Xor => self.infix(Infix::Equivalent, &[a, !b])?,
            Infix::Until => self.until(a, b),
            Infix::Release => !self.until(!a, !b),
            Infix::StrongRelease => self.all(&[a, b]).map(|both| self.until(b, both))?,
            Infix::WeakUntil => !self.infix(Infix::StrongRelease, &[!a, !b])?,
        })
    }

    fn until(&mut self, a: Dual, b: Dual) -> Dual {
        Dual {
            holds: self.make(Shape::Until(a.holds, b.holds)),
            fails: self.make(Shape::Release(a.fails, b.fails)),
        }
    }
}

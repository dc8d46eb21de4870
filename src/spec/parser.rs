//! Parsing tokens, by precedence climbing, straight into a formula and its negation.

use std::ops::Not;

use super::formula::{Formula, Formulas, Shape};
use super::lexer::{Bounds, Infix, Line, Prefix, Symbol, Token};
use crate::automata::Alphabet;
use crate::{Error, Result};

/// The deepest nesting of operators and brackets in a formula.
pub const MAX_NESTING: usize = 400;

/// A formula and its negation, both in negation normal form.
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

impl Dual {
    const TRUE: Self = Self { holds: Formula::TRUE, fails: Formula::FALSE };

    pub fn all(formulas: &mut Formulas, parts: &[Self]) -> Result<Self> {
        Ok(Self {
            holds: formulas.and(parts.iter().map(|part| part.holds))?,
            fails: formulas.or(parts.iter().map(|part| part.fails))?,
        })
    }
}

/// How tightly an operator binds, as in Spot.
fn precedence(operator: Infix) -> u8 {
    match operator {
        Infix::Implies | Infix::Equivalent => 1,
        Infix::Or => 2,
        Infix::Xor => 3,
        Infix::And => 4,
        Infix::Until | Infix::WeakUntil | Infix::Release | Infix::StrongRelease => 5,
    }
}

/// Above every infix operator.
const PREFIX_PRECEDENCE: u8 = 6;

pub(super) fn parse(
    text: &str,
    line: &Line,
    alphabet: &Alphabet,
    formulas: &mut Formulas,
) -> Result<Dual> {
    let mut parser = Parser { tokens: &line.tokens, alphabet, formulas };
    let parsed = parser.formula(0, 0).and_then(|formula| match parser.peek() {
        None => Ok(formula),
        Some(Symbol::Close) => Err(Error::input("this bracket closes nothing")),
        Some(_) => Err(missing_operator()),
    });
    // Every error is raised before the token at fault is taken.
    let offset = parser.tokens.first().map_or(line.span.end, |token| token.offset);
    parsed.map_err(|error| error.at(text, offset))
}

fn missing_operator() -> Error {
    Error::input("expected an operator here").with_help(
        "the operators are ! & | -> <-> xor, and X F G U W R M in capitals; `#` begins a comment",
    )
}

struct Parser<'a> {
    tokens: &'a [Token],
    alphabet: &'a Alphabet,
    formulas: &'a mut Formulas,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a Symbol> {
        self.tokens.first().map(|token| &token.symbol)
    }

    fn advance(&mut self) {
        self.tokens = &self.tokens[1..];
    }

    /// A formula whose operators outside brackets bind at least as tightly as `weakest`.
    fn formula(&mut self, weakest: u8, mut depth: usize) -> Result<Dual> {
        let mut left = self.operand(depth)?;
        while let Some(&Symbol::Infix(operator)) = self.peek()
            && precedence(operator) >= weakest
        {
            let tighter = precedence(operator) + 1;
            let mut operands = vec![left];
            // A chain of `&` or `|` is flat. Others nest, and all but `xor` group to the right.
            let is_flat = matches!(operator, Infix::And | Infix::Or);
            while self.peek() == Some(&Symbol::Infix(operator)) && (is_flat || operands.len() < 2) {
                self.advance();
                let to_the_right = !is_flat && operator != Infix::Xor;
                operands.push(self.formula(tighter - u8::from(to_the_right), depth + 1)?);
            }
            left = self.combine(operator, &operands)?;
            depth += 1;
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<Dual> {
        if depth > MAX_NESTING {
            return Err(Error::limit(format!(
                "the formula passes the limit of {MAX_NESTING} levels of nesting"
            ))
            .with_help("write long runs of X as X[n], F[n:m] or G[n:m]"));
        }
        let operand = match self.peek() {
            Some(Symbol::Name(name)) => return self.proposition(name),
            Some(&Symbol::Prefix(operator)) => {
                self.advance();
                let (low, high) = self.bounds(operator)?;
                let operand = self.formula(PREFIX_PRECEDENCE, depth + 1)?;
                return Ok(self.apply(operator, low, high, operand));
            }
            Some(Symbol::Constant(true)) => Dual::TRUE,
            Some(Symbol::Constant(false)) => !Dual::TRUE,
            Some(Symbol::Open) => {
                self.advance();
                let inner = self.formula(0, depth + 1)?;
                match self.peek() {
                    Some(Symbol::Close) => inner,
                    Some(_) => return Err(missing_operator()),
                    None => return Err(Error::input("expected `)` here")),
                }
            }
            Some(_) => return Err(Error::input("expected a name or a formula here")),
            None => {
                return Err(Error::input("the formula ends where an operand is needed")
                    .with_help("each formula must fit on one line"));
            }
        };
        self.advance();
        Ok(operand)
    }

    fn proposition(&mut self, name: &str) -> Result<Dual> {
        let index = self.alphabet.position(name).ok_or_else(|| {
            let error = Error::input(format!("{name:?} is not in the alphabet"));
            match self.alphabet.nearest(name) {
                Some(nearest) => error.with_help(format!("the nearest name is {nearest:?}")),
                None => error,
            }
        })?;
        self.advance();
        let guard = self.formulas.guards.named(index);
        let others = self.formulas.guards.not(guard)?;
        let [holds, fails] = [guard, others].map(|guard| self.formulas.make(Shape::Letter(guard)));
        let proposition = Dual { holds, fails };
        let Some(&Symbol::Equals(value)) = self.peek() else { return Ok(proposition) };
        self.advance();
        Ok(if value { proposition } else { !proposition })
    }

    /// The first and last step that a prefix operator speaks of.
    fn bounds(&mut self, operator: Prefix) -> Result<(u32, Option<u32>)> {
        let Some(&Symbol::Bounds(bounds)) = self.peek() else {
            return Ok((u32::from(operator == Prefix::Next), None));
        };
        let range = match (operator, bounds) {
            (Prefix::Not, _) => return Err(Error::input("negation takes no bounds")),
            (Prefix::Next, Bounds::Exactly(steps)) => (steps, None),
            (Prefix::Next, _) => return Err(Error::input("X takes one number, as in `X[2]`")),
            (_, Bounds::Exactly(_)) => {
                return Err(Error::input("F and G take two numbers, as in `F[0:5]`"));
            }
            (_, Bounds::Between(low, high)) if low > high => {
                return Err(Error::input(format!(
                    "the lower bound {low} is above the upper bound {high}"
                )));
            }
            (_, Bounds::Between(low, high)) => (low, Some(high)),
            (_, Bounds::From(low)) => (low, None),
        };
        self.advance();
        Ok(range)
    }

    fn apply(&mut self, operator: Prefix, low: u32, high: Option<u32>, operand: Dual) -> Dual {
        let from_now = match (operator, high) {
            (Prefix::Not, _) => !operand,
            (Prefix::Next, _) => operand,
            (Prefix::Always, _) => return !self.apply(Prefix::Eventually, low, high, !operand),
            (Prefix::Eventually, None) => self.until(Dual::TRUE, operand),
            (Prefix::Eventually, Some(high)) => Dual {
                holds: self.formulas.make(Shape::Within(high - low, operand.holds)),
                fails: self.formulas.make(Shape::Throughout(high - low, operand.fails)),
            },
        };
        Dual {
            holds: self.formulas.make(Shape::Next(low, from_now.holds)),
            fails: self.formulas.make(Shape::Next(low, from_now.fails)),
        }
    }

    fn combine(&mut self, operator: Infix, operands: &[Dual]) -> Result<Dual> {
        let (a, b) = (operands[0], operands[1]);
        Ok(match operator {
            Infix::And => Dual::all(self.formulas, operands)?,
            Infix::Or => {
                let negated: Vec<_> = operands.iter().map(|&operand| !operand).collect();
                !Dual::all(self.formulas, &negated)?
            }
            Infix::Implies => self.combine(Infix::Or, &[!a, b])?,
            Infix::Equivalent => {
                let both = self.combine(Infix::And, &[a, b])?;
                let neither = self.combine(Infix::And, &[!a, !b])?;
                self.combine(Infix::Or, &[both, neither])?
            }
            Infix::Xor => self.combine(Infix::Equivalent, &[a, !b])?,
            Infix::Until => self.until(a, b),
            Infix::Release => !self.until(!a, !b),
            Infix::StrongRelease => {
                let both = self.combine(Infix::And, &[a, b])?;
                self.until(b, both)
            }
            Infix::WeakUntil => !self.combine(Infix::StrongRelease, &[!a, !b])?,
        })
    }

    fn until(&mut self, a: Dual, b: Dual) -> Dual {
        Dual {
            holds: self.formulas.make(Shape::Until(a.holds, b.holds)),
            fails: self.formulas.make(Shape::Release(a.fails, b.fails)),
        }
    }
}

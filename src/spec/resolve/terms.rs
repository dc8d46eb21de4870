//! Resolving numbers, and working out constants.

use std::cmp::Ordering;

use super::resolver::{Purpose, Resolver};
use crate::spec::rules::{Arithmetic, SignalKind, Term};
use crate::spec::syntax::{Definition, Expression, Form, Function, Literal};
use crate::{Error, Result};

impl<'a> Resolver<'a> {
    pub fn term(&mut self, expression: &'a Expression) -> Result<Term> {
        self.descend(expression, |resolver, expression| match &expression.form {
            &Form::Literal(literal) => resolver.number(literal),
            Form::Name(name) => resolver.variable(name),
            Form::Arithmetic(operator, sides) => resolver.binary(*operator, &**sides),
            Form::Call(Function::Min, sides) => resolver.binary(Arithmetic::Min, sides),
            Form::Call(Function::Max, sides) => resolver.binary(Arithmetic::Max, sides),
            Form::Call(Function::Abs, arguments) => {
                simplified(Term::Abs(Box::new(resolver.term(&arguments[0])?)))
            }
            Form::Call(Function::Prev, arguments) => {
                resolver.term(&arguments[0])?.at_previous_step()
            }
            Form::Call(Function::Count, _) => {
                Err(Error::input("a count can only be compared with a constant"))
            }
            _ => Err(Error::input("this is true or false, but a number is needed here")),
        })
    }

    fn number(&self, literal: Literal) -> Result<Term> {
        let is_for_device = matches!(self.purpose, Purpose::Monitor(options) if !options.for_log);
        match literal {
            Literal::Integer(value) => Ok(Term::Integer(value)),
            Literal::Decimal(value) if is_for_device && (value as f32).is_infinite() => {
                Err(Error::input("this number is too large for an f32"))
            }
            Literal::Decimal(value) => Ok(Term::Decimal(value)),
            Literal::Nanoseconds(_) => Err(Error::input("a time can only be a bound")
                .with_help("signals have no unit, so write a plain number")),
        }
    }

    fn variable(&mut self, name: &'a str) -> Result<Term> {
        match self.definition(name) {
            Some(Definition::Let(body)) => self.expand(name, |resolver| resolver.term(body)),
            Some(Definition::Const(body)) => {
                self.expand(name, |resolver| resolver.constant(body)).and_then(|it| self.number(it))
            }
            Some(Definition::Signal(SignalKind::Enum(_))) => {
                Err(Error::input(format!("{name:?} is an enum, which has no arithmetic")))
            }
            // To the lexer, as to Spot, `.5` is a name.
            None if name.starts_with('.') && name.parse::<f64>().is_ok() => {
                Err(Error::input(format!("write this number as 0{name}")))
            }
            _ => self.signal(name, true).map(Term::Signal),
        }
    }

    fn binary(&mut self, operator: Arithmetic, sides: &'a [Expression]) -> Result<Term> {
        let (left, right) = (self.term(&sides[0])?, self.term(&sides[1])?);
        simplified(Term::Binary(operator, Box::new(left), Box::new(right)))
    }

    /// The value of an expression that reads no signal. It may be a time.
    pub fn constant(&mut self, expression: &'a Expression) -> Result<Literal> {
        self.descend(expression, |resolver, expression| match &expression.form {
            &Form::Literal(literal) => Ok(literal),
            Form::Name(name) => match resolver.definition(name) {
                Some(Definition::Const(body) | Definition::Let(body)) => {
                    resolver.expand(name, |resolver| resolver.constant(body))
                }
                _ => Err(Error::input(format!("a constant is needed here, and {name:?} is none"))),
            },
            Form::Arithmetic(operator, sides) => resolver.constant_of(*operator, &**sides),
            Form::Call(Function::Min, sides) => resolver.constant_of(Arithmetic::Min, sides),
            Form::Call(Function::Max, sides) => resolver.constant_of(Arithmetic::Max, sides),
            Form::Call(Function::Abs, arguments) => resolver.constant(&arguments[0])?.abs(),
            _ => Err(Error::input("a constant number or time is needed here")
                .with_help("`let` names a formula")),
        })
    }

    fn constant_of(&mut self, operator: Arithmetic, sides: &'a [Expression]) -> Result<Literal> {
        self.constant(&sides[0])?.apply(operator, self.constant(&sides[1])?)
    }
}

/// `term`, worked out if its operands are constants.
fn simplified(term: Term) -> Result<Term> {
    use Arithmetic::{Divide, Remainder};
    let is_ready = match &term {
        Term::Binary(Divide | Remainder, _, right)
            if right.literal().is_some_and(Literal::is_zero) =>
        {
            return Err(Error::input("this divides by zero"));
        }
        // Whether `7 / 2` is 3 or 3.5 depends on what it is compared with.
        Term::Binary(Divide, left, right) => match (left.literal(), right.literal()) {
            (Some(Literal::Integer(a)), Some(Literal::Integer(b))) => a.checked_rem(b) == Some(0),
            (left, right) => left.and(right).is_some(),
        },
        Term::Binary(_, left, right) => left.literal().and(right.literal()).is_some(),
        Term::Abs(operand) => operand.literal().is_some(),
        _ => false,
    };
    Ok(match if is_ready { fold(&term)? } else { None } {
        Some(Literal::Integer(value)) => Term::Integer(value),
        Some(Literal::Decimal(value)) => Term::Decimal(value),
        _ => term,
    })
}

/// The value of `term`, if it reads no signal.
pub(super) fn fold(term: &Term) -> Result<Option<Literal>> {
    match term {
        Term::Abs(operand) => fold(operand)?.map(Literal::abs).transpose(),
        Term::Binary(operator, left, right) => {
            fold(left)?.zip(fold(right)?).map(|(a, b)| a.apply(*operator, b)).transpose()
        }
        leaf => Ok(leaf.literal()),
    }
}

impl Term {
    fn literal(&self) -> Option<Literal> {
        match *self {
            Self::Integer(value) => Some(Literal::Integer(value)),
            Self::Decimal(value) => Some(Literal::Decimal(value)),
            _ => None,
        }
    }

    pub(super) fn at_previous_step(self) -> Result<Self> {
        let earlier = |term: Box<Self>| term.at_previous_step().map(Box::new);
        Ok(match self {
            Self::Signal(signal) => Self::Previous(signal),
            Self::Previous(_) => {
                return Err(Error::unsupported(
                    "a monitor keeps only one previous value of a number",
                ));
            }
            Self::Abs(operand) => Self::Abs(earlier(operand)?),
            Self::Binary(operator, a, b) => Self::Binary(operator, earlier(a)?, earlier(b)?),
            constant => constant,
        })
    }
}

impl Literal {
    fn as_decimal(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Decimal(value) => value,
            Self::Nanoseconds(time) => time as f64,
        }
    }

    fn is_zero(self) -> bool {
        self.as_decimal() == 0.0
    }

    pub(super) fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a.cmp(b),
            _ => self.as_decimal().partial_cmp(&other.as_decimal()).expect("constants are finite"),
        }
    }

    fn abs(self) -> Result<Self> {
        if self.as_decimal() < 0.0 {
            Self::Integer(0).apply(Arithmetic::Subtract, self)
        } else {
            Ok(self)
        }
    }

    fn apply(self, operator: Arithmetic, other: Self) -> Result<Self> {
        use Arithmetic::{Add, Divide, Max, Min, Multiply, Subtract};
        let whole = |a: i128, b: i128| on_integers(operator, a, b);
        let time = |time: Option<i128>| time?.try_into().ok().map(Self::Nanoseconds);
        let value = match (self, operator, other) {
            (Self::Integer(a), _, Self::Integer(b)) => {
                whole(a.into(), b.into()).and_then(|it| it.try_into().ok()).map(Self::Integer)
            }
            (Self::Nanoseconds(a), Add | Subtract | Min | Max, Self::Nanoseconds(b)) => {
                time(whole(a.into(), b.into()))
            }
            (Self::Nanoseconds(a), Multiply | Divide, Self::Integer(b))
            | (Self::Integer(b), Multiply, Self::Nanoseconds(a)) => time(whole(a.into(), b.into())),
            (Self::Nanoseconds(_), ..) | (.., Self::Nanoseconds(_)) => {
                return Err(Error::input(
                    "a time can be added to a time, or multiplied or divided by a whole number",
                ));
            }
            _ => Some(on_decimals(operator, self.as_decimal(), other.as_decimal()))
                .filter(|value| value.is_finite())
                .map(Self::Decimal),
        };
        value.ok_or_else(|| Error::input("this overflows or divides by zero"))
    }
}

fn on_integers(operator: Arithmetic, a: i128, b: i128) -> Option<i128> {
    match operator {
        Arithmetic::Add => a.checked_add(b),
        Arithmetic::Subtract => a.checked_sub(b),
        Arithmetic::Multiply => a.checked_mul(b),
        Arithmetic::Divide => a.checked_div(b),
        Arithmetic::Remainder => a.checked_rem(b),
        Arithmetic::Min => Some(a.min(b)),
        Arithmetic::Max => Some(a.max(b)),
    }
}

fn on_decimals(operator: Arithmetic, a: f64, b: f64) -> f64 {
    match operator {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Divide => a / b,
        Arithmetic::Remainder => a % b,
        Arithmetic::Min => a.min(b),
        Arithmetic::Max => a.max(b),
    }
}

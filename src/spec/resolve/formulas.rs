//! Resolving what is true or false.

use std::rc::Rc;

use super::resolver::Resolver;
use crate::spec::rules::{Arithmetic, Temporal, Ticks};
use crate::spec::syntax::{Bounds, Definition, Expression, Form, Function, Infix, Literal, Prefix};
use crate::{Error, Result};

impl<'a> Resolver<'a> {
    pub fn formula(&mut self, expression: &'a Expression) -> Result<Temporal> {
        self.descend(expression, |resolver, expression| match &expression.form {
            &Form::Constant(value) => Ok(resolver.truth(value, expression.offset)),
            &Form::Literal(Literal::Integer(bit @ (0 | 1))) => {
                Ok(resolver.truth(bit == 1, expression.offset))
            }
            Form::Name(name) => resolver.proposition(name),
            Form::Bit(name, value) => resolver.bit(name, *value),
            Form::Prefix(operator, bounds, operand) => {
                resolver.prefix(*operator, bounds.as_deref(), operand)
            }
            Form::Infix(operator, bounds, operands) => {
                resolver.infix(*operator, bounds.as_deref(), operands)
            }
            Form::Arithmetic(Arithmetic::Add, sides) => resolver.infix(Infix::Or, None, &**sides),
            Form::Arithmetic(Arithmetic::Multiply, sides) => {
                resolver.infix(Infix::And, None, &**sides)
            }
            Form::Comparison(relation, sides) => resolver.comparison(*relation, sides),
            Form::Call(function, arguments) => resolver.predicate(*function, arguments),
            Form::Literal(_) | Form::Arithmetic(..) => Err(not_a_formula()),
        })
    }

    fn proposition(&mut self, name: &'a str) -> Result<Temporal> {
        match self.definition(name) {
            Some(Definition::Let(body)) => self.expand(name, |resolver| resolver.formula(body)),
            Some(Definition::Const(_)) => Err(not_a_formula()),
            _ => self.signal(name, false).map(Temporal::Signal),
        }
    }

    fn prefix(
        &mut self,
        operator: Prefix,
        bounds: Option<&'a Bounds>,
        operand: &'a Expression,
    ) -> Result<Temporal> {
        let operand = self.formula(operand)?;
        self.apply_prefix(operator, bounds, operand)
    }

    fn apply_prefix(
        &mut self,
        operator: Prefix,
        bounds: Option<&'a Bounds>,
        operand: Temporal,
    ) -> Result<Temporal> {
        self.survey.is_extended |=
            matches!(operator, Prefix::Previous | Prefix::Once | Prefix::Historically);
        let anything = Rc::new(Temporal::Constant(true));
        Ok(match operator {
            Prefix::Not => !operand,
            Prefix::Next => Temporal::Next(self.steps(bounds)?, operand.into()),
            Prefix::Previous => Temporal::Previous(self.steps(bounds)?, operand.into()),
            Prefix::Eventually => Temporal::Until(self.window(bounds)?, anything, operand.into()),
            Prefix::Once => Temporal::Since(self.window(bounds)?, anything, operand.into()),
            Prefix::Always => !self.apply_prefix(Prefix::Eventually, bounds, !operand)?,
            Prefix::Historically => !self.apply_prefix(Prefix::Once, bounds, !operand)?,
        })
    }

    fn infix(
        &mut self,
        operator: Infix,
        bounds: Option<&'a Bounds>,
        operands: &'a [Expression],
    ) -> Result<Temporal> {
        self.survey.is_extended |= bounds.is_some() || operator == Infix::Since;
        let mut parts = Vec::with_capacity(operands.len());
        for operand in operands {
            parts.push(self.formula(operand)?);
        }
        self.window(bounds).map(|window| apply_infix(operator, window, parts))
    }

    fn predicate(&mut self, function: Function, arguments: &'a [Expression]) -> Result<Temporal> {
        self.survey.is_extended = true;
        let operand = &arguments[0];
        let before = |formula: Temporal| Temporal::Previous(1, formula.into());
        Ok(match function {
            Function::Rise | Function::Fall => {
                let now = self.copied(2, |resolver| resolver.formula(operand))?;
                let before = before(now.clone());
                Temporal::And(match function {
                    Function::Rise => vec![now, !before],
                    _ => vec![!now, before],
                })
            }
            Function::Prev => {
                let now = self.copied(2, |resolver| resolver.formula(operand))?;
                let at_first = Temporal::And(vec![now.clone(), !before(Temporal::Constant(true))]);
                Temporal::Or(vec![before(now), at_first])
            }
            Function::Changed => self.changed(operand)?,
            Function::Held => {
                let operand = self.formula(operand)?;
                Temporal::Held(self.ticks(&arguments[1])?, operand.into())
            }
            Function::Count | Function::Abs | Function::Min | Function::Max => {
                return Err(not_a_formula());
            }
        })
    }

    fn truth(&mut self, value: bool, offset: usize) -> Temporal {
        self.survey.constants.insert(offset);
        Temporal::Constant(value)
    }
}

fn apply_infix(operator: Infix, window: Ticks, parts: Vec<Temporal>) -> Temporal {
    let pair = |parts: Vec<Temporal>| <[_; 2]>::try_from(parts).expect("the parser gives two");
    let [a, b] = match operator {
        Infix::And => return Temporal::And(parts),
        Infix::Or => return Temporal::Or(parts),
        Infix::Release | Infix::StrongRelease => pair(parts).map(|part| Rc::new(!part)),
        _ => pair(parts).map(Rc::new),
    };
    match operator {
        Infix::Implies => Temporal::Implies(a, b),
        Infix::Xor => !Temporal::Equivalent(a, b),
        Infix::Until => Temporal::Until(window, a, b),
        Infix::WeakUntil => Temporal::WeakUntil(window, a, b),
        Infix::Release => !Temporal::Until(window, a, b),
        Infix::StrongRelease => !Temporal::WeakUntil(window, a, b),
        Infix::Since => Temporal::Since(window, a, b),
        _ => Temporal::Equivalent(a, b),
    }
}

fn not_a_formula() -> Error {
    Error::input("this is a number, which is not true or false")
        .with_help("compare it with a value")
}

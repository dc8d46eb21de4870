//! Resolving comparisons: of numbers, of enums, of Booleans, and of counts.

use std::rc::Rc;

use super::resolver::{Purpose, Resolver};
use super::terms::fold;
use crate::spec::rules::{Comparison, Relation, SignalKind, Temporal, Term};
use crate::spec::syntax::{Definition, Expression, Form, Function, Literal, MAX_NESTING};
use crate::{Error, Result};

/// What an expression is, at a glance.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort<'a> {
    Boolean,
    Number,
    /// With the signal's name and values.
    Enum(&'a str, &'a [String]),
    /// 0 or 1, which may stand for false or true.
    Bit,
    /// A name whose type no declaration or other use has shown.
    Unknown,
}

impl<'a> Resolver<'a> {
    fn sort(&self, expression: &'a Expression) -> Sort<'a> {
        let earlier = |it: &&'a Expression| match &it.form {
            Form::Call(Function::Prev, arguments) => Some(self.unfold(&arguments[0])),
            _ => None,
        };
        let inner = std::iter::successors(Some(self.unfold(expression)), earlier).take(MAX_NESTING);
        match &inner.last().unwrap_or(expression).form {
            Form::Name(name) => match (self.definition(name), self.is_number(name)) {
                (Some(Definition::Signal(SignalKind::Enum(values))), _) => Sort::Enum(name, values),
                (Some(Definition::Const(_)), _) | (_, Some(true)) => Sort::Number,
                (_, Some(false)) => Sort::Boolean,
                (_, None) => Sort::Unknown,
            },
            Form::Literal(Literal::Integer(0 | 1)) => Sort::Bit,
            Form::Literal(_)
            | Form::Arithmetic(..)
            | Form::Call(Function::Count | Function::Abs | Function::Min | Function::Max, _) => {
                Sort::Number
            }
            _ => Sort::Boolean,
        }
    }

    /// Whether a survey must leave the type of a plain name open, as a later use may show it.
    fn defers(&self, expression: &'a Expression) -> bool {
        matches!(self.purpose, Purpose::Survey)
            && matches!(&expression.form, Form::Name(name) if self.definition(name).is_none())
    }

    /// `name=0` or `name=1`.
    pub fn bit(&mut self, name: &'a Expression, value: bool) -> Result<Temporal> {
        match self.sort(name) {
            _ if self.defers(name) => Ok(Temporal::Constant(value)),
            Sort::Number => {
                let left = self.term(name)?;
                self.compare(left, Relation::Equal, Term::Integer(value.into()))
            }
            _ => self.formula(name).map(|name| if value { name } else { !name }),
        }
    }

    pub fn changed(&mut self, operand: &'a Expression) -> Result<Temporal> {
        let now = match (self.sort(operand), self.purpose) {
            _ if self.defers(operand) => return Ok(Temporal::Constant(true)),
            (Sort::Boolean, _) | (Sort::Unknown, Purpose::Automaton) => {
                let now = self.copied(4, |resolver| resolver.formula(operand))?;
                let edge = |to: Temporal| {
                    Temporal::And(vec![to.clone(), Temporal::Previous(1, Rc::new(!to))])
                };
                return Ok(Temporal::Or(vec![edge(now.clone()), edge(!now)]));
            }
            (Sort::Enum(..), _) => self.enum_signal(operand)?,
            _ => self.copied(2, |resolver| resolver.term(operand))?,
        };
        self.compare(now.clone(), Relation::Unequal, now.at_previous_step()?)
    }

    pub fn comparison(
        &mut self,
        relation: Relation,
        sides: &'a [Expression; 2],
    ) -> Result<Temporal> {
        self.survey.is_extended = true;
        let [left, right] = sides;
        match sides.each_ref().map(|side| &self.unfold(side).form) {
            [Form::Call(Function::Count, arguments), _] => self.count(arguments, relation, right),
            [_, Form::Call(Function::Count, arguments)] => {
                self.count(arguments, relation.mirrored(), left)
            }
            _ => self.comparison_of_values(relation, sides),
        }
    }

    fn comparison_of_values(
        &mut self,
        relation: Relation,
        sides: &'a [Expression; 2],
    ) -> Result<Temporal> {
        let [left, right] = sides;
        let is_equality = matches!(relation, Relation::Equal | Relation::Unequal);
        let (left, right) = match [self.sort(left), self.sort(right)] {
            [Sort::Enum(name, values), _] | [_, Sort::Enum(name, values)] => {
                (self.enum_term(left, name, values)?, self.enum_term(right, name, values)?)
            }
            sorts if is_equality && sorts.contains(&Sort::Boolean) => {
                let same =
                    Temporal::Equivalent(self.formula(left)?.into(), self.formula(right)?.into());
                return Ok(if relation == Relation::Equal { same } else { !same });
            }
            [Sort::Unknown, Sort::Bit] if is_equality && self.defers(left) => {
                return Ok(Temporal::Constant(true));
            }
            _ => (self.term(left)?, self.term(right)?),
        };
        self.compare(left, relation, right)
    }

    /// One side of a comparison with the enum `owner`, which has `values`.
    fn enum_term(&mut self, side: &'a Expression, owner: &str, values: &[String]) -> Result<Term> {
        if let Form::Name(name) = &self.unfold(side).form
            && let Some(&position) = self.values.get(&(owner, name))
        {
            return Ok(Term::Integer(position));
        }
        match self.sort(side) {
            Sort::Enum(name, _) if self.enum_types[name] == self.enum_types[owner] => {
                self.enum_signal(side)
            }
            _ => {
                let error = Error::input(format!("this is no value of {owner:?}"))
                    .with_help(format!("its values are {}", values.join(", ")));
                Err(self.locate(error, side.offset))
            }
        }
    }

    fn enum_signal(&mut self, expression: &'a Expression) -> Result<Term> {
        self.descend(self.unfold(expression), |resolver, expression| match &expression.form {
            Form::Name(name) => resolver.signal(name, true).map(Term::Signal),
            Form::Call(_, arguments) => resolver.enum_signal(&arguments[0])?.at_previous_step(),
            _ => unreachable!("only a signal or its previous value is an enum"),
        })
    }

    fn count(
        &mut self,
        arguments: &'a [Expression],
        relation: Relation,
        limit: &'a Expression,
    ) -> Result<Temporal> {
        let operand = Rc::new(self.copied(2, |resolver| resolver.formula(&arguments[0]))?);
        let ticks = self.ticks(&arguments[1])?;
        let limit = match self.constant(limit)? {
            Literal::Integer(limit) if limit < u32::MAX.into() => limit,
            _ => {
                return Err(Error::input("a count is compared with a whole number below 2^32 - 1"));
            }
        };
        let at_least = |least: i64| match least {
            ..=0 => Temporal::Constant(true),
            _ => Temporal::Count { at_least: least as u32, ticks, operand: Rc::clone(&operand) },
        };
        let exactly = || Temporal::And(vec![at_least(limit), !at_least(limit + 1)]);
        Ok(match relation {
            Relation::AtLeast => at_least(limit),
            Relation::Greater => at_least(limit + 1),
            Relation::Less => !at_least(limit),
            Relation::AtMost => !at_least(limit + 1),
            Relation::Equal => exactly(),
            Relation::Unequal => !exactly(),
        })
    }

    fn compare(&mut self, left: Term, relation: Relation, right: Term) -> Result<Temporal> {
        self.survey.is_extended = true;
        if let (Some(left), Some(right)) = (fold(&left)?, fold(&right)?) {
            return Ok(Temporal::Constant(relation.holds(left.order(&right))));
        }
        if matches!(self.purpose, Purpose::Automaton) {
            return Err(Error::unsupported(
                "this compares numbers or enums, and an automaton's letters are only true or false",
            )
            .with_help("a monitor can compare them; here, give the outcome a Boolean name"));
        }
        let comparison = Comparison { left, relation, right };
        let fresh = self.comparisons.len();
        let place = *self.comparison_places.entry(format!("{comparison:?}")).or_insert(fresh);
        self.comparisons.extend((place == fresh).then_some(comparison));
        Ok(Temporal::Comparison(place))
    }

    /// On a device, a number with no declaration is an `f32` if it is compared with one.
    pub fn widen_signals_that_meet_decimals(&mut self) {
        let mut uses = vec![Vec::new(); self.signals.len()];
        let (mut decimal, mut members) = (Vec::new(), Vec::new());
        for (place, comparison) in self.comparisons.iter().enumerate() {
            let mut signals = Vec::new();
            let mut visit = |leaf: &Term| match *leaf {
                Term::Signal(signal) | Term::Previous(signal) => {
                    uses[signal].push(place);
                    signals.push(signal);
                    decimal.extend((self.signals[signal] == SignalKind::F32).then_some(place));
                }
                Term::Decimal(_) => decimal.push(place),
                _ => {}
            };
            comparison.for_each_leaf(&mut visit);
            members.push(signals);
        }
        while let Some(place) = decimal.pop() {
            for signal in std::mem::take(&mut members[place]) {
                let (name, kind) = self.signals.get_index_mut(signal).expect("a signal's place");
                if *kind == SignalKind::I32 && !self.file.definitions.contains_key(*name) {
                    *kind = SignalKind::F32;
                    decimal.append(&mut uses[signal]);
                }
            }
        }
    }
}

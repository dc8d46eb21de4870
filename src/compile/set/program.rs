//! Comparisons with arithmetic, as instructions for the monitor's stack machine.

use std::cmp::Ordering;

use crate::monitor::set::program::{STACK_DEPTH, Type, operation};
use crate::spec::rules::{Arithmetic, Comparison, Signal, SignalKind, Term};
use crate::{Error, Result};

pub(super) struct Assembler<'a> {
    pub signals: &'a [Signal],
    /// For each signal that is a number, the index of its first word among the numbers.
    pub numbers: &'a [u32],
    pub words: Vec<u32>,
}

impl Assembler<'_> {
    /// Appends the instructions that drive `bit` with the outcome of `comparison`.
    pub fn comparison(&mut self, comparison: &Comparison, bit: u32) -> Result<()> {
        let Comparison { left, relation, right } = comparison;
        let wide = self.type_of(left).max(self.type_of(right));
        self.term(left, wide, 1)?;
        self.term(right, wide, 2)?;
        let outcomes = [
            (Ordering::Less, operation::IF_LESS),
            (Ordering::Equal, operation::IF_EQUAL),
            (Ordering::Greater, operation::IF_GREATER),
        ];
        let met = outcomes.into_iter().filter(|&(order, _)| relation.holds(order));
        self.emit(operation::COMPARE + met.map(|(_, bit)| bit).sum::<u32>(), wide, bit);
        Ok(())
    }

    fn type_of(&self, term: &Term) -> Type {
        match term {
            Term::Integer(_) => Type::I64,
            Term::Decimal(_) => Type::F32,
            Term::Signal(at) | Term::Previous(at) => match self.signals[*at].kind {
                SignalKind::F32 => Type::F32,
                SignalKind::F64 => Type::F64,
                _ => Type::I64,
            },
            Term::Abs(a) => self.type_of(a),
            Term::Binary(_, a, b) => self.type_of(a).max(self.type_of(b)),
        }
    }

    /// Leaves the value of `term` as the stack's entry number `depth`.
    fn term(&mut self, term: &Term, wide: Type, depth: usize) -> Result<()> {
        if depth > STACK_DEPTH {
            let cause =
                format!("arithmetic passes the limit of {STACK_DEPTH} levels of right operands");
            return Err(Error::limit(cause));
        }
        match *term {
            Term::Integer(value) if wide == Type::I64 => self.constant(value as u64),
            Term::Integer(value) => self.term(&Term::Decimal(value as f64), wide, depth)?,
            Term::Decimal(value) if wide == Type::F32 => {
                self.constant((value as f32).to_bits().into())
            }
            Term::Decimal(value) => self.constant(value.to_bits()),
            Term::Signal(at) | Term::Previous(at) => {
                let load = match self.signals[at].kind {
                    SignalKind::I8 | SignalKind::I16 | SignalKind::I32 => operation::LOAD_SIGNED,
                    SignalKind::F32 => operation::LOAD_F32,
                    SignalKind::F64 => operation::LOAD_F64,
                    _ => operation::LOAD_UNSIGNED,
                };
                self.emit(
                    load,
                    wide,
                    2 * self.numbers[at] + u32::from(*term == Term::Previous(at)),
                );
            }
            Term::Abs(ref a) => {
                self.term(a, wide, depth)?;
                self.emit(operation::ABS, wide, 0);
            }
            Term::Binary(operator, ref a, ref b) => {
                self.term(a, wide, depth)?;
                self.term(b, wide, depth + 1)?;
                let operation = match operator {
                    Arithmetic::Add => operation::ADD,
                    Arithmetic::Subtract => operation::SUBTRACT,
                    Arithmetic::Multiply => operation::MULTIPLY,
                    Arithmetic::Divide => operation::DIVIDE,
                    Arithmetic::Remainder => operation::REMAINDER,
                    Arithmetic::Min => operation::MIN,
                    Arithmetic::Max => operation::MAX,
                };
                self.emit(operation, wide, 0);
            }
        }
        Ok(())
    }

    fn constant(&mut self, slot: u64) {
        self.words.extend([operation::CONSTANT, slot as u32, (slot >> 32) as u32]);
    }

    fn emit(&mut self, operation: u32, wide: Type, operand: u32) {
        self.words.push(operation | (wide as u32) << 8 | operand << 16);
    }
}

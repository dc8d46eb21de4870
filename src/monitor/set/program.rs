//! The comparisons of a wide set that bands cannot settle, as a program for a small stack machine.
//!
//! An instruction is a word: the operation, the type that it computes in, and a 16-bit operand. The
//! program has no jumps, so its time is bounded by its length. Each operand is checked as it is
//! used, so the loader need not read it.

use core::cmp::Ordering;

use super::engine::{SetEngine, SetStorage, Shape, header};
use super::layout::head::SHORT_CUT;
use crate::monitor::Fault;

/// The most values on the stack.
pub const STACK_DEPTH: usize = 12;

/// An instruction's low byte.
pub mod operation {
    /// Pushes the two words that follow.
    pub const CONSTANT: u32 = 0;
    /// These push the number whose index is half the operand; at an odd operand, its previous value.
    pub const LOAD_SIGNED: u32 = 1;
    pub const LOAD_UNSIGNED: u32 = 2;
    pub const LOAD_F32: u32 = 3;
    pub const LOAD_F64: u32 = 4;
    pub const ABS: u32 = 5;
    pub const ADD: u32 = 6;
    pub const SUBTRACT: u32 = 7;
    pub const MULTIPLY: u32 = 8;
    pub const DIVIDE: u32 = 9;
    pub const REMAINDER: u32 = 10;
    pub const MIN: u32 = 11;
    pub const MAX: u32 = 12;
    /// Pops two values, and drives the operand's bit. The outcomes that set it are added to this.
    pub const COMPARE: u32 = 16;
    pub const IF_LESS: u32 = 1;
    pub const IF_EQUAL: u32 = 2;
    pub const IF_GREATER: u32 = 4;
}

/// An instruction's second byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    I64 = 0,
    F32 = 1,
    /// Left out of firmware, where it would link a library for doubles.
    #[cfg(feature = "std")]
    F64 = 2,
}

/// A type that the stack machine computes in. A result that does not fit it is `None`.
trait Value: Copy + PartialOrd {
    fn from_slot(slot: u64) -> Self;
    fn slot(self) -> u64;
    fn load(operation: u32, low: u32, high: u32) -> Option<Self>;
    fn apply(self, operation: u32, other: Self) -> Option<Self>;
}

impl Value for i64 {
    fn from_slot(slot: u64) -> Self {
        slot as Self
    }

    fn slot(self) -> u64 {
        self as u64
    }

    fn load(operation: u32, low: u32, _: u32) -> Option<Self> {
        Some(if operation == operation::LOAD_SIGNED { (low as i32).into() } else { low.into() })
    }

    fn apply(self, operation: u32, other: Self) -> Option<Self> {
        match operation {
            operation::ABS => self.checked_abs(),
            operation::ADD => self.checked_add(other),
            operation::SUBTRACT => self.checked_sub(other),
            operation::MULTIPLY => self.checked_mul(other),
            operation::DIVIDE => self.checked_div(other),
            operation::REMAINDER => self.checked_rem(other),
            _ => None,
        }
    }
}

macro_rules! float_value {
    ($float:ty, $remainder:path, $load_f64:expr) => {
        impl Value for $float {
            fn from_slot(slot: u64) -> Self {
                Self::from_bits(slot as _)
            }

            fn slot(self) -> u64 {
                self.to_bits().into()
            }

            fn load(operation: u32, low: u32, high: u32) -> Option<Self> {
                match operation {
                    operation::LOAD_SIGNED => Some(low as i32 as Self),
                    operation::LOAD_UNSIGNED => Some(low as Self),
                    operation::LOAD_F32 => Some(f32::from_bits(low).into()),
                    _ => $load_f64(u64::from(high) << 32 | u64::from(low)),
                }
            }

            fn apply(self, operation: u32, other: Self) -> Option<Self> {
                let result = match operation {
                    operation::ABS => self.abs(),
                    operation::ADD => self + other,
                    operation::SUBTRACT => self - other,
                    operation::MULTIPLY => self * other,
                    operation::DIVIDE => self / other,
                    operation::REMAINDER => $remainder(self, other),
                    _ => return None,
                };
                result.is_finite().then_some(result)
            }
        }
    };
}

/// `dividend % divisor`, by long division, in which every step is exact. The operator would call the
/// firmware's C library, and the `libm` crate's version can panic as far as a linker can tell.
fn remainder(dividend: f32, divisor: f32) -> f32 {
    let (mut rest, divisor) = (dividend.abs(), divisor.abs());
    if !rest.is_finite() || divisor == 0.0 || divisor.is_nan() {
        return f32::NAN;
    }
    let mut multiple = divisor;
    while multiple * 2.0 <= rest {
        multiple *= 2.0;
    }
    while multiple >= divisor && rest >= divisor {
        if rest >= multiple {
            rest -= multiple;
        }
        multiple *= 0.5;
    }
    rest.copysign(dividend)
}

float_value!(f32, remainder, |_| None);
#[cfg(feature = "std")]
float_value!(f64, libm::fmod, |bits| Some(f64::from_bits(bits)).filter(|value| !value.is_nan()));

struct Stack {
    slots: [u64; STACK_DEPTH],
    depth: usize,
}

impl Stack {
    fn push(&mut self, slot: u64) -> Option<()> {
        *self.slots.get_mut(self.depth)? = slot;
        self.depth += 1;
        Some(())
    }

    fn pop<V: Value>(&mut self) -> Option<V> {
        self.depth = self.depth.checked_sub(1)?;
        self.slots.get(self.depth).copied().map(V::from_slot)
    }
}

impl<S: Shape, M: SetStorage> SetEngine<S, M> {
    /// Drives the program's bits, for a step on the latched values or for an idle one.
    #[inline(always)]
    pub(super) fn run_program(self, is_idle: bool) {
        if self.is_wide() && header!(self, wide_counts.program_words) != 0 {
            self.compare_changed(is_idle);
        }
    }

    /// Runs the program unless no number has changed at this step or the one before.
    fn compare_changed(self, is_idle: bool) {
        let (values, numbers) = (header!(self, wide_places.values), header!(self, counts.numbers));
        let each_number = || (0..numbers).map(|number| values + 8 * number);
        let remember = || each_number().for_each(|at| self.set_word(at + 4, self.word(at)));
        let has_changed = !is_idle && each_number().any(|at| self.word(at) != self.word(at + 4));
        if !has_changed && self.word(SHORT_CUT) == 0 {
            return;
        }
        // At the first step, a number is its own previous value.
        if self.word(SHORT_CUT) == BEFORE_FIRST_STEP {
            remember();
        }
        if self.interpret(is_idle).is_none() {
            self.stop(Fault::Arithmetic);
        }
        self.set_word(SHORT_CUT, has_changed.into());
        if has_changed {
            remember();
        }
    }

    #[inline(always)]
    pub(super) fn reset_program(self) {
        if self.is_wide() && header!(self, wide_counts.program_words) != 0 {
            self.set_word(SHORT_CUT, BEFORE_FIRST_STEP);
        }
    }

    fn interpret(self, is_idle: bool) -> Option<()> {
        let mut stack = Stack { slots: [0; STACK_DEPTH], depth: 0 };
        let mut words = (0..header!(self, wide_counts.program_words))
            .map(|index| self.image_word(header!(self, wide_places.program) + 4 * index));
        while let Some(instruction) = words.next() {
            let (operation, operand) = (instruction & 0xFF, instruction >> 16);
            if operation == operation::CONSTANT {
                stack.push(u64::from(words.next()?) | u64::from(words.next()?) << 32)?;
                continue;
            }
            // On an idle step every number has its previous value.
            let operand = operand | u32::from(is_idle && operation <= operation::LOAD_F64);
            match instruction >> 8 & 0xFF {
                code if code == Type::I64 as u32 => {
                    self.execute::<i64>(operation, operand, &mut stack)
                }
                code if code == Type::F32 as u32 => {
                    self.execute::<f32>(operation, operand, &mut stack)
                }
                #[cfg(feature = "std")]
                code if code == Type::F64 as u32 => {
                    self.execute::<f64>(operation, operand, &mut stack)
                }
                _ => None,
            }?;
        }
        Some(())
    }

    fn execute<V: Value>(self, operation: u32, operand: u32, stack: &mut Stack) -> Option<()> {
        if operation <= operation::LOAD_F64 {
            let word = |index: u32| {
                let exists = index / 2 < header!(self, counts.numbers);
                exists.then(|| self.word(header!(self, wide_places.values) + 4 * index))
            };
            let value = V::load(operation, word(operand)?, word(operand + 2).unwrap_or(0))?;
            return stack.push(value.slot());
        }
        let right: V = stack.pop()?;
        let left = if operation == operation::ABS { right } else { stack.pop()? };
        match operation {
            operation::MIN => stack.push(if right < left { right } else { left }.slot()),
            operation::MAX => stack.push(if right > left { right } else { left }.slot()),
            operation::COMPARE.. => {
                let outcome = match left.partial_cmp(&right)? {
                    Ordering::Less => operation::IF_LESS,
                    Ordering::Equal => operation::IF_EQUAL,
                    Ordering::Greater => operation::IF_GREATER,
                };
                let exists = operand < header!(self, wide_counts.bits);
                exists.then(|| self.drive(operand, operation & outcome != 0))
            }
            _ => stack.push(left.apply(operation, right)?.slot()),
        }
    }
}

/// What the word that tells of changed numbers holds until the program has run.
const BEFORE_FIRST_STEP: u32 = 2;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remainder_is_that_of_the_operator() {
        let spread = (0..200_u32).map(|at| f32::from_bits(at.wrapping_mul(0x9E37_79B9)));
        let edges = [1.0, -7.5, f32::MAX, f32::INFINITY, f32::from_bits(1), f32::from_bits(3)];
        let values = spread.chain(edges);
        for (a, b) in values.clone().flat_map(|a| values.clone().map(move |b| (a, b))) {
            let (own, expected) = (remainder(a, b), a % b);
            assert!(own.to_bits() == expected.to_bits() || own.is_nan() && expected.is_nan());
        }
    }
}

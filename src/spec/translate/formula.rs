//! Formulas in negation normal form, each stored once.

use std::cell::RefCell;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::past::Past;
use crate::automata::{Alphabet, Guard, Guards};
use crate::{Error, Result};

/// A formula, held by a [`Formulas`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Formula(u32);

impl Formula {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);
}

/// Whether one formula implies another, as far as that was worked out.
#[derive(Clone, Debug, Default)]
pub(super) struct Implications {
    /// A matrix for the first formulas, which in most translations are all there are.
    first: Vec<Option<bool>>,
    /// For others, where it took a look at their operands.
    pub others: FxHashMap<(Formula, Formula), bool>,
}

impl Implications {
    const WIDTH: usize = 512;

    /// The entry for two of the first formulas.
    #[inline]
    pub fn entry(&mut self, strong: Formula, weak: Formula) -> Option<&mut Option<bool>> {
        let (row, column) = (strong.0 as usize, weak.0 as usize);
        if row.max(column) >= Self::WIDTH {
            return None;
        } else if self.first.len() <= row * Self::WIDTH {
            self.first.resize((row + 1) * Self::WIDTH, None);
        }
        self.first.get_mut(row * Self::WIDTH + column)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// The current letter is one of these. This covers all that is purely Boolean.
    Letter(Guard),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    /// `X[n]`, where n is at least 1.
    Next(u32, Formula),
    /// `U[0:n]`.
    Within(u32, Formula, Formula),
    /// `R[0:n]`.
    Throughout(u32, Formula, Formula),
    Until(Formula, Formula),
    Release(Formula, Formula),
    /// The past operator with this number has this truth.
    Past(usize, bool),
}

/// The operators that occur in a formula.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Operators {
    /// Without `U` it is a safety property.
    pub until: bool,
    /// Without `R` it is a guarantee: any word that meets it does so in finite time.
    pub release: bool,
    /// Whether any speaks of the future.
    pub future: bool,
    /// The numbers of the past operators, as bits.
    pub past: u128,
}

impl Operators {
    /// Whether something must happen in the end, and nothing need go on for ever.
    pub fn is_guarantee(self) -> bool {
        self.until && !self.release
    }
}

#[derive(Clone, Debug)]
pub(super) struct Formulas {
    pub guards: Guards,
    pub pasts: IndexSet<Past, FxBuildHasher>,
    pub implications: RefCell<Implications>,
    shapes: IndexMap<Shape, Operators, FxBuildHasher>,
}

impl Formulas {
    pub fn new(alphabet: &Alphabet) -> Self {
        let constants = [Guard::NEVER, Guard::ALWAYS].map(Shape::Letter);
        let shapes = constants.into_iter().map(|shape| (shape, Operators::default())).collect();
        Self {
            guards: Guards::new(alphabet),
            pasts: IndexSet::default(),
            implications: RefCell::default(),
            shapes,
        }
    }

    pub fn shape(&self, formula: Formula) -> &Shape {
        self.shapes.get_index(formula.0 as usize).expect("a formula of this store").0
    }

    pub fn operators<'a>(&self, formulas: impl IntoIterator<Item = &'a Formula>) -> Operators {
        formulas.into_iter().fold(Operators::default(), |sum, formula| {
            let Operators { until, release, future, past } = self.shapes[formula.0 as usize];
            Operators {
                until: sum.until || until,
                release: sum.release || release,
                future: sum.future || future,
                past: sum.past | past,
            }
        })
    }

    /// The number of `past`.
    pub fn remember(&mut self, past: Past) -> Result<usize> {
        match self.pasts.insert_full(past).0 as u32 {
            number @ ..u128::BITS => Ok(number as usize),
            limit => {
                Err(Error::limit(format!("the formula passes the limit of {limit} past operators")))
            }
        }
    }

    /// The parts of a conjunction, or any other formula alone.
    pub fn conjuncts<'a>(&'a self, formula: &'a Formula) -> &'a [Formula] {
        match self.shape(*formula) {
            Shape::And(parts) => parts,
            Shape::Letter(Guard::ALWAYS) => &[],
            _ => std::slice::from_ref(formula),
        }
    }

    /// The formula of this shape, once operators that do nothing are dropped.
    pub fn make(&mut self, shape: Shape) -> Formula {
        let ahead = |operands: &[Formula]| Operators { future: true, ..self.operators(operands) };
        let operators = match shape {
            Shape::Letter(_) => Operators::default(),
            Shape::And(ref parts) | Shape::Or(ref parts) => self.operators(parts),
            Shape::Next(0, operand)
            | Shape::Until(Formula::FALSE, operand)
            | Shape::Release(Formula::TRUE, operand) => return operand,
            Shape::Next(_, operand)
            | Shape::Within(_, _, operand)
            | Shape::Throughout(_, _, operand)
            | Shape::Until(_, operand)
            | Shape::Release(_, operand)
                if operand <= Formula::TRUE =>
            {
                return operand;
            }
            Shape::Next(_, operand) => ahead(&[operand]),
            Shape::Within(_, a, b) | Shape::Throughout(_, a, b) => ahead(&[a, b]),
            Shape::Until(a, b) => Operators { until: true, ..ahead(&[a, b]) },
            Shape::Release(a, b) => Operators { release: true, ..ahead(&[a, b]) },
            Shape::Past(number, _) => {
                let Past { hold, goal, .. } = self.pasts[number];
                let Operators { future, past, .. } = self.operators(&[hold.holds, goal.holds]);
                // Operands that speak of the future are guessed, either way and at every step.
                Operators { until: future, release: future, future, past: past | 1 << number }
            }
        };
        Formula(self.shapes.insert_full(shape, operators).0 as u32)
    }

    pub fn and(&mut self, parts: impl IntoIterator<Item = Formula>) -> Result<Formula> {
        self.junction(true, parts)
    }

    pub fn or(&mut self, parts: impl IntoIterator<Item = Formula>) -> Result<Formula> {
        self.junction(false, parts)
    }

    /// A flat, sorted conjunction or disjunction with its Boolean parts merged into one.
    fn junction(&mut self, and: bool, parts: impl IntoIterator<Item = Formula>) -> Result<Formula> {
        let (neutral, absorbing) =
            if and { (Guard::ALWAYS, Guard::NEVER) } else { (Guard::NEVER, Guard::ALWAYS) };
        let (mut open, mut flat, mut letters) = (Vec::from_iter(parts), Vec::new(), neutral);
        while let Some(part) = open.pop() {
            match *self.shape(part) {
                Shape::Letter(guard) if and => letters = self.guards.and(letters, guard)?,
                Shape::Letter(guard) => letters = self.guards.or(letters, guard)?,
                Shape::And(ref inner) if and => open.extend(inner),
                Shape::Or(ref inner) if !and => open.extend(inner),
                _ => flat.push(part),
            }
        }
        let boolean = self.make(Shape::Letter(letters));
        if flat.is_empty() || letters == absorbing {
            return Ok(boolean);
        }
        flat.extend((letters != neutral).then_some(boolean));
        flat.sort_unstable();
        flat.dedup();
        Ok(match flat[..] {
            [only] => only,
            _ => self.make(if and { Shape::And(flat) } else { Shape::Or(flat) }),
        })
    }
}

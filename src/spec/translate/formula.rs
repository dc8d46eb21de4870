//! Formulas in negation normal form, each stored once.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::Result;
use crate::automata::{Alphabet, Guard, Guards};

/// A formula, held by a [`Formulas`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Formula(u32);

impl Formula {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// The current letter is one of these. This covers all that is purely Boolean.
    Letter(Guard),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    /// `X[n]`, where n is at least 1.
    Next(u32, Formula),
    /// `F[0:n]`.
    Within(u32, Formula),
    /// `G[0:n]`.
    Throughout(u32, Formula),
    Until(Formula, Formula),
    Release(Formula, Formula),
}

/// The unbounded operators that occur in a formula.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Unbounded {
    /// Without `U` it is a safety property.
    pub until: bool,
    /// Without `R` it is a guarantee: any word that meets it does so in finite time.
    pub release: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Formulas {
    pub guards: Guards,
    shapes: IndexMap<Shape, Unbounded, FxBuildHasher>,
}

impl Formulas {
    pub fn new(alphabet: &Alphabet) -> Self {
        let constants = [Guard::NEVER, Guard::ALWAYS].map(Shape::Letter);
        let shapes = constants.into_iter().map(|shape| (shape, Unbounded::default())).collect();
        Self { guards: Guards::new(alphabet), shapes }
    }

    pub fn shape(&self, formula: Formula) -> &Shape {
        self.shapes.get_index(formula.0 as usize).expect("a formula of this store").0
    }

    pub fn unbounded<'a>(&self, formulas: impl IntoIterator<Item = &'a Formula>) -> Unbounded {
        formulas.into_iter().fold(Unbounded::default(), |sum, formula| {
            let Unbounded { until, release } = self.shapes[formula.0 as usize];
            Unbounded { until: sum.until || until, release: sum.release || release }
        })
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
        let unbounded = match shape {
            Shape::Letter(_) => Unbounded::default(),
            Shape::And(ref parts) | Shape::Or(ref parts) => self.unbounded(parts),
            Shape::Next(0, operand)
            | Shape::Until(Formula::FALSE, operand)
            | Shape::Release(Formula::TRUE, operand) => return operand,
            Shape::Next(_, operand)
            | Shape::Within(_, operand)
            | Shape::Throughout(_, operand)
            | Shape::Until(_, operand)
            | Shape::Release(_, operand)
                if operand <= Formula::TRUE =>
            {
                return operand;
            }
            Shape::Next(_, operand) | Shape::Within(_, operand) | Shape::Throughout(_, operand) => {
                self.unbounded([&operand])
            }
            Shape::Until(a, b) => Unbounded { until: true, ..self.unbounded([&a, &b]) },
            Shape::Release(a, b) => Unbounded { release: true, ..self.unbounded([&a, &b]) },
        };
        Formula(self.shapes.insert_full(shape, unbounded).0 as u32)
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

    /// Whether `strong` implies `weak` at a glance. Where it does, `weak` can also copy every
    /// step of `strong` in the tableau, which is what makes dropping either of them sound.
    pub fn implies(&self, strong: Formula, weak: Formula) -> bool {
        strong == weak
            || match (self.shape(strong), self.shape(weak)) {
                (Shape::Within(n, a), Shape::Within(m, b)) => a == b && n <= m,
                (Shape::Throughout(n, a), Shape::Throughout(m, b)) => a == b && n >= m,
                (Shape::Release(_, kept), _) => {
                    self.conjuncts(kept).iter().any(|&part| self.implies(part, weak))
                }
                _ => false,
            }
    }
}

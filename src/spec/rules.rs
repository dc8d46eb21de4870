//! Requirements with their names, types and units resolved: what a set monitor is compiled from.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Not;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

/// What a file may leave open.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleOptions {
    /// The length of a tick, if the file has no `tick`.
    pub tick_nanoseconds: Option<u64>,
    /// Whether a number with no declaration is an `f64`. On a device it is an `i32`, or an `f32` if
    /// it meets one or a decimal.
    pub for_log: bool,
    /// Names with no declaration that are events.
    pub events: Vec<String>,
}

/// The requirements of one file.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleSet {
    /// The length of a tick, if it is known.
    pub tick_nanoseconds: Option<u64>,
    /// The most entries in a timer's queue, if the file says.
    pub queue_limit: Option<u32>,
    pub signals: Vec<Signal>,
    pub comparisons: Vec<Comparison>,
    pub rules: Vec<Rule>,
}

/// An input of a monitor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Signal {
    pub name: String,
    pub kind: SignalKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SignalKind {
    /// A Boolean that keeps its value.
    Bool,
    /// A Boolean that is true only at a step that names it.
    Event,
    I8,
    I16,
    I32,
    U8,
    U16,
    U32,
    F32,
    /// Any decimal of a log. Only a host computes with these.
    F64,
    /// One of these names, as its position.
    Enum(Vec<String>),
}

/// As a declaration spells it.
impl fmt::Display for SignalKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Enum(names) => write!(formatter, "{{{}}}", names.join(", ")),
            other => formatter.write_str(&format!("{other:?}").to_lowercase()),
        }
    }
}

impl SignalKind {
    pub fn is_boolean(&self) -> bool {
        matches!(self, Self::Bool | Self::Event)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// Its own name, or else one made from its line.
    pub name: String,
    /// Its first line, from 1.
    pub line: u64,
    /// The formula as it was typed.
    pub text: String,
    /// Judged at the first step.
    pub formula: Temporal,
}

/// The distances, in ticks and below 2³¹, that an operator speaks of. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ticks {
    pub low: u32,
    /// `None` if there is no end.
    pub high: Option<u32>,
}

impl Ticks {
    pub const UNBOUNDED: Self = Self { low: 0, high: None };

    /// The distance between its ends.
    pub fn length(self) -> Option<u32> {
        self.high.map(|high| high - self.low)
    }
}

/// A formula. `F f` is `true U f`, `G f` is `!(true U !f)`, `f R g` is `!(!f U !g)`, and `O` and `H`
/// come from `S` in the same way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Temporal {
    Constant(bool),
    /// A Boolean or an event, by its place among the signals.
    Signal(usize),
    /// By its place among the comparisons.
    Comparison(usize),
    Not(Rc<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
    Implies(Rc<Self>, Rc<Self>),
    Equivalent(Rc<Self>, Rc<Self>),
    /// So many steps later.
    Next(u32, Rc<Self>),
    /// So many steps earlier; false if there is no such step.
    Previous(u32, Rc<Self>),
    Until(Ticks, Rc<Self>, Rc<Self>),
    WeakUntil(Ticks, Rc<Self>, Rc<Self>),
    Since(Ticks, Rc<Self>, Rc<Self>),
    /// True at every step of the last so many ticks, all of which exist.
    Held(u32, Rc<Self>),
    /// True at `at_least` steps, which is 1 or more, of the last `ticks` ticks and this one.
    Count {
        at_least: u32,
        ticks: u32,
        operand: Rc<Self>,
    },
}

impl Temporal {
    /// From left to right.
    pub fn operands(&self) -> Vec<&Self> {
        match self {
            Self::Constant(_) | Self::Signal(_) | Self::Comparison(_) => Vec::new(),
            Self::And(parts) | Self::Or(parts) => parts.iter().collect(),
            Self::Not(operand)
            | Self::Next(_, operand)
            | Self::Previous(_, operand)
            | Self::Held(_, operand)
            | Self::Count { operand, .. } => vec![operand],
            Self::Implies(a, b)
            | Self::Equivalent(a, b)
            | Self::Until(_, a, b)
            | Self::WeakUntil(_, a, b)
            | Self::Since(_, a, b) => vec![a, b],
        }
    }

    /// Calls `visit` on the formula and on all its parts.
    pub fn for_each(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        self.operands().into_iter().for_each(|operand| operand.for_each(visit));
    }

    /// Whether the formula or one of its parts `is_wanted`.
    pub fn has(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.operands().into_iter().any(|operand| operand.has(is_wanted))
    }

    /// Its window and operand, if it is a `G`.
    pub fn as_always(&self) -> Option<(Ticks, Self)> {
        let Self::Not(negated) = self else { return None };
        let Self::Until(window, hold, goal) = &**negated else { return None };
        (**hold == Self::Constant(true)).then(|| (*window, !Self::clone(goal)))
    }

    /// Whether it speaks only of the present and the past.
    pub fn is_past(&self) -> bool {
        !self.has(&|part| matches!(part, Self::Next(..) | Self::Until(..) | Self::WeakUntil(..)))
    }

    /// Whether it has a future operator, and its own operator is not a past one.
    pub fn looks_ahead_at_top(&self) -> bool {
        !matches!(self, Self::Previous(..) | Self::Since(..) | Self::Held(..) | Self::Count { .. })
            && !self.is_past()
    }
}

impl Not for Temporal {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Not(operand) => Rc::unwrap_or_clone(operand),
            other => Self::Not(other.into()),
        }
    }
}

/// Both sides are computed in the widest type that occurs in either: integers as `i64`, then `f32`,
/// then `f64`. A decimal constant counts as an `f32`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Comparison {
    pub left: Term,
    pub relation: Relation,
    pub right: Term,
}

impl Comparison {
    /// Calls `visit` on the constants and signals of both sides.
    pub fn for_each_leaf(&self, visit: &mut dyn FnMut(&Term)) {
        let mut open = vec![&self.right, &self.left];
        while let Some(term) = open.pop() {
            match term {
                Term::Abs(operand) => open.push(operand),
                Term::Binary(_, a, b) => open.extend([&**b, &**a]),
                leaf => visit(leaf),
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Relation {
    /// The relation with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Unequal => self,
        }
    }

    /// Whether it holds of sides that are in this order.
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Integer(i64),
    Decimal(f64),
    /// A number or an enum, by its place among the signals.
    Signal(usize),
    /// Its value at the previous step, or at the first step its own.
    Previous(usize),
    Abs(Box<Self>),
    Binary(Arithmetic, Box<Self>, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// Of integers, towards zero.
    Divide,
    Remainder,
    Min,
    Max,
}

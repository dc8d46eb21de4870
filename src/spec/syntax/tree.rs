//! The syntax tree of a file of requirements.

use indexmap::IndexMap;

use crate::spec::rules::{Arithmetic, Relation, SignalKind};

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Not,
    Next,
    Eventually,
    Always,
    Previous,
    Once,
    Historically,
}

/// An operator with two operands, or for `And` and `Or` any number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    Implies,
    Equivalent,
    Or,
    Xor,
    And,
    Until,
    WeakUntil,
    Release,
    StrongRelease,
    Since,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Rise,
    Fall,
    Changed,
    Held,
    Count,
    Prev,
    Abs,
    Min,
    Max,
}

impl Function {
    /// Each with the way in which it is called.
    pub const ALL: [(Self, &str); 9] = [
        (Self::Rise, "rise(p)"),
        (Self::Fall, "fall(p)"),
        (Self::Changed, "changed(x)"),
        (Self::Held, "held(p, 50ms)"),
        (Self::Count, "count(p, 50ms)"),
        (Self::Prev, "prev(x)"),
        (Self::Abs, "abs(x)"),
        (Self::Min, "min(x, y)"),
        (Self::Max, "max(x, y)"),
    ];

    pub fn named(word: &str) -> Option<Self> {
        let is_named = |usage: &str| usage.split('(').next() == Some(word);
        Self::ALL.into_iter().find_map(|(function, usage)| is_named(usage).then_some(function))
    }

    pub fn usage(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn arity(self) -> usize {
        self.usage().split(',').count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    Integer(i64),
    Decimal(f64),
    Nanoseconds(u64),
}

/// What follows an operator in square brackets. One number is both ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Bounds {
    pub offset: usize,
    pub low: Expression,
    /// `None` if there is no end.
    pub high: Option<Expression>,
    pub is_single: bool,
}

/// A formula or a term as it was written. Which of the two it is may depend on its use.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    /// The byte of the whole text that an error in it points at.
    pub offset: usize,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Constant(bool),
    Literal(Literal),
    Name(String),
    /// Spot's `a=0` or `a=1`.
    Bit(Box<Expression>, bool),
    Prefix(Prefix, Option<Box<Bounds>>, Box<Expression>),
    Infix(Infix, Option<Box<Bounds>>, Vec<Expression>),
    Comparison(Relation, Box<[Expression; 2]>),
    Arithmetic(Arithmetic, Box<[Expression; 2]>),
    Call(Function, Vec<Expression>),
}

/// One requirement of a file.
#[derive(Clone, Debug)]
pub struct Statement {
    /// Its own name, or else one made from its line.
    pub name: String,
    /// Its first line, from 1.
    pub line: u64,
    /// The first byte of its formula in the whole text.
    pub offset: usize,
    /// The formula on one line, without comments.
    pub text: String,
    pub formula: Expression,
}

/// What a declared name stands for.
#[derive(Clone, Debug)]
pub enum Definition {
    Signal(SignalKind),
    Const(Expression),
    Let(Expression),
}

#[derive(Clone, Debug, Default)]
pub struct File {
    pub tick_nanoseconds: Option<u64>,
    pub queue_limit: Option<u32>,
    /// Each with the offset of its name.
    pub definitions: IndexMap<String, (usize, Definition)>,
    pub statements: Vec<Statement>,
}

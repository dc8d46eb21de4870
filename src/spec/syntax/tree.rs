//! The syntax tree of a requirement.

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Not,
    Next,
    Eventually,
    Always,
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
}

/// The first and last step that an operator speaks of, counted from now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub low: u32,
    /// `None` if it has no end.
    pub high: Option<u32>,
}

/// A formula as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    Constant(bool),
    /// With its first byte in the whole text.
    Name(String, usize),
    Prefix(Prefix, Window, Box<Expression>),
    Infix(Infix, Vec<Expression>),
}

impl Expression {
    /// Calls `visit` on each name, from left to right.
    pub fn for_each_name<'a>(&'a self, visit: &mut dyn FnMut(&'a str)) {
        match self {
            Self::Constant(_) => {}
            Self::Name(name, _) => visit(name),
            Self::Prefix(_, _, operand) => operand.for_each_name(visit),
            Self::Infix(_, operands) => operands.iter().for_each(|it| it.for_each_name(visit)),
        }
    }
}

/// One requirement of a file.
#[derive(Clone, Debug)]
pub struct Statement {
    /// Its line, from 1.
    pub line: u64,
    /// Its bytes in the whole text, without blanks or comment.
    pub span: std::ops::Range<usize>,
    pub formula: Expression,
}

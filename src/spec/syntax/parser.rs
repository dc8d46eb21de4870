//! Parsing tokens into a syntax tree, by precedence climbing.

use super::lexer::{self, Bounds, Line, Symbol, Token};
use super::tree::{Expression, Infix, Prefix, Statement, Window};
use super::words;
use crate::automata::Alphabet;
use crate::{Error, Result};

/// The deepest nesting of operators and brackets in a formula. Passes over the tree recurse, and
/// this depth fits the 2 MiB stack of a thread.
const MAX_NESTING: usize = 400;

/// How tightly an operator binds, as in Spot.
fn precedence(operator: Infix) -> u8 {
    match operator {
        Infix::Implies | Infix::Equivalent => 1,
        Infix::Or => 2,
        Infix::Xor => 3,
        Infix::And => 4,
        Infix::Until | Infix::WeakUntil | Infix::Release | Infix::StrongRelease => 5,
    }
}

/// Above every infix operator.
const PREFIX_PRECEDENCE: u8 = 6;

/// The requirements of `text`. The `alphabet` helps to tell operators from names.
pub fn parse(text: &str, alphabet: Option<&Alphabet>) -> Result<Vec<Statement>> {
    let mut lines = lexer::lines(text)?;
    if lines.is_empty() {
        return Err(Error::input("there is no formula"));
    }
    words::resolve(text, &mut lines, alphabet)?;
    lines.into_iter().map(|line| statement(text, line)).collect()
}

fn statement(text: &str, line: Line) -> Result<Statement> {
    let mut parser = Parser { tokens: &line.tokens };
    let parsed = parser.formula(0, 0).and_then(|formula| match parser.peek() {
        None => Ok(formula),
        Some(Symbol::Close) => Err(Error::input("this bracket closes nothing")),
        Some(_) => Err(missing_operator()),
    });
    // Every error is raised before the token at fault is taken.
    let offset = parser.tokens.first().map_or(line.span.end, |token| token.offset);
    let formula = parsed.map_err(|error| error.at(text, offset))?;
    Ok(Statement { line: line.number, span: line.span, formula })
}

fn missing_operator() -> Error {
    Error::input("expected an operator here").with_help(
        "the operators are ! & | -> <-> xor, and X F G U W R M in capitals; `#` begins a comment",
    )
}

struct Parser<'a> {
    tokens: &'a [Token],
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a Symbol> {
        self.tokens.first().map(|token| &token.symbol)
    }

    fn advance(&mut self) {
        self.tokens = &self.tokens[1..];
    }

    /// A formula whose operators outside brackets bind at least as tightly as `weakest`.
    fn formula(&mut self, weakest: u8, mut depth: usize) -> Result<Expression> {
        let mut left = self.operand(depth)?;
        while let Some(&Symbol::Infix(operator)) = self.peek()
            && precedence(operator) >= weakest
        {
            let tighter = precedence(operator) + 1;
            let mut operands = vec![left];
            // A chain of `&` or `|` is flat. Others nest, and all but `xor` group to the right.
            let is_flat = matches!(operator, Infix::And | Infix::Or);
            while self.peek() == Some(&Symbol::Infix(operator)) && (is_flat || operands.len() < 2) {
                self.advance();
                let to_the_right = !is_flat && operator != Infix::Xor;
                operands.push(self.formula(tighter - u8::from(to_the_right), depth + 1)?);
            }
            left = Expression::Infix(operator, operands);
            depth += 1;
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<Expression> {
        if depth > MAX_NESTING {
            return Err(Error::limit(format!(
                "the formula passes the limit of {MAX_NESTING} levels of nesting"
            ))
            .with_help("write long runs of X as X[n], F[n:m] or G[n:m]"));
        }
        let operand = match self.peek() {
            Some(Symbol::Name(name)) => return Ok(self.proposition(name)),
            Some(&Symbol::Prefix(operator)) => {
                self.advance();
                let window = self.window(operator)?;
                let operand = self.formula(PREFIX_PRECEDENCE, depth + 1)?;
                return Ok(Expression::Prefix(operator, window, Box::new(operand)));
            }
            Some(&Symbol::Constant(value)) => Expression::Constant(value),
            Some(Symbol::Open) => {
                self.advance();
                let inner = self.formula(0, depth + 1)?;
                match self.peek() {
                    Some(Symbol::Close) => inner,
                    Some(_) => return Err(missing_operator()),
                    None => return Err(Error::input("expected `)` here")),
                }
            }
            Some(_) => return Err(Error::input("expected a name or a formula here")),
            None => {
                return Err(Error::input("the formula ends where an operand is needed")
                    .with_help("each formula must fit on one line"));
            }
        };
        self.advance();
        Ok(operand)
    }

    fn proposition(&mut self, name: &str) -> Expression {
        let proposition = Expression::Name(name.to_owned(), self.tokens[0].offset);
        self.advance();
        let Some(&Symbol::Equals(value)) = self.peek() else { return proposition };
        self.advance();
        let now = Window { low: 0, high: None };
        if value {
            proposition
        } else {
            Expression::Prefix(Prefix::Not, now, Box::new(proposition))
        }
    }

    fn window(&mut self, operator: Prefix) -> Result<Window> {
        let Some(&Symbol::Bounds(bounds)) = self.peek() else {
            return Ok(Window { low: u32::from(operator == Prefix::Next), high: None });
        };
        let (low, high) = match (operator, bounds) {
            (Prefix::Not, _) => return Err(Error::input("negation takes no bounds")),
            (Prefix::Next, Bounds::Exactly(steps)) => (steps, None),
            (Prefix::Next, _) => return Err(Error::input("X takes one number, as in `X[2]`")),
            (_, Bounds::Exactly(_)) => {
                return Err(Error::input("F and G take two numbers, as in `F[0:5]`"));
            }
            (_, Bounds::Between(low, high)) if low > high => {
                return Err(Error::input(format!(
                    "the lower bound {low} is above the upper bound {high}"
                )));
            }
            (_, Bounds::Between(low, high)) => (low, Some(high)),
            (_, Bounds::From(low)) => (low, None),
        };
        self.advance();
        Ok(Window { low, high })
    }
}

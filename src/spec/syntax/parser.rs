//! Parsing the tokens of a formula or a term into a syntax tree, by precedence climbing.

use super::lexer::{Symbol, Token};
use super::tree::{Bounds, Expression, Form, Function, Infix, Literal, Prefix};
use crate::spec::rules::Arithmetic;
use crate::{Error, Result};

/// The deepest nesting of operators and brackets in a formula. Passes over the tree recurse, and
/// this depth fits the 2 MiB stack of a thread.
pub const MAX_NESTING: usize = 400;

/// How tightly an operator binds, as in Spot.
fn precedence(operator: Infix) -> u8 {
    match operator {
        Infix::Implies | Infix::Equivalent => 1,
        Infix::Or => 2,
        Infix::Xor => 3,
        Infix::And => 4,
        Infix::Until | Infix::WeakUntil | Infix::Release | Infix::StrongRelease | Infix::Since => 5,
    }
}

/// Above every infix operator.
const PREFIX_PRECEDENCE: u8 = 6;

pub fn too_deep() -> Error {
    Error::limit(format!("the formula passes the limit of {MAX_NESTING} levels of nesting"))
        .with_help("write long runs of X as X[n], F[n:m] or G[n:m]")
}

/// Parses all of `tokens`, which end at byte `end` of `text`. They are a formula, or if
/// `may_be_term` also a term.
pub(super) fn parse(
    text: &str,
    tokens: &[Token],
    end: usize,
    may_be_term: bool,
) -> Result<Expression> {
    let mut parser = Parser { tokens, term_ends: term_ends(tokens), at: 0, end };
    let parsed = if may_be_term { parser.expression(0) } else { parser.formula(0, 0) };
    let parsed = parsed.and_then(|expression| match parser.peek() {
        None => Ok(expression),
        Some(Symbol::Close) => Err(Error::input("this bracket closes nothing")),
        Some(_) => Err(parser.missing_operator()),
    });
    // Every error is raised before the token at fault is taken.
    parsed.map_err(|error| error.at(text, parser.offset()))
}

/// For each token, where a term that began there would end. What follows tells `a + b` from
/// `a + b > 3`.
fn term_ends(tokens: &[Token]) -> Vec<usize> {
    let (mut ends, mut closers) = (Vec::from_iter(0..=tokens.len()), Vec::new());
    for (at, token) in tokens.iter().enumerate().rev() {
        match token.symbol {
            Symbol::Close => closers.push(at),
            Symbol::Open => ends[at] = closers.pop().map_or(at, |closer| ends[closer + 1]),
            Symbol::Name(_)
            | Symbol::Function(_)
            | Symbol::Constant(_)
            | Symbol::Literal(_)
            | Symbol::Arithmetic(_) => ends[at] = ends[at + 1],
            _ => {}
        }
    }
    ends
}

struct Parser<'a> {
    tokens: &'a [Token],
    term_ends: Vec<usize>,
    at: usize,
    end: usize,
}

impl<'a> Parser<'a> {
    fn symbol(&self, at: usize) -> Option<&'a Symbol> {
        self.tokens.get(at).map(|token| &token.symbol)
    }

    fn peek(&self) -> Option<&'a Symbol> {
        self.symbol(self.at)
    }

    fn offset(&self) -> usize {
        self.tokens.get(self.at).map_or(self.end, |token| token.offset)
    }

    /// Takes a token, and gives its offset.
    fn advance(&mut self) -> usize {
        self.at += 1;
        self.tokens[self.at - 1].offset
    }

    fn after_term(&self) -> Option<&'a Symbol> {
        self.symbol(self.term_ends[self.at])
    }

    fn peek_infix(&self) -> Option<Infix> {
        match self.peek()? {
            Symbol::Infix(operator) => Some(*operator),
            Symbol::Arithmetic(Arithmetic::Add) => Some(Infix::Or),
            Symbol::Arithmetic(Arithmetic::Multiply) => Some(Infix::And),
            _ => None,
        }
    }

    /// A term if it can be one, and else a formula.
    fn expression(&mut self, depth: usize) -> Result<Expression> {
        match self.after_term() {
            None | Some(Symbol::Close | Symbol::Comma) => self.term(false, depth),
            _ => self.formula(0, depth),
        }
    }

    /// A formula whose operators outside brackets bind at least as tightly as `weakest`.
    fn formula(&mut self, weakest: u8, mut depth: usize) -> Result<Expression> {
        let mut left = self.operand(depth)?;
        while let Some(operator) = self.peek_infix()
            && precedence(operator) >= weakest
        {
            let (offset, tighter) = (self.offset(), precedence(operator) + 1);
            let (mut operands, mut bounds) = (vec![left], None);
            // A chain of `&` or `|` is flat. Others nest, and all but `xor` group to the right.
            let is_flat = matches!(operator, Infix::And | Infix::Or);
            while self.peek_infix() == Some(operator) && (is_flat || operands.len() < 2) {
                self.advance();
                if precedence(operator) == precedence(Infix::Until) {
                    bounds = self.bounds(false)?;
                }
                let to_the_right = !is_flat && operator != Infix::Xor;
                operands.push(self.formula(tighter - u8::from(to_the_right), depth + 1)?);
            }
            left = Expression { offset, form: Form::Infix(operator, bounds, operands) };
            depth += 1;
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<Expression> {
        match self.peek() {
            _ if depth > MAX_NESTING => Err(too_deep()),
            Some(&Symbol::Prefix(operator)) => self.prefixed(operator, depth),
            _ if matches!(self.after_term(), Some(Symbol::Relation(_))) => self.comparison(depth),
            Some(Symbol::Open) => {
                self.advance();
                let inner = self.formula(0, depth + 1)?;
                self.close().map(|()| inner)
            }
            Some(Symbol::Name(_)) => self.proposition(depth),
            _ => self.factor(depth),
        }
    }

    fn prefixed(&mut self, operator: Prefix, depth: usize) -> Result<Expression> {
        let offset = self.advance();
        if operator == Prefix::Not && matches!(self.peek(), Some(Symbol::Bounds(_))) {
            return Err(Error::input("negation takes no bounds"));
        }
        let bounds = self.bounds(matches!(operator, Prefix::Next | Prefix::Previous))?;
        let operand = Box::new(self.formula(PREFIX_PRECEDENCE, depth + 1)?);
        Ok(Expression { offset, form: Form::Prefix(operator, bounds, operand) })
    }

    fn bounds(&mut self, single: bool) -> Result<Option<Box<Bounds>>> {
        let Some(Symbol::Bounds(bounds)) = self.peek() else { return Ok(None) };
        match (single, bounds.is_single) {
            (true, false) => Err(Error::input("X and Y take one number, as in `X[2]`")),
            (false, true) => Err(Error::input("a window takes two numbers, as in `F[0:5]`")),
            _ => {
                self.advance();
                Ok(Some(bounds.clone()))
            }
        }
    }

    fn proposition(&mut self, depth: usize) -> Result<Expression> {
        let name = self.factor(depth)?;
        let (Some(Symbol::Assign), Some(&Symbol::Literal(Literal::Integer(bit @ (0 | 1))))) =
            (self.peek(), self.symbol(self.at + 1))
        else {
            return Ok(name);
        };
        self.at += 2;
        Ok(Expression { offset: name.offset, form: Form::Bit(Box::new(name), bit == 1) })
    }

    fn comparison(&mut self, depth: usize) -> Result<Expression> {
        let left = self.term(false, depth + 1)?;
        let Some(&Symbol::Relation(relation)) = self.peek() else {
            return Err(self.missing_operator());
        };
        let offset = self.advance();
        let sides = Box::new([left, self.term(false, depth + 1)?]);
        Ok(Expression { offset, form: Form::Comparison(relation, sides) })
    }

    /// A sum of products, or one product.
    fn term(&mut self, is_product: bool, mut depth: usize) -> Result<Expression> {
        let part = |parser: &mut Self, depth| {
            if is_product { parser.factor(depth) } else { parser.term(true, depth) }
        };
        let mut left = part(self, depth)?;
        while let Some(&Symbol::Arithmetic(operator)) = self.peek()
            && matches!(operator, Arithmetic::Add | Arithmetic::Subtract) != is_product
        {
            let offset = self.advance();
            depth += 1;
            let sides = Box::new([left, part(self, depth)?]);
            left = Expression { offset, form: Form::Arithmetic(operator, sides) };
        }
        Ok(left)
    }

    fn factor(&mut self, depth: usize) -> Result<Expression> {
        let form = match self.peek() {
            _ if depth > MAX_NESTING => return Err(too_deep()),
            Some(Symbol::Name(name)) => Form::Name(name.clone()),
            Some(&Symbol::Constant(value)) => Form::Constant(value),
            Some(&Symbol::Literal(literal)) => Form::Literal(literal),
            Some(&Symbol::Function(function)) => return self.call(function, depth + 1),
            Some(Symbol::Arithmetic(Arithmetic::Subtract)) => return self.negative(depth + 1),
            Some(Symbol::Open) => {
                self.advance();
                let inner = self.expression(depth + 2)?;
                return self.close().map(|()| inner);
            }
            Some(_) => return Err(Error::input("expected a name or a formula here")),
            None => {
                return Err(Error::input("the formula ends where an operand is needed")
                    .with_help("a formula goes on to the next line only while a bracket is open"));
            }
        };
        Ok(Expression { offset: self.advance(), form })
    }

    fn negative(&mut self, depth: usize) -> Result<Expression> {
        let offset = self.advance();
        let zero = Expression { offset, form: Form::Literal(Literal::Integer(0)) };
        let sides = Box::new([zero, self.factor(depth)?]);
        Ok(Expression { offset, form: Form::Arithmetic(Arithmetic::Subtract, sides) })
    }

    fn call(&mut self, function: Function, depth: usize) -> Result<Expression> {
        let (offset, mut arguments) = (self.advance(), Vec::new());
        // The opening bracket, and then each comma.
        while arguments.is_empty() || self.peek() == Some(&Symbol::Comma) {
            self.advance();
            arguments.push(self.expression(depth + 1)?);
        }
        if arguments.len() != function.arity() && self.peek() == Some(&Symbol::Close) {
            return Err(Error::input(format!("the arguments do not fit `{}`", function.usage())));
        }
        self.close()?;
        Ok(Expression { offset, form: Form::Call(function, arguments) })
    }

    fn close(&mut self) -> Result<()> {
        match self.peek() {
            Some(Symbol::Close) => self.at += 1,
            Some(_) => return Err(self.missing_operator()),
            None => return Err(Error::input("expected `)` here")),
        }
        Ok(())
    }

    fn missing_operator(&self) -> Error {
        let help = match (self.at.checked_sub(1).and_then(|at| self.symbol(at)), self.peek()) {
            (Some(Symbol::Name(name)), Some(Symbol::Open)) => {
                let functions = Function::ALL.map(|(_, usage)| usage).join(", ");
                format!("{name:?} is no function; the functions are {functions}")
            }
            (_, Some(Symbol::Assign)) => "compare with `==`, and define a name with `let`".into(),
            (_, Some(Symbol::Relation(_))) => "join two comparisons with `&`".into(),
            (_, Some(Symbol::Arithmetic(_))) => {
                "compare the number with another, or put a name with this sign in quotes".into()
            }
            _ => "the operators are ! & | -> <-> xor, and X F G U W R M Y O H S in capitals; \
                  `#` begins a comment"
                .into(),
        };
        Error::input("expected an operator here").with_help(help)
    }
}

//! Boolean formulas with `!`, `&`, `|` and parentheses, evaluated as they are read.

use super::limits::{self, MAX_DEPTH};
use super::scanner::Scanner;
use crate::Result;

/// What the atoms and operators of a formula mean.
pub(super) trait Algebra<'a> {
    type Value;

    fn atom(&mut self, scanner: &mut Scanner<'a>) -> Result<Self::Value>;
    fn not(&mut self, value: Self::Value) -> Result<Self::Value>;
    fn and(&mut self, left: Self::Value, right: Self::Value) -> Result<Self::Value>;
    fn or(&mut self, left: Self::Value, right: Self::Value) -> Result<Self::Value>;
}

/// Reads one formula. An operator's error is placed at the start of the formula.
pub(super) fn read<'a, A: Algebra<'a>>(
    scanner: &mut Scanner<'a>,
    algebra: &mut A,
) -> Result<A::Value> {
    let start = scanner.offset();
    disjunction(scanner, algebra, 0).map_err(|error| scanner.locate(error, start))
}

/// Joins the terms as a balanced tree: joining a long list from the left would build a diagram
/// for each of its prefixes. `subtrees` works as a binary counter, in which two subtrees of equal
/// size are joined as a carry.
fn disjunction<'a, A: Algebra<'a>>(
    scanner: &mut Scanner<'a>,
    algebra: &mut A,
    depth: usize,
) -> Result<A::Value> {
    let mut subtrees = Vec::new();
    let mut terms = 0_usize;
    loop {
        let mut value = operand(scanner, algebra, depth)?;
        while scanner.eat("&") {
            let right = operand(scanner, algebra, depth)?;
            value = algebra.and(value, right)?;
        }
        terms += 1;
        let last = !scanner.eat("|");
        let kept = if last { 0 } else { subtrees.len() - terms.trailing_zeros() as usize };
        for left in subtrees.drain(kept..).rev() {
            value = algebra.or(left, value)?;
        }
        if last {
            return Ok(value);
        }
        subtrees.push(value);
    }
}

fn operand<'a, A: Algebra<'a>>(
    scanner: &mut Scanner<'a>,
    algebra: &mut A,
    depth: usize,
) -> Result<A::Value> {
    let mut negated = false;
    while scanner.eat("!") {
        negated = !negated;
    }
    let value = if scanner.eat("(") {
        limits::check(depth + 1, MAX_DEPTH, "nested parentheses")?;
        let value = disjunction(scanner, algebra, depth + 1)?;
        scanner.expect(")")?;
        value
    } else {
        algebra.atom(scanner)?
    };
    if negated { algebra.not(value) } else { Ok(value) }
}

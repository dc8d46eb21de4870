//! Acceptance conditions and sets of marks, in HOA's syntax.

use super::token::identifier;
use crate::automata::{Acceptance, Marks};
use crate::format::boolean::{self, Algebra};
use crate::format::limits;
use crate::format::scanner::Scanner;
use crate::{Error, Result};

const MAX_SETS: usize = Marks::MAX_SETS as usize;
/// A judgement: the usual conditions name each of the 64 sets once or twice.
const MAX_ATOMS: usize = 1 << 12;

/// What follows `Acceptance:`.
pub struct Condition {
    /// The number of sets that the body may name.
    pub sets: usize,
    pub formula: Acceptance,
    /// `Inf(!x)` and `Fin(!x)` become conditions on set `sets + i`, where `x` is entry `i`.
    pub complemented: Vec<u32>,
}

impl Condition {
    pub fn read(scanner: &mut Scanner<'_>) -> Result<Self> {
        let start = scanner.offset();
        let sets = scanner.number().ok_or_else(|| scanner.expected("the number of sets"))?;
        check_sets(sets).map_err(|error| scanner.locate(error, start))?;
        let mut atoms = Atoms { sets, complemented: Vec::new(), count: 0 };
        let formula = boolean::read(scanner, &mut atoms)?;
        Ok(Self { sets, formula, complemented: atoms.complemented })
    }

    /// Reads `{0 2}`, if it is next.
    #[inline(always)]
    pub fn read_marks(&self, scanner: &mut Scanner<'_>) -> Result<Marks> {
        let mut marks = Marks::NONE;
        if scanner.eat("{") {
            while !scanner.eat("}") {
                marks |= Marks::only(read_set(scanner, self.sets)?);
            }
        }
        Ok(marks)
    }

    /// The complement sets of a transition that is in `marks`.
    pub fn complements(&self, marks: Marks) -> Marks {
        let fresh = self.complemented.iter().zip(self.sets as u32..);
        let outside = fresh.filter(|&(&set, _)| !marks.contains(set));
        outside.fold(Marks::NONE, |all, (_, fresh)| all | Marks::only(fresh))
    }
}

fn check_sets(count: usize) -> Result<()> {
    limits::check(count, MAX_SETS, "acceptance sets")
}

fn read_set(scanner: &mut Scanner<'_>, sets: usize) -> Result<u32> {
    let start = scanner.offset();
    match scanner.number() {
        Some(set) if set < sets => Ok(set as u32),
        Some(_) => Err(scanner.fault(start, format!("no such set: `Acceptance:` declares {sets}"))),
        None => Err(scanner.expected("the number of an acceptance set")),
    }
}

struct Atoms {
    sets: usize,
    complemented: Vec<u32>,
    count: usize,
}

impl<'a> Algebra<'a> for Atoms {
    type Value = Acceptance;

    fn atom(&mut self, scanner: &mut Scanner<'a>) -> Result<Acceptance> {
        self.count += 1;
        limits::check(self.count, MAX_ATOMS, "terms in an acceptance condition")?;
        let start = *scanner;
        let atom = match scanner.take(identifier) {
            Some("t") => return Ok(Acceptance::ALWAYS),
            Some("f") => return Ok(Acceptance::NEVER),
            Some("Inf") => Acceptance::Inf,
            Some("Fin") => Acceptance::Fin,
            _ => return Err(start.expected("`Inf(…)`, `Fin(…)`, `t` or `f`")),
        };
        scanner.expect("(")?;
        let complement = scanner.eat("!");
        let set = read_set(scanner, self.sets)?;
        scanner.expect(")")?;
        if !complement {
            return Ok(atom(set));
        }
        let known = self.complemented.iter().position(|&known| known == set);
        let index = known.unwrap_or_else(|| {
            self.complemented.push(set);
            self.complemented.len() - 1
        });
        check_sets(self.sets + self.complemented.len())?;
        Ok(atom((self.sets + index) as u32))
    }

    fn not(&mut self, _: Acceptance) -> Result<Acceptance> {
        Err(Error::input("in an acceptance condition, `!` may only precede the number of a set"))
    }

    fn and(&mut self, left: Acceptance, right: Acceptance) -> Result<Acceptance> {
        let parts = [left, right].into_iter().flat_map(|side| match side {
            Acceptance::All(parts) => parts,
            other => vec![other],
        });
        Ok(join(parts.collect(), Acceptance::All))
    }

    fn or(&mut self, left: Acceptance, right: Acceptance) -> Result<Acceptance> {
        let parts = [left, right].into_iter().flat_map(|side| match side {
            Acceptance::Any(parts) => parts,
            other => vec![other],
        });
        Ok(join(parts.collect(), Acceptance::Any))
    }
}

fn join(parts: Vec<Acceptance>, operator: fn(Vec<Acceptance>) -> Acceptance) -> Acceptance {
    <[_; 1]>::try_from(parts).map_or_else(operator, |[only]| only)
}

/// What follows `Acceptance:`: the number of sets, and the formula.
pub fn spell_condition(formula: &Acceptance) -> String {
    format!("{} {}", formula.sets().span(), spell(formula))
}

/// As `Fin(0)&(Inf(1)|Fin(2))`.
pub fn spell(formula: &Acceptance) -> String {
    let (parts, neutral, operator) = match formula {
        Acceptance::Inf(set) => return format!("Inf({set})"),
        Acceptance::Fin(set) => return format!("Fin({set})"),
        Acceptance::All(parts) => (parts, "t", "&"),
        Acceptance::Any(parts) => (parts, "f", "|"),
    };
    let operand = |part: &Acceptance| match part {
        Acceptance::All(inner) | Acceptance::Any(inner) if !inner.is_empty() && parts.len() > 1 => {
            format!("({})", spell(part))
        }
        _ => spell(part),
    };
    if parts.is_empty() {
        neutral.to_owned()
    } else {
        parts.iter().map(operand).collect::<Vec<_>>().join(operator)
    }
}

/// As ` {0 2}`, or nothing for no marks.
pub fn spell_marks(marks: Marks) -> String {
    let sets: Vec<_> = marks.sets().map(|set| set.to_string()).collect();
    if sets.is_empty() { String::new() } else { format!(" {{{}}}", sets.join(" ")) }
}

/// The `acc-name:` of a formula in one of the canonical forms that other tools ask for.
pub fn name(formula: &Acceptance) -> Option<String> {
    let counts_up = |parts: &[Acceptance], atom: fn(u32) -> Acceptance| {
        parts.iter().zip(0..).all(|(part, set)| *part == atom(set))
    };
    Some(match formula {
        Acceptance::Inf(0) => "Buchi".to_owned(),
        Acceptance::Fin(0) => "co-Buchi".to_owned(),
        Acceptance::All(parts) if parts.is_empty() => "all".to_owned(),
        Acceptance::Any(parts) if parts.is_empty() => "none".to_owned(),
        Acceptance::All(parts) if counts_up(parts, Acceptance::Inf) => {
            format!("generalized-Buchi {}", parts.len())
        }
        Acceptance::Any(parts) if counts_up(parts, Acceptance::Fin) => {
            format!("generalized-co-Buchi {}", parts.len())
        }
        _ => {
            let sets = formula.sets().span();
            let parities = [(true, "even"), (false, "odd")].into_iter();
            let mut fitting = parities.filter(|it| *formula == Acceptance::parity(it.0, sets));
            format!("parity min {} {sets}", fitting.next()?.1)
        }
    })
}

//! Numbers, durations and the bounds that are made of them.

use winnow::ascii::{digit1, hex_digit1, space0};
use winnow::combinator::{alt, delimited, not, opt, preceded, terminated};
use winnow::token::{one_of, take_while};
use winnow::{Parser, Result as Parsed};

use super::tree::{Bounds, Expression, Form, Literal};
use crate::{Error, Result};

const NANOSECONDS: [(&str, u64); 8] = [
    ("ns", 1),
    ("us", 1_000),
    ("µs", 1_000),
    ("μs", 1_000),
    ("ms", 1_000_000),
    ("s", 1_000_000_000),
    ("min", 60_000_000_000),
    ("h", 3_600_000_000_000),
];

/// Takes the number or duration that `rest` begins with.
pub(super) fn literal(rest: &mut &str) -> Result<Literal> {
    let too_large = || Error::input("this number is too large");
    if let Ok(Some(digits)) = hexadecimal(rest) {
        return i64::from_str_radix(digits, 16).map(Literal::Integer).map_err(|_| too_large());
    }
    let (number, unit) = decimal(rest).map_err(|_| Error::input("expected a number"))?;
    match unit {
        Some(unit) => nanoseconds(number, unit).map(Literal::Nanoseconds).ok_or_else(|| {
            Error::input("a time must be a whole number of nanoseconds, and below 2^64 of them")
        }),
        None if number.contains(['.', 'e', 'E']) => {
            let finite = number.parse().ok().filter(|value: &f64| value.is_finite());
            finite.map(Literal::Decimal).ok_or_else(too_large)
        }
        None => number.parse().map(Literal::Integer).map_err(|_| too_large()),
    }
}

fn hexadecimal<'a>(rest: &mut &'a str) -> Parsed<Option<&'a str>> {
    opt(preceded(alt(("0x", "0X")), hex_digit1)).parse_next(rest)
}

fn decimal<'a>(rest: &mut &'a str) -> Parsed<(&'a str, Option<u64>)> {
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let number = (digit1, opt(('.', digit1)), opt(exponent)).take();
    let unit = identifier.verify_map(|word| NANOSECONDS.iter().find(|unit| unit.0 == word));
    (number, opt(preceded(space0, unit).map(|unit| unit.1))).parse_next(rest)
}

fn identifier<'a>(rest: &mut &'a str) -> Parsed<&'a str> {
    take_while(1.., |c: char| c.is_alphanumeric() || c == '_').parse_next(rest)
}

/// Exact, where a float would make 0.07 s no whole number of 10 ms.
fn nanoseconds(number: &str, unit: u64) -> Option<u64> {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let scaled = [whole, fraction].concat().parse::<u128>().ok()?.checked_mul(unit.into())?;
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    let power = 10_u128.checked_pow(exponent.unsigned_abs())?;
    let exact = match exponent {
        0.. => scaled.checked_mul(power),
        _ => scaled.is_multiple_of(power).then(|| scaled / power),
    };
    exact?.try_into().ok()
}

/// A time in the largest unit that divides it.
pub fn spell_time(nanoseconds: u64) -> String {
    let units = NANOSECONDS.iter().filter(|(name, _)| name.is_ascii());
    let (name, unit) = units.rev().find(|unit| nanoseconds.is_multiple_of(unit.1)).expect("1 does");
    format!("{}{name}", nanoseconds / unit)
}

/// Takes the bounds that `rest` begins with, at byte `offset` of the whole text.
pub(super) fn bounds(rest: &mut &str, offset: usize) -> Result<Bounds> {
    let end = offset + rest.len();
    let amount = || delimited(space0, move |rest: &mut &str| amount(rest, end), space0);
    let infinity = terminated(alt(("$", "inf")), not(identifier));
    let open = (space0, opt(infinity), space0, not(identifier)).value(None);
    let upper = preceded(alt((":", ",", "..", "to")), alt((open, amount().map(Some))));
    let one = Expression { offset, form: Form::Literal(Literal::Integer(1)) };
    // `!` makes a step strong, which means nothing on infinite words.
    let range = delimited('[', (amount(), opt(upper)), (opt('!'), ']'));
    let (low, upper) = alt(("[!]".value((one, None)), range)).parse_next(rest).map_err(|_| {
        Error::input("these bounds cannot be read").with_help(
            "write ticks, times in ns, us, ms, s, min or h, or constants: `F[0:5]`, `G[1s:]`, `X[2]`",
        )
    })?;
    let is_single = upper.is_none();
    Ok(Bounds { offset, high: upper.unwrap_or_else(|| Some(low.clone())), low, is_single })
}

/// One bound. `end` is the offset at which `rest` ends.
fn amount(rest: &mut &str, end: usize) -> Parsed<Expression> {
    let offset = end - rest.len();
    let form = if rest.starts_with(|c: char| c.is_ascii_digit()) {
        Form::Literal(literal(rest).map_err(|_| winnow::error::ContextError::new())?)
    } else {
        Form::Name(identifier(rest)?.to_owned())
    };
    Ok(Expression { offset, form })
}

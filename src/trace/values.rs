//! The value of a signal, between a log's text and a monitor's words.

use super::text::quoted;
use crate::spec::rules::SignalKind;
use crate::{Error, Result};

pub(super) fn truth(text: &str) -> Option<bool> {
    let is_any = |words: [&str; 5]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    match whole {
        "0" | "1" if !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0') => {
            Some(whole == "1")
        }
        _ if is_any(["true", "t", "yes", "on", "high"]) => Some(true),
        _ if is_any(["false", "f", "no", "off", "low"]) => Some(false),
        _ => None,
    }
}

/// Whether `text` is like `7,200`.
pub(super) fn may_group_thousands(text: &[u8]) -> bool {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    matches!(digits, [b'1'..=b'9', .., b',', _, _, _] if digits.len() <= 7)
        && is_comma_number(digits)
}

/// Whether `text` is like `7,2` or `0,001`.
pub(super) fn has_decimal_comma(text: &[u8]) -> bool {
    is_comma_number(text.strip_prefix(b"-").unwrap_or(text)) && !may_group_thousands(text)
}

fn is_comma_number(text: &[u8]) -> bool {
    let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    let comma = text.iter().position(|&byte| byte == b',');
    comma.is_some_and(|at| is_digits(&text[..at]) && is_digits(&text[at + 1..]))
}

pub(super) fn unclear_comma(text: &str) -> Error {
    Error::input(format!("{} could have a decimal comma or a thousands separator", quoted(text)))
        .with_help("save the log with semicolons, or with decimal points")
}

/// What a program gives a signal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SignalValue<'a> {
    /// A whole number, the position of an enum's name unless those are numbers, or 0 or 1 for a Boolean.
    Integer(i64),
    /// A number that may have a fraction.
    Decimal(f64),
    /// Any value, written as in a log.
    Text(&'a str),
}

impl From<bool> for SignalValue<'_> {
    fn from(value: bool) -> Self {
        Self::Integer(value.into())
    }
}

/// A signal or an event, and its place in a step's words.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: String,
    /// What the log calls it.
    pub column: String,
    pub kind: SignalKind,
    /// In bits. Where a step is one event of an alphabet, this is its letter.
    pub offset: u32,
    /// Whether a log may name it as an event, and so need never give it.
    pub may_be_event: bool,
    /// Whether it is an enum such as `{"1", "2"}`, for which a number is a name and no position.
    has_numbers_as_names: bool,
}

impl Field {
    pub fn new(name: &str, kind: SignalKind, offset: u32) -> Self {
        let may_be_event = kind.is_boolean();
        let is_number = |name: &String| name.parse().is_ok_and(f64::is_finite);
        let has_numbers_as_names =
            matches!(&kind, SignalKind::Enum(names) if names.iter().any(is_number));
        let (name, column) = (name.to_owned(), name.to_owned());
        Self { name, column, kind, offset, may_be_event, has_numbers_as_names }
    }

    pub fn is_boolean(&self) -> bool {
        self.kind.is_boolean()
    }

    /// The bits of a value in its commonest spelling, without making text of it.
    #[inline(always)]
    pub(super) fn parse_quickly(&self, bytes: &[u8]) -> Option<u64> {
        if self.is_boolean() {
            return match bytes {
                [digit @ (b'0' | b'1')] => Some(u64::from(digit - b'0')),
                b"true" => Some(1),
                b"false" => Some(0),
                _ => None,
            };
        }
        match (small_integer(bytes), &self.kind) {
            (Some(integer), _) => self.integer_bits(integer),
            (None, SignalKind::F32 | SignalKind::F64) => {
                self.float_bits(str::from_utf8(bytes).ok()?)
            }
            (None, _) => None,
        }
    }

    /// The bits of a value. Unless the log `has_decimal_commas`, one might group thousands.
    pub(super) fn parse(&self, text: &str, has_decimal_commas: bool) -> Result<u64> {
        let bad = |reason: &str| {
            Error::input(format!("{:?} is {}, which {reason}", self.name, quoted(text)))
        };
        if self.is_boolean() {
            return truth(text).map(u64::from).ok_or_else(|| bad("is not 0, 1, true or false"));
        }
        if let SignalKind::Enum(names) = &self.kind {
            let exact = names.iter().position(|name| name == text);
            let similar = || names.iter().position(|name| name.eq_ignore_ascii_case(text));
            let bits = exact.or_else(similar).map(|index| index as u64);
            let bits = bits.or_else(|| self.number_bits(text));
            return bits.ok_or_else(|| bad(&format!("is not one of {}", names.join(", "))));
        }
        if !has_decimal_commas && may_group_thousands(text.as_bytes()) {
            return Err(unclear_comma(text));
        }
        self.number_bits(&text.replacen(',', ".", 1)).ok_or_else(|| match self.range() {
            Some((low, high)) => bad(&format!("is not an integer from {low} to {high}")),
            None => bad("is not a finite number"),
        })
    }

    /// The bits of `value`. A number that does not fit gets the error of its text.
    pub(super) fn bits(&self, value: SignalValue<'_>) -> Result<u64> {
        match (value, &self.kind) {
            (SignalValue::Integer(integer), _) => self
                .integer_bits(integer)
                .map_or_else(|| self.parse(&integer.to_string(), false), Ok),
            (SignalValue::Decimal(number), SignalKind::F32) if (number as f32).is_finite() => {
                Ok((number as f32).to_bits().into())
            }
            (SignalValue::Decimal(number), SignalKind::F64) if number.is_finite() => {
                Ok(number.to_bits())
            }
            (SignalValue::Decimal(number), _) => self.parse(&number.to_string(), false),
            (SignalValue::Text(text), _) => self.parse(text, false),
        }
    }

    fn number_bits(&self, text: &str) -> Option<u64> {
        if let Some(digits) = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
            return self.integer_bits(i64::from_str_radix(digits, 16).ok()?);
        }
        self.float_bits(text).or_else(|| {
            let whole = text.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
            self.range().and(whole).and_then(|whole| self.integer_bits(whole as i64))
        })
    }

    fn float_bits(&self, text: &str) -> Option<u64> {
        match self.kind {
            SignalKind::F32 => {
                Some(text.parse().ok().filter(|&it| f32::is_finite(it))?.to_bits().into())
            }
            SignalKind::F64 => Some(text.parse().ok().filter(|&it| f64::is_finite(it))?.to_bits()),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn integer_bits(&self, integer: i64) -> Option<u64> {
        match self.kind {
            SignalKind::F32 => Some((integer as f32).to_bits().into()),
            SignalKind::F64 => Some((integer as f64).to_bits()),
            SignalKind::Enum(_) if self.has_numbers_as_names => None,
            _ => self
                .range()
                .filter(|(low, high)| (low..=high).contains(&&integer))
                .map(|_| u64::from(integer as u32)),
        }
    }

    #[inline(always)]
    fn range(&self) -> Option<(i64, i64)> {
        Some(match &self.kind {
            SignalKind::Bool | SignalKind::Event => (0, 1),
            SignalKind::I8 => (i8::MIN.into(), i8::MAX.into()),
            SignalKind::I16 => (i16::MIN.into(), i16::MAX.into()),
            SignalKind::I32 => (i32::MIN.into(), i32::MAX.into()),
            SignalKind::U8 => (0, u8::MAX.into()),
            SignalKind::U16 => (0, u16::MAX.into()),
            SignalKind::U32 => (0, u32::MAX.into()),
            SignalKind::Enum(names) => (0, names.len() as i64 - 1),
            SignalKind::F32 | SignalKind::F64 => return None,
        })
    }

    #[inline(always)]
    pub(super) fn store(&self, bits: u64, words: &mut [u32]) {
        let (at, shift) = (self.offset as usize / 32, self.offset % 32);
        if self.is_boolean() {
            words[at] = words[at] & !(1 << shift) | (bits as u32) << shift;
            return;
        }
        words[at] = bits as u32;
        if matches!(self.kind, SignalKind::F64) {
            words[at + 1] = (bits >> 32) as u32;
        }
    }

    /// Its value in `words`; for an enum, the name's position.
    pub(super) fn number(&self, words: &[u32]) -> f64 {
        let (at, shift) = (self.offset as usize / 32, self.offset % 32);
        match self.kind {
            SignalKind::Bool | SignalKind::Event => (words[at] >> shift & 1).into(),
            SignalKind::I8 | SignalKind::I16 | SignalKind::I32 => (words[at] as i32).into(),
            SignalKind::F32 => f32::from_bits(words[at]).into(),
            SignalKind::F64 => {
                f64::from_bits(u64::from(words[at + 1]) << 32 | u64::from(words[at]))
            }
            _ => words[at].into(),
        }
    }

    pub(super) fn show(&self, words: &[u32]) -> String {
        let number = self.number(words);
        match &self.kind {
            SignalKind::Enum(names) => names.get(number as usize).cloned().unwrap_or_default(),
            SignalKind::F32 => (number as f32).to_string(),
            _ => number.to_string(),
        }
    }
}

#[inline(always)]
fn small_integer(bytes: &[u8]) -> Option<i64> {
    let (sign, digits) = if let [b'-', digits @ ..] = bytes { (-1, digits) } else { (1, bytes) };
    if !(1..=15).contains(&digits.len()) {
        return None;
    }
    let add =
        |sum: i64, digit: &u8| digit.is_ascii_digit().then(|| sum * 10 + i64::from(digit - b'0'));
    digits.iter().try_fold(0, add).map(|size| sign * size)
}

//! The value of one variable of a VCD file.

use vcd::Value;

use crate::{Error, Place, Remedy, Result};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reading {
    Unknown,
    Integer(i128),
    Real(f64),
    Text(String),
}

/// A variable that is read.
pub(super) struct Probe {
    pub name: String,
    pub width: u32,
    pub bit: Option<u32>,
    pub is_signed: bool,
    pub now: Reading,
    /// Its value before the present time.
    pub before: Reading,
    /// The line that gave each of those.
    pub lines: [u64; 2],
}

/// `line` with Verilog's four values, if it begins with a change that has VHDL's other five.
pub(super) fn four_valued(line: &[u8]) -> Option<Vec<u8>> {
    let standard = |&value: &u8| match value.to_ascii_uppercase() {
        b'U' | b'W' | b'-' => b'x',
        b'L' => b'0',
        b'H' => b'1',
        _ => value,
    };
    let length = match line {
        [b'b' | b'B', ..] => line.iter().position(u8::is_ascii_whitespace)?,
        _ => 1,
    };
    let (values, rest) = line.split_at(length);
    let is_standard = values.iter().all(|value| standard(value) == *value);
    (!is_standard).then(|| values.iter().map(standard).chain(rest.iter().copied()).collect())
}

impl Probe {
    pub fn sampled(&self, is_clocked: bool) -> &Reading {
        if is_clocked { &self.before } else { &self.now }
    }

    pub fn is_same_bit(&self) -> bool {
        (self.width == 1 || self.bit.is_some())
            && matches!(self.now, Reading::Integer(_))
            && self.now == self.before
    }

    /// The value of `bits`, leftmost first. Those left out are 0, or else like the first.
    pub fn integer(&self, bits: &[Value]) -> Result<Reading> {
        let padding = if bits.first() == Some(&Value::V1) { &[Value::V0][..] } else { bits };
        let bits = match self.bit.map(|bit| bits.len().checked_sub(bit as usize + 1)) {
            Some(Some(at)) => &bits[at..=at],
            Some(None) => padding.get(..1).unwrap_or_default(),
            None => bits,
        };
        let mut number = 0_i128;
        for bit in bits {
            if matches!(bit, Value::X | Value::Z) {
                return Ok(Reading::Unknown);
            }
            number = number << 1 | i128::from(*bit == Value::V1);
            if number >> 64 != 0 {
                return Err(Error::limit(format!("{:?} passes the limit of 64 bits", self.name)));
            }
        }
        if self.is_signed && (1..=64).contains(&self.width) && number >> (self.width - 1) == 1 {
            number -= 1 << self.width;
        }
        Ok(Reading::Integer(number))
    }

    pub fn unknown(&self, is_sampled_before: bool) -> Error {
        let place = Place::new(&self.name, 0, self.lines[usize::from(is_sampled_before)]);
        let error = Error::input(format!("{:?} becomes x or z after it was known", self.name));
        match is_sampled_before {
            true => error,
            false => error.with_remedy(Remedy::Clock, "a clock looks only at its edges"),
        }
        .at_place(place)
    }
}

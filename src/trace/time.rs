//! A time in a log, and the ways to write one.

use std::fmt;

use super::extended;
use super::options::TimeUnit;
use super::text::quoted;
use crate::{Error, Remedy, Result};

pub(super) const SECOND: i64 = 1_000_000_000;

/// How a log writes its stamps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    #[default]
    Number,
    /// `h:m:s`
    Clock,
    /// ISO 8601
    Date,
}

/// A time on a log's clock. It is displayed as the log writes it, and a date in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    /// From the zero of that clock, which for a date is the start of 1970.
    pub nanoseconds: i64,
    pub(crate) notation: Notation,
}

impl Time {
    /// The same in seconds.
    pub fn seconds(self) -> f64 {
        // Through text, to get the float that is nearest to the log's own digits.
        Seconds(self.nanoseconds, 1).to_string().parse().unwrap_or_default()
    }

    /// Reads a stamp, to the nearest nanosecond. A bare number is in `unit`.
    pub(super) fn parse(text: &str, unit: Option<TimeUnit>) -> Result<Self> {
        let digits = text.trim_end_matches(char::is_alphabetic);
        let (nanoseconds, notation) = match text.as_bytes() {
            [_, _, _, _, b'-', _, _, b'-', ..] => (extended::parse_date(text)?, Notation::Date),
            bytes if bytes.contains(&b':') => (time_of_day(text), Notation::Clock),
            _ if digits.len() < text.len() => {
                let unit = text[digits.len()..].parse().ok();
                (unit.and_then(|unit| scaled(digits.trim_end().as_bytes(), unit)), Notation::Number)
            }
            bytes if unit.is_none() && scaled(bytes, TimeUnit::Nanoseconds).is_some() => {
                let help = "say whether they are s, ms, us or ns";
                return Err(
                    Error::input("the stamps have no unit").with_remedy(Remedy::TimeUnit, help)
                );
            }
            bytes => (unit.and_then(|unit| scaled(bytes, unit)), Notation::Number),
        };
        nanoseconds.map(|nanoseconds| Self { nanoseconds, notation }).ok_or_else(|| {
            Error::input(format!("{} is not a stamp", quoted(text)))
                .with_help("a stamp is a number, h:m:s or ISO 8601, within 140 years of zero")
        })
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (minutes, rest) = (self.nanoseconds / (60 * SECOND), self.nanoseconds % (60 * SECOND));
        match self.notation {
            Notation::Date => {
                f.write_str(&extended::show_date(self.nanoseconds).unwrap_or_default())
            }
            Notation::Clock if self.nanoseconds >= 0 => {
                write!(f, "{:02}:{:02}:{}", minutes / 60, minutes % 60, Seconds(rest, 2))
            }
            _ => write!(f, "{} s", Seconds(self.nanoseconds, 1)),
        }
    }
}

/// Nanoseconds shown as seconds, with at least so many digits before the point.
struct Seconds(i64, usize);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        let fraction = format!(".{:09}", size % SECOND as u64);
        let (width, fraction) = (self.1, fraction.trim_end_matches('0').trim_end_matches('.'));
        write!(f, "{sign}{:0width$}{fraction}", size / SECOND as u64)
    }
}

/// A length of time, in the largest unit that it reaches.
pub(crate) fn duration(nanoseconds: i64) -> String {
    let units = [(SECOND, "s"), (1_000_000, "ms"), (1_000, "us")];
    let reached = units.into_iter().find(|&(size, _)| nanoseconds.abs() >= size);
    let (size, name) = reached.unwrap_or((1, "ns"));
    format!("{} {name}", Seconds(nanoseconds * (SECOND / size), 1))
}

fn time_of_day(text: &str) -> Option<i64> {
    let (hours, (minutes, seconds)) = text.split_once(':').and_then(|(hours, rest)| {
        Some((hours.parse::<u32>().ok().filter(|&it| it < 1 << 20)?, rest.split_once(':')?))
    })?;
    let minutes = minutes.parse::<u8>().ok().filter(|&minutes| minutes < 60)?;
    // Zephyr parts milliseconds from microseconds with a comma.
    let seconds = match seconds.contains('.') && seconds.contains(',') {
        true => scaled(seconds.replace(',', "").as_bytes(), TimeUnit::Seconds),
        false => scaled(seconds.as_bytes(), TimeUnit::Seconds),
    };
    let seconds = seconds.filter(|seconds| (0..61 * SECOND).contains(seconds))?;
    Some((i64::from(hours) * 60 + i64::from(minutes)) * 60 * SECOND + seconds)
}

/// The nanoseconds in a decimal number of `unit`. A float would lose them on a stamp since 1970.
/// The result is below 2⁶², so that any two can be subtracted.
#[inline]
pub(super) fn scaled(text: &[u8], unit: TimeUnit) -> Option<i64> {
    let (sign, text) = match text {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] => (1, rest),
        _ => (1, text),
    };
    let (mut digits, mut power, mut fraction, mut has_digit) = (0_u64, unit as i32, 0, false);
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'0'..=b'9' if digits < u64::MAX / 10 => {
                (digits, has_digit) = (digits * 10 + u64::from(byte - b'0'), true);
                power -= fraction;
            }
            b'0'..=b'9' => power += 1 - fraction,
            b'.' | b',' if fraction == 0 => fraction = 1,
            b'e' | b'E' => {
                power += i32::from(str::from_utf8(&text[at + 1..]).ok()?.parse::<i16>().ok()?);
                break;
            }
            _ => return None,
        }
    }
    let size = match (power >= 0, 10_u64.checked_pow(power.unsigned_abs())) {
        (true, scale) => digits.checked_mul(scale?)?,
        (false, Some(scale)) => digits / scale + u64::from(digits % scale >= scale / 2),
        (false, None) => 0,
    };
    (has_digit && size < 1 << 62).then(|| sign * size as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_is_read_to_the_nanosecond() {
        for (text, nanoseconds, shown) in [
            ("1700000000.123456789", 1_700_000_000_123_456_789, "1700000000.123456789 s"),
            ("0.29999999999999993", 300_000_000, "0.3 s"),
            ("-1,5e-3", -1_500_000, "-0.0015 s"),
            ("12 ms", 12_000_000, "0.012 s"),
            ("00:00:01.010,250", 1_010_250_000, "00:00:01.01025"),
            ("25:01:02,5", 90_062_500_000_000, "25:01:02.5"),
        ] {
            let time = Time::parse(text, Some(TimeUnit::Seconds)).unwrap();
            assert_eq!((time.nanoseconds, &*time.to_string()), (nanoseconds, shown));
        }
        for text in ["", ".", "1.2.3", "1:2", "1:60:0", "1e99", "3 h", "NaN"] {
            assert!(Time::parse(text, Some(TimeUnit::Seconds)).is_err(), "{text}");
        }
    }
}

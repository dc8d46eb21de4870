//! The column of stamps: its name, its unit, and the order of its values.

use super::options::{LogOptions, TimeUnit};
use super::record::{Cell, Record};
use super::time::{Notation, SECOND, Time, scaled};
use crate::{Error, Remedy, Result};

const HOUR: i64 = 3600 * SECOND;

/// Whether a column's name says that it has the stamps, and if so any unit in it.
pub(super) fn time_column(name: &str) -> Option<Option<TimeUnit>> {
    let name = name.to_lowercase();
    let name = name.trim_start_matches(['@', '_']);
    let rest = name.strip_prefix("timestamp").or_else(|| name.strip_prefix("time"))?;
    match rest.trim_matches(|c: char| !c.is_alphanumeric()) {
        "" => Some(None),
        // `times` is a count.
        _ if rest == "s" => None,
        unit => unit.parse().ok().map(Some),
    }
}

/// Whether a column has another usual name for stamps, with a unit, as in `t_ms` or `Uptime [s]`.
pub(super) fn may_be_time_column(name: &str) -> bool {
    const STEMS: [&str; 6] = ["t", "ts", "stamp", "uptime", "elapsed", "clock"];
    let stem = name.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    STEMS.iter().any(|usual| usual.eq_ignore_ascii_case(stem)) && unit_in(name).is_some()
}

/// The unit that ends any column's name, as in `uptime_ms` or `t [s]`.
fn unit_in(name: &str) -> Option<TimeUnit> {
    let last = name.rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    time_column(name).flatten().or_else(|| last?.parse().ok())
}

pub(super) struct Stamps {
    pub position: usize,
    unit: Option<TimeUnit>,
    /// Whether a bad stamp is an error. If not, stamps only serve the report, until one is bad.
    is_strict: bool,
    is_given_up: bool,
    /// Whether bare numbers with no unit have been met, which can be compared but not shown.
    lacks_unit: bool,
    pub notation: Notation,
    last: Option<i64>,
    /// The midnights that times of day have passed.
    days: i64,
    /// The shortest and longest time between two rows.
    gaps: (i64, i64),
}

impl Stamps {
    pub fn new(position: usize, name: &str, options: &LogOptions, is_strict: bool) -> Result<Self> {
        let unit = unit_in(name);
        if unit.zip(options.time_unit).is_some_and(|(named, given)| named != given) {
            return Err(Error::input(format!(
                "the name {name:?} says another unit than was given"
            ))
            .with_remedy(Remedy::TimeUnit, "leave the unit out"));
        }
        Ok(Self {
            position,
            unit: unit.or(options.time_unit),
            is_strict,
            is_given_up: false,
            lacks_unit: false,
            notation: Notation::Number,
            last: None,
            days: 0,
            gaps: (i64::MAX, 0),
        })
    }

    /// The stamp in `cell`, in nanoseconds.
    #[inline]
    pub fn read(&mut self, record: &Record<'_>, cell: Cell) -> Result<Option<i64>> {
        if self.is_given_up {
            return Ok(None);
        }
        if self.notation == Notation::Number
            && let Some(unit) = self.unit
            && let Some(stamp) = scaled(record.bytes(cell), unit)
            && self.last.is_some_and(|last| last <= stamp)
        {
            return Ok(self.accept(stamp));
        }
        match self.read_any(&record.text(cell)) {
            Ok(stamp) => Ok(self.accept(stamp)),
            Err(error) if self.is_strict => Err(record.blame(cell, error)),
            Err(error) if error.remedy() == Some(Remedy::TimeUnit) => {
                (self.unit, self.lacks_unit) = (Some(TimeUnit::Microseconds), true);
                self.read(record, cell)
            }
            Err(_) => {
                self.is_given_up = true;
                Ok(None)
            }
        }
    }

    fn read_any(&mut self, text: &str) -> Result<i64> {
        if text.is_empty() {
            return Err(Error::input("this row has no stamp"));
        }
        let Time { nanoseconds, notation } = Time::parse(text, self.unit)?;
        let Some(last) = self.last else {
            self.notation = notation;
            return Ok(nanoseconds);
        };
        if notation != self.notation {
            return Err(Error::input("this stamp is not written like those before it"));
        }
        let was_late = (23 * HOUR..24 * HOUR).contains(&(last - self.days * 24 * HOUR));
        if notation == Notation::Clock && was_late && nanoseconds < HOUR && self.days < 1 << 14 {
            self.days += 1;
        }
        let stamp = nanoseconds + self.days * 24 * HOUR;
        if stamp < last {
            let last = Time { nanoseconds: last, notation };
            return Err(Error::input(format!("time goes back, from {last}"))
                .with_help("if the device restarted, divide the log there"));
        }
        Ok(stamp)
    }

    #[inline]
    fn accept(&mut self, stamp: i64) -> Option<i64> {
        if let Some(last) = self.last.replace(stamp) {
            let gap = stamp.saturating_sub(last);
            self.gaps = (self.gaps.0.min(gap), self.gaps.1.max(gap));
        }
        (!self.lacks_unit).then_some(stamp)
    }

    /// Whether some rows are over twice as far apart as others, which is more than jitter.
    pub fn are_uneven(&self) -> bool {
        self.gaps.1 > self.gaps.0.saturating_mul(2)
    }
}

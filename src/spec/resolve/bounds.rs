//! Bounds and durations, in ticks.

use super::resolver::{Purpose, Resolver};
use crate::spec::rules::Ticks;
use crate::spec::syntax::{Bounds, Expression, Literal, spell_time};
use crate::{Error, Result};

/// Stamps wrap at 2³², so longer distances could not be told from shorter ones.
const MAX_TICKS: u64 = (1 << 31) - 1;

impl<'a> Resolver<'a> {
    pub fn window(&mut self, bounds: Option<&'a Bounds>) -> Result<Ticks> {
        let Some(Bounds { offset, low, high, .. }) = bounds else { return Ok(Ticks::UNBOUNDED) };
        let (low, high) = (self.ticks(low)?, high.as_ref().map(|it| self.ticks(it)).transpose()?);
        match high {
            Some(high) if low > high && self.knows_ticks() => {
                let cause = "the lower bound is above the upper bound";
                Err(self.locate(Error::input(cause), *offset))
            }
            _ => Ok(Ticks { low, high }),
        }
    }

    /// The number after `X` or `Y`.
    pub fn steps(&mut self, bounds: Option<&'a Bounds>) -> Result<u32> {
        let Some(bounds) = bounds else { return Ok(1) };
        self.descend(&bounds.low, |resolver, steps| match resolver.constant(steps)? {
            Literal::Nanoseconds(_) => Err(Error::input("X and Y count steps, which have no unit")
                .with_help("for a time, write a window such as `F[5ms:5ms]` or `O[5ms:5ms]`")),
            steps => resolver.ticks_of(steps),
        })
    }

    pub fn ticks(&mut self, amount: &'a Expression) -> Result<u32> {
        self.descend(amount, |resolver, amount| {
            let amount = resolver.constant(amount)?;
            resolver.survey.counts_ticks |= matches!(amount, Literal::Integer(1..));
            resolver.ticks_of(amount)
        })
    }

    /// A survey goes on without a tick, and takes every time for 0.
    fn knows_ticks(&self) -> bool {
        self.tick_nanoseconds.is_some() || self.survey.common_nanoseconds.is_none()
    }

    fn ticks_of(&mut self, amount: Literal) -> Result<u32> {
        let ticks = match amount {
            Literal::Integer(ticks @ 0..) => ticks.unsigned_abs(),
            Literal::Nanoseconds(time) => self.ticks_in(time)?,
            _ => return Err(Error::input("a bound must be a whole number of ticks, or a time")),
        };
        if ticks > MAX_TICKS {
            let cause = format!("bounds have a limit of {MAX_TICKS} ticks, and this is {ticks}");
            return Err(Error::limit(cause).with_help("declare a longer `tick`"));
        }
        Ok(ticks as u32)
    }

    fn ticks_in(&mut self, time: u64) -> Result<u64> {
        let common = self.survey.common_nanoseconds.get_or_insert(0);
        *common = greatest_common_divisor(*common, time);
        self.survey.is_extended = true;
        match (self.tick_nanoseconds, self.purpose) {
            (Some(tick @ 1..), _) if time.is_multiple_of(tick) => Ok(time / tick),
            (Some(tick), _) => Err(Error::input(format!(
                "{} is no whole number of ticks of {}",
                spell_time(time),
                spell_time(tick)
            ))),
            (None, Purpose::Survey) => Ok(0),
            (None, _) => {
                Err(Error::input("this bound has a unit, but the length of a tick is not given")
                    .with_help("add a line such as `tick 1ms`"))
            }
        }
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

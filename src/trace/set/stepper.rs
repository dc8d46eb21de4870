//! A set monitor that a program steps by the names of its signals.

use std::fmt;

use rustc_hash::FxHashMap;

use super::judge::Judge;
use super::judges::{Judges, stopped_by};
use super::plan::{Plan, needs_tick};
use crate::spec::Specification;
use crate::trace::block::Head;
use crate::trace::options::TimeUnit;
use crate::trace::time::Time;
use crate::trace::values::{Field, SignalValue};
use crate::trace::vocabulary::Vocabulary;
use crate::{Error, Result};

/// Judges steps as they happen, and goes on after a violation.
///
/// ```
/// let mut monitor = lariat::api::Stepper::new("answer: G(req -> F[0:5ms] ack)")?;
/// assert!(monitor.step(&[("req", true.into())], Some(0.001))?.is_empty());
/// assert_eq!(monitor.open(), ["answer"]);
/// assert_eq!(monitor.step(&[("ack", true.into())], Some(0.007))?, ["answer"]);
/// # Ok::<(), lariat::Error>(())
/// ```
pub struct Stepper {
    plan: Plan,
    judges: Judges,
    vocabulary: Vocabulary,
    /// The place of each signal among the vocabulary's fields, and its [`Vocabulary::unknown_bit`].
    signals: FxHashMap<String, (usize, Option<(usize, u32)>)>,
    event_mask: Vec<u32>,
    /// The last step, without its events.
    held: Vec<u32>,
    /// Its stamp or the lack of one, once there has been a step.
    last: Option<Option<i64>>,
}

impl Stepper {
    /// A monitor of the requirements in `text`.
    ///
    /// # Errors
    /// If they are malformed, or cannot be monitored.
    pub fn new(text: &str) -> Result<Self> {
        let plan = Plan::new(&Specification::parse(text, None)?, false)?;
        let vocabulary = Vocabulary::of_set(&plan.description, false);
        let signal =
            |(at, field): (usize, &Field)| (field.name.clone(), (at, vocabulary.unknown_bit(at)));
        Ok(Self {
            judges: Judges::new(&plan, &vocabulary),
            plan,
            signals: vocabulary.fields.iter().enumerate().map(signal).collect(),
            event_mask: vocabulary.event_mask(),
            held: vocabulary.initial_step(),
            vocabulary,
            last: None,
        })
    }

    /// Judges a step, and the time since the last. Gives the requirements that failed in either.
    ///
    /// A signal that is left out keeps its value, and an event is false. Without `seconds`, or
    /// where no requirement speaks of time, a step is one tick.
    ///
    /// # Errors
    /// If a name or value is not the requirements', or the time goes back or is missing; the step
    /// is then not taken. Also if the monitor faults, which lasts until [`reset`](Self::reset).
    pub fn step(
        &mut self,
        values: &[(&str, SignalValue<'_>)],
        seconds: Option<f64>,
    ) -> Result<Vec<String>> {
        let (words, stamp) = (self.words(values)?, self.stamp(seconds)?);
        self.held.clear();
        self.held.extend(words.iter().zip(&self.event_mask).map(|(word, events)| word & !events));
        self.last = Some(stamp);

        let row = Head { line: 0, stamp: stamp.unwrap_or(Head::NO_STAMP), key: 0 };
        let judged = self.judges.pass(row, false).and_then(|()| self.judges.step(row, &words));
        judged.map_err(stopped_by)?;
        let mut failed = Vec::from_iter(self.judges.failures().iter().map(|it| it.requirement));
        failed.extend(self.judges.0.iter().flat_map(Judge::failing));
        failed.sort_unstable();
        failed.dedup();
        Ok(failed.iter().map(|&at| self.plan.description.requirements[at].name.clone()).collect())
    }

    fn words(&self, values: &[(&str, SignalValue<'_>)]) -> Result<Vec<u32>> {
        let mut words = self.held.clone();
        for &(name, value) in values {
            let unknown = || Error::input(format!("no signal is called {name:?}"));
            let &(index, unset) = self.signals.get(name).ok_or_else(unknown)?;
            let field = &self.vocabulary.fields[index];
            field.store(field.bits(value)?, &mut words);
            if let Some((word, mask)) = unset {
                words[word] &= !mask;
            }
        }
        Ok(words)
    }

    fn stamp(&self, seconds: Option<f64>) -> Result<Option<i64>> {
        let parse = |seconds: f64| Time::parse(&seconds.to_string(), Some(TimeUnit::Seconds));
        let seconds = seconds.filter(|_| self.plan.is_timed());
        let stamp = seconds.map(parse).transpose()?.map(|time| time.nanoseconds);
        match self.last {
            _ if stamp.is_none() && self.plan.is_tick_picked => {
                Err(needs_tick("the requirements speak of time, and this step has none"))
            }
            Some(last) if last.is_some() != stamp.is_some() => {
                Err(Error::input("either every step has a time, or none"))
            }
            Some(last) if stamp < last => Err(Error::input("time goes back")),
            _ => Ok(stamp),
        }
    }

    /// The names of the requirements, in their order.
    pub fn requirements(&self) -> Vec<String> {
        self.plan.description.requirements.iter().map(|it| it.name.clone()).collect()
    }

    /// The requirements that have a deadline running.
    pub fn open(&mut self) -> Vec<String> {
        let mut outcomes = self.plan.outcomes();
        self.judges.conclude(&mut outcomes).expect("each run has the memory that its model needs");
        outcomes.into_iter().filter(|it| it.open).map(|it| it.name).collect()
    }

    /// The numbers that no step has given yet. A requirement is judged once it has all its own.
    pub fn unset(&self) -> Vec<String> {
        let is_unset = |&at: &usize| {
            self.vocabulary.unknown_bit(at).is_some_and(|(word, mask)| self.held[word] & mask != 0)
        };
        self.vocabulary
            .numbers()
            .filter(is_unset)
            .map(|at| self.vocabulary.fields[at].name.clone())
            .collect()
    }

    /// Forgets every step.
    pub fn reset(&mut self) {
        self.judges = Judges::new(&self.plan, &self.vocabulary);
        (self.held, self.last) = (self.vocabulary.initial_step(), None);
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stepper")
            .field("requirements", &self.requirements())
            .finish_non_exhaustive()
    }
}

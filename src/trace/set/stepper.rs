//! A set monitor that a program steps by the names of its signals.

use std::fmt;

use super::judge::Judge;
use super::plan::{Plan, needs_tick};
use crate::spec::Specification;
use crate::trace::block::Head;
use crate::trace::options::TimeUnit;
use crate::trace::time::Time;
use crate::trace::vocabulary::Vocabulary;
use crate::{Error, Result};

/// Judges steps as they happen, and goes on after a violation.
///
/// ```
/// let mut monitor = lariat::api::Stepper::new("answer: G(req -> F[0:5ms] ack)")?;
/// assert!(monitor.step(&[("req", "1"), ("ack", "0")], Some(0.001))?.is_empty());
/// assert_eq!(monitor.open(), ["answer"]);
/// assert_eq!(monitor.step(&[("req", "0"), ("ack", "1")], Some(0.007))?, ["answer"]);
/// # Ok::<(), lariat::Error>(())
/// ```
pub struct Stepper {
    judge: Judge,
    vocabulary: Vocabulary,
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
        Ok(Self {
            judge: Judge::new(plan, &vocabulary),
            held: vocabulary.initial_step(),
            vocabulary,
            last: None,
        })
    }

    /// Judges a step, and the time since the last. Gives the requirements that failed in either.
    ///
    /// Values are written as in a log. A signal that is left out keeps its value, and an event is
    /// false. Without `seconds`, or where no requirement speaks of time, a step is one tick.
    ///
    /// # Errors
    /// If a name or value is not the requirements', or the time goes back or is missing; the step
    /// is then not taken. Also if the monitor faults, which lasts until [`reset`](Self::reset).
    pub fn step(&mut self, values: &[(&str, &str)], seconds: Option<f64>) -> Result<Vec<String>> {
        let (words, stamp) = (self.words(values)?, self.stamp(seconds)?);
        let events = self.vocabulary.event_mask();
        self.held = words.iter().zip(events).map(|(word, events)| word & !events).collect();
        self.last = Some(stamp);

        let (judge, row) = (&mut self.judge, Head { line: 0, stamp: Head::NO_STAMP, key: 0 });
        let judged = match stamp.zip(judge.plan.tick()).map(|(stamp, tick)| stamp.div_euclid(tick))
        {
            Some(tick) => judge.pass(0, tick).and_then(|()| judge.step(row, tick, &words)),
            None => {
                let tick = judge.next_tick(0);
                judge.step(row, tick, &words).and_then(|()| judge.pass(0, tick + 1))
            }
        };
        judged.map_err(|fault| Error::input(format!("the monitor cannot go on: {fault}")))?;
        let began = std::mem::take(&mut judge.failures);
        let failed =
            |at: usize| self.judge.is_failing(at) || began.iter().any(|it| it.requirement == at);
        let names = self.requirements().into_iter().enumerate();
        Ok(names.filter_map(|(at, name)| failed(at).then_some(name)).collect())
    }

    fn words(&self, values: &[(&str, &str)]) -> Result<Vec<u32>> {
        let (fields, mut words) = (&self.vocabulary.fields, self.held.clone());
        for (name, text) in values {
            let index = fields.iter().position(|field| field.name == *name);
            let index =
                index.ok_or_else(|| Error::input(format!("no signal is called {name:?}")))?;
            fields[index].store(fields[index].parse(text, true)?, &mut words);
            self.vocabulary
                .unknown_bit(index)
                .into_iter()
                .for_each(|(word, mask)| words[word] &= !mask);
        }
        Ok(words)
    }

    fn stamp(&self, seconds: Option<f64>) -> Result<Option<i64>> {
        let parse = |seconds: f64| Time::parse(&seconds.to_string(), Some(TimeUnit::Seconds));
        let seconds = seconds.filter(|_| self.judge.plan.tick().is_some());
        let stamp = seconds.map(parse).transpose()?.map(|time| time.nanoseconds);
        match self.last {
            _ if stamp.is_none() && self.judge.plan.is_tick_picked => {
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
        self.judge.plan.description.requirements.iter().map(|it| it.name.clone()).collect()
    }

    /// The requirements that have a deadline running.
    pub fn open(&mut self) -> Vec<String> {
        let mut outcomes = self.judge.plan.outcomes();
        self.judge.conclude(&mut outcomes).expect("each run has the memory that its model needs");
        outcomes.into_iter().filter(|it| it.open).map(|it| it.name).collect()
    }

    /// Forgets every step.
    pub fn reset(&mut self) {
        self.judge.reset();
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

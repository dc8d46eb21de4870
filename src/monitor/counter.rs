//! Monitors of one-counter automata. An entry is two [`Rule`]s: at zero, and above it.

use super::reader::Reader;
use super::{Fault, Form, Image, Kind, Loaded, Run, Storage, Verdict};
use crate::model::{Configuration, Letter, Overflow, Rule};

/// A validated image of a one-counter automaton.
pub type CounterModel<'a> = Loaded<'a, Counter>;

/// A monitor of a [`CounterModel`].
///
/// ```
/// use lariat::model::Letter;
/// use lariat::monitor::{ANY_ALPHABET, CounterModel, CounterMonitor, Verdict};
///
/// let credits = "roca v1\nalphabet give take\ninitial q\nfinal q
///     q give any -> q inc
///     q take nonzero -> q dec";
/// let image = lariat::compile::image(&lariat::format::roca::read(credits)?)?.bytes;
/// let model = CounterModel::load(&image, ANY_ALPHABET)?;
/// let mut monitor = CounterMonitor::new(&model);
/// let verdicts = [0, 1, 1].map(|event| monitor.step(Letter(event)));
/// assert_eq!(verdicts, [Verdict::Holding, Verdict::Holding, Verdict::Violated].map(Ok));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type CounterMonitor<'a> = Run<Counter, &'a CounterModel<'a>>;

/// The [`Form`] of a [`CounterMonitor`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Counter(u32);

impl Form for Counter {
    const KIND: Kind = Kind::Counter;

    fn check(image: &Image<'_>) -> bool {
        let stays_inside = |&rule: &u32| {
            Rule(rule).action().is_none_or(|action| action.target.index() < image.state_count())
        };
        image.check_rows(2, |at| image.pair(at).iter().all(stays_inside))
    }

    fn counter(&self) -> u32 {
        self.0
    }
}

impl<S: Storage<Counter>> Run<Counter, S> {
    /// A monitor that joins a system in mid-run, or `None` if `model` has no such state.
    pub fn starting_with(model: S, start: Configuration) -> Option<Self> {
        Self::resume(model, start.state, Counter(start.counter))
    }

    /// The counter that goes with [`state`](Self::state).
    pub fn counter(&self) -> u32 {
        self.form.0
    }

    /// Judges one more event, in constant time. A final verdict may come late, but never wrongly.
    ///
    /// # Errors
    /// If the letter is outside the alphabet, or the counter would overflow. The fault stays.
    pub fn step(&mut self, letter: Letter) -> Result<Verdict, Fault> {
        if let Some(outcome) = self.gate.outcome() {
            return outcome;
        }
        let Some(at) = self.locate(self.row, letter) else {
            return self.stop(Err(Fault::BadLetter), letter);
        };
        match Rule(self.either(at, self.form.0 != 0)).apply(self.form.0) {
            Err(Overflow) => self.stop(Err(Fault::Overflow), letter),
            Ok(None) => self.stop(Ok(Verdict::Violated), letter),
            Ok(Some(Configuration { state, counter })) => {
                let row = state.0 + 1;
                let verdict = self.verdict_in(row, counter);
                if verdict.is_final() {
                    return self.stop(Ok(verdict), letter);
                }
                (self.row, self.form) = (row, Counter(counter));
                Ok(verdict)
            }
        }
    }
}

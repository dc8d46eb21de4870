//! Monitors of conformance to a Mealy machine. An entry is the next row, or 0 where the machine
//! has no reaction, and then the output. The row after the last marks a reaction that is unknown.

use super::reader::Reader;
use super::{Fault, Form, Image, Kind, Loaded, Run, Storage, Verdict};
use crate::model::Letter;

/// A validated image of a Mealy machine.
pub type MealyModel<'a> = Loaded<'a, Mealy>;

/// A monitor of a [`MealyModel`]: holding for as long as the system reacts as the machine does.
///
/// ```
/// use lariat::model::Letter;
/// use lariat::monitor::{ANY_ALPHABET, MealyModel, MealyMonitor, Verdict};
///
/// let switch = r#"digraph { __start0 -> a; a -> b [label="press/on"]; b -> a [label="press/off"] }"#;
/// let compiled = lariat::compile::image(&lariat::format::read(switch, &Default::default())?)?;
/// let outputs = compiled.names.outputs.unwrap();
/// let [on, off] = ["on", "off"].map(|name| outputs.only(outputs.position(name).unwrap()));
///
/// let model = MealyModel::load(&compiled.bytes, ANY_ALPHABET)?;
/// let mut monitor = MealyMonitor::new(&model);
/// assert_eq!(monitor.step(Letter(0), on), Ok(Verdict::Holding));
/// assert_eq!(monitor.step(Letter(0), on), Ok(Verdict::Violated));
/// assert_eq!(monitor.expected(Letter(0)), Some(off));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type MealyMonitor<'a> = Run<Mealy, &'a MealyModel<'a>>;

/// The [`Form`] of a [`MealyMonitor`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Mealy {
    last_output: Letter,
}

impl Form for Mealy {
    const KIND: Kind = Kind::Mealy;

    fn check(image: &Image<'_>) -> bool {
        image.check_rows(2, |at| image.cell(at).saturating_sub(1) <= image.header.states.get())
    }
}

#[cfg(feature = "std")]
impl Image<'_> {
    /// Whether every reaction of a Mealy machine has one of the first `count` outputs.
    pub(crate) fn outputs_are_below(&self, count: usize) -> bool {
        if self.kind() == Kind::Machine {
            return self.machine_outputs_are_below(count);
        }
        self.check_rows(2, |at| self.cell(at) == 0 || (self.pair(at)[1] as usize) < count)
    }

    /// Whether this is a Mealy machine from logs that did not show all its reactions.
    pub fn has_unknown_steps(&self) -> bool {
        self.kind() == Kind::Mealy
            && !self.check_rows(2, |at| self.cell(at) <= self.header.states.get())
    }
}

impl<S: Storage<Mealy>> Run<Mealy, S> {
    /// Judges one more exchange, in constant time. Any other output than the machine's is a
    /// violation, even one outside its alphabet, and so is an input to which it has no reaction.
    ///
    /// # Errors
    /// If the input is outside the alphabet, or the machine was learned from logs that never showed
    /// this step. The fault stays.
    pub fn step(&mut self, input: Letter, output: Letter) -> Result<Verdict, Fault> {
        if self.is_stopped() {
            return self.outcome().unwrap_or(Err(Fault::NotReady));
        }
        let outcome = match self.entry(input) {
            Some([row, expected]) if expected == output.0 && self.is_state(row) => {
                self.row = row;
                return Ok(Verdict::Holding);
            }
            Some([row, _]) if row == 0 || self.is_state(row) => Ok(Verdict::Violated),
            Some(_) => Err(Fault::Unobserved),
            None => Err(Fault::BadLetter),
        };
        self.form.last_output = output;
        self.stop(outcome, input)
    }

    /// The machine's output on `input` in [`state`](Self::state), if it has one.
    pub fn expected(&self, input: Letter) -> Option<Letter> {
        let [row, output] = self.entry(input)?;
        self.is_state(row).then_some(Letter(output))
    }

    /// The output that came with [`last_letter`](Self::last_letter).
    pub fn last_output(&self) -> Option<Letter> {
        self.last_letter().map(|_| self.form.last_output)
    }

    fn is_state(&self, row: u32) -> bool {
        row.wrapping_sub(1) < self.header().states.get()
    }

    fn entry(&self, input: Letter) -> Option<[u32; 2]> {
        self.locate(self.row, input).map(|at| self.pair(at))
    }
}

//! Monitors of one-counter machines that have a capacity, outputs or both.
//!
//! An entry is a [`Rule`] and an output for each [`Zone`]. The image's diagram section holds the
//! capacity in four bytes, 0 for none, and then a byte that is 1 if there are outputs.

use super::reader::Reader;
use super::{Fault, Form, Image, Kind, Loaded, Run, Storage, Verdict};
use crate::model::{Configuration, Letter, Overflow, Rule, Zone};

/// A validated image of a one-counter machine with a capacity or with outputs.
pub type MachineModel<'a> = Loaded<'a, Machine>;

/// A monitor of a [`MachineModel`].
///
/// ```
/// use lariat::model::Letter;
/// use lariat::monitor::{ANY_ALPHABET, MachineModel, MachineMonitor, Verdict};
///
/// let queue = "roca v2\nalphabet put\noutputs ok err\ncapacity 1\ninitial q
///     q put notfull -> q inc / ok
///     q put full -> q nop / err";
/// let image = lariat::compile::image(&lariat::format::roca::read(queue)?)?.bytes;
/// let model = MachineModel::load(&image, ANY_ALPHABET)?;
/// let (mut monitor, put, ok) = (MachineMonitor::new(&model), Letter(0), Letter(0));
/// assert_eq!(monitor.step(put, ok), Ok(Verdict::Holding));
/// assert_eq!(monitor.step(put, ok), Ok(Verdict::Violated));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type MachineMonitor<'a> = Run<Machine, &'a MachineModel<'a>>;

/// The [`Form`] of a [`MachineMonitor`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Machine {
    counter: u32,
    last_output: Letter,
}

/// The cells of an entry, and the bytes of the diagram section.
const CELLS: u32 = 6;
const SETTINGS: u32 = 5;

fn capacity(image: &impl Reader) -> u32 {
    u32::from_le_bytes(image.read(image.header().diagram_at()))
}

fn has_outputs(image: &impl Reader) -> bool {
    image.read(image.header().diagram_at().wrapping_add(4)) == [1]
}

/// The rule and the output for `zone`, in the entry at byte `at`.
fn reaction(image: &impl Reader, at: usize, zone: Zone) -> (Rule, Letter) {
    let [rule, output] =
        image.pair(at.wrapping_add(2 * zone as usize * usize::from(image.header().width)));
    (Rule(rule), Letter(output))
}

impl Form for Machine {
    const KIND: Kind = Kind::Machine;

    fn check(image: &Image<'_>) -> bool {
        let stays_inside = |at, zone| {
            let action = reaction(image, at, zone).0.action();
            action.is_none_or(|it| {
                it.target.index() < image.state_count() && zone.allows(it.instruction)
            })
        };
        image.header.diagram.get() == SETTINGS
            && image.check_rows(CELLS, |at| Zone::ALL.iter().all(|&zone| stays_inside(at, zone)))
    }

    fn counter(&self) -> u32 {
        self.counter
    }
}

impl Image<'_> {
    /// Whether its monitor judges outputs as well as inputs.
    pub fn has_outputs(&self) -> bool {
        self.kind() == Kind::Mealy || self.kind() == Kind::Machine && has_outputs(self)
    }

    /// Whether every reaction of a one-counter machine has one of the first `count` outputs.
    #[cfg(feature = "std")]
    pub(crate) fn machine_outputs_are_below(&self, count: usize) -> bool {
        self.check_rows(CELLS, |at| {
            let mut reactions = Zone::ALL.into_iter().map(|zone| reaction(self, at, zone));
            reactions.all(|(rule, output)| rule.action().is_none() || output.index() < count)
        })
    }
}

impl<S: Storage<Machine>> Run<Machine, S> {
    /// A monitor that joins a system in mid-run, or `None` if `model` has no such state, or a
    /// lower capacity.
    pub fn starting_with(model: S, start: Configuration) -> Option<Self> {
        let capacity = capacity(&Image::view(model.bytes()));
        let form = Machine { counter: start.counter, last_output: Letter(0) };
        Self::resume(model, start.state, form)
            .filter(|_| capacity == 0 || start.counter <= capacity)
    }

    /// The counter that goes with [`state`](Self::state).
    pub fn counter(&self) -> u32 {
        self.form.counter
    }

    /// Judges one more input and the `output` that the system gave, in constant time. Any other
    /// output than the machine's is a violation. A machine without outputs ignores `output`.
    ///
    /// # Errors
    /// If the input is outside the alphabet, or the counter would overflow. The fault stays.
    pub fn step(&mut self, input: Letter, output: Letter) -> Result<Verdict, Fault> {
        if let Some(outcome) = self.gate.outcome() {
            return outcome;
        }
        self.form.last_output = output;
        let Some((rule, expected)) = self.entry(input) else {
            return self.stop(Err(Fault::BadLetter), input);
        };
        match rule.apply(self.form.counter) {
            Err(Overflow) => self.stop(Err(Fault::Overflow), input),
            Ok(Some(Configuration { state, counter }))
                if output == expected || !has_outputs(self) =>
            {
                let row = state.0 + 1;
                let verdict = self.verdict_in(row, counter);
                if verdict.is_final() {
                    return self.stop(Ok(verdict), input);
                }
                (self.row, self.form.counter) = (row, counter);
                Ok(verdict)
            }
            Ok(_) => self.stop(Ok(Verdict::Violated), input),
        }
    }

    /// The machine's output on `input` in [`state`](Self::state), if it has one.
    pub fn expected(&self, input: Letter) -> Option<Letter> {
        let (rule, output) = self.entry(input)?;
        (rule.action().is_some() && has_outputs(self)).then_some(output)
    }

    /// The output that came with [`last_letter`](Self::last_letter).
    pub fn last_output(&self) -> Option<Letter> {
        self.last_letter().map(|_| self.form.last_output)
    }

    fn entry(&self, input: Letter) -> Option<(Rule, Letter)> {
        let zone = Zone::of(self.form.counter, capacity(self));
        self.locate(self.row, input).map(|at| reaction(self, at, zone))
    }
}

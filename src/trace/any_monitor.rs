//! One face for the kinds of monitor, when the kind is known only at run time.

use crate::Result;
use crate::model::{Configuration, Letter};
use crate::monitor::{
    ANY_ALPHABET, CounterModel, CounterMonitor, Fault, Image, Kind, MachineModel, MachineMonitor,
    MealyModel, MealyMonitor, Model, Monitor, Verdict, WideModel, WideMonitor,
};

#[derive(Clone, Copy, Debug)]
pub(super) enum AnyModel<'a> {
    Table(Model<'a>),
    Wide(WideModel<'a>),
    Counter(CounterModel<'a>),
    Mealy(MealyModel<'a>),
    Machine(MachineModel<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum AnyMonitor<'a> {
    Table(Monitor<'a>),
    Wide(WideMonitor<'a>),
    Counter(CounterMonitor<'a>),
    Mealy(MealyMonitor<'a>),
    Machine(MachineMonitor<'a>),
}

macro_rules! whichever {
    ($any:expr, $monitor:ident => $body:expr) => {
        match $any {
            AnyMonitor::Table($monitor) => $body,
            AnyMonitor::Wide($monitor) => $body,
            AnyMonitor::Counter($monitor) => $body,
            AnyMonitor::Mealy($monitor) => $body,
            AnyMonitor::Machine($monitor) => $body,
        }
    };
}

impl<'a> AnyModel<'a> {
    pub fn load(bytes: &'a [u8]) -> Result<Self> {
        Ok(match Image::open(bytes)?.kind() {
            Kind::Table => Self::Table(Model::load(bytes, ANY_ALPHABET)?),
            Kind::Wide => Self::Wide(WideModel::load(bytes, ANY_ALPHABET)?),
            Kind::Counter => Self::Counter(CounterModel::load(bytes, ANY_ALPHABET)?),
            Kind::Mealy => Self::Mealy(MealyModel::load(bytes, ANY_ALPHABET)?),
            Kind::Machine => Self::Machine(MachineModel::load(bytes, ANY_ALPHABET)?),
            set @ (Kind::Set | Kind::WideSet) => Err(crate::monitor::LoadError::Kind(set))?,
        })
    }

    /// A monitor in the initial state, or in `start` if the model has it.
    pub fn monitor(&self, start: Option<Configuration>) -> Option<AnyMonitor<'_>> {
        let at = |image: Image<'_>| start.map_or(image.initial(), |start| start.state);
        let counter = start.map_or(0, |start| start.counter);
        match self {
            Self::Counter(model) => {
                let start = Configuration { state: at(model.image()), counter };
                CounterMonitor::starting_with(model, start).map(AnyMonitor::Counter)
            }
            Self::Machine(model) => {
                let start = Configuration { state: at(model.image()), counter };
                MachineMonitor::starting_with(model, start).map(AnyMonitor::Machine)
            }
            _ if counter != 0 => None,
            Self::Table(model) => {
                Monitor::starting_at(model, at(model.image())).map(AnyMonitor::Table)
            }
            Self::Wide(model) => {
                WideMonitor::starting_at(model, at(model.image())).map(AnyMonitor::Wide)
            }
            Self::Mealy(model) => {
                MealyMonitor::starting_at(model, at(model.image())).map(AnyMonitor::Mealy)
            }
        }
    }
}

/// A letter, and for a Mealy machine the output that came with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Step {
    pub letter: u32,
    pub output: u32,
}

impl Step {
    #[inline]
    pub fn of(words: &[u32]) -> Self {
        Self { letter: words[0], output: words[1] }
    }
}

/// Steps to be judged together.
#[derive(Clone, Copy, Debug)]
pub(super) enum Batch<'a> {
    Bytes(&'a [u8]),
    Steps(&'a [Step]),
}

impl Batch<'_> {
    pub fn len(self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.len(),
            Self::Steps(steps) => steps.len(),
        }
    }

    #[inline]
    pub fn get(self, index: usize) -> Step {
        match self {
            Self::Bytes(bytes) => Step { letter: bytes[index].into(), output: 0 },
            Self::Steps(steps) => steps[index],
        }
    }

    pub fn first(self, count: usize) -> Self {
        match self {
            Self::Bytes(bytes) => Self::Bytes(&bytes[..count]),
            Self::Steps(steps) => Self::Steps(&steps[..count]),
        }
    }

    /// How many steps are taken, up to the first one after which `step` says to stop.
    #[inline]
    fn take(self, mut step: impl FnMut(Letter, Letter) -> Result<Verdict, Fault>) -> usize {
        let stops = |index| {
            let Step { letter, output } = self.get(index);
            !step(Letter(letter), Letter(output)).is_ok_and(|verdict| !verdict.is_final())
        };
        (0..self.len()).position(stops).map_or(self.len(), |last| last + 1)
    }
}

impl AnyMonitor<'_> {
    /// Judges steps until it stops. Gives how many it took, the last included.
    pub fn run(&mut self, batch: Batch<'_>) -> usize {
        if self.is_stopped() {
            return 0;
        }
        match (self, batch) {
            (Self::Table(monitor), Batch::Bytes(bytes)) => monitor.run(bytes),
            (Self::Table(monitor), _) => batch.take(|letter, _| monitor.step(letter)),
            (Self::Wide(monitor), _) => batch.take(|letter, _| monitor.step(letter)),
            (Self::Counter(monitor), _) => batch.take(|letter, _| monitor.step(letter)),
            (Self::Mealy(monitor), _) => batch.take(|input, output| monitor.step(input, output)),
            (Self::Machine(monitor), _) => batch.take(|input, output| monitor.step(input, output)),
        }
    }

    pub fn verdict(&self) -> Result<Verdict, Fault> {
        whichever!(self, monitor => monitor.verdict())
    }

    pub fn is_stopped(&self) -> bool {
        whichever!(self, monitor => monitor.is_stopped())
    }

    /// Where it is or, once it has stopped, where it was before the last step.
    pub fn configuration(&self) -> Configuration {
        let counter = match self {
            Self::Counter(monitor) => monitor.counter(),
            Self::Machine(monitor) => monitor.counter(),
            _ => 0,
        };
        Configuration { state: whichever!(self, monitor => monitor.state()), counter }
    }

    /// Whether `step` would leave it with a verdict other than violated.
    pub fn allows(mut self, step: Step) -> bool {
        self.run(Batch::Steps(&[step]));
        self.verdict().is_ok_and(|verdict| verdict != Verdict::Violated)
    }

    /// Goes on after a `step` that it refuses: a Mealy machine as if the output had been right, and
    /// any other as if the step had not happened.
    pub fn past_refused(self, step: Step) -> Self {
        let mut next = self;
        if let Some(Letter(output)) = self.expected(Letter(step.letter)) {
            next.run(Batch::Steps(&[Step { output, ..step }]));
        }
        if next.is_stopped() { self } else { next }
    }

    /// A Mealy machine's output on `input`.
    pub fn expected(&self, input: Letter) -> Option<Letter> {
        match self {
            Self::Mealy(monitor) => monitor.expected(input),
            Self::Machine(monitor) => monitor.expected(input),
            _ => None,
        }
    }
}

//! The teacher that is a device on a serial port.
//!
//! Waiting for silence after every reply would be safe and slow. So it is waited for only until a
//! reply is known to be one line long. Each word ends with a reset, whose answer is known too: if
//! anything else comes then, a line went astray, and the word is asked again the slow way.

mod port;

use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Supervision;
use crate::automata::{Alphabet, Word};
use crate::learn::{Mealy, Teacher};
use crate::model::Letter;
use crate::{Error, Result};
use port::{Pause, Port};

/// How to talk to a device. The line has 8 data bits, no parity, 1 stop bit and no flow control.
#[derive(Clone, Debug)]
pub struct SerialSettings {
    /// The port, such as `/dev/ttyACM0`.
    pub port: String,
    /// Its speed.
    pub baud: u32,
    /// The line that takes the device to its initial state.
    pub reset: String,
    /// What ends each line that is sent.
    pub line_ending: String,
}

/// Sends each input as a line. The output is the reply line, or [`SerialDevice::SILENCE`].
///
/// The lines of a longer reply are joined by `+`.
///
/// ```no_run
/// use lariat::automata::Alphabet;
/// use lariat::learn::{Options, mealy};
/// use lariat::teach::{SerialDevice, SerialSettings, Supervision};
///
/// let (inputs, options) = (Alphabet::events(["open", "close"])?, Options::default());
/// let settings = SerialSettings {
///     port: "/dev/ttyACM0".into(),
///     baud: 115_200,
///     reset: "reset".into(),
///     line_ending: "\n".into(),
/// };
/// let supervision = Supervision::new(SerialDevice::DEFAULT_TIMEOUT, options.meter.stop_flag());
/// let mut device = SerialDevice::open(settings, inputs.clone(), supervision)?;
/// let learned = mealy::learn(&mut device, &inputs, &options)?;
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Debug)]
pub struct SerialDevice {
    port: Port,
    reset: String,
    inputs: Alphabet,
    supervision: Supervision,
    /// Set while the device is in its initial state.
    greeting: Option<Greeting>,
    /// Whether nothing more has ever followed this first line of a reply to this input.
    is_whole: FxHashMap<(Letter, String), bool>,
    /// The inputs that have met a long silence.
    silenced: FxHashSet<Letter>,
}

/// The device's answer to a reset.
#[derive(Debug)]
enum Greeting {
    Always(Vec<String>),
    Varies,
}

/// How the end of a reply is found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Care {
    /// It ends where it always has.
    Trusting,
    /// It ends with a pause.
    Patient,
    /// The same, and silence may be a late reply, as a line has just gone astray.
    Suspicious,
}

impl SerialDevice {
    /// The output when nothing comes in time.
    pub const SILENCE: &str = "silence";

    /// A timeout that suits a device, where waiting it out is an ordinary answer.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_millis(200);

    /// Opens the port. The device is silent when it sends nothing for the `supervision`'s timeout,
    /// or for longer once it has been seen to answer late.
    pub fn open(
        settings: SerialSettings,
        inputs: Alphabet,
        supervision: Supervision,
    ) -> Result<Self> {
        if let Some(input) = inputs.names().find(|input| input.contains(['\r', '\n'])) {
            return Err(Error::input(format!("the input {input:?} is more than one line")));
        }
        let reset = settings.reset.clone();
        let port = Port::open(settings, supervision.clone())?;
        let (greeting, is_whole, silenced) = Default::default();
        Ok(Self { port, reset, inputs, supervision, greeting, is_whole, silenced })
    }

    /// The first reset may come on top of a boot message or half a line, so it does not count.
    fn calibrate(&mut self) -> Result<Greeting> {
        self.port.send(&self.reset)?;
        self.port.lines_until(Pause::Long)?;
        let (second, third) = (self.reset()?, self.reset()?);
        Ok(if second == third { Greeting::Always(third) } else { Greeting::Varies })
    }

    /// Gives nothing if the device turns out to have sent more than was taken.
    fn ask_quickly(&mut self, word: &Word, greeting: &[String]) -> Result<Option<Vec<String>>> {
        let (mut outputs, mut in_step) = (Vec::new(), true);
        for &input in word {
            outputs.push(self.output(input, Care::Trusting)?);
            in_step &= !self.port.has_unread();
        }
        self.port.send(&self.reset)?;
        for expected in greeting {
            in_step &= self.port.next_line(Pause::Usual)?.as_ref() == Some(expected);
        }
        // Only time tells that a device which does not answer a reset is ready.
        if greeting.is_empty() {
            in_step &= self.port.lines_until(Pause::Usual)?.is_empty();
        }
        if in_step && !self.port.has_unread() {
            return Ok(Some(outputs));
        }
        self.supervision.count_retry();
        self.port.lines_until(Pause::Long)?;
        self.reset().map(|_| None)
    }

    fn ask_slowly(&mut self, word: &Word, care: Care) -> Result<Vec<String>> {
        let outputs = word.iter().map(|&input| self.output(input, care)).collect::<Result<_>>()?;
        self.reset().map(|_| outputs)
    }

    fn output(&mut self, input: Letter, care: Care) -> Result<String> {
        self.port.send(self.inputs.name(input.index()))?;
        let may_be_silent = care != Care::Suspicious && self.silenced.contains(&input);
        let pause = if may_be_silent { Pause::Usual } else { Pause::Long };
        let Some(first) = self.port.next_line(pause)? else {
            self.silenced.insert(input);
            return Ok(Self::SILENCE.into());
        };
        let mut lines = vec![first.clone()];
        let was_whole = self.is_whole.get(&(input, first.clone())).copied();
        if care != Care::Trusting || was_whole != Some(true) {
            lines.extend(self.port.lines_until(Pause::Usual)?);
            self.is_whole.insert((input, first), was_whole != Some(false) && lines.len() == 1);
        }
        Ok(lines.join("+"))
    }

    fn reset(&mut self) -> Result<Vec<String>> {
        self.port.send(&self.reset)?;
        self.port.lines_until(Pause::Usual)
    }
}

impl Teacher<Mealy> for SerialDevice {
    fn ask(&mut self, word: &Word) -> Result<Vec<String>> {
        let greeting = self.greeting.take().map_or_else(|| self.calibrate(), Ok)?;
        let outputs = match &greeting {
            Greeting::Always(lines) => match self.ask_quickly(word, lines)? {
                Some(outputs) => outputs,
                None => self.ask_slowly(word, Care::Suspicious)?,
            },
            Greeting::Varies => self.ask_slowly(word, Care::Patient)?,
        };
        self.greeting = Some(greeting);
        Ok(outputs)
    }
}

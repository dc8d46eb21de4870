//! Asking a device for the outputs of a word, and knowing where each of its replies ends.
//!
//! Waiting for silence after every reply would be safe and slow. So it is waited for only until a
//! reply is known to be one line long. Each word ends with a reset, whose answer is known too: if
//! anything else comes then, a line went astray, and the word is asked again the slow way.

use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::port::{Pause, Port, SerialSettings};
use crate::automata::{Alphabet, Word};
use crate::learn::{Mealy, Teacher};
use crate::model::Letter;
use crate::teach::supervision::Supervision;
use crate::{Error, Result};

/// Sends each input as a line. The output is the reply line, or [`SerialDevice::SILENCE`].
///
/// The lines of a longer reply are joined by `+`.
///
/// ```no_run
/// use lariat::{Cancellation, automata::Alphabet};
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
/// let supervision = Supervision::new(SerialDevice::DEFAULT_TIMEOUT, Cancellation::default());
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
    reset_reply: Option<ResetReply>,
    /// Whether nothing more has ever followed this first line of a reply to this input.
    is_whole: FxHashMap<(Letter, String), bool>,
    /// The inputs that have met a long silence.
    silenced: FxHashSet<Letter>,
}

/// The device's answer to a reset.
#[derive(Debug)]
enum ResetReply {
    Always(Vec<String>),
    Varies,
}

/// How the end of a reply is found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ReplyEnd {
    /// It ends where it always has.
    AsBefore,
    /// It ends with a pause.
    Pause,
    /// The same, and silence may be a late reply, as a line has just gone astray.
    LongPause,
}

impl SerialDevice {
    /// The output when nothing comes in time.
    pub const SILENCE: &str = "silence";

    /// A timeout that suits a device, where waiting it out is an ordinary answer.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_millis(200);

    /// Opens the port. The device is silent when it sends nothing for the `supervision`'s timeout,
    /// or for longer once it has been seen to answer late.
    ///
    /// # Errors
    /// If the port cannot be opened, or an input is more than one line.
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
        let (reset_reply, is_whole, silenced) = Default::default();
        Ok(Self { port, reset, inputs, supervision, reset_reply, is_whole, silenced })
    }

    /// The first reset may come on top of a boot message or half a line, so it does not count.
    fn calibrate(&mut self) -> Result<ResetReply> {
        self.port.send(&self.reset)?;
        self.port.lines_until(Pause::Long)?;
        let (second, third) = (self.reset()?, self.reset()?);
        Ok(if second == third { ResetReply::Always(third) } else { ResetReply::Varies })
    }

    /// Gives nothing if the device turns out to have sent more than was taken.
    fn ask_quickly(&mut self, word: &Word, reset_reply: &[String]) -> Result<Option<Vec<String>>> {
        let (mut outputs, mut in_step) = (Vec::new(), true);
        for &input in word {
            outputs.push(self.output(input, ReplyEnd::AsBefore)?);
            in_step &= !self.port.has_unread();
        }
        self.port.send(&self.reset)?;
        for expected in reset_reply {
            in_step &= self.port.next_line(Pause::Usual)?.as_ref() == Some(expected);
        }
        // Only time tells that a device which does not answer a reset is ready.
        if reset_reply.is_empty() {
            in_step &= self.port.lines_until(Pause::Usual)?.is_empty();
        }
        if in_step && !self.port.has_unread() {
            return Ok(Some(outputs));
        }
        self.supervision.count_retry();
        self.port.lines_until(Pause::Long)?;
        self.reset().map(|_| None)
    }

    fn ask_slowly(&mut self, word: &Word, end: ReplyEnd) -> Result<Vec<String>> {
        let outputs = word.iter().map(|&input| self.output(input, end)).collect::<Result<_>>()?;
        self.reset().map(|_| outputs)
    }

    fn output(&mut self, input: Letter, end: ReplyEnd) -> Result<String> {
        self.port.send(self.inputs.name(input.index()))?;
        let may_be_silent = end != ReplyEnd::LongPause && self.silenced.contains(&input);
        let pause = if may_be_silent { Pause::Usual } else { Pause::Long };
        let Some(first) = self.port.next_line(pause)? else {
            self.silenced.insert(input);
            return Ok(Self::SILENCE.into());
        };
        let mut lines = vec![first.clone()];
        let was_whole = self.is_whole.get(&(input, first.clone())).copied();
        if end != ReplyEnd::AsBefore || was_whole != Some(true) {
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
        let reset_reply = self.reset_reply.take().map_or_else(|| self.calibrate(), Ok)?;
        let outputs = match &reset_reply {
            ResetReply::Always(lines) => match self.ask_quickly(word, lines)? {
                Some(outputs) => outputs,
                None => self.ask_slowly(word, ReplyEnd::LongPause)?,
            },
            ResetReply::Varies => self.ask_slowly(word, ReplyEnd::Pause)?,
        };
        self.reset_reply = Some(reset_reply);
        Ok(outputs)
    }
}

//! Asking a device for the outputs of a word, and knowing where each of its replies ends.
//!
//! Waiting for silence after every reply would be safe and slow. So it is waited for only until a
//! reply is known to be one line long. Each word ends with a reset, whose answer is known too: if
//! anything else comes then, a line went astray, and the word is asked again the slow way.

use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::port::{Pause, Port, SerialSettings};
use crate::automata::{Alphabet, Word};
use crate::learn::{Mealy, Query, Teacher};
use crate::model::Letter;
use crate::teach::supervision::Supervision;
use crate::{Error, Result};

/// The long pauses for which a board may be booting once its port is open; a judgement.
const BOOT_PAUSES: usize = 5;
/// How often one word is tried on a device that drops out in the midst of it.
const ATTEMPTS: usize = 5;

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
    /// How long the device is left alone after it has answered a reset.
    recovery: Duration,
    /// The times that the port was lost to a reset.
    harmless_drops: u32,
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
        let (reset_reply, recovery, is_whole, silenced) = Default::default();
        Ok(Self {
            port,
            reset,
            inputs,
            supervision,
            reset_reply,
            recovery,
            harmless_drops: 0,
            is_whole,
            silenced,
        })
    }

    /// Finds out how the device takes a reset, and leaves it in its initial state.
    fn calibrate(&mut self) -> Result<ResetReply> {
        self.await_boot()?;
        let (drops, reply) = (self.port.drops(), self.reset()?);
        if self.port.drops() > drops {
            // A reset takes it off the bus, so only waiting tells when it is back.
            self.port.lines_until(Pause::Long)?;
            self.recovery = self.supervision.timeout();
            return Ok(ResetReply::Varies);
        } else if reply.is_empty() {
            return Ok(ResetReply::Always(reply));
        }
        self.recovery = self.measure_recovery(reply.len())?;
        Ok(if self.reset()? == reply { ResetReply::Always(reply) } else { ResetReply::Varies })
    }

    /// Many boards restart when their port opens, and hear nothing until they are up. The reset that
    /// is first answered may come on top of a boot message or half a line, so it does not count.
    fn await_boot(&mut self) -> Result<()> {
        for _ in 0..BOOT_PAUSES {
            self.port.send(&self.reset)?;
            if !self.port.lines_until(Pause::Long)?.is_empty() {
                break;
            }
        }
        // A late boot message does not make the device slow.
        if self.port.forget_slowness() {
            self.port.send(&self.reset)?;
            self.port.lines_until(Pause::Long)?;
        }
        Ok(())
    }

    /// Twice the time for which the device is deaf after the `lines` that answer a reset.
    fn measure_recovery(&mut self, lines: usize) -> Result<Duration> {
        let timeout = self.supervision.timeout();
        let delays = (0..8).map(|doublings| (timeout / 8).saturating_mul(1 << doublings));
        for delay in std::iter::once(Duration::ZERO).chain(delays) {
            self.port.send(&self.reset)?;
            let mut heard = false;
            for _ in 0..lines {
                heard |= self.port.next_line(Pause::Usual)?.is_some();
            }
            self.port.rest(delay)?;
            self.port.send(&self.reset)?;
            if !self.port.lines_until(Pause::Usual)?.is_empty() && heard {
                return self.port.rest(2 * delay).map(|()| 2 * delay);
            }
            self.port.rest(delay)?;
        }
        Ok(Duration::ZERO)
    }

    /// Gives nothing if the device turns out to have sent more than was taken.
    fn ask_quickly(&mut self, word: &Word, reset_reply: &[String]) -> Result<Option<Vec<String>>> {
        let (mut outputs, mut in_step, drops) = (Vec::new(), true, self.port.drops());
        for &input in word {
            outputs.push(self.output(input, ReplyEnd::AsBefore)?);
            in_step &= !self.port.has_unread();
            if self.port.drops() > drops {
                return Ok(None);
            }
        }
        self.port.send(&self.reset)?;
        for expected in reset_reply {
            in_step &= self.port.next_line(Pause::Usual)?.as_ref() == Some(expected);
        }
        // Only time tells that a device which does not answer a reset is ready.
        if reset_reply.is_empty() {
            in_step &= self.port.lines_until(Pause::Usual)?.is_empty();
        }
        self.port.rest(self.recovery)?;
        if in_step && !self.port.has_unread() {
            return Ok(Some(outputs));
        }
        self.supervision.count_retry();
        self.port.lines_until(Pause::Long)?;
        self.reset().map(|_| None)
    }

    fn ask_slowly(&mut self, word: &Word, end: ReplyEnd) -> Result<Vec<String>> {
        let outputs = word.iter().map(|&input| self.output(input, end)).collect::<Result<_>>()?;
        // Some devices drop out at a reset, which does these outputs no harm.
        let drops = self.port.drops();
        self.reset()?;
        if self.port.drops() > drops {
            self.harmless_drops += self.port.drops() - drops;
            self.port.lines_until(Pause::Long)?;
        }
        Ok(outputs)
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
        let reply = self.port.lines_until(Pause::Usual)?;
        self.port.rest(self.recovery).map(|()| reply)
    }

    /// The times that the port was lost in the midst of something.
    fn harmful_drops(&self) -> u32 {
        self.port.drops() - self.harmless_drops
    }
}

impl Teacher<Mealy> for SerialDevice {
    fn ask(&mut self, word: &Word) -> Result<Vec<String>> {
        for _ in 0..ATTEMPTS {
            let reset_reply = self.reset_reply.take().map_or_else(|| self.calibrate(), Ok)?;
            let drops = self.harmful_drops();
            let outputs = match &reset_reply {
                ResetReply::Always(lines) => match self.ask_quickly(word, lines)? {
                    None if self.harmful_drops() == drops => {
                        Some(self.ask_slowly(word, ReplyEnd::LongPause)?)
                    }
                    outputs => outputs,
                },
                ResetReply::Varies => Some(self.ask_slowly(word, ReplyEnd::Pause)?),
            };
            if let Some(outputs) = outputs.filter(|_| self.harmful_drops() == drops) {
                self.reset_reply = Some(reset_reply);
                return Ok(outputs);
            }
            self.supervision.count_retry();
        }
        let word = word.describe(&self.inputs);
        Err(self.port.lost(format!("it dropped out {ATTEMPTS} times on {word}")))
    }
}

//! The teacher that is a device on a serial port.
//!
//! Waiting for silence after every reply would be safe and slow. So the first line is taken as the
//! reply, and each word ends with a reset, whose answer is known: if anything else comes then, a
//! line went astray, and the word is asked again the slow way.

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use serialport::SerialPort;

use super::Supervision;
use super::protocol::excerpt;
use crate::automata::{Alphabet, Word};
use crate::learn::{Mealy, Teacher};
use crate::{Error, Result};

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
pub struct SerialDevice {
    port: Box<dyn SerialPort>,
    settings: SerialSettings,
    inputs: Alphabet,
    supervision: Supervision,
    received: Vec<u8>,
    /// What the device answers to a reset, if that is always the same. Unset until the first word.
    greeting: Option<Option<Vec<String>>>,
    has_long_replies: bool,
}

impl SerialDevice {
    /// The output when nothing comes within the timeout.
    pub const SILENCE: &str = "silence";

    /// A timeout that suits a device, where waiting it out is an ordinary answer.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_millis(200);

    /// The most that a device may send with no pause, in bytes.
    pub const MAX_REPLY: usize = 16 << 10;

    /// The longest that a device may go on sending with no pause, in timeouts.
    const MAX_TIMEOUTS: u32 = 100;

    /// Opens the port. The device is silent when it sends nothing for the `supervision`'s timeout.
    pub fn open(
        settings: SerialSettings,
        inputs: Alphabet,
        supervision: Supervision,
    ) -> Result<Self> {
        if let Some(input) = inputs.names().find(|input| input.contains(['\r', '\n'])) {
            return Err(Error::input(format!("the input {input:?} is more than one line")));
        }
        let port = serialport::new(&settings.port, settings.baud).open().map_err(|error| {
            Error::oracle(format!("cannot open the serial port: {error}"))
                .in_file(&settings.port)
                .with_help("check the cable, your permission, and that no terminal has it open")
        })?;
        let (received, greeting, has_long_replies) = Default::default();
        Ok(Self { port, settings, inputs, supervision, received, greeting, has_long_replies })
    }

    fn outputs(&mut self, word: &Word) -> Result<Vec<String>> {
        // Until this word is done, the device is in no known state.
        let greeting = match self.greeting.take() {
            Some(greeting) => greeting,
            None => self.calibrate()?,
        };
        let quick = match &greeting {
            Some(greeting) if !self.has_long_replies => self.ask_quickly(word, greeting)?,
            _ => None,
        };
        let outputs = quick.map_or_else(|| self.ask_patiently(word), Ok)?;
        self.greeting = Some(greeting);
        Ok(outputs)
    }

    /// The first reset may come on top of a boot message or half a line, so it does not count.
    fn calibrate(&mut self) -> Result<Option<Vec<String>>> {
        let (_, second, third) = (self.reset()?, self.reset()?, self.reset()?);
        Ok((second == third).then_some(third))
    }

    /// Takes one line for each input. Gives nothing if the device turns out to have sent more.
    fn ask_quickly(&mut self, word: &Word, greeting: &[String]) -> Result<Option<Vec<String>>> {
        let (mut outputs, mut in_step) = (Vec::new(), true);
        for input in word {
            self.send(self.inputs.name(input.index()).into())?;
            outputs.push(self.next_line()?.unwrap_or_else(|| Self::SILENCE.into()));
            in_step &= self.received.trim_ascii().is_empty();
        }
        self.send(self.settings.reset.clone())?;
        for expected in greeting {
            in_step &= self.next_line()?.as_ref() == Some(expected);
        }
        // Only time tells that a device which does not answer a reset is ready.
        if greeting.is_empty() || !in_step {
            in_step &= self.lines_until_silence()?.is_empty();
        }
        if !in_step {
            self.supervision.count_retry();
            self.reset()?;
        }
        Ok(in_step.then_some(outputs))
    }

    fn ask_patiently(&mut self, word: &Word) -> Result<Vec<String>> {
        let mut outputs = Vec::new();
        for input in word {
            self.send(self.inputs.name(input.index()).into())?;
            let lines = self.lines_until_silence()?;
            self.has_long_replies |= lines.len() > 1;
            outputs.push(if lines.is_empty() { Self::SILENCE.into() } else { lines.join("+") });
        }
        self.reset().map(|_| outputs)
    }

    fn reset(&mut self) -> Result<Vec<String>> {
        self.send(self.settings.reset.clone())?;
        self.lines_until_silence()
    }

    fn send(&mut self, mut line: String) -> Result<()> {
        line.push_str(&self.settings.line_ending);
        self.port.set_timeout(Supervision::DEFAULT_TIMEOUT).map_err(lost)?;
        self.port.write_all(line.as_bytes()).map_err(lost)
    }

    /// The next line that is not blank, or what there is of one when silence falls.
    fn next_line(&mut self) -> Result<Option<String>> {
        let start = Instant::now();
        loop {
            let text = self.received.trim_ascii_start();
            let end = match memchr::memchr2(b'\r', b'\n', text) {
                Some(length) => self.received.len() - text.len() + length,
                None if self.receive(start)? => continue,
                None => self.received.len(),
            };
            let line = lines(&self.received[..end]).pop();
            self.received.drain(..end);
            return Ok(line);
        }
    }

    fn lines_until_silence(&mut self) -> Result<Vec<String>> {
        let start = Instant::now();
        while self.receive(start)? {}
        Ok(lines(&std::mem::take(&mut self.received)))
    }

    /// Waits for more of a reply that was first awaited at `start`, and tells whether any came.
    fn receive(&mut self, start: Instant) -> Result<bool> {
        if self.received.len() > Self::MAX_REPLY
            || start.elapsed() / Self::MAX_TIMEOUTS > self.supervision.timeout()
        {
            let cause = format!("the device never falls silent: {}", excerpt(&self.received));
            return Err(Error::oracle(cause).with_help("turn off its log, and check --baud"));
        }
        let (mut chunk, last_byte) = ([0; 1024], Instant::now());
        loop {
            // After a stall on this side, bytes may be waiting although the time is up.
            let patience = self.supervision.next_wait(last_byte)?;
            self.port.set_timeout(patience.unwrap_or_default()).map_err(lost)?;
            match self.port.read(&mut chunk) {
                Ok(0) => return Err(lost("the line was hung up")),
                Ok(length) => {
                    self.received.extend_from_slice(&chunk[..length]);
                    return Ok(true);
                }
                Err(error) => match error.kind() {
                    io::ErrorKind::TimedOut if patience.is_none() => return Ok(false),
                    io::ErrorKind::TimedOut | io::ErrorKind::Interrupted => {}
                    _ => return Err(lost(error)),
                },
            }
        }
    }
}

impl Teacher<Mealy> for SerialDevice {
    fn ask(&mut self, word: &Word) -> Result<Vec<String>> {
        self.outputs(word).map_err(|error| match error.kind() {
            crate::ErrorKind::Oracle => error.in_file(&self.settings.port),
            _ => error,
        })
    }
}

impl std::fmt::Debug for SerialDevice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SerialDevice").field("settings", &self.settings).finish_non_exhaustive()
    }
}

/// The lines of `text` that are not blank, trimmed.
fn lines(text: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(text);
    let lines = text.split(['\r', '\n']).map(str::trim);
    lines.filter(|line| !line.is_empty()).map(String::from).collect()
}

fn lost(cause: impl std::fmt::Display) -> Error {
    Error::oracle(format!("lost the device: {cause}"))
}

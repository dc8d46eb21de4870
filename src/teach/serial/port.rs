//! Lines of text on a serial port, and telling silence from a slow reply.

use std::io::{self, Read, Write};
use std::time::Instant;

use serialport::SerialPort;

use crate::teach::protocol::excerpt;
use crate::teach::supervision::Supervision;
use crate::{Error, Remedy, Result};

/// The most that a device may send with no pause, in bytes.
const MAX_REPLY: usize = 16 << 10;
/// The longest that it may go on sending with no pause, in timeouts.
const MAX_REPLY_TIMEOUTS: u32 = 100;
/// The timeouts in a [`Pause::Long`].
const LONG_PAUSE: u32 = 5;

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

/// How long a device must be quiet to count as silent.
#[derive(Clone, Copy)]
pub(super) enum Pause {
    Usual,
    /// Long enough to show that the usual pause is too short, and to correct it.
    Long,
}

pub(super) struct Port {
    port: Box<dyn SerialPort>,
    settings: SerialSettings,
    supervision: Supervision,
    received: Vec<u8>,
    /// The timeouts in a [`Pause::Usual`]. It grows if the device proves slow.
    usual_pause: u32,
}

impl Port {
    pub fn open(settings: SerialSettings, supervision: Supervision) -> Result<Self> {
        let port = serialport::new(&settings.port, settings.baud).open().map_err(|error| {
            Error::oracle(format!("cannot open the serial port: {error}"))
                .in_file(&settings.port)
                .with_help("check the cable, your permission, and that no terminal has it open")
        })?;
        Ok(Self { port, settings, supervision, received: Vec::new(), usual_pause: 1 })
    }

    pub fn send(&mut self, line: &str) -> Result<()> {
        let line = [line, &self.settings.line_ending].concat();
        self.port.set_timeout(Supervision::DEFAULT_TIMEOUT).map_err(|error| self.lost(error))?;
        self.port.write_all(line.as_bytes()).map_err(|error| self.lost(error))
    }

    /// Whether text has arrived that no call has taken.
    pub fn has_unread(&self) -> bool {
        !self.received.trim_ascii().is_empty()
    }

    /// The next line that is not blank, or what there is of one when silence falls.
    pub fn next_line(&mut self, pause: Pause) -> Result<Option<String>> {
        let start = Instant::now();
        loop {
            let text = self.received.trim_ascii_start();
            let end = match memchr::memchr2(b'\r', b'\n', text) {
                Some(length) => self.received.len() - text.len() + length,
                None if self.receive(start, pause)? => continue,
                None => self.received.len(),
            };
            let line = lines(&self.received[..end]).pop();
            self.received.drain(..end);
            return Ok(line);
        }
    }

    pub fn lines_until(&mut self, pause: Pause) -> Result<Vec<String>> {
        let start = Instant::now();
        while self.receive(start, pause)? {}
        Ok(lines(&std::mem::take(&mut self.received)))
    }

    /// Waits for more of a reply that began at `start`, and tells whether any came.
    fn receive(&mut self, start: Instant, pause: Pause) -> Result<bool> {
        if self.received.len() > MAX_REPLY
            || start.elapsed() / MAX_REPLY_TIMEOUTS > self.supervision.timeout()
        {
            let cause = format!("the device never falls silent: {}", excerpt(&self.received));
            let error = Error::oracle(cause).in_file(&self.settings.port);
            return Err(
                error.with_remedy(Remedy::Baud, "turn off its log, and check the baud rate")
            );
        }
        let timeouts = match pause {
            Pause::Usual => self.usual_pause,
            Pause::Long => self.usual_pause.max(LONG_PAUSE),
        };
        for waited in 1..=timeouts {
            if self.read_within_timeout()? {
                if waited > self.usual_pause {
                    self.usual_pause = 2 * waited;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_within_timeout(&mut self) -> Result<bool> {
        let (mut chunk, start) = ([0; 1024], Instant::now());
        loop {
            // After a stall on this side, bytes may be waiting although the time is up.
            let patience = self.supervision.next_wait(start)?;
            self.port
                .set_timeout(patience.unwrap_or_default())
                .map_err(|error| self.lost(error))?;
            match self.port.read(&mut chunk) {
                Ok(0) => return Err(self.lost("the line was hung up")),
                Ok(length) => {
                    self.received.extend_from_slice(&chunk[..length]);
                    return Ok(true);
                }
                Err(error) => match error.kind() {
                    io::ErrorKind::TimedOut if patience.is_none() => return Ok(false),
                    io::ErrorKind::TimedOut | io::ErrorKind::Interrupted => {}
                    _ => return Err(self.lost(error)),
                },
            }
        }
    }

    fn lost(&self, cause: impl std::fmt::Display) -> Error {
        Error::oracle(format!("lost the device: {cause}")).in_file(&self.settings.port)
    }
}

impl std::fmt::Debug for Port {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Port").field("settings", &self.settings).finish_non_exhaustive()
    }
}

/// The lines of `text` that are not blank, trimmed.
fn lines(text: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(text);
    let lines = text.split(['\r', '\n']).map(str::trim);
    lines.filter(|line| !line.is_empty()).map(String::from).collect()
}

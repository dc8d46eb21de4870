//! Lines of text on a serial port, and telling silence from a slow reply.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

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
/// The timeouts in which a port that was lost must come back.
const ABSENCE: u32 = 50;
/// How often it may be lost before the device has said anything again.
const MAX_DROPS_IN_A_ROW: u32 = 8;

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
    /// Nothing, once it is lost for good.
    port: Option<Box<dyn SerialPort>>,
    /// When the link that names the port was made, if a link does.
    link: Option<SystemTime>,
    /// How often the port was lost and came back, in all and since anything was received.
    drops: u32,
    drops_in_a_row: u32,
    settings: SerialSettings,
    supervision: Supervision,
    received: Vec<u8>,
    /// The timeouts in a [`Pause::Usual`]. It grows if the device proves slow.
    usual_pause: u32,
}

impl Port {
    pub fn open(settings: SerialSettings, supervision: Supervision) -> Result<Self> {
        let link = link_time(&settings.port);
        let port = serialport::new(&settings.port, settings.baud).open().map_err(|error| {
            Error::oracle(format!("cannot open the serial port: {error}"))
                .in_file(&settings.port)
                .with_help("check the cable, your permission, and that no terminal has it open")
        })?;
        let (port, received) = (Some(port), Vec::new());
        Ok(Self {
            port,
            link,
            drops: 0,
            drops_in_a_row: 0,
            settings,
            supervision,
            received,
            usual_pause: 1,
        })
    }

    /// Sends a line, unless the port drops out meanwhile.
    pub fn send(&mut self, line: &str) -> Result<()> {
        let line = [line, &self.settings.line_ending].concat();
        let sent =
            self.with_timeout(Supervision::DEFAULT_TIMEOUT, |port| port.write_all(line.as_bytes()));
        sent.or_else(|error| self.reopen(&error))
    }

    /// How often the port has been lost and has come back.
    pub fn drops(&self) -> u32 {
        self.drops
    }

    /// Forgets that the device was slow, and tells whether it was.
    pub fn forget_slowness(&mut self) -> bool {
        std::mem::replace(&mut self.usual_pause, 1) > 1
    }

    /// Waits, and leaves what comes meanwhile unread.
    pub fn rest(&self, length: Duration) -> Result<()> {
        self.supervision.sleep(length)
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
        let (mut chunk, mut start) = ([0; 1024], Instant::now());
        loop {
            // After a stall on this side, bytes may be waiting although the time is up.
            let patience = self.supervision.next_wait(start)?;
            let error = match self
                .with_timeout(patience.unwrap_or_default(), |port| port.read(&mut chunk))
            {
                Ok(0) => io::Error::other("the line was hung up"),
                Ok(length) => {
                    self.received.extend_from_slice(&chunk[..length]);
                    self.drops_in_a_row = 0;
                    return Ok(true);
                }
                Err(error) => error,
            };
            match error.kind() {
                io::ErrorKind::TimedOut if patience.is_none() => return Ok(false),
                io::ErrorKind::TimedOut | io::ErrorKind::Interrupted => {}
                _ => start = self.reopen(&error).map(|()| Instant::now())?,
            }
        }
    }

    fn with_timeout<T>(
        &mut self,
        timeout: Duration,
        call: impl FnOnce(&mut dyn SerialPort) -> io::Result<T>,
    ) -> io::Result<T> {
        let port = self.port.as_deref_mut().ok_or(io::ErrorKind::NotConnected)?;
        port.set_timeout(timeout)?;
        call(port)
    }

    /// Waits for a port that was lost to `cause` to come back, as a board on USB does.
    fn reopen(&mut self, cause: &io::Error) -> Result<()> {
        // While the old port is open, the new one would get another name.
        self.port = None;
        (self.drops, self.drops_in_a_row) = (self.drops + 1, self.drops_in_a_row + 1);
        let (SerialSettings { port: name, baud, .. }, timeout) =
            (&self.settings, self.supervision.timeout());
        // The name of a pseudo-terminal, or an old link to one, may by now be someone else's.
        let may_return =
            self.drops_in_a_row <= MAX_DROPS_IN_A_ROW && !name.starts_with("/dev/pts/");
        for _ in 0..if may_return { 4 * ABSENCE } else { 0 } {
            self.supervision.sleep(timeout / 4)?;
            let link = link_time(name);
            if (link.is_none() || link != self.link)
                && let Ok(port) = serialport::new(name, *baud).open()
            {
                (self.port, self.link) = (Some(port), link);
                return Ok(());
            }
        }
        Err(self.lost(cause))
    }

    pub fn lost(&self, cause: impl std::fmt::Display) -> Error {
        Error::oracle(format!("lost the device: {cause}")).in_file(&self.settings.port)
    }
}

fn link_time(name: &str) -> Option<SystemTime> {
    Path::new(name).symlink_metadata().ok().filter(|entry| entry.is_symlink())?.modified().ok()
}

impl std::fmt::Debug for Port {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Port").field("settings", &self.settings).finish_non_exhaustive()
    }
}

/// The lines of `text` that are not blank, trimmed. A byte that is not text is spelled as `\x80`.
fn lines(bytes: &[u8]) -> Vec<String> {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.extend([
            chunk.valid().replace('\0', "\\x00"),
            chunk.invalid().escape_ascii().to_string(),
        ]);
    }
    let lines = text.split(['\r', '\n']).map(str::trim);
    lines.filter(|line| !line.is_empty()).map(String::from).collect()
}

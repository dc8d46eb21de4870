//! One oracle process: a line out, a line back, and a restart when it dies or hangs.

use std::process::{ChildStdout, Stdio};
use std::time::{Duration, Instant};

use super::group::{ProcessGroup, abnormal_end};
use super::pipe::Pipes;
use super::protocol::{excerpt, model_request, read_reply, subset_text};
use super::supervision::Supervision;
use crate::automata::Model;
use crate::{Error, Remedy, Result};

/// How long an oracle has to end by itself once its input is closed, and again after SIGTERM.
/// Like the other waits, sizes and counts of the teachers, it is a judgement and not a measurement.
const GRACE: Duration = Duration::from_secs(1);

/// Why a request got no reply, in a way that a restart may cure.
enum Outage {
    Died,
    Hung,
}

/// A shell command that answers one line of JSON with another.
///
/// It starts at the first request. It and all that it started end with the connection, or with
/// this process.
///
/// ```
/// use lariat::automata::{Alphabet, DeterministicBuf, OmegaAutomaton};
/// use lariat::teach::{Connection, Supervision};
///
/// let everything = DeterministicBuf::new(1, true);
/// let model = OmegaAutomaton::from_table(Alphabet::events(["tick"])?, &everything)?;
/// let script = "while read -r request; do echo false; done";
/// assert!(!Connection::new(script, 0, Supervision::default())?.subset(model.into())?);
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Debug)]
pub struct Connection {
    pipes: Option<Pipes<ChildStdout>>,
    group: ProcessGroup,
    supervision: Supervision,
    request: String,
    reply: Vec<u8>,
    has_replied: bool,
    /// Whether the oracle kept dying or hanging on the latest request.
    has_given_up: bool,
}

impl Connection {
    /// The longest reply, in bytes.
    pub(super) const MAX_REPLY: usize = 16 << 20;

    /// How often one request is sent to an oracle that dies or hangs on it.
    const ATTEMPTS: u32 = 5;

    /// The same for an oracle that has never replied, and so is more likely wrong than flaky.
    pub(super) const FIRST_ATTEMPTS: u32 = 2;

    /// Prepares `command`, which finds `job` in `LARIAT_JOB`.
    ///
    /// # Errors
    /// If the shell cannot be run, or cannot read the command.
    pub fn new(command: &str, job: usize, supervision: Supervision) -> Result<Self> {
        let group = ProcessGroup::new(command, job)?;
        let (request, reply) = Default::default();
        Ok(Self {
            pipes: None,
            group,
            supervision,
            request,
            reply,
            has_replied: false,
            has_given_up: false,
        })
    }

    /// Whether the language of `model` lies inside the oracle's.
    ///
    /// # Errors
    /// If the oracle keeps dying or hanging, or its reply is not one `true` or `false`.
    pub fn subset(&mut self, model: Model) -> Result<bool> {
        let model = subset_text(model)?;
        self.exchange(
            |request| model_request("subset", &model, request),
            |reply| read_reply(reply, "true or false"),
        )
    }

    /// An error for `cause` that shows the latest request and its reply.
    pub fn blame(&self, cause: &str) -> Error {
        Error::oracle(format!("{cause}{}", self.last_exchange()))
    }

    /// The latest request and its reply as indented lines, to end a message with.
    pub(super) fn last_exchange(&self) -> String {
        let request = format!("\n  request: {}", excerpt(self.request.as_bytes()));
        match self.reply.trim_ascii() {
            _ if self.request.is_empty() => String::new(),
            [] => format!("{request}\n  reply:   (none)"),
            reply => format!("{request}\n  reply:   {}", excerpt(reply)),
        }
    }

    /// Sends the request that `write` spells, and gives the reply to `read`.
    pub(super) fn exchange<T>(
        &mut self,
        write: impl FnOnce(&mut String),
        read: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<T> {
        self.has_given_up = false;
        self.check_in_step()?;
        self.request.clear();
        write(&mut self.request);
        self.request.push('\n');
        if let Err(error) = self.obtain_reply() {
            // A reply that came now would pass for that of the next request.
            self.stop();
            return Err(error);
        }
        self.has_replied = true;
        let answer = read(&self.reply).map_err(|error| self.blame(error.cause()))?;
        self.refuse_surplus().map(|()| answer)
    }

    /// The timeout, if an oracle that used to reply kept dying or hanging on the latest request.
    pub(super) fn breakdown(&self) -> Option<Duration> {
        (self.has_given_up && self.has_replied).then(|| self.supervision.timeout())
    }

    /// Whether the oracle dies or hangs on the request that `write` spells, which is sent once.
    pub(super) fn breaks_on(&mut self, write: impl FnOnce(&mut String)) -> Result<bool> {
        self.request.clear();
        write(&mut self.request);
        self.request.push('\n');
        let breaks = self.attempt().map(|outage| outage.is_some());
        if !matches!(breaks, Ok(false)) {
            self.stop();
        }
        breaks
    }

    fn obtain_reply(&mut self) -> Result<()> {
        let attempts = if self.has_replied { Self::ATTEMPTS } else { Self::FIRST_ATTEMPTS };
        let mut attempt = 1;
        while let Some(outage) = self.attempt()? {
            if attempt == attempts {
                self.has_given_up = true;
                return Err(self.give_up(outage, attempts));
            }
            self.stop();
            self.supervision.count_retry();
            // What the last instance held, such as a port, may take a moment to come free.
            std::thread::sleep(Duration::from_millis(100) * (attempt - 1));
            attempt += 1;
        }
        Ok(())
    }

    /// Sends the request once, to a new process if none runs, and moves its answer to `reply`.
    fn attempt(&mut self) -> Result<Option<Outage>> {
        self.reply.clear();
        let pipes = match &mut self.pipes {
            Some(pipes) => pipes,
            None => {
                let (stdin, stdout, _) = self.group.start(Stdio::piped(), Stdio::inherit())?;
                self.pipes.insert(Pipes::new(stdin, stdout.expect("it was asked to be piped"))?)
            }
        };
        let (mut unsent, start) = (self.request.as_bytes(), Instant::now());
        while let Some(patience) = self.supervision.next_wait(start)? {
            pipes.send(&mut unsent)?;
            // A process that it left behind can keep the pipe of a dead oracle open.
            let is_dead = !pipes.wait(unsent, patience)? && self.group.ends_within(Duration::ZERO);
            pipes.receive()?;
            let is_whole = take_line(&mut pipes.received, &mut self.reply);
            if self.reply.len() > Self::MAX_REPLY {
                let limit = Self::MAX_REPLY >> 20;
                return Err(self.blame(&format!("the oracle's reply passes {limit} MiB")));
            } else if is_whole && unsent.is_empty() {
                return Ok(None);
            } else if is_whole {
                return Err(self.blame("the oracle replied before it had read the request"));
            } else if is_dead || pipes.is_silenced() {
                return Ok(Some(Outage::Died));
            }
        }
        Ok(Some(Outage::Hung))
    }

    /// One line too many would shift every later answer to the wrong request.
    fn check_in_step(&mut self) -> Result<()> {
        self.pipes.iter_mut().try_for_each(Pipes::receive)?;
        self.refuse_surplus()
    }

    fn refuse_surplus(&mut self) -> Result<()> {
        let Some(pipes) = &mut self.pipes else { return Ok(()) };
        if pipes.received.trim_ascii().is_empty() {
            return Ok(());
        }
        let (surplus, exchange) = (excerpt(&pipes.received), self.last_exchange());
        self.stop();
        let cause = "the oracle wrote more than one line for a request";
        Err(Error::oracle(format!("{cause}{exchange}\n  then:    {surplus}"))
            .with_help("send everything but replies to standard error"))
    }

    fn give_up(&mut self, outage: Outage, attempts: u32) -> Error {
        let what = match outage {
            Outage::Hung => {
                format!("sent no reply within {} s", self.supervision.timeout().as_secs_f64())
            }
            Outage::Died => match self.group.ends_within(GRACE).then(|| self.group.kill()) {
                Some(Some(status)) => abnormal_end(status)
                    .unwrap_or_else(|| format!("died without a reply ({status})")),
                _ => "closed its standard output".into(),
            },
        };
        let error = self.blame(&format!("the oracle {what}, in {attempts} attempts"));
        match outage {
            Outage::Hung => error.with_remedy(
                Remedy::Timeout,
                "end each reply with a newline and flush it; a slow oracle needs a longer timeout",
            ),
            Outage::Died => {
                error.with_help("an oracle answers each line of its standard input until that ends")
            }
        }
    }

    fn stop(&mut self) {
        let Some(mut pipes) = self.pipes.take() else { return };
        pipes.close_input();
        // The shell ends at once, so only the pipe tells when the oracle has cleaned up.
        self.group.terminate(|| drop(pipes.await_silence(GRACE)));
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.pipes.iter_mut().for_each(Pipes::close_input);
        self.group.ends_within(GRACE);
        self.stop();
    }
}

/// Moves `received` to `line` up to the end of a line that is not blank, and tells if there is one.
fn take_line(received: &mut Vec<u8>, line: &mut Vec<u8>) -> bool {
    let start =
        if line.is_empty() { received.len() - received.trim_ascii_start().len() } else { 0 };
    let length = memchr::memchr(b'\n', &received[start..]);
    let end = length.map_or(received.len(), |length| start + length);
    line.extend_from_slice(&received[start..end]);
    received.drain(..end);
    length.is_some()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_is_put_together_from_pieces_and_blank_lines_are_skipped() {
        let (mut received, mut line) = (b"\r\n [1,".to_vec(), Vec::new());
        assert!(!super::take_line(&mut received, &mut line));
        received.extend(b" 2]\nnext");
        assert!(super::take_line(&mut received, &mut line));
        assert_eq!((&line[..], &received[..]), (&b"[1, 2]"[..], &b"\nnext"[..]));
    }
}

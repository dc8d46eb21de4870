//! The teacher that runs a command once for each word.

use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::connection::Connection;
use super::group::{ProcessGroup, abnormal_end};
use super::pipe::Pipes;
use super::protocol::excerpt;
use super::supervision::Supervision;
use crate::automata::{Alphabet, Word};
use crate::learn::{Kind, Teacher};
use crate::{Error, Remedy, Result};

/// How much of the end of a command's standard error is kept for a message, in bytes.
const KEPT_COMPLAINT: usize = 1000;

/// Gives each word to a new process on its standard input; exit status 0 accepts it.
///
/// A command that cannot be run, is killed by a signal, or hangs every time is an error.
///
/// ```
/// use lariat::automata::Alphabet;
/// use lariat::learn::{Dfa, Teacher};
/// use lariat::model::Letter;
/// use lariat::teach::{Runner, Supervision};
///
/// let alphabet = Alphabet::events(["a", "b"])?;
/// let mut grep = Runner::new("grep -q ab", 0, alphabet, "", Supervision::default())?;
/// assert!(Teacher::<Dfa>::ask(&mut grep, &vec![Letter(0), Letter(1)])?);
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Debug)]
pub struct Runner {
    group: ProcessGroup,
    alphabet: Alphabet,
    separator: String,
    supervision: Supervision,
}

impl Runner {
    /// Prepares `command`, which finds `job` in `LARIAT_JOB` and reads the names of a word's
    /// letters joined by `separator`.
    ///
    /// # Errors
    /// If the shell cannot be run, or cannot read the command.
    pub fn new(
        command: &str,
        job: usize,
        alphabet: Alphabet,
        separator: &str,
        supervision: Supervision,
    ) -> Result<Self> {
        let group = ProcessGroup::new(command, job)?;
        Ok(Self { group, alphabet, separator: separator.into(), supervision })
    }

    /// The command's exit status and the end of its standard error, unless it hangs.
    fn run(&mut self, input: &str) -> Result<Option<(ExitStatus, Vec<u8>)>> {
        let (stdin, _, stderr) = self.group.start(Stdio::null(), Stdio::piped())?;
        let mut pipes = Pipes::new(stdin, stderr.expect("it was asked to be piped"))?;
        let (mut unsent, start) = (input.as_bytes(), Instant::now());
        while let Some(patience) = self.supervision.next_wait(start)? {
            pipes.send(&mut unsent)?;
            if unsent.is_empty() {
                pipes.close_input();
            }
            let has_ended = if unsent.is_empty() && pipes.is_silenced() {
                self.group.ends_within(patience)
            } else {
                pipes.wait(unsent, patience)?;
                self.group.ends_within(Duration::ZERO)
            };
            pipes.receive()?;
            pipes.received.drain(..pipes.received.len().saturating_sub(KEPT_COMPLAINT));
            if has_ended {
                return Ok(self.group.kill().map(|status| (status, pipes.received)));
            }
        }
        Ok(None)
    }
}

impl<K: Kind<Query = Word, Answer = bool>> Teacher<K> for Runner {
    fn ask(&mut self, word: &Word) -> Result<bool> {
        let names: Vec<_> =
            word.iter().flat_map(|&letter| self.alphabet.names_in(letter)).collect();
        let input = names.join(&self.separator);
        let fault = |what: String| {
            format!("the command {what}\n  input: {}", excerpt(format!("{input:?}").as_bytes()))
        };
        for attempt in 0..Connection::FIRST_ATTEMPTS {
            if attempt > 0 {
                self.supervision.count_retry();
            }
            let Some((status, complaint)) = self.run(&input)? else { continue };
            let Some(end) = abnormal_end(status) else { return Ok(status.success()) };
            return Err(Error::oracle(match complaint.trim_ascii() {
                [] => fault(end),
                complaint => format!("{}\n  it said: {}", fault(end), excerpt(complaint)),
            }));
        }
        self.group.kill();
        let seconds = self.supervision.timeout().as_secs_f64();
        Err(Error::oracle(fault(format!("did not end within {seconds} s")))
            .with_remedy(Remedy::Timeout, "a slow command needs a longer timeout"))
    }
}

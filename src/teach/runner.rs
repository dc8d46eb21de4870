//! The teacher that runs a command once for each word.

use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::connection::Connection;
use super::group::{ProcessGroup, abnormal_end};
use super::pipe::Pipes;
use super::protocol::excerpt;
use super::shrink::shortened;
use super::supervision::Supervision;
use crate::automata::{Alphabet, Word};
use crate::learn::{Kind, Teacher};
use crate::{Error, ErrorKind, Remedy, Result};

/// How much of the end of a command's standard error is kept for a message, in bytes.
const KEPT_COMPLAINT: usize = 1000;

/// Gives each word to a new process on its standard input; exit status 0 accepts it.
///
/// A command that cannot be run, is killed by a signal, hangs every time, or exits with a status by
/// which a wrapper reports its own failure, is an error.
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
    has_answered: bool,
}

impl Runner {
    /// Prepares `command`, which finds `job` in `LARIAT_JOB` and reads the names of a word's
    /// letters joined by `separator`. A newline also ends the last of them.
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
        Ok(Self { group, alphabet, separator: separator.into(), supervision, has_answered: false })
    }

    fn input(&self, word: &Word) -> String {
        let names: Vec<_> =
            word.iter().flat_map(|&letter| self.alphabet.names_in(letter)).collect();
        let is_line = !names.is_empty() && matches!(&*self.separator, "\n" | "\r\n");
        names.join(&self.separator) + if is_line { &self.separator } else { "" }
    }

    /// Whether the command accepts `word`.
    fn judge(&mut self, word: &Word) -> Result<bool> {
        let input = self.input(word);
        let fault = |what: String| {
            format!("the command {what}\n  input: {}", excerpt(format!("{input:?}").as_bytes()))
        };
        for attempt in 0..Connection::FIRST_ATTEMPTS {
            if attempt > 0 {
                self.supervision.count_retry();
            }
            let Some((status, complaint)) = self.run(&input)? else { continue };
            let said = match complaint.trim_ascii() {
                [] => String::new(),
                complaint => format!("\n  it said: {}", excerpt(complaint)),
            };
            if let Some(end) = failure(status) {
                return Err(Error::oracle(fault(end) + &said));
            }
            let complains = !status.success() && !said.is_empty();
            self.supervision.note_complaint(complains.then(|| format!("({status}){said}")));
            return Ok(status.success());
        }
        self.group.kill();
        let seconds = self.supervision.timeout().as_secs_f64();
        Err(Error::oracle(fault(format!("did not end within {seconds} s")))
            .with_remedy(Remedy::Timeout, "a slow command needs a longer timeout"))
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

/// What went wrong, if `status` is no verdict on a word.
fn failure(status: ExitStatus) -> Option<String> {
    match status.code() {
        Some(124) => Some("ran out of time (exit status 124, as `timeout` gives)".into()),
        Some(code @ (125 | 255)) => Some(format!(
            "failed (exit status {code}, as `ssh` or `docker` gives); to reject a word, exit with 1"
        )),
        _ => abnormal_end(status),
    }
}

impl<K: Kind<Query = Word, Answer = bool>> Teacher<K> for Runner {
    fn ask(&mut self, word: &Word) -> Result<bool> {
        match self.judge(word) {
            Err(error) if self.has_answered && error.kind() == ErrorKind::Oracle => {
                let (alphabet, timeout) = (self.alphabet.clone(), self.supervision.timeout());
                let fails = |word: &Word| {
                    let end = self.run(&self.input(word)).ok()?;
                    self.group.kill();
                    Some(end.is_none_or(|(status, _)| failure(status).is_some()))
                };
                Err(error.with_detail(&shortened(word, &alphabet, timeout, fails)))
            }
            answer => answer.inspect(|_| self.has_answered = true),
        }
    }
}

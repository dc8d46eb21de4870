//! On Windows, `cmd.exe` runs the command in a job object.
//!
//! The system kills a job's processes when its last handle closes, however this process ends.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

use super::{Streams, refuse_empty, stops_within};
use crate::{Error, Result};

/// The exit status of `cmd.exe` for a program that it cannot find.
const NOT_FOUND: u32 = 9009;

/// A shell command, of which at most one instance runs at a time.
#[derive(Debug)]
pub struct ProcessGroup {
    script: String,
    job: usize,
    leader: Option<Box<dyn ChildWrapper>>,
}

impl ProcessGroup {
    /// Prepares `script`, which finds `job` in `LARIAT_JOB`.
    pub fn new(script: &str, job: usize) -> Result<Self> {
        refuse_empty(script)?;
        Ok(Self { script: script.into(), job, leader: None })
    }

    /// Starts an instance in place of any that runs.
    pub fn start(&mut self, stdout: Stdio, stderr: Stdio) -> Result<Streams> {
        self.kill();
        let mut command = Command::new("cmd.exe");
        // `/s` takes what is between the outer quotes as it is. Without the `exit`, a missing
        // program would give status 1, which looks like a rejection.
        command.raw_arg(format!("/d /s /c \"{}& exit\"", self.script));
        command.env("LARIAT_JOB", self.job.to_string());
        command.stdin(Stdio::piped()).stdout(stdout).stderr(stderr);
        let spawned = CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn();
        let leader = self.leader.insert(spawned.map_err(shell_error)?);
        let stdin = leader.stdin().take().expect("the shell's input is piped");
        Ok((stdin, leader.stdout().take(), leader.stderr().take()))
    }

    /// Whether the command ends within `patience`, whatever it leaves running.
    pub fn ends_within(&mut self, patience: Duration) -> bool {
        let Some(leader) = &mut self.leader else { return true };
        stops_within(patience, || matches!(leader.inner_mut().try_wait(), Ok(None)))
    }

    /// Kills the processes that are left when `wait` returns. No signal can ask them to end first.
    pub fn terminate(&mut self, wait: impl FnOnce()) {
        wait();
        self.kill();
    }

    /// Kills all the processes, and tells how the command ended.
    pub fn kill(&mut self) -> Option<ExitStatus> {
        let mut leader = self.leader.take()?;
        leader.start_kill().ok()?;
        leader.wait().ok()
    }
}

/// Why a command that ended with `status` cannot have meant that as an answer, if so.
pub fn abnormal_end(status: ExitStatus) -> Option<String> {
    match status.code()?.cast_unsigned() {
        NOT_FOUND => Some(format!("was not found (exit status {NOT_FOUND})")),
        // The system's own codes for an error, such as an access violation.
        code @ 0xC000_0000..=0xCFFF_FFFF => Some(format!("crashed (exit status {code:#X})")),
        _ => None,
    }
}

fn shell_error(error: io::Error) -> Error {
    Error::oracle(format!("cannot run cmd.exe: {error}"))
}

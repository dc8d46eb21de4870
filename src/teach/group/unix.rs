//! On Unix, `/bin/sh` runs the command in a process group of its own.
//!
//! A process that is killed can clean up nothing, so a watchdog shell holds the group's number and
//! reads a pipe from this process. The kernel closes that pipe however this process ends, and the
//! watchdog then kills the group.
//!
//! Programs such as `timeout` start a group of their own. Linux lists each process's children, so
//! there the groups that descendants lead are killed too.

use std::fs;
use std::io::{self, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::{Streams, refuse_empty, stops_within};
use crate::{Error, Result};

/// Each line names the group to watch, or none if it is empty.
const WATCHDOG: &str = r#"trap '' HUP INT TERM; group=
while read -r line; do group=$line; done
end() {
    for child in $(cat /proc/"$1"/task/*/children); do end "$child"; done
    kill -s KILL -- "-$1"
}
[ -z "$group" ] || end "$group""#;

/// Holds the command back until the watchdog knows its group. `read` takes no more than one line.
const GATE: &str = "read -r _ || exit; ";

/// A shell command, of which at most one instance runs at a time.
#[derive(Debug)]
pub struct ProcessGroup {
    command: Command,
    watchdog: Child,
    leader: Option<Child>,
}

impl ProcessGroup {
    /// Prepares `script`, which finds `job` in `LARIAT_JOB`.
    pub fn new(script: &str, job: usize) -> Result<Self> {
        check_syntax(script)?;
        let mut command = shell(&format!("{GATE}{script}"));
        command.env("LARIAT_JOB", job.to_string());
        let watchdog = shell(WATCHDOG).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        Ok(Self { command, watchdog: watchdog.map_err(shell_error)?, leader: None })
    }

    /// Starts an instance in place of any that runs.
    pub fn start(&mut self, stdout: Stdio, stderr: Stdio) -> Result<Streams> {
        self.kill();
        let spawned = self.command.stdout(stdout).stderr(stderr).spawn();
        let leader = self.leader.insert(spawned.map_err(shell_error)?);
        let mut stdin = leader.stdin.take().expect("the shell's input is piped");
        let (group, stdout, stderr) = (leader.id(), leader.stdout.take(), leader.stderr.take());
        let opened = self.watch(&format!("{group}\n")).and_then(|()| stdin.write_all(b"\n"));
        opened.map_err(shell_error)?;
        Ok((stdin, stdout, stderr))
    }

    /// Whether the command ends within `patience`. It stays unreaped, so that its number cannot
    /// pass to another process before the group is killed.
    pub fn ends_within(&self, patience: Duration) -> bool {
        let Some(leader) = &self.leader else { return true };
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let leader = WaitId::Pid(Pid::from_child(leader));
        stops_within(patience, || matches!(waitid(leader.clone(), options), Ok(None)))
    }

    /// Asks all the processes to end, and kills those that are left when `wait` returns.
    pub fn terminate(&mut self, wait: impl FnOnce()) {
        let family = self.family();
        signal_groups(&family, Signal::TERM);
        wait();
        signal_groups(&family, Signal::KILL);
        self.kill();
    }

    /// Kills all the processes, and tells how the command ended.
    pub fn kill(&mut self) -> Option<ExitStatus> {
        signal_groups(&self.family(), Signal::KILL);
        let mut leader = self.leader.take()?;
        // The leader may have left its group. A lost watchdog is reported by the next start.
        let _ = (leader.kill(), self.watch("\n"));
        leader.wait().ok()
    }

    /// The leader and its descendants.
    fn family(&self) -> Vec<Pid> {
        let mut family: Vec<_> = self.leader.iter().map(Pid::from_child).collect();
        let mut searched = 0;
        while let Some(&parent) = family.get(searched) {
            family.extend(children(parent));
            searched += 1;
        }
        family
    }

    fn watch(&mut self, line: &str) -> io::Result<()> {
        self.watchdog.stdin.iter_mut().try_for_each(|pipe| pipe.write_all(line.as_bytes()))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        // Waiting closes the pipe first, which ends the watchdog.
        let _ = self.watchdog.wait();
    }
}

fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children")));
    let list = lists.collect::<Vec<_>>().join(" ");
    list.split_whitespace().filter_map(|child| Pid::from_raw(child.parse().ok()?)).collect()
}

/// Signals each group that one of `processes` leads.
fn signal_groups(processes: &[Pid], signal: Signal) {
    for &process in processes {
        // It fails for a process that leads no group.
        let _ = kill_process_group(process, signal);
    }
}

/// Why a command that ended with `status` cannot have meant that as an answer, if so.
pub fn abnormal_end(status: ExitStatus) -> Option<String> {
    match (status.code(), status.signal()) {
        (Some(126), _) => Some("could not be executed (exit status 126)".into()),
        (Some(127), _) => Some("was not found (exit status 127)".into()),
        // This is how the shell passes on the fate of a program that it ran.
        (Some(code @ 129..=159), _) => {
            Some(format!("was killed by signal {} (exit status {code})", code - 128))
        }
        (_, signal) => signal.map(|signal| format!("was killed by signal {signal}")),
    }
}

fn shell(script: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script]).stdin(Stdio::piped()).process_group(0);
    command
}

/// Bad syntax is found beforehand, as the shell's exit status for it would look like a rejection.
fn check_syntax(script: &str) -> Result<()> {
    refuse_empty(script)?;
    let check = Command::new("/bin/sh").args(["-n", "-c", "--", script]).output();
    let check = check.map_err(shell_error)?;
    if check.status.success() {
        return Ok(());
    }
    let complaint = String::from_utf8_lossy(&check.stderr);
    Err(Error::input(format!("the shell cannot read `{script}`: {}", complaint.trim())))
}

fn shell_error(error: io::Error) -> Error {
    Error::oracle(format!("cannot run /bin/sh: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_status_that_the_command_chose_is_an_answer() {
        let exited = |code: i32| abnormal_end(ExitStatus::from_raw(code << 8));
        assert!([0, 1, 2, 125, 128, 160, 255].into_iter().all(|code| exited(code).is_none()));
        assert_eq!(exited(139).unwrap(), "was killed by signal 11 (exit status 139)");
        assert_eq!(abnormal_end(ExitStatus::from_raw(9)).unwrap(), "was killed by signal 9");
    }
}

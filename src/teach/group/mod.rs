//! Running a shell command so that nothing it starts outlives this process.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::{Duration, Instant};

#[cfg(unix)]
pub(super) use unix::{ProcessGroup, abnormal_end};
#[cfg(windows)]
pub(super) use windows::{ProcessGroup, abnormal_end};

use crate::{Error, Result};

/// This side's ends of a command's standard streams, where they are piped.
type Streams = (ChildStdin, Option<ChildStdout>, Option<ChildStderr>);

fn refuse_empty(script: &str) -> Result<()> {
    if script.trim().is_empty() { Err(Error::input("the command is empty")) } else { Ok(()) }
}

/// Whether `is_running` turns false within `patience`. It is asked less and less often.
fn stops_within(patience: Duration, mut is_running: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while is_running() {
        let waited = start.elapsed();
        if waited >= patience {
            return false;
        }
        std::thread::sleep(waited / 4);
    }
    true
}

//! Pipes that never block, watched with `poll`.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::process::ChildStdin;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

/// A child's standard input and one of its outputs.
#[derive(Debug)]
pub struct Pipes<R> {
    input: Option<ChildStdin>,
    output: Option<R>,
    chunk: Box<[u8]>,
    /// What the child wrote, until the caller removes it.
    pub received: Vec<u8>,
}

impl<R: Read + AsFd> Pipes<R> {
    pub fn new(input: ChildStdin, output: R) -> io::Result<Self> {
        ioctl_fionbio(&input, true)?;
        ioctl_fionbio(&output, true)?;
        let chunk = vec![0; 1 << 14].into();
        Ok(Self { input: Some(input), output: Some(output), chunk, received: Vec::new() })
    }

    /// Whether the child has closed its output.
    pub fn is_silenced(&self) -> bool {
        self.output.is_none()
    }

    /// Shows the child the end of its input.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Writes as much of `unsent` as fits and removes that from it. A child that has stopped
    /// reading takes everything.
    pub fn send(&mut self, unsent: &mut &[u8]) -> io::Result<()> {
        let Some(input) = self.input.as_mut().filter(|_| !unsent.is_empty()) else { return Ok(()) };
        match input.write(unsent) {
            Ok(written) => *unsent = &unsent[written..],
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => *unsent = &[],
            Err(error) if is_transient(&error) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Waits until the child has written something, or has made room for `unsent`, and returns
    /// whether it did. Watching both at once keeps two full pipes from blocking each other.
    pub fn wait(&self, unsent: &[u8], patience: Duration) -> io::Result<bool> {
        let input = self.input.iter().filter(|_| !unsent.is_empty());
        let mut watched: heapless::Vec<_, 2> = (self.output.iter())
            .map(|output| PollFd::new(output, PollFlags::IN))
            .chain(input.map(|input| PollFd::new(input, PollFlags::OUT)))
            .collect();
        match poll(&mut watched, Timespec::try_from(patience).ok().as_ref()) {
            Ok(ready) => Ok(ready > 0),
            Err(Errno::INTR) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    /// Waits until every process has closed the output, dropping what they write.
    pub fn await_silence(&mut self, patience: Duration) -> io::Result<()> {
        let start = Instant::now();
        while let Some(left) = patience.checked_sub(start.elapsed())
            && !self.is_silenced()
        {
            self.wait(&[], left)?;
            self.receive()?;
            self.received.clear();
        }
        Ok(())
    }

    /// Adds some of what the child has written to `received`.
    pub fn receive(&mut self) -> io::Result<()> {
        let Some(output) = &mut self.output else { return Ok(()) };
        match output.read(&mut self.chunk) {
            Ok(0) => self.output = None,
            Ok(length) => self.received.extend_from_slice(&self.chunk[..length]),
            Err(error) if is_transient(&error) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}

//! Pipes with a thread at each end, for systems whose pipes cannot be polled.
//!
//! A thread ends when its pipe closes, which is at the latest when the child's group is killed.

use std::io::{self, Read, Write};
use std::marker::PhantomData;
use std::process::ChildStdin;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// A child's standard input and one of its outputs.
#[derive(Debug)]
pub struct Pipes<R> {
    input: Option<Sender<Vec<u8>>>,
    output: Option<Receiver<io::Result<Vec<u8>>>>,
    /// What the child wrote, until the caller removes it.
    pub received: Vec<u8>,
    stream: PhantomData<R>,
}

impl<R: Read + Send + 'static> Pipes<R> {
    pub fn new(mut input: ChildStdin, mut output: R) -> io::Result<Self> {
        let (requests, unwritten) = mpsc::channel::<Vec<u8>>();
        thread::Builder::new()
            .spawn(move || unwritten.iter().try_for_each(|bytes| input.write_all(&bytes)))?;
        // A child that writes without end is held back, as by a full pipe.
        let (chunks, unread) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; 1 << 14];
            loop {
                let read = match output.read(&mut chunk) {
                    Ok(0) => break,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| chunk[..length].to_vec()),
                };
                if chunks.send(read).is_err() {
                    break;
                }
            }
        })?;
        let (input, output) = (Some(requests), Some(unread));
        Ok(Self { input, output, received: Vec::new(), stream: PhantomData })
    }

    /// Whether the child has closed its output.
    pub fn is_silenced(&self) -> bool {
        self.output.is_none()
    }

    /// Shows the child the end of its input, after all that was sent.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Takes all of `unsent`, to be written as the child reads.
    pub fn send(&mut self, unsent: &mut &[u8]) -> io::Result<()> {
        if let Some(input) = self.input.as_ref().filter(|_| !unsent.is_empty()) {
            // It fails if the child has stopped reading, which takes everything.
            let _ = input.send(std::mem::take(unsent).to_vec());
        }
        Ok(())
    }

    /// Waits until the child has written something or closed its output, and returns whether it did.
    pub fn wait(&mut self, _unsent: &[u8], patience: Duration) -> io::Result<bool> {
        let Some(output) = &self.output else { return Ok(false) };
        match output.recv_timeout(patience) {
            Ok(chunk) => self.received.extend(chunk?),
            Err(RecvTimeoutError::Disconnected) => self.output = None,
            Err(RecvTimeoutError::Timeout) => return Ok(false),
        }
        Ok(true)
    }

    /// Adds some of what the child has written to `received`.
    pub fn receive(&mut self) -> io::Result<()> {
        self.wait(&[], Duration::ZERO).map(drop)
    }

    /// Waits until every process has closed the output, dropping what they write.
    pub fn await_silence(&mut self, patience: Duration) -> io::Result<()> {
        let start = Instant::now();
        while let Some(left) = patience.checked_sub(start.elapsed())
            && self.wait(&[], left)?
        {
            self.received.clear();
        }
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn more_than_both_pipes_hold_is_echoed_and_silence_is_noticed() -> io::Result<()> {
        let mut cat = Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut pipes = Pipes::new(cat.stdin.take().unwrap(), cat.stdout.take().unwrap())?;
        assert!(!pipes.wait(&[], Duration::from_millis(10))?);

        let sent: Vec<u8> = (0..=250).cycle().take(1 << 20).collect();
        pipes.send(&mut &sent[..])?;
        while pipes.received.len() < sent.len() {
            assert!(pipes.wait(&[], Duration::from_secs(60))?);
            pipes.receive()?;
        }
        assert!(pipes.received == sent && !pipes.is_silenced());

        pipes.close_input();
        pipes.await_silence(Duration::from_secs(60))?;
        assert!(pipes.is_silenced() && cat.wait()?.success());
        Ok(())
    }
}

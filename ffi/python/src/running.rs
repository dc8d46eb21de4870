//! Running a job without the interpreter's lock, and handing back what it found or why it failed.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, panic, thread};

use lariat::api::Conclusion;
use lariat::{Cancellation, ErrorKind};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

pyo3::create_exception!(lariat, Error, PyException, "Bad input, a limit, or a faulty system.");

/// How long Ctrl-C may go unnoticed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// That of a main thread on Linux, for which the readers' limits on nesting are made.
const STACK_BYTES: usize = 8 << 20;

/// A conclusion's answer, text, JSON and warnings.
pub type Report = (Option<bool>, String, String, Vec<String>);

pub fn report<T>(conclusion: &Conclusion<T>) -> Report {
    let Conclusion { answer, text, json, warnings, .. } = conclusion;
    (*answer, text.clone(), json.to_string(), warnings.clone())
}

pub fn exception(error: lariat::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io(kind) => io::Error::new(kind, error.to_string()).into(),
        _ => Error::new_err(error.to_string()),
    }
}

/// Does `job`, which calls no Python, and gives what a signal's handler raised to cancel it.
///
/// Python handles signals only on its main thread, so the job moves to another.
pub fn until_signal<T: Send>(
    py: Python<'_>,
    job: impl FnOnce() -> T + Send,
) -> PyResult<(T, Option<PyErr>)> {
    let cancellation = &Cancellation::default();
    py.detach(|| {
        thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = worker.spawn_scoped(scope, move || {
                let _alive = alive;
                cancellation.run(job)
            })?;
            let mut raised = None;
            while raised.is_none()
                && ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                raised = Python::attach(|py| py.check_signals()).err();
            }
            cancellation.cancel();
            Ok((worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic)), raised))
        })
    })
}

/// Does `job`, of which nothing is worth keeping if it is interrupted.
pub fn compute<T: Send>(
    py: Python<'_>,
    job: impl FnOnce() -> lariat::Result<T> + Send,
) -> PyResult<T> {
    match until_signal(py, job)? {
        (_, Some(raised)) => Err(raised),
        (outcome, None) => outcome.map_err(exception),
    }
}

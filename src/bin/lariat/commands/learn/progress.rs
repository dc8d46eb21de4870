//! What lets a person watch and stop a long run: the progress line, and Ctrl-C.

use std::time::{Duration, Instant};
use std::{fmt, thread};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use lariat::learn::{Meter, Phase};
use lariat::{Cancellation, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::emulate_default_handler;

/// Shows the phase, states, queries and rate on a terminal until the result is dropped.
pub fn show(meter: &Meter) -> ProgressBar {
    let meter = meter.clone();
    let write_counts = move |state: &ProgressState, line: &mut dyn fmt::Write| {
        let counts = meter.counts();
        let (states, queries) = (counts.states, HumanCount(counts.queries()));
        let rate = counts.queries() as f64 / state.elapsed().as_secs_f64().max(0.1);
        let decimals = usize::from(rate < 100.0);
        let phase = match meter.phase() {
            Phase::Learning => "learning".into(),
            Phase::Testing(None) => "testing".into(),
            Phase::Testing(Some(done)) => {
                format!("testing, {:.0}% of the round left", 100.0 * (1.0 - done))
            }
        };
        // The line is written to a string.
        let _ = write!(
            line,
            "{phase}; states: {states}, queries: {queries} ({rate:.decimals$} a second)"
        );
    };
    let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {counts}");
    let style = style.expect("the template is well formed").with_key("counts", write_counts);
    let bar = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// A cancellation that Ctrl-C, SIGTERM or SIGHUP sets off. A second signal ends the process.
pub fn cancel_on_signal() -> Result<Cancellation> {
    /// `timeout` signals both a process and its group, so signals this close together count as one.
    /// The length is a judgement.
    const ECHO: Duration = Duration::from_secs(1);
    let (mut next_signal, cancellation) = (listen([SIGINT, SIGTERM])?, Cancellation::default());
    let handle = cancellation.clone();
    thread::spawn(move || {
        let mut first = None;
        while let Some(signal) = next_signal() {
            handle.cancel();
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                emulate_default_handler(signal).expect("these signals have a default");
            }
        }
    });
    Ok(cancellation)
}

/// A function that waits for the next of `signals`, or for the terminal to hang up.
#[cfg(unix)]
fn listen(signals: [i32; 2]) -> Result<impl FnMut() -> Option<i32>> {
    use signal_hook::consts::SIGHUP;

    let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new(signals.into_iter().chain(hangup))?;
    Ok(move || signals.forever().next())
}

/// Whether `signal` is ignored, as SIGHUP is under `nohup`. A child inherits that, and so can tell.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use std::process::{Command, Stdio};

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!("kill -{signal} $$")]).stdin(Stdio::null());
    shell.status().is_ok_and(|status| status.success())
}

/// A function that waits for the next of `signals`, which on Windows can only set a flag.
#[cfg(windows)]
fn listen(signals: [i32; 2]) -> Result<impl FnMut() -> Option<i32>> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    let arrived = Arc::new(AtomicUsize::new(0));
    for signal in signals {
        signal_hook::flag::register_usize(signal, arrived.clone(), signal as usize)?;
    }
    Ok(move || {
        loop {
            match arrived.swap(0, Ordering::Relaxed) {
                0 => thread::sleep(Duration::from_millis(50)),
                signal => return Some(signal as i32),
            }
        }
    })
}

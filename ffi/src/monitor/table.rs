//! Monitors over named events, or up to 8 propositions.

use core::ffi::c_void;

use lariat::model::{Letter, State};
use lariat::monitor::{Run, Table};

use super::{Handle, lariat_model, lariat_report};
use crate::pointer::{array, output};
use crate::status::lariat_status;

/// One trace's progress through a model. Copy it by assignment. Its fields are private.
#[derive(Debug)]
#[repr(C)]
pub struct lariat_monitor {
    image_: *const c_void,
    private_: [u32; 3],
}

impl Handle for lariat_monitor {
    type Form = Table;
}

/// Validates an image over named events or up to 8 propositions. `alphabet` is the `_ALPHABET`
/// constant of the generated header, or `LARIAT_ANY_ALPHABET`.
///
/// The image needs no alignment. It is borrowed, and must stay unchanged while the model or any of
/// its monitors is in use. On failure the model is marked as not loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_model_load(
    model: *mut lariat_model,
    image: *const c_void,
    size: usize,
    alphabet: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::load::<Table>(model, image, size, alphabet) }
}

/// Starts a monitor in the initial state. On failure every step of it gives `LARIAT_NOT_READY`.
/// The monitor borrows the model's image, so loading the model again does not disturb it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_monitor_init(
    monitor: *mut lariat_monitor,
    model: *const lariat_model,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::init(monitor, model, |image| Some(Run::new(image))) }
}

/// As `lariat_monitor_init`, in a given state: to join a system in mid-run, or resume from a report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_monitor_init_at(
    monitor: *mut lariat_monitor,
    model: *const lariat_model,
    state: u32,
) -> lariat_status {
    let start = |image| Run::starting_at(image, State(state));
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::init(monitor, model, start) }
}

/// Returns to the initial state, forgetting any final verdict or error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_monitor_reset(monitor: *mut lariat_monitor) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::reset(monitor) }
}

/// Judges one more event in constant time, and returns the verdict. `letter` is an event's index,
/// or a mask whose bit i is proposition i. A final verdict or an error stays until a reset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_monitor_step(
    monitor: *mut lariat_monitor,
    letter: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::judge(monitor, |run| run.step(Letter(letter))) }
}

/// Judges `count` events, a byte each, and returns the verdict. It stops at a final verdict or an
/// error. `consumed` is optional, and gets the number read, counting the one that stopped it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_monitor_run(
    monitor: *mut lariat_monitor,
    letters: *const u8,
    count: usize,
    consumed: *mut usize,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    let (letters, consumed) = unsafe { (array(letters, count), output(consumed)) };
    let consumed = consumed.map(|consumed| consumed.write(0));
    let letters = match letters {
        Ok(letters) => letters,
        Err(status) => return status,
    };
    let run = |run: &mut super::Live<lariat_monitor>| {
        let read = run.run(letters);
        _ = consumed.map(|consumed| *consumed = read);
        run.verdict()
    };
    // SAFETY: as above.
    unsafe { super::judge(monitor, run) }
}

/// Returns the verdict so far. `report` is optional, and is filled in if the monitor was started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_monitor_report(
    monitor: *const lariat_monitor,
    report: *mut lariat_report,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::report(monitor, report, |_| (0, Letter(0))) }
}

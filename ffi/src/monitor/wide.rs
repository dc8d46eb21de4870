//! Monitors over 9 to 32 propositions, or too many events for a table.

use core::ffi::c_void;

use lariat::model::{Letter, State};
use lariat::monitor::{Run, Wide};

use super::{Handle, lariat_model, lariat_report};
use crate::status::lariat_status;

/// A monitor over 9 to 32 propositions. Copy it by assignment. Its fields are private.
#[derive(Debug)]
#[repr(C)]
pub struct lariat_wide_monitor {
    image_: *const c_void,
    private_: [u32; 3],
}

impl Handle for lariat_wide_monitor {
    type Form = Wide;
}

/// As `lariat_model_load`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_model_load(
    model: *mut lariat_model,
    image: *const c_void,
    size: usize,
    alphabet: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::load::<Wide>(model, image, size, alphabet) }
}

/// As `lariat_monitor_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_monitor_init(
    monitor: *mut lariat_wide_monitor,
    model: *const lariat_model,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::init(monitor, model, |image| Some(Run::new(image))) }
}

/// As `lariat_monitor_init_at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_monitor_init_at(
    monitor: *mut lariat_wide_monitor,
    model: *const lariat_model,
    state: u32,
) -> lariat_status {
    let start = |image| Run::starting_at(image, State(state));
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::init(monitor, model, start) }
}

/// As `lariat_monitor_reset`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_monitor_reset(
    monitor: *mut lariat_wide_monitor,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::reset(monitor) }
}

/// As `lariat_monitor_step`. It tests each proposition at most once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_monitor_step(
    monitor: *mut lariat_wide_monitor,
    letter: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::judge(monitor, |run| run.step(Letter(letter))) }
}

/// As `lariat_monitor_report`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_monitor_report(
    monitor: *const lariat_wide_monitor,
    report: *mut lariat_report,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::report(monitor, report, |_| (0, Letter(0))) }
}

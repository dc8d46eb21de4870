//! Monitors of conformance to a Mealy machine.

use core::ffi::c_void;

use lariat::model::{Letter, State};
use lariat::monitor::{Mealy, Run};

use super::{Handle, lariat_model, lariat_report};
use crate::status::lariat_status;

/// A monitor of conformance to a Mealy machine. Copy it by assignment. Its fields are private.
#[derive(Debug)]
#[repr(C)]
pub struct lariat_mealy_monitor {
    image_: *const c_void,
    private_: [u32; 4],
}

impl Handle for lariat_mealy_monitor {
    type Form = Mealy;
}

/// As `lariat_model_load`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_mealy_model_load(
    model: *mut lariat_model,
    image: *const c_void,
    size: usize,
    alphabet: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::load::<Mealy>(model, image, size, alphabet) }
}

/// As `lariat_monitor_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_mealy_monitor_init(
    monitor: *mut lariat_mealy_monitor,
    model: *const lariat_model,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::init(monitor, model, |image| Some(Run::new(image))) }
}

/// As `lariat_monitor_init_at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_mealy_monitor_init_at(
    monitor: *mut lariat_mealy_monitor,
    model: *const lariat_model,
    state: u32,
) -> lariat_status {
    let start = |image| Run::starting_at(image, State(state));
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::init(monitor, model, start) }
}

/// As `lariat_monitor_reset`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_mealy_monitor_reset(
    monitor: *mut lariat_mealy_monitor,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::reset(monitor) }
}

/// As `lariat_monitor_step`, for an input and the output that the system gave. Any other output
/// than the machine's is a violation, even a number that names none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_mealy_monitor_step(
    monitor: *mut lariat_mealy_monitor,
    input: u32,
    output: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::judge(monitor, |run| run.step(Letter(input), Letter(output))) }
}

/// As `lariat_monitor_report`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_mealy_monitor_report(
    monitor: *const lariat_mealy_monitor,
    report: *mut lariat_report,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::report(monitor, report, |run| (0, run.last_output().unwrap_or_default())) }
}

//! Monitors of one-counter machines that have a capacity, outputs or both.

use core::ffi::c_void;

use lariat::model::{Configuration, Letter, State};
use lariat::monitor::{Machine, Run};

use super::{Handle, lariat_model, lariat_report};
use crate::status::lariat_status;

/// A monitor of a one-counter machine with a capacity or with outputs. Copy it by assignment. Its
/// fields are private.
#[derive(Debug)]
#[repr(C)]
pub struct lariat_machine_monitor {
    image_: *const c_void,
    private_: [u32; 5],
}

impl Handle for lariat_machine_monitor {
    type Form = Machine;
}

/// As `lariat_model_load`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_machine_model_load(
    model: *mut lariat_model,
    image: *const c_void,
    size: usize,
    alphabet: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::load::<Machine>(model, image, size, alphabet) }
}

/// As `lariat_monitor_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_machine_monitor_init(
    monitor: *mut lariat_machine_monitor,
    model: *const lariat_model,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::init(monitor, model, |image| Some(Run::new(image))) }
}

/// As `lariat_monitor_init_at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_machine_monitor_init_at(
    monitor: *mut lariat_machine_monitor,
    model: *const lariat_model,
    state: u32,
    counter: u32,
) -> lariat_status {
    let start = |image| {
        Run::<Machine, _>::starting_with(image, Configuration { state: State(state), counter })
    };
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::init(monitor, model, start) }
}

/// As `lariat_monitor_reset`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_machine_monitor_reset(
    monitor: *mut lariat_machine_monitor,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::reset(monitor) }
}

/// As `lariat_mealy_monitor_step`. A machine without outputs ignores `output`. Counting past
/// 2^32 - 1 gives `LARIAT_COUNTER_OVERFLOW`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_machine_monitor_step(
    monitor: *mut lariat_machine_monitor,
    input: u32,
    output: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { super::judge(monitor, |run| run.step(Letter(input), Letter(output))) }
}

/// As `lariat_monitor_report`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_machine_monitor_report(
    monitor: *const lariat_machine_monitor,
    report: *mut lariat_report,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        super::report(monitor, report, |run| (run.counter(), run.last_output().unwrap_or_default()))
    }
}

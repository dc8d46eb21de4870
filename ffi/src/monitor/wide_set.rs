//! Monitors of sets that are too large for the compact shape, or that compute.

use core::ffi::c_void;

use lariat::monitor::WideShape;

use super::engine::{self, Head, judge};
use super::lariat_model;
use crate::status::lariat_status;

/// As `lariat_set_monitor`, for a set that `lariat compile` calls wide.
#[derive(Debug)]
#[repr(C)]
pub struct lariat_wide_set_monitor {
    image_: *const c_void,
    private_: [u32; 2],
}

impl Head for lariat_wide_set_monitor {
    type Shape = WideShape;
}

/// As `lariat_set_model_load`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_model_load(
    model: *mut lariat_model,
    image: *const c_void,
    size: usize,
    fingerprint: u32,
    inputs_size: usize,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::load(WideShape, model, image, size, fingerprint, inputs_size) }
}

/// As `lariat_set_monitor_size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_size(
    model: *const lariat_model,
    size: *mut usize,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::size::<lariat_wide_set_monitor>(model, size) }
}

/// As `lariat_set_monitor_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_init(
    monitor: *mut lariat_wide_set_monitor,
    size: usize,
    model: *const lariat_model,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::init(monitor, size, model) }
}

/// As `lariat_set_monitor_reset`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_reset(
    monitor: *mut lariat_wide_set_monitor,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::reset(monitor) }
}

/// As `lariat_set_monitor_step_at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_step_at(
    monitor: *mut lariat_wide_set_monitor,
    inputs: *const c_void,
    stamp: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        engine::judge_inputs(monitor, inputs, |engine, inputs| {
            engine.step(move |at| inputs.word(at), stamp)
        })
    }
}

/// As `lariat_set_monitor_tick`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_tick(
    monitor: *mut lariat_wide_set_monitor,
    inputs: *const c_void,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        engine::judge_inputs(monitor, inputs, |engine, inputs| {
            engine.tick_in_full(move |at| inputs.word(at))
        })
    }
}

/// As `lariat_set_monitor_step`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_step(
    monitor: *mut lariat_wide_set_monitor,
    letter: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::tick_word(monitor, letter) }
}

/// As `lariat_set_monitor_set`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_set(
    monitor: *mut lariat_wide_set_monitor,
    signal: u32,
    value: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::set(monitor, signal, value) }
}

/// As `lariat_set_monitor_set_float`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_set_float(
    monitor: *mut lariat_wide_set_monitor,
    signal: u32,
    value: f32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::set(monitor, signal, value.to_bits()) }
}

/// As `lariat_set_monitor_commit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_commit(
    monitor: *mut lariat_wide_set_monitor,
    stamp: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { judge(monitor, |engine| engine.commit(stamp)) }
}

/// As `lariat_set_monitor_advance`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_advance(
    monitor: *mut lariat_wide_set_monitor,
    stamp: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { judge(monitor, |engine| engine.advance(stamp)) }
}

/// As `lariat_set_monitor_next`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_next(
    monitor: *const lariat_wide_set_monitor,
    tick: *mut u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::next(monitor, tick) }
}

/// As `lariat_set_monitor_failed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_failed(
    monitor: *const lariat_wide_set_monitor,
    word: u32,
) -> u32 {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::running(monitor).map_or(u32::MAX, |engine| engine.failed(word)) }
}

/// As `lariat_set_monitor_has_failed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_has_failed(
    monitor: *const lariat_wide_set_monitor,
    requirement: u32,
) -> bool {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        engine::running(monitor)
            .map_or(true, |it| it.failed(requirement / 32) >> (requirement % 32) & 1 == 1)
    }
}

/// As `lariat_set_monitor_is_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_is_open(
    monitor: *const lariat_wide_set_monitor,
    requirement: u32,
) -> bool {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::running(monitor).map_or(true, |engine| engine.is_open(requirement)) }
}

/// As `lariat_set_monitor_is_pending`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_wide_set_monitor_is_pending(
    monitor: *const lariat_wide_set_monitor,
    requirement: u32,
) -> bool {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::running(monitor).map_or(true, |engine| engine.is_pending(requirement)) }
}

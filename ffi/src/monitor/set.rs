//! Monitors of sets of requirements, in the compact shape.

use core::ffi::c_void;

use lariat::monitor::Compact;

use super::engine::{self, Head, judge};
use super::lariat_model;
use crate::status::lariat_status;

/// The start of a set's monitor, which its memory follows. The header that `lariat compile` writes
/// has a struct of both, to be copied by assignment, and macros for these calls. Its fields are private.
#[derive(Debug)]
#[repr(C)]
pub struct lariat_set_monitor {
    image_: *const c_void,
    private_: [u32; 2],
}

impl Head for lariat_set_monitor {
    type Shape = Compact;
}

/// As `lariat_model_load`, for a set. Its image must be aligned as a `uint32_t` is. `fingerprint` is
/// the `_FINGERPRINT` constant of the generated header, or `LARIAT_ANY_ALPHABET`.
///
/// `inputs_size` is the size of the struct of inputs that steps will be given, or `SIZE_MAX` if there
/// is none. An image that would read more gives `LARIAT_IMAGE_ALPHABET`, whatever its fingerprint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_model_load(
    model: *mut lariat_model,
    image: *const c_void,
    size: usize,
    fingerprint: u32,
    inputs_size: usize,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::load(Compact, model, image, size, fingerprint, inputs_size) }
}

/// The bytes that a monitor of `model` needs, for an image that is known only at run time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_size(
    model: *const lariat_model,
    size: *mut usize,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::size::<lariat_set_monitor>(model, size) }
}

/// Starts a monitor in the `size` bytes that begin at `monitor`. Too few give
/// `LARIAT_WORKSPACE_TOO_SMALL`. On failure every step of it gives `LARIAT_NOT_READY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_init(
    monitor: *mut lariat_set_monitor,
    size: usize,
    model: *const lariat_model,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::init(monitor, size, model) }
}

/// Forgets the trace, and any error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_reset(
    monitor: *mut lariat_set_monitor,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::reset(monitor) }
}

/// Judges the ticks before `stamp`, and then a step with these `inputs`, which are the generated
/// header's struct. Stamps count ticks and wrap; steps with one stamp take no time.
///
/// Gives `LARIAT_VIOLATED` if a requirement failed during the call, and else `LARIAT_HOLDING`. The
/// monitor goes on after a violation, but an error stays until a reset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_step_at(
    monitor: *mut lariat_set_monitor,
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

/// A step that is alone on its tick, for a loop with a fixed period. It also judges the end of that
/// tick. One monitor takes either ticks or stamps: mixing them gives `LARIAT_BAD_INPUT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_tick(
    monitor: *mut lariat_set_monitor,
    inputs: *const c_void,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        engine::judge_inputs(monitor, inputs, |engine, inputs| {
            engine.tick_in_full(move |at| inputs.word(at))
        })
    }
}

/// A tick of a set with no numbers and up to 32 Booleans and events. `letter` is the OR of those
/// that hold. For a lone requirement this is the quickest call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_step(
    monitor: *mut lariat_set_monitor,
    letter: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::tick_word(monitor, letter) }
}

/// Keeps the value of one signal for the next commit. `signal` is its offset in the inputs, in bits.
/// The generated header has a macro for each signal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_set(
    monitor: *mut lariat_set_monitor,
    signal: u32,
    value: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::set(monitor, signal, value) }
}

/// As `lariat_set_monitor_set`, for a signal of type `f32`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_set_float(
    monitor: *mut lariat_set_monitor,
    signal: u32,
    value: f32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::set(monitor, signal, value.to_bits()) }
}

/// As `lariat_set_monitor_step_at`, for a step on which only the signals that were set change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_commit(
    monitor: *mut lariat_set_monitor,
    stamp: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { judge(monitor, |engine| engine.commit(stamp)) }
}

/// Judges the ticks before `stamp`, at which a step may still come, and gives the verdict.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_advance(
    monitor: *mut lariat_set_monitor,
    stamp: u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { judge(monitor, |engine| engine.advance(stamp)) }
}

/// For a device that sleeps. `LARIAT_PENDING` says that something can happen without a new step, at
/// `tick` or later: advance to `tick + 1` once that has come. `LARIAT_HOLDING` says that nothing can.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_next(
    monitor: *const lariat_set_monitor,
    tick: *mut u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::next(monitor, tick) }
}

/// Bit i says that requirement `32 * word + i` failed during the last step, commit or advance. All
/// bits are set if the monitor is null, was never started or has met an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_failed(
    monitor: *const lariat_set_monitor,
    word: u32,
) -> u32 {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::running(monitor).map_or(u32::MAX, |engine| engine.failed(word)) }
}

/// One bit of those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_has_failed(
    monitor: *const lariat_set_monitor,
    requirement: u32,
) -> bool {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        engine::running(monitor)
            .map_or(true, |it| it.failed(requirement / 32) >> (requirement % 32) & 1 == 1)
    }
}

/// Whether a deadline of `requirement` is running. True if the monitor cannot tell, as above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_is_open(
    monitor: *const lariat_set_monitor,
    requirement: u32,
) -> bool {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::running(monitor).map_or(true, |engine| engine.is_open(requirement)) }
}

/// The same for an obligation with no deadline, such as that of `G(req -> F ack)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_set_monitor_is_pending(
    monitor: *const lariat_set_monitor,
    requirement: u32,
) -> bool {
    // SAFETY: the caller keeps the header's contract.
    unsafe { engine::running(monitor).map_or(true, |engine| engine.is_pending(requirement)) }
}

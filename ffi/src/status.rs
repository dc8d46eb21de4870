//! The results of C calls.

use core::ffi::c_char;

use lariat::monitor::{Fault, LoadError, Verdict};

/// `LARIAT_OK`, a verdict or an error. A call that gives a verdict never means `LARIAT_OK`, which
/// has the value of `LARIAT_HOLDING`.
pub type lariat_status = u32;

/// The call succeeded.
pub const LARIAT_OK: lariat_status = 0;
/// Verdict: undecided, and no open-ended obligation is waiting.
pub const LARIAT_HOLDING: lariat_status = 0;
/// Verdict: undecided, and an open-ended obligation is waiting.
pub const LARIAT_PENDING: lariat_status = 1;
/// Verdict: every continuation of the trace is accepted. Final.
pub const LARIAT_SATISFIED: lariat_status = 2;
/// Verdict: no continuation is accepted. Final. Every error is above this value.
pub const LARIAT_VIOLATED: lariat_status = 3;
/// A letter is not in the alphabet.
pub const LARIAT_BAD_LETTER: lariat_status = 4;
/// The 32-bit counter would have wrapped.
pub const LARIAT_COUNTER_OVERFLOW: lariat_status = 5;
/// The model has no such state.
pub const LARIAT_BAD_STATE: lariat_status = 6;
/// The model did not load, or the monitor was never initialised.
pub const LARIAT_NOT_READY: lariat_status = 7;
/// A pointer is null.
pub const LARIAT_NULL_POINTER: lariat_status = 8;
/// A pointer is not aligned for its type.
pub const LARIAT_MISALIGNED: lariat_status = 9;
/// A size or another number is out of range.
pub const LARIAT_BAD_ARGUMENT: lariat_status = 10;
/// Tables do not describe an automaton, or two automata have different alphabets.
pub const LARIAT_BAD_AUTOMATON: lariat_status = 11;
/// A workspace, an output array or the memory of a set's monitor is too small.
pub const LARIAT_WORKSPACE_TOO_SMALL: lariat_status = 12;
/// A budget of steps or queries ran out, so the question is undecided.
pub const LARIAT_BUDGET_EXHAUSTED: lariat_status = 13;
/// A callback failed or contradicted itself.
pub const LARIAT_ORACLE_FAILED: lariat_status = 14;
/// The bytes do not start as an image does.
pub const LARIAT_NOT_AN_IMAGE: lariat_status = 15;
/// The image is in a format that this release does not read.
pub const LARIAT_IMAGE_VERSION: lariat_status = 16;
/// The image is cut short, or something follows it.
pub const LARIAT_IMAGE_SIZE: lariat_status = 17;
/// The image fails its checksum, or its tables are inconsistent.
pub const LARIAT_IMAGE_DAMAGED: lariat_status = 18;
/// The image needs the entry points of another kind of monitor.
pub const LARIAT_IMAGE_KIND: lariat_status = 19;
/// The image has other letters than the program was compiled for.
pub const LARIAT_IMAGE_ALPHABET: lariat_status = 20;
/// A call of `lariat_learn.h` passed a limit, could not write a file, or met a fault in Lariat.
pub const LARIAT_HOST_ERROR: lariat_status = 21;
/// A stamp is before the last one, or 2^31 ticks or more after it.
pub const LARIAT_CLOCK_WENT_BACK: lariat_status = 22;
/// A delay has more changes under way than its queue holds.
pub const LARIAT_QUEUE_FULL: lariat_status = 23;
/// A requirement's arithmetic overflowed, or divided by zero.
pub const LARIAT_ARITHMETIC: lariat_status = 24;
/// A set has no such signal or value, a number is NaN, or ticks and stamps were mixed.
pub const LARIAT_BAD_INPUT: lariat_status = 25;
/// A Mealy machine was learned from logs, none of which showed this step. It is no violation, but the
/// monitor has lost its place until it is reset.
pub const LARIAT_UNKNOWN: lariat_status = 26;

/// The library numbers its verdicts and faults as C does, so this costs a step nothing.
#[inline(always)]
pub fn of_verdict(outcome: Result<Verdict, Fault>) -> lariat_status {
    const {
        assert!(Verdict::Holding as u32 == LARIAT_HOLDING);
        assert!(Verdict::Pending as u32 == LARIAT_PENDING);
        assert!(Verdict::Satisfied as u32 == LARIAT_SATISFIED);
        assert!(Verdict::Violated as u32 == LARIAT_VIOLATED);
        assert!(Fault::BadLetter as u32 == LARIAT_BAD_LETTER);
        assert!(Fault::Overflow as u32 == LARIAT_COUNTER_OVERFLOW);
        assert!(Fault::Unobserved as u32 == LARIAT_UNKNOWN);
        assert!(Fault::NotReady as u32 == LARIAT_NOT_READY);
        assert!(Fault::MemoryTooSmall as u32 == LARIAT_WORKSPACE_TOO_SMALL);
        assert!(Fault::ClockWentBack as u32 == LARIAT_CLOCK_WENT_BACK);
        assert!(Fault::QueueFull as u32 == LARIAT_QUEUE_FULL);
        assert!(Fault::Arithmetic as u32 == LARIAT_ARITHMETIC);
        assert!(Fault::BadInput as u32 == LARIAT_BAD_INPUT);
    }
    match outcome {
        Ok(verdict) => verdict as u32,
        Err(fault) => fault as u32,
    }
}

/// The status for an image that was refused.
#[inline]
pub fn of_load_error(error: LoadError) -> lariat_status {
    match error {
        LoadError::NotAnImage => LARIAT_NOT_AN_IMAGE,
        LoadError::Version(_) => LARIAT_IMAGE_VERSION,
        LoadError::Length { .. } => LARIAT_IMAGE_SIZE,
        LoadError::Checksum | LoadError::Inconsistent => LARIAT_IMAGE_DAMAGED,
        LoadError::Kind(_) => LARIAT_IMAGE_KIND,
        LoadError::Alphabet { .. } => LARIAT_IMAGE_ALPHABET,
    }
}

/// A few words for any status, such as "ok" or "image damaged". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn lariat_status_name(status: lariat_status) -> *const c_char {
    let name = match status {
        LARIAT_OK => c"ok",
        LARIAT_PENDING => c"pending",
        LARIAT_SATISFIED => c"satisfied",
        LARIAT_VIOLATED => c"violated",
        LARIAT_BAD_LETTER => c"bad letter",
        LARIAT_COUNTER_OVERFLOW => c"counter overflow",
        LARIAT_BAD_STATE => c"bad state",
        LARIAT_NOT_READY => c"not ready",
        LARIAT_NULL_POINTER => c"null pointer",
        LARIAT_MISALIGNED => c"misaligned",
        LARIAT_BAD_ARGUMENT => c"bad argument",
        LARIAT_BAD_AUTOMATON => c"bad automaton",
        LARIAT_WORKSPACE_TOO_SMALL => c"workspace too small",
        LARIAT_BUDGET_EXHAUSTED => c"budget exhausted",
        LARIAT_ORACLE_FAILED => c"oracle failed",
        LARIAT_NOT_AN_IMAGE => c"not an image",
        LARIAT_IMAGE_VERSION => c"unknown image version",
        LARIAT_IMAGE_SIZE => c"wrong image size",
        LARIAT_IMAGE_DAMAGED => c"image damaged",
        LARIAT_IMAGE_KIND => c"wrong kind of image",
        LARIAT_IMAGE_ALPHABET => c"wrong alphabet",
        LARIAT_HOST_ERROR => c"host error",
        LARIAT_CLOCK_WENT_BACK => c"clock went back",
        LARIAT_QUEUE_FULL => c"queue full",
        LARIAT_ARITHMETIC => c"arithmetic fault",
        LARIAT_BAD_INPUT => c"bad input",
        LARIAT_UNKNOWN => c"unknown",
        _ => c"unknown status",
    };
    name.as_ptr()
}

/// As `lariat_status_name`, for the result of a step: "holding" in place of "ok".
#[unsafe(no_mangle)]
pub extern "C" fn lariat_verdict_name(verdict: lariat_status) -> *const c_char {
    if verdict == LARIAT_HOLDING { c"holding".as_ptr() } else { lariat_status_name(verdict) }
}

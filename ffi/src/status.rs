//! The results of C calls.

/// A verdict, `LARIAT_OK` or an error.
pub type lariat_status = u32;

/// The call succeeded.
pub const LARIAT_OK: lariat_status = 0;
/// Verdict: every continuation of the trace is accepted. Final.
pub const LARIAT_SATISFIED: lariat_status = 0;
/// Verdict: undecided, and no open-ended obligation is waiting.
pub const LARIAT_HOLDING: lariat_status = 1;
/// Verdict: undecided, and an open-ended obligation is waiting.
pub const LARIAT_PENDING: lariat_status = 2;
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
/// A workspace or an output array is too small.
pub const LARIAT_WORKSPACE_TOO_SMALL: lariat_status = 12;
/// A budget of steps or queries ran out, so the question is undecided.
pub const LARIAT_BUDGET_EXHAUSTED: lariat_status = 13;
/// A callback failed or contradicted itself.
pub const LARIAT_ORACLE_FAILED: lariat_status = 14;
/// The bytes do not start as an image does.
pub const LARIAT_NOT_AN_IMAGE: lariat_status = 15;
/// The image is in a later format than this library reads.
pub const LARIAT_IMAGE_VERSION: lariat_status = 16;
/// The image is longer than the size given.
pub const LARIAT_IMAGE_TRUNCATED: lariat_status = 17;
/// The image fails its checksum, or its tables are inconsistent.
pub const LARIAT_IMAGE_DAMAGED: lariat_status = 18;
/// The image needs the entry points of another kind of monitor.
pub const LARIAT_IMAGE_KIND: lariat_status = 19;
/// The image has other letters than the program was compiled for.
pub const LARIAT_IMAGE_ALPHABET: lariat_status = 20;

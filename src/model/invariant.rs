//! Assertions that cost a device nothing.

/// Asserts what the core relies on, in a host's debug build, which is how the tests and the fuzzers
/// run. A device's build never has the assertion, so it links no panic.
macro_rules! invariant {
    ($condition:expr, $message:literal) => {
        if cfg!(feature = "std") {
            debug_assert!($condition, $message);
        }
    };
}

pub(crate) use invariant;

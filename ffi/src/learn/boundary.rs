//! Where errors and panics become a status and a message, and C's strings become Rust's.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use lariat::{Cancellation, Error, ErrorKind};

use crate::status::{
    LARIAT_BAD_ARGUMENT, LARIAT_BUDGET_EXHAUSTED, LARIAT_HOST_ERROR, LARIAT_NULL_POINTER,
    LARIAT_OK, LARIAT_ORACLE_FAILED, lariat_status, lariat_status_name,
};

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
    /// What can cancel the calls of this thread.
    pub(super) static ATTACHED: RefCell<Cancellation> = RefCell::default();
}

/// Why this thread's latest call of this header did not return `LARIAT_OK`; empty if it did. The
/// text lasts until the thread's next such call.
#[unsafe(no_mangle)]
pub extern "C" fn lariat_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// A status other than `LARIAT_OK`, and its explanation.
pub(super) struct Failure(pub lariat_status, pub String);

impl From<lariat_status> for Failure {
    fn from(status: lariat_status) -> Self {
        // SAFETY: every name is a static C string.
        let name = unsafe { CStr::from_ptr(lariat_status_name(status)) };
        Self(status, name.to_string_lossy().into_owned())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Input | ErrorKind::Unsupported => LARIAT_BAD_ARGUMENT,
            ErrorKind::Oracle => LARIAT_ORACLE_FAILED,
            ErrorKind::Budget => LARIAT_BUDGET_EXHAUSTED,
            _ => LARIAT_HOST_ERROR,
        };
        Self(status, error.to_string())
    }
}

/// Runs the body of a C function under the thread's cancellation. No panic gets past it.
pub(super) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> lariat_status {
    let cancellation = ATTACHED.try_with(|it| it.borrow().clone()).unwrap_or_default();
    let body = || cancellation.run(body);
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => Failure(LARIAT_OK, String::new()),
        Ok(Err(failure)) => failure,
        Err(_) => Failure(LARIAT_HOST_ERROR, "Lariat panicked; standard error says where".into()),
    };
    // A thread that is ending has nowhere to keep a message.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    status
}

/// The text of a C string.
///
/// # Safety
/// `string` is null, or ends with a zero byte and stays unchanged for `'a`.
pub(super) unsafe fn text<'a>(string: *const c_char) -> Result<&'a str, Failure> {
    if string.is_null() {
        return Err(LARIAT_NULL_POINTER.into());
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    let string = unsafe { CStr::from_ptr(string) };
    Ok(string.to_str().map_err(|error| Error::input(format!("a string is not UTF-8: {error}")))?)
}

/// `text` for C, which cannot hold a zero byte.
pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_error() -> String {
        LAST_ERROR.with_borrow(|message| message.to_string_lossy().into_owned())
    }

    #[test]
    fn a_panic_becomes_a_status_and_the_next_call_works() {
        assert_eq!(guard(|| panic!("a planted fault")), LARIAT_HOST_ERROR);
        assert!(last_error().contains("panicked"));
        assert_eq!((guard(|| Ok(())), last_error()), (LARIAT_OK, String::new()));
    }
}

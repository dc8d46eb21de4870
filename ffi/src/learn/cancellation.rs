//! Stopping a long call from another thread or a signal handler.

use lariat::Cancellation;

use super::boundary::{ATTACHED, guard};
use crate::pointer::{object, output};
use crate::status::{LARIAT_OK, lariat_status};

/// A way to stop long calls. Release it with `lariat_cancellation_free`.
#[derive(Debug)]
pub struct lariat_cancellation(Cancellation);

/// Makes a cancellation that is attached to no thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_cancellation_new(
    cancellation: *mut *mut lariat_cancellation,
) -> lariat_status {
    guard(|| {
        let fresh = || Box::into_raw(Box::new(lariat_cancellation(Cancellation::default())));
        // SAFETY: the caller keeps the header's contract.
        unsafe { output(cancellation)?.write(fresh()) };
        Ok(())
    })
}

/// Lets `cancellation` stop the later calls of this thread, until another is attached. A null
/// pointer detaches it, which freeing it does not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_cancellation_attach(
    cancellation: *const lariat_cancellation,
) -> lariat_status {
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let given = (!cancellation.is_null()).then(|| unsafe { object(cancellation) });
        ATTACHED.set(given.transpose()?.map(|given| given.0.clone()).unwrap_or_default());
        Ok(())
    })
}

/// Makes long calls on the attached threads return `LARIAT_BUDGET_EXHAUSTED`, now and from now on.
/// A learner gives its best model so far. It may be called from any thread or a signal handler, and
/// so it leaves `lariat_last_error` alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_cancel(cancellation: *const lariat_cancellation) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe { object(cancellation) }.map(|it| it.0.cancel()).err().unwrap_or(LARIAT_OK)
}

/// Releases a cancellation. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_cancellation_free(cancellation: *mut lariat_cancellation) {
    if !cancellation.is_null() {
        // SAFETY: every cancellation is a box that was given to C, which gives it back once.
        drop(unsafe { Box::from_raw(cancellation) });
    }
}

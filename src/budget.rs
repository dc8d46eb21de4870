//! Limits on long work, and a way to cancel it from another thread.
//!
//! An algorithm that may run long owns a [`Budget`] of steps, and spends from it as it goes. Spending
//! fails when the steps run out, or when the job that the thread is working on was cancelled. The
//! job's [`Cancellation`] belongs to the thread, so that it reaches every algorithm without passing
//! through every signature.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Result};

thread_local! {
    static CURRENT: RefCell<Cancellation> = RefCell::default();
}

/// Stops a job from another thread, such as one that waits for Ctrl-C. Clones stop the same job.
///
/// ```
/// use lariat::{Cancellation, ErrorKind};
///
/// let cancellation = Cancellation::default();
/// cancellation.cancel();
/// let outcome = cancellation.run(|| lariat::ltl::read("G(req -> F[0:5] ack)", None));
/// assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Budget);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// Asks the job to stop. It soon ends with [`ErrorKind::Budget`](crate::ErrorKind::Budget), or
    /// if it is a learner, with its best model so far.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Does `job` on this thread. Every call into the library that it makes can be cancelled.
    pub fn run<T>(&self, job: impl FnOnce() -> T) -> T {
        /// Puts the outer job's cancellation back, even if this job panics.
        struct Outer(Cancellation);

        impl Drop for Outer {
            fn drop(&mut self) {
                CURRENT.set(self.0.clone());
            }
        }

        let _outer = Outer(CURRENT.replace(self.clone()));
        job()
    }

    /// That of the job on this thread. A thread that the job starts must be given it.
    pub(crate) fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    /// Fails once the job is cancelled.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::budget("the run was interrupted")) } else { Ok(()) }
    }
}

/// The steps that one piece of work may still take. Each algorithm defines its own step.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    left: u64,
    cancellation: Cancellation,
}

impl Budget {
    /// A budget of `steps`, within the job on this thread.
    pub(crate) fn new(steps: u64) -> Self {
        Self { left: steps, cancellation: Cancellation::current() }
    }

    /// The steps that are left.
    pub(crate) fn left(&self) -> u64 {
        self.left
    }

    /// Takes `steps`, or fails with `exhausted()`, which names the limit, and takes none.
    #[inline]
    pub(crate) fn spend(&mut self, steps: u64, exhausted: impl FnOnce() -> Error) -> Result<()> {
        self.cancellation.check()?;
        self.left = self.left.checked_sub(steps).ok_or_else(exhausted)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    fn spend(budget: &mut Budget, steps: u64) -> Result<(), ErrorKind> {
        budget.spend(steps, || Error::limit("too long")).map_err(|error| error.kind())
    }

    #[test]
    fn a_refused_step_costs_nothing() {
        let mut budget = Budget::new(5);
        assert_eq!(spend(&mut budget, 3), Ok(()));
        assert_eq!(spend(&mut budget, 3), Err(ErrorKind::Limit));
        assert_eq!((spend(&mut budget, 2), budget.left()), (Ok(()), 0));
    }

    #[test]
    fn cancelling_stops_the_budgets_of_that_job_alone() {
        let (outer, inner) = (Cancellation::default(), Cancellation::default());
        outer.run(|| {
            let mut within = inner.run(|| Budget::new(5));
            inner.cancel();
            assert_eq!(spend(&mut within, 1), Err(ErrorKind::Budget));
            assert_eq!(spend(&mut Budget::new(5), 1), Ok(()));
        });
    }
}

//! Several instances of a black box, asked at once.

use std::sync::mpsc;
use std::thread;

use super::protocol::Protocol;
use crate::learn::{Comparison, Teacher};
use crate::memory::can_allocate;
use crate::{Cancellation, Error, Result};

/// Spreads each batch of queries over teachers that all have the same target.
///
/// Single queries and equivalence queries go to the first. If threads are short, fewer work at once.
///
/// ```
/// use lariat::automata::{Alphabet, Word};
/// use lariat::learn::{Options, dfa};
/// use lariat::teach::Jobs;
///
/// let mut jobs = Jobs::new(4, |_job| Ok(|word: &Word| word.len() % 3 == 0))?;
/// let learned = dfa::learn(&mut jobs, &Alphabet::events(["a", "b"])?, &Options::default())?;
/// assert_eq!(learned.model.state_count(), 3);
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Debug)]
pub struct Jobs<T: Send>(Vec<T>);

impl<T: Send> Jobs<T> {
    /// The most instances. Each takes two processes and up to three open files.
    const MAX: usize = 256;

    /// Makes `count` instances, giving `start` their numbers from 0.
    ///
    /// # Errors
    /// If `count` is not from 1 to 256, or `start` fails.
    pub fn new(count: usize, start: impl FnMut(usize) -> Result<T>) -> Result<Self> {
        if !(1..=Self::MAX).contains(&count) {
            return Err(Error::limit(format!("the number of jobs must be 1 to {}", Self::MAX)));
        }
        (0..count).map(start).collect::<Result<_>>().map(Self)
    }

    /// The instance that takes single queries and equivalence queries.
    pub(crate) fn first(&self) -> &T {
        &self.0[0]
    }
}

impl<K: Protocol, T: Teacher<K> + Send> Teacher<K> for Jobs<T> {
    fn ask(&mut self, query: &K::Query) -> Result<K::Answer> {
        self.0[0].ask(query)
    }

    /// An instance gets its next query only when `answered` has taken its last answer, so a crash
    /// loses at most one for each. After a failure, answers on their way are still passed on.
    fn ask_each(
        &mut self,
        queries: &[K::Query],
        answered: &mut dyn FnMut(usize, K::Answer) -> Result<()>,
    ) -> Result<()> {
        if self.0.len().min(queries.len()) <= 1 {
            return self.0[0].ask_each(queries, answered);
        }
        let (report, reports) = mpsc::channel();
        let outcome = thread::scope(|scope| {
            let mut unasked = 0..queries.len();
            for (teacher, first) in self.0.iter_mut().zip(unasked.clone()) {
                let (report, cancellation) = (report.clone(), Cancellation::current());
                let has_started = spawn(scope, move || {
                    let mut next = Some(first);
                    while let Some(index) = next {
                        let (assign, assignment) = mpsc::sync_channel(1);
                        let answer = cancellation.run(|| teacher.ask(&queries[index]));
                        let sent = report.send((index, answer, assign));
                        next = sent.ok().and_then(|()| assignment.recv().ok());
                    }
                });
                if !has_started {
                    break;
                }
                unasked.next();
            }
            drop(report);
            let mut outcome = Ok(());
            for (index, answer, assign) in reports {
                outcome = outcome.and(answer.and_then(|answer| answered(index, answer)));
                if let (Ok(()), Some(next)) = (&outcome, unasked.next()) {
                    assign.send(next).expect("the instance waits for its next query");
                }
            }
            (unasked.start > 0).then_some(outcome)
        });
        outcome.unwrap_or_else(|| self.0[0].ask_each(queries, answered))
    }

    fn parallelism(&self) -> usize {
        self.0.len()
    }

    fn compare(&mut self, hypothesis: &K::Hypothesis) -> Result<Comparison<K::Query>> {
        self.0[0].compare(hypothesis)
    }

    fn is_reliable(&self) -> bool {
        self.0[0].is_reliable()
    }
}

impl<T: Send> Drop for Jobs<T> {
    /// Each instance may take seconds to end, so they end side by side.
    fn drop(&mut self) {
        thread::scope(|scope| {
            for teacher in self.0.drain(..) {
                spawn(scope, move || drop(teacher));
            }
        });
    }
}

/// Starts `work` on a thread and tells so, unless the process has no room for one.
fn spawn<'a>(scope: &'a thread::Scope<'a, '_>, work: impl FnOnce() + Send + 'a) -> bool {
    /// Its stack, the 64 MiB that glibc sets aside for it, and some to spare.
    const BYTES: usize = 96 << 20;
    can_allocate(BYTES) && thread::Builder::new().spawn_scoped(scope, work).is_ok()
}

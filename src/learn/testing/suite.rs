//! Running the tests of one hypothesis until one fails.

use super::system::SystemUnderTest;
use crate::Result;
use crate::learn::{Comparison, Evidence, Meter, Phase, Query};

/// Long batches keep every job busy, but what follows a failure in a batch is wasted. So they grow
/// as the hypothesis survives, up to this many tests a job; a judgement.
const LONGEST_BATCH: usize = 16;

/// The tests of one hypothesis, drawn one at a time.
pub(crate) trait Suite<Q> {
    /// The next test, or nothing once the hypothesis has passed enough.
    fn next(&mut self, progress: &Progress) -> Option<Q>;

    /// What passing them all has shown.
    fn evidence(&self, progress: &Progress) -> Evidence;

    /// How much of it is done, from 0 to 1, if that is known.
    fn share_done(&self, _progress: &Progress) -> Option<f64> {
        None
    }

    /// Takes note of the `counterexample` that has ended the suite.
    fn failed(&mut self, _counterexample: &Q) {}
}

/// What a suite has drawn so far.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    /// All tests, known or new.
    pub drawn: usize,
    /// The letters in the longest.
    pub longest: usize,
    /// The tests whose answer was not known.
    pub new_tests: u64,
    /// The letters in those.
    pub new_symbols: u64,
    /// The tests since the last new one.
    pub known_in_a_row: usize,
}

impl Progress {
    fn count(&mut self, symbols: usize, is_known: bool) {
        self.drawn += 1;
        self.longest = self.longest.max(symbols);
        if is_known {
            self.known_in_a_row += 1;
        } else {
            self.new_tests += 1;
            self.new_symbols += symbols as u64;
            self.known_in_a_row = 0;
        }
    }
}

/// Where the answers to the new tests of one hypothesis came from.
#[derive(Clone, Copy, Default)]
pub(super) struct Provenance {
    pub live_tests: u64,
    pub live_symbols: u64,
    /// The letters in the tests that an earlier run answered.
    pub stored_symbols: u64,
}

impl Provenance {
    fn count(&mut self, symbols: usize, is_stored: bool) {
        if is_stored {
            self.stored_symbols += symbols as u64;
        } else {
            self.live_tests += 1;
            self.live_symbols += symbols as u64;
        }
    }
}

/// A counterexample from `suite`, or the evidence that it gives.
///
/// The suite takes stored answers for new ones, so that a resumed run repeats the run before it.
/// The evidence counts only the live tests, those already in `provenance` included.
pub(super) fn run<Q: Query>(
    suite: &mut dyn Suite<Q>,
    system: &mut dyn SystemUnderTest<Q>,
    provenance: &mut Provenance,
    meter: &Meter,
) -> Result<Comparison<Q>> {
    let jobs = system.parallelism();
    let (mut progress, mut batch) = (Progress::default(), Vec::new());
    loop {
        meter.set_phase(Phase::Testing(suite.share_done(&progress).map(|share| share.min(1.0))));
        let size =
            if jobs > 1 { (progress.drawn / 8).clamp(jobs, LONGEST_BATCH * jobs) } else { 1 };
        let live_before = provenance.live_tests;
        batch.clear();
        while batch.len() < size
            && let Some(test) = suite.next(&progress)
        {
            let is_known = system.knows(&test) || batch.contains(&test);
            progress.count(test.symbols(), is_known);
            if !is_known {
                provenance.count(test.symbols(), system.is_stored(&test));
            }
            batch.push(test);
        }
        let mut failure = system.first_failure(&batch)?;
        // From its first live test on, this run no longer follows an earlier one.
        if failure.is_none() && live_before == 0 && provenance.live_tests > 0 {
            failure = system.recall()?;
        }
        if let Some(counterexample) = failure {
            suite.failed(&counterexample);
            return Ok(Comparison::Different(counterexample));
        } else if batch.len() < size {
            let (new_tests, new_symbols) = (provenance.live_tests, provenance.live_symbols);
            let live = Progress { new_tests, new_symbols, ..progress };
            return Ok(Comparison::Equal(suite.evidence(&live)));
        }
    }
}

/// A counterexample from the first of `tests` that fails.
pub(super) fn run_all<Q>(
    mut tests: impl Iterator<Item = Q>,
    system: &mut dyn SystemUnderTest<Q>,
) -> Result<Option<Q>> {
    loop {
        let batch: Vec<_> = tests.by_ref().take(system.parallelism().max(1)).collect();
        if batch.is_empty() {
            return Ok(None);
        } else if let Some(counterexample) = system.first_failure(&batch)? {
            return Ok(Some(counterexample));
        }
    }
}

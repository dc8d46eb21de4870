//! Alphabets and the settings of a run, as C gives them.

use std::ffi::c_char;

use lariat::Error;
use lariat::automata::Alphabet;
use lariat::learn::{Meter, Options, Testing};

use super::boundary::{Failure, text};
use crate::pointer::{array, object};

/// The names behind letters.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_alphabet {
    /// Distinct names.
    pub names: *const *const c_char,
    /// The number of those.
    pub count: usize,
    /// If false, letter i is the event `names[i]`. If true, bit i of a letter is that proposition.
    pub propositions: bool,
}

/// The settings of a run. A zero field, or a null pointer in place of them all, is the default.
///
/// At most one of `effort`, `complete`, and `epsilon` with `delta` says how models are tested.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct lariat_learn_options {
    /// The same seed and answers give the same run.
    pub seed: u64,
    /// The run ends unfinished after this many queries.
    pub max_queries: u64,
    /// Scales the number of random tests.
    pub effort: f64,
    /// Also run a suite that is complete for `extra_states`. For Mealy machines and DFAs.
    pub complete: bool,
    /// How many more states than the model the target may have. Above 0, it implies `complete`.
    pub extra_states: u32,
    /// Test by sampling, so that the model is wrong on at most this share of random words...
    pub epsilon: f64,
    /// ...except with this probability.
    pub delta: f64,
}

impl lariat_alphabet {
    /// # Safety
    /// `names` points to `count` C strings.
    pub(super) unsafe fn read(&self) -> Result<Alphabet, Failure> {
        // SAFETY: the caller keeps the header's contract.
        let names = unsafe { array(self.names, self.count)?.iter().map(|&name| text(name)) };
        let names = names.collect::<Result<Vec<_>, _>>()?;
        Ok(if self.propositions { Alphabet::propositions(names) } else { Alphabet::events(names) }?)
    }
}

impl lariat_learn_options {
    /// # Safety
    /// `options` is null, or keeps the header's contract.
    pub(super) unsafe fn read(options: *const Self) -> Result<Options, Failure> {
        // SAFETY: the caller keeps the header's contract.
        let given = (!options.is_null()).then(|| unsafe { object(options) });
        let options = given.transpose()?.copied().unwrap_or_default();
        let Self { seed, max_queries, effort, complete, extra_states, epsilon, delta } = options;
        let chosen = (effort != 0.0, complete || extra_states > 0, epsilon != 0.0 || delta != 0.0);
        let testing = match chosen {
            (false, false, false) => Testing::default(),
            (true, false, false) => Testing::Guided { effort },
            (false, true, false) => Testing::Complete { extra_states: extra_states as usize },
            (false, false, true) => Testing::Sampled { epsilon, delta },
            _ => {
                return Err(Error::input("set only one of effort, extra_states and epsilon").into());
            }
        };
        let meter = if max_queries == 0 { Meter::default() } else { Meter::new(max_queries) };
        Ok(Options { testing, seed, meter, ..Options::default() })
    }
}

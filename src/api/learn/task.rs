//! What to learn, from what, and how.

use std::path::PathBuf;
use std::time::Duration;

use crate::api::{Input, LoadedModel};
use crate::automata::{Alphabet, Model};
use crate::learn::{CounterMealy, Dfa, Kind, Mealy, Omega, Options, Roca, Teacher, Trees, Weak};

/// The kind of model to learn, and where its answers come from.
#[expect(missing_debug_implementations, reason = "it may hold a teacher")]
pub enum LearningTask<'a> {
    /// An acceptor of finite words.
    Dfa(Source<'a, Dfa>),
    /// A machine that answers each input with an output.
    Mealy(Source<'a, Mealy>),
    /// The same with one counter, which may have a capacity.
    CounterMealy(Source<'a, CounterMealy>),
    /// A Mealy machine from the [sessions](crate::trace::Sessions) in these files alone. Of the
    /// options, only the alphabet, the seed, the previous model and the output have an effect.
    Logs(&'a [PathBuf]),
    /// A weak automaton on infinite words.
    Weak(Source<'a, Weak>),
    /// A Büchi or parity automaton for any regular language of infinite words.
    Omega(Source<'a, Omega>),
    /// A Büchi automaton, from questions about trees whose nodes have this many children.
    Tree(Source<'a, Trees>, usize),
    /// An acceptor of finite words with one counter.
    Roca(Source<'a, Roca>),
}

/// Where answers come from.
#[expect(missing_debug_implementations, reason = "it may hold a teacher")]
pub enum Source<'a, K: Kind> {
    /// A known model, hidden behind an exact teacher.
    Known(Box<Model>),
    /// A shell command that answers one JSON request a line.
    Oracle {
        /// The command.
        command: &'a str,
        /// Whether it is sent each hypothesis to judge, in place of tests.
        ask_equal: bool,
    },
    /// A shell command that reads one finite word, and exits with 0 to accept it.
    Run {
        /// The command.
        command: &'a str,
        /// What it reads between two letters.
        separator: &'a str,
    },
    /// A device on a serial port, for a Mealy machine.
    #[cfg(feature = "serial")]
    Serial(crate::teach::SerialSettings),
    /// The caller's own teacher, such as a closure.
    Callback(&'a mut dyn Teacher<K>),
}

/// The settings of [`learn`](super::learn()).
#[derive(Clone, Debug, Default)]
pub struct LearnOptions {
    /// The letters of a black box. A known model has its own.
    pub alphabet: Option<Alphabet>,
    /// The algorithm, tests, seed and budget.
    pub learner: Options,
    /// Whether each hypothesis is tested even if the teacher could judge it.
    pub always_test: bool,
    /// How many instances of a shell command run at once, if not one.
    pub jobs: Option<usize>,
    /// How long to wait for one reply, if not the default of the source's teacher.
    pub timeout: Option<Duration>,
    /// Files of runs that matter, for a Mealy machine or a DFA: one word a line.
    pub traces: Vec<Input>,
    /// A model of an earlier version or of a sibling, for a Mealy machine or a DFA. It gives tests,
    /// and the letters if there are no others. The report says what has changed.
    pub previous: Option<LoadedModel>,
    /// Requirements whose violations the tests of a Mealy machine hunt for.
    pub spec: Option<LoadedModel>,
    /// A file that keeps every answer, and from whose answers the run resumes.
    pub journal: Option<PathBuf>,
    /// Where to save the model. `.unfinished` is added to the name if the run is cut short.
    pub output: Option<PathBuf>,
}

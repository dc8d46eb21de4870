//! The one trait through which learners see their target.

use std::fmt::Debug;

use super::{Evidence, Query};
use crate::Result;
use crate::automata::{
    CounterMealyMachine, DeterministicBuf, LassoBuf, MealyMachine, OneCounterBuf, ParityBuf,
    TreeBuf, Word,
};

/// A class of targets: what is asked about one, what is answered, and what is learned.
pub trait Kind: 'static {
    /// Its name on the command line and in journals.
    const NAME: &'static str;
    /// A membership query, and also a counterexample.
    type Query: Query;
    /// The answer to a membership query.
    type Answer: Clone + Debug + Eq;
    /// A guess at the target.
    type Hypothesis;
}

macro_rules! kind {
    ($(#[$doc:meta])* $kind:ident, $name:literal, $query:ty => $answer:ty, $hypothesis:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub enum $kind {}

        impl Kind for $kind {
            const NAME: &'static str = $name;
            type Query = $query;
            type Answer = $answer;
            type Hypothesis = $hypothesis;
        }
    };
}

kind! {
    /// Regular languages of finite words.
    Dfa, "dfa", Word => bool, DeterministicBuf
}
kind! {
    /// Mealy machines. An answer names one output for each input.
    Mealy, "mealy", Word => Vec<String>, MealyMachine
}
kind! {
    /// Mealy machines with one counter. They are asked as Mealy machines are, and share journals.
    CounterMealy, "mealy", Word => Vec<String>, CounterMealyMachine
}
kind! {
    /// Weak regular languages of infinite words.
    Weak, "weak", LassoBuf => bool, DeterministicBuf
}
kind! {
    /// Regular languages of infinite words.
    Omega, "omega", LassoBuf => bool, ParityBuf
}
kind! {
    /// The trees whose paths all lie in a Büchi language. A hypothesis runs down every path.
    Trees, "tree", TreeBuf => bool, DeterministicBuf
}
kind! {
    /// Real-time one-counter languages.
    Roca, "roca", Word => bool, OneCounterBuf
}

/// The answer to an equivalence query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison<Q> {
    /// No difference is known, for this reason.
    Equal(Evidence),
    /// The hypothesis is wrong on this query.
    Different(Q),
    /// The teacher cannot compare, so the learner must test its hypothesis.
    Unknown,
}

/// Answers questions about a hidden target.
///
/// A closure from a query to its answer is a teacher that cannot compare.
pub trait Teacher<K: Kind> {
    /// A membership query, asked from the target's initial state.
    ///
    /// # Errors
    /// If the target cannot answer. A [budget](crate::ErrorKind::Budget) error leaves the run
    /// unfinished, and any other fails it.
    fn ask(&mut self, query: &K::Query) -> Result<K::Answer>;

    /// Several independent queries, which a teacher may answer in parallel. Each answer goes to
    /// `answered` as it arrives, in any order, with the position of its query.
    ///
    /// # Errors
    /// As [`ask`](Self::ask), or with the first error of `answered`.
    fn ask_each(
        &mut self,
        queries: &[K::Query],
        answered: &mut dyn FnMut(usize, K::Answer) -> Result<()>,
    ) -> Result<()> {
        queries.iter().enumerate().try_for_each(|(at, query)| answered(at, self.ask(query)?))
    }

    /// How many queries [`ask_each`](Self::ask_each) answers at once.
    fn parallelism(&self) -> usize {
        1
    }

    /// An equivalence query.
    ///
    /// # Errors
    /// As [`ask`](Self::ask).
    fn compare(&mut self, _hypothesis: &K::Hypothesis) -> Result<Comparison<K::Query>> {
        Ok(Comparison::Unknown)
    }

    /// Whether every answer and counterexample is right, so that none needs to be confirmed.
    fn is_reliable(&self) -> bool {
        false
    }

    /// Whether the next answer to `query` would come from an earlier run, and not from the target.
    fn is_stored(&self, _query: &K::Query) -> bool {
        false
    }

    /// A query for each answer from an earlier run that has not been given yet. A tested model is
    /// held against them all.
    fn stored(&self) -> Vec<K::Query> {
        Vec::new()
    }
}

impl<K: Kind, F: FnMut(&K::Query) -> K::Answer> Teacher<K> for F {
    fn ask(&mut self, query: &K::Query) -> Result<K::Answer> {
        Ok(self(query))
    }
}

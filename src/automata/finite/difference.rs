//! Shortest words that tell two acceptors or two Mealy machines apart, by the search over pairs.

use rustc_hash::FxHashSet;

use super::mealy::MealyMachine;
use crate::Result;
use crate::automata::tables::{DeterministicBuf, MAX_TRANSITIONS, check_table_size};
use crate::automata::word::Word;
use crate::budget::Cancellation;
use crate::graph::{self, check_transitions, unlinked_states};
use crate::memory::{BytesPer, Growth};
use crate::model::{Letter, State};

type Pair = [State; 2];

/// Tables start in state 0.
const START: Pair = [State(0); 2];

impl DeterministicBuf {
    /// A shortest finite word that just one of the two accepts. They must have as many letters.
    ///
    /// ```
    /// use lariat::{automata::DeterministicBuf, model::{Letter, State}};
    ///
    /// let even = DeterministicBuf::from_tables(1, vec![State(1), State(0)], vec![true, false])?;
    /// let all = DeterministicBuf::new(1, true);
    /// assert_eq!(even.shortest_difference(&all), Some(vec![Letter(0)]));
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn shortest_difference(&self, other: &Self) -> Option<Word> {
        let start = (self.is_accepting(State(0)) == other.is_accepting(State(0))).then_some(START);
        let step = self.paired_with(other, |ours, theirs| ours == theirs);
        difference(start, self.letter_count(), step, [self.state_count(), other.state_count()])
    }

    /// A shortest finite word that this automaton accepts and `other` does not.
    pub(super) fn shortest_excluded(&self, other: &Self) -> Result<Option<Word>> {
        let start = (!self.is_accepting(State(0)) || other.is_accepting(State(0))).then_some(START);
        exclusion(
            start,
            self.letter_count(),
            self.paired_with(other, |ours, theirs| !ours || theirs),
        )
    }

    /// A step of both, which fails unless the states reached `agree` on acceptance.
    fn paired_with(
        &self,
        other: &Self,
        agree: impl Fn(bool, bool) -> bool,
    ) -> impl Fn(Pair, Letter) -> Option<Pair> {
        assert_eq!(self.letter_count(), other.letter_count(), "the alphabets differ");
        move |[p, q], letter| {
            let [p, q] = [self.next(p, letter), other.next(q, letter)];
            agree(self.is_accepting(p), other.is_accepting(q)).then_some([p, q])
        }
    }
}

impl MealyMachine {
    /// A shortest input word whose last output differs, or that just one machine can read. They
    /// must have the same inputs in the same order; outputs are matched by name.
    pub fn shortest_difference(&self, other: &Self) -> Option<Word> {
        let (start, sizes) = ([self.initial, other.initial], [self, other].map(Self::state_count));
        difference(Some(start), self.inputs.names().len(), self.paired_with(other), sizes)
    }

    /// A shortest input word that this machine reads and `other` does not answer in the same way.
    pub(crate) fn shortest_excluded(&self, other: &Self) -> Result<Option<Word>> {
        let both = self.paired_with(other);
        let step = |pair: Pair, input| {
            self.react(pair[0], input).map_or(Some(pair), |_| both(pair, input))
        };
        exclusion(Some([self.initial, other.initial]), self.inputs.names().len(), step)
    }

    /// A step of both, which fails unless they react alike. If neither reacts, they stay.
    fn paired_with(&self, other: &Self) -> impl Fn(Pair, Letter) -> Option<Pair> {
        assert_eq!(self.inputs, other.inputs, "the inputs differ");
        let theirs: Vec<_> =
            self.outputs.names().map(|name| other.outputs.position(name)).collect();
        move |[p, q], input| match (self.react(p, input), other.react(q, input)) {
            (None, None) => Some([p, q]),
            (Some(a), Some(b)) if theirs[a.output.index()] == Some(b.output.index()) => {
                Some([a.target, b.target])
            }
            _ => None,
        }
    }
}

/// Equivalence takes nearly linear time in the `sizes` of the machines, so it needs no limit.
fn difference(
    start: Option<Pair>,
    letters: usize,
    step: impl Fn(Pair, Letter) -> Option<Pair>,
    sizes: [usize; 2],
) -> Option<Word> {
    graph::shortest_difference(start, letters, step, unlinked_states(sizes), |_| false).witness()
}

/// Inclusion is not symmetric, so it visits every reachable pair, up to the limit on a product.
fn exclusion(
    start: Option<Pair>,
    letters: usize,
    step: impl Fn(Pair, Letter) -> Option<Pair>,
) -> Result<Option<Word>> {
    let (mut seen, cancellation) = (FxHashSet::default(), Cancellation::current());
    let (mut growth, mut failure) = (Growth::default(), None);
    let mut check = |pairs| {
        cancellation.check()?;
        check_transitions(pairs, MAX_TRANSITIONS)?;
        check_table_size(pairs, letters as u64)?;
        growth.check(BytesPer::BUILDING.of(pairs, 0))
    };
    let gives_up = |pairs| check(pairs).map_err(|error| failure = Some(error)).is_err();
    let found =
        graph::shortest_difference(start, letters, step, |pair| seen.insert(pair), gives_up);
    failure.map_or(Ok(found.witness()), Err)
}

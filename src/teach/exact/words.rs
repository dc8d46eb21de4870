//! Exact teachers for languages of finite and of infinite words.

use super::lasso;
use super::resumed::ResumedSearch;
use crate::automata::{DeterministicBuf, LassoBuf, ParityBuf, Word};
use crate::learn::{Comparison, Dfa, Evidence, Omega, Teacher, Weak};
use crate::model::State;
use crate::{Error, Result};

/// A teacher that knows a DFA. Its counterexamples are shortest.
///
/// ```
/// use lariat::automata::{Alphabet, DeterministicBuf};
/// use lariat::learn::{Evidence, Options, dfa};
/// use lariat::{model::State, teach::exact::ExactDfa};
///
/// let even = DeterministicBuf::from_tables(1, vec![State(1), State(0)], vec![true, false])?;
/// let mut teacher = ExactDfa::new(even.clone());
/// let learned = dfa::learn(&mut teacher, &Alphabet::events(["tick"])?, &Options::default())?;
/// assert_eq!((learned.model, learned.evidence), (even, Evidence::Proved));
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactDfa {
    target: DeterministicBuf,
    search: Option<ResumedSearch>,
}

impl ExactDfa {
    /// Hides `target`.
    pub fn new(target: DeterministicBuf) -> Self {
        Self { search: Some(ResumedSearch::new(&target)), target }
    }
}

impl Teacher<Dfa> for ExactDfa {
    fn ask(&mut self, word: &Word) -> Result<bool> {
        Ok(self.target.view().accepts_word(word))
    }

    fn compare(&mut self, hypothesis: &DeterministicBuf) -> Result<Comparison<Word>> {
        check_letters(&self.target, hypothesis)?;
        let resumed = self.search.as_mut().and_then(|it| it.compare(&self.target, hypothesis));
        if let Some(outcome) = resumed {
            return Ok(proved_unless(outcome.witness()));
        }
        self.search = None;
        Ok(proved_unless(self.target.shortest_difference(hypothesis)))
    }

    fn is_reliable(&self) -> bool {
        true
    }
}

/// A teacher that knows a weak deterministic Büchi automaton.
///
/// Its counterexample is the shortest lasso in the product with the hypothesis. Among equals it is
/// the first that a breadth-first search meets, with letters in ascending order.
///
/// ```
/// use lariat::automata::{Alphabet, DeterministicBuf};
/// use lariat::learn::{Evidence, Options, weak};
/// use lariat::{model::State, teach::exact::ExactWeak};
///
/// let next = [0, 1, 1, 1].map(State).to_vec();
/// let eventually = DeterministicBuf::from_tables(2, next, vec![false, true])?;
/// let mut teacher = ExactWeak::new(eventually.clone())?;
/// let learned = weak::learn(&mut teacher, &Alphabet::propositions(["done"])?, &Options::default())?;
/// assert_eq!((learned.model, learned.evidence), (eventually, Evidence::Proved));
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactWeak {
    target: DeterministicBuf,
}

impl ExactWeak {
    /// Hides `target`, such as [`Property::weak_table`](crate::automata::Property::weak_table)
    /// gives.
    ///
    /// # Errors
    /// If it is not weak.
    pub fn new(target: DeterministicBuf) -> Result<Self> {
        check_weak(&target, "target")?;
        Ok(Self { target })
    }
}

impl Teacher<Weak> for ExactWeak {
    fn ask(&mut self, lasso: &LassoBuf) -> Result<bool> {
        Ok(self.target.view().accepts_lasso(lasso.view()))
    }

    fn compare(&mut self, hypothesis: &DeterministicBuf) -> Result<Comparison<LassoBuf>> {
        check_letters(&self.target, hypothesis)?;
        let difference = lasso::shortest_difference(&self.target, hypothesis)?;
        if difference.is_none() {
            // Finding no difference proves equality only if both automata are weak.
            check_weak(hypothesis, "hypothesis")?;
        }
        Ok(proved_unless(difference))
    }

    fn is_reliable(&self) -> bool {
        true
    }
}

/// A teacher that knows a deterministic parity automaton. Its counterexample is the shortest lasso
/// in the product with the hypothesis.
#[derive(Clone, Debug)]
pub struct ExactOmega {
    target: ParityBuf,
}

impl ExactOmega {
    /// Hides `target`, such as [`Property::parity_table`](crate::automata::Property::parity_table)
    /// gives.
    pub fn new(target: ParityBuf) -> Self {
        Self { target }
    }
}

impl Teacher<Omega> for ExactOmega {
    fn ask(&mut self, lasso: &LassoBuf) -> Result<bool> {
        Ok(self.target.accepts(lasso))
    }

    fn compare(&mut self, hypothesis: &ParityBuf) -> Result<Comparison<LassoBuf>> {
        check_letters(self.target.graph(), hypothesis.graph())?;
        self.target.shortest_difference(hypothesis).map(proved_unless)
    }

    fn is_reliable(&self) -> bool {
        true
    }
}

fn proved_unless<Q>(difference: Option<Q>) -> Comparison<Q> {
    difference.map_or(Comparison::Equal(Evidence::Proved), Comparison::Different)
}

pub(super) fn check_letters(
    target: &DeterministicBuf,
    hypothesis: &DeterministicBuf,
) -> Result<()> {
    let (ours, theirs) = (target.letter_count(), hypothesis.letter_count());
    if ours != theirs {
        let cause = format!("the target has {ours} letters, but the hypothesis has {theirs}");
        return Err(Error::input(cause).with_help("learn over the target's alphabet"));
    }
    Ok(())
}

fn check_weak(automaton: &DeterministicBuf, role: &str) -> Result<()> {
    let states = automaton.state_count();
    let components = automaton.components();
    for state in State::range(states) {
        let other = components.members(components.of(state))[0];
        if automaton.is_accepting(state) != automaton.is_accepting(other) {
            return Err(Error::unsupported(format!(
                "the {role} is not weak: states {} and {} reach each other, but only one accepts",
                state.0, other.0
            )));
        }
    }
    Ok(())
}

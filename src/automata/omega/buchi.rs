//! From any acceptance condition to Büchi marks on states, which is what the core searches.
//!
//! If several sets must all recur, each state is paired with the sets that it still awaits, and
//! accepts when none is left. Any other condition is multiplied out into alternatives. A run then
//! guesses an alternative, and a loop that avoids its `Fin` sets, and awaits its `Inf` sets there.

use std::borrow::Cow;
use std::rc::Rc;

use super::acceptance::{Acceptance, Marks};
use super::automaton::OmegaAutomaton;
use super::cycles::{Cycles, Loop};
use super::explore::Explored;
use crate::model::State;
use crate::{Error, Result};

/// The most alternatives in an acceptance condition, once it is multiplied out. A judgement: each
/// costs a search for cycles.
const MAX_TERMS: usize = 1 << 12;

/// Staying in a loop, and visiting each of the `wanted` sets again and again.
pub(super) struct Goal {
    pub(super) within: Rc<Loop>,
    pub(super) wanted: Marks,
}

/// A state, and once the run has chosen where to stay: that goal's place in the list, and the
/// sets that are still awaited in this round.
type Progress = (State, Option<(usize, Marks)>);

impl OmegaAutomaton {
    /// An automaton for the same language with Büchi marks on states. One that is deterministic
    /// and generalised Büchi stays deterministic.
    ///
    /// # Errors
    /// If the condition has too many alternatives, or the result too many transitions.
    pub fn to_buchi(&self) -> Result<Self> {
        if self.acceptance.is_generalized_buchi() {
            return self.degeneralized();
        }
        let (mut cycles, mut goals) = (Cycles::new(self), Vec::new());
        for Term { fin, inf } in terms(&self.acceptance)? {
            let demands = fin.sets().map(Acceptance::Fin).chain(inf.sets().map(Acceptance::Inf));
            let loops = cycles.meeting(&Acceptance::All(demands.collect()))?;
            goals.extend(loops.into_iter().map(|within| Goal { within, wanted: inf }));
        }
        Ok(self.buchi_through(&goals)?.automaton)
    }

    /// As [`to_buchi`](Self::to_buchi), without a copy if it is of that kind already.
    pub(super) fn as_buchi(&self) -> Result<Cow<'_, Self>> {
        let is_buchi = self.acceptance == Acceptance::BUCHI
            && self.all_transitions().iter().all(|t| t.marks == Marks::NONE)
            && State::range(self.state_count())
                .all(|state| self.state_marks(state) <= Marks::BUCHI);
        if is_buchi { Ok(Cow::Borrowed(self)) } else { self.to_buchi().map(Cow::Owned) }
    }

    fn degeneralized(&self) -> Result<Self> {
        let sets = self.acceptance.sets();
        let on_states = self.all_transitions().iter().all(|t| t.marks & sets == Marks::NONE);
        if on_states && sets.sets().count() <= 1 {
            return Ok(self.with_buchi_states(|state| self.state_marks(state) & sets == sets));
        }
        let starts = self.starts.iter().map(|&q| (q, awaited(sets, sets, self.state_marks(q))));
        let blank = self.blank(Acceptance::BUCHI);
        let explored = blank.explore(starts, |(source, waiting), state| {
            state.marks = Marks::buchi(waiting == Marks::NONE);
            for t in self.transitions(source) {
                let waiting = awaited(sets, waiting, self.marks_of(t));
                state.add(t.guard, Marks::NONE, (t.target, waiting));
            }
            Ok(())
        })?;
        Ok(explored.automaton)
    }

    /// A Büchi automaton for the runs that reach one of `goals`. It guesses the moment from which
    /// a run stays within that goal's loop.
    pub(super) fn buchi_through(&self, goals: &[Goal]) -> Result<Explored<Progress>> {
        let mut entries: Vec<_> = (0..goals.len())
            .flat_map(|index| goals[index].within.states.iter().map(move |&state| (state, index)))
            .collect();
        entries.sort_unstable();
        let phases = |state: State| {
            let from = entries.partition_point(|entry| entry.0 < state);
            let entered = entries[from..].iter().take_while(move |entry| entry.0 == state);
            entered
                .map(|entry| Some((entry.1, Marks::NONE)))
                .chain([None])
                .map(move |at| (state, at))
        };
        let starts = self.starts.iter().flat_map(|&start| phases(start));
        self.blank(Acceptance::BUCHI).explore(starts, |(source, phase), state| {
            state.marks = Marks::buchi(matches!(phase, Some((_, Marks::NONE))));
            for t in self.transitions(source) {
                match phase {
                    None => phases(t.target).for_each(|to| state.add(t.guard, Marks::NONE, to)),
                    Some((index, waiting))
                        if goals[index].within.allows(t.target, self.marks_of(t)) =>
                    {
                        let waiting = awaited(goals[index].wanted, waiting, self.marks_of(t));
                        state.add(t.guard, Marks::NONE, (t.target, Some((index, waiting))));
                    }
                    Some(_) => {}
                }
            }
            Ok(())
        })
    }
}

/// The `sets` that are awaited after a step that visits `marks`, where `waiting` were before it.
/// Sets are collected in rising order, so only one more outcome is possible than there are sets.
fn awaited(sets: Marks, waiting: Marks, marks: Marks) -> Marks {
    let waiting = if waiting == Marks::NONE { sets } else { waiting };
    let first_missed = waiting.without(marks).0.trailing_zeros();
    waiting & Marks(u64::MAX.unbounded_shl(first_missed))
}

/// The sets `fin` are all visited finitely often, and the sets `inf` all infinitely often.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Term {
    fin: Marks,
    inf: Marks,
}

/// The disjunctive normal form.
fn terms(acceptance: &Acceptance) -> Result<Vec<Term>> {
    let within_limit = |count: usize| match count {
        0..=MAX_TERMS => Ok(()),
        _ => Err(Error::limit(format!(
            "the acceptance condition passes the limit of {MAX_TERMS} alternatives"
        ))),
    };
    let mut all = match acceptance {
        Acceptance::Inf(set) => vec![Term { inf: Marks::only(*set), fin: Marks::NONE }],
        Acceptance::Fin(set) => vec![Term { fin: Marks::only(*set), inf: Marks::NONE }],
        Acceptance::Any(parts) => parts.iter().try_fold(Vec::new(), |mut all, part| {
            all.extend(terms(part)?);
            within_limit(all.len()).map(|()| all)
        })?,
        Acceptance::All(parts) => parts.iter().try_fold(vec![Term::default()], |all, part| {
            let more = terms(part)?;
            within_limit(all.len() * more.len())?;
            let both =
                |a: Term| more.iter().map(move |b| Term { fin: a.fin | b.fin, inf: a.inf | b.inf });
            let possible = |term: &Term| term.fin & term.inf == Marks::NONE;
            Ok::<Vec<_>, Error>(all.into_iter().flat_map(both).filter(possible).collect())
        })?,
    };
    all.sort_unstable();
    all.dedup();
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_awaited_in_rising_order() {
        assert_eq!(awaited(Marks(0b111), Marks::NONE, Marks(0b101)), Marks(0b110));
        assert_eq!(awaited(Marks(0b111), Marks(0b110), Marks(0b110)), Marks::NONE);
    }

    #[test]
    fn a_contradictory_alternative_is_dropped() {
        use Acceptance::{All, Any, Fin, Inf};
        let found = terms(&All(vec![Fin(0), Any(vec![Inf(0), Inf(1)])])).unwrap();
        assert!(found == [Term { fin: Marks(0b01), inf: Marks(0b10) }]);
    }
}

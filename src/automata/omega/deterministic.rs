//! Recognising, completing, complementing and tabulating deterministic automata.

use super::acceptance::{Acceptance, Marks};
use super::automaton::{OmegaAutomaton, Transition};
use crate::Result;
use crate::automata::labels::{Guard, Guards};
use crate::automata::tables::{DeterministicBuf, check_table_size};
use crate::memory::check_memory;
use crate::model::{Letter, State};

/// The most transitions of a state that are tested for overlap two by two. A judgement.
const MAX_PAIRWISE: usize = 16;

impl OmegaAutomaton {
    /// Whether it has at most one start, and no letter is read by two transitions of a state.
    ///
    /// # Errors
    /// If the guards pass the limit on decision nodes.
    pub fn is_deterministic(&self) -> Result<bool> {
        let mut guards = self.guards.clone();
        for state in State::range(self.state_count()).filter(|&it| self.known_unread(it).is_none())
        {
            let row = self.transitions(state);
            // Most disjoint pairs are known at a glance, whereas each union is a new diagram.
            if row.len() > MAX_PAIRWISE {
                return Ok(self.unread_letters(&mut guards)?.is_some());
            }
            for (at, later) in row.iter().enumerate() {
                for earlier in &row[..at] {
                    if guards.and(earlier.guard, later.guard)? != Guard::NEVER {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(self.starts.iter().all(|&start| start == self.starts[0]))
    }

    /// Whether it starts in state 0 alone, and each state reads each letter once.
    pub(super) fn is_complete(&self) -> Result<bool> {
        let unread = self.unread_letters(&mut self.guards.clone())?;
        let reads_all = |unread: Vec<_>| unread.iter().all(|&guard| guard == Guard::NEVER);
        Ok(self.starts == [State(0)] && unread.is_some_and(reads_all))
    }

    /// For each state, the letters that it cannot read; `None` if it is not deterministic.
    fn unread_letters(&self, guards: &mut Guards) -> Result<Option<Vec<Guard>>> {
        if self.starts.iter().any(|&start| start != self.starts[0]) {
            return Ok(None);
        }
        let (mut unread, mut earlier) =
            (Vec::with_capacity(self.state_count()), (&[][..], Guard::ALWAYS));
        for state in State::range(self.state_count()) {
            let (row, mut rest) = (self.transitions(state), Guard::ALWAYS);
            if let Some(known) = self.known_unread(state) {
                rest = known;
            } else if row.iter().map(|t| t.guard).eq(earlier.0.iter().map(|t: &Transition| t.guard))
            {
                rest = earlier.1;
            } else {
                for transition in row {
                    if guards.and(rest, transition.guard)? != transition.guard {
                        return Ok(None);
                    }
                    rest = guards.minus(rest, transition.guard)?;
                }
            }
            earlier = (row, rest);
            unread.push(rest);
        }
        Ok(Some(unread))
    }

    /// If it is deterministic: its reachable part, with a rejecting sink for the missing letters.
    pub(super) fn completed(&self) -> Result<Option<Self>> {
        let mut complete = self.blank(self.acceptance.clone());
        let Some(unread) = self.unread_letters(&mut complete.guards)? else { return Ok(None) };
        let partial = self.starts.is_empty() || unread.iter().any(|&guard| guard != Guard::NEVER);
        let (used, mut sink_marks) = (self.acceptance.sets(), Marks::NONE);
        if partial && self.acceptance.holds(Marks::NONE) {
            let set = self.acceptance.fresh_sets(1)?;
            complete.acceptance = Acceptance::All(vec![complete.acceptance, Acceptance::Fin(set)]);
            sink_marks = Marks::only(set);
        }
        let explored = complete.explore([self.starts.first().copied()], |source, state| {
            let Some(source) = source else {
                state.add(Guard::ALWAYS, sink_marks, None);
                return Ok(());
            };
            state.marks = self.state_marks(source) & used;
            for transition in self.transitions(source) {
                state.add(transition.guard, transition.marks & used, Some(transition.target));
            }
            state.add(unread[source.index()], Marks::NONE, None);
            Ok(())
        })?;
        Ok(Some(explored.automaton))
    }

    /// The complement of this complete deterministic automaton.
    pub(super) fn dual(mut self) -> Self {
        self.acceptance = self.acceptance.dual();
        self
    }

    /// This complete deterministic automaton, which starts in state 0, with a column a letter.
    pub(in crate::automata) fn table(
        &self,
        accepts: impl Fn(State) -> bool,
    ) -> Result<DeterministicBuf> {
        let letters = self.alphabet.letter_count();
        check_table_size(self.state_count(), letters)?;
        self.table_of(letters as usize, |guard| self.guards.letters(guard), accepts)
    }

    /// As [`table`](Self::table), with `width` columns of which each guard reads its `columns`.
    pub(super) fn table_of(
        &self,
        width: usize,
        columns: impl Fn(Guard) -> Vec<Letter>,
        accepts: impl Fn(State) -> bool,
    ) -> Result<DeterministicBuf> {
        check_memory((self.state_count() * width).saturating_mul(2 * size_of::<State>()))?;
        let states = State::range(self.state_count());
        let (mut next, mut known) =
            (vec![State(0); self.state_count() * width], vec![None; self.guards.count()]);
        for (state, row) in states.clone().zip(next.chunks_mut(width.max(1))) {
            for t in self.transitions(state) {
                let read = known[t.guard.index()].get_or_insert_with(|| columns(t.guard));
                read.iter().for_each(|column| row[column.index()] = t.target);
            }
        }
        DeterministicBuf::from_tables(width, next, states.map(accepts).collect())
    }
}

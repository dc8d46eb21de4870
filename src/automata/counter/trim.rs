//! Dropping the states and rows that no accepted word uses.
//!
//! A state has two rows of rules: one for a zero counter, and one for any other. Runs are explored
//! up to some height of the counter, and what they never reach, or what leads to no final state,
//! goes.

use super::automaton::OneCounterBuf;
use crate::graph::{self, Numbering};
use crate::model::{Configuration, Letter, Rule, State};

/// How runs arrive in a control state.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// Whether they do with the counter at zero, and with it above.
    pub rows: [bool; 2],
    /// Whether they do with the counter as high as was explored.
    pub unbounded: bool,
}

impl OneCounterBuf {
    /// The configurations that runs reach while the counter stays at most `ceiling`.
    pub(super) fn reachable(&self, ceiling: u32) -> Vec<Configuration> {
        let mut reached = Numbering::starting_at(self.view().start());
        while let Some(at) = reached.next_unexpanded() {
            let successors = Letter::range(self.letters).filter_map(|a| self.step(Some(at), a));
            successors
                .filter(|next| next.counter <= ceiling)
                .for_each(|next| _ = reached.number(next));
        }
        reached.into_keys()
    }

    /// The part that runs use while the counter stays at most `ceiling`, with its states in the
    /// order of first use. It accepts less if some row is reached only from higher up.
    pub(super) fn trim(&self, ceiling: u32) -> (Self, Vec<Usage>) {
        let reached = self.reachable(ceiling);
        let mut usage = vec![Usage::default(); self.state_count()];
        for at in &reached {
            usage[at.state.index()].rows[usize::from(at.counter != 0)] = true;
            usage[at.state.index()].unbounded |= at.counter > ceiling / 2;
        }
        let live = self.live_states(&usage);
        let mut kept = Numbering::starting_at(self.initial);
        reached.iter().filter(|at| live[at.state.index()]).for_each(|at| _ = kept.number(at.state));

        let mut trimmed = Self::without_states(self.letters);
        while let Some(state) = kept.next_unexpanded() {
            trimmed.accepting.push(self.accepting[state.index()]);
            trimmed.rules.extend(self.used_rules(state, &usage).map(|rule| {
                let action =
                    rule.and_then(Rule::action).filter(|action| live[action.target.index()]);
                let renumbered = action.and_then(|action| {
                    Some(Rule::new(kept.position(&action.target)?, action.instruction))
                });
                renumbered.unwrap_or(Rule::REJECT)
            }));
        }
        (trimmed, kept.into_keys().iter().map(|state| usage[state.index()]).collect())
    }

    /// The rules of `state` in table order, with `None` for those of an unused row.
    pub(super) fn used_rules(
        &self,
        state: State,
        usage: &[Usage],
    ) -> impl Iterator<Item = Option<Rule>> {
        let rules = &self.rules[2 * self.letters * state.index()..][..2 * self.letters];
        let used = usage[state.index()].rows.into_iter().cycle();
        rules.iter().zip(used).map(|(&rule, used)| used.then_some(rule))
    }

    /// Whether used rules lead from each state to a final one.
    fn live_states(&self, usage: &[Usage]) -> Vec<bool> {
        let successors =
            |q| self.used_rules(q, usage).filter_map(|rule| Some(rule?.action()?.target));
        let finals = State::range(self.state_count()).filter(|q| self.accepting[q.index()]);
        graph::reaching(self.state_count(), successors, finals)
    }
}

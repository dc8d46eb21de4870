//! Dropping the states and rows that no accepted word uses.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::OneCounterBuf;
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
    pub(super) fn reachable(&self, ceiling: u32) -> IndexSet<Configuration, FxBuildHasher> {
        let mut reached = IndexSet::from_iter(self.start());
        let mut next = 0;
        while let Some(&at) = reached.get_index(next) {
            let successors = Letter::range(self.letters).filter_map(|a| self.step(Some(at), a));
            reached.extend(successors.filter(|successor| successor.counter <= ceiling));
            next += 1;
        }
        reached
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
        let kept = reached.iter().map(|at| at.state).filter(|q| live[q.index()]);
        let kept: IndexSet<_, FxBuildHasher> = [self.initial].into_iter().chain(kept).collect();

        let mut trimmed = Self::without_states(self.letters);
        for &state in &kept {
            trimmed.accepting.push(self.accepting[state.index()]);
            trimmed.rules.extend(self.used_rules(state, &usage).map(|rule| {
                let action =
                    rule.and_then(Rule::action).filter(|action| live[action.target.index()]);
                let renumbered = action.and_then(|action| {
                    let target = State::at(kept.get_index_of(&action.target)?);
                    Some(Rule::new(target, action.instruction))
                });
                renumbered.unwrap_or(Rule::REJECT)
            }));
        }
        (trimmed, kept.iter().map(|state| usage[state.index()]).collect())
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
        let mut sources = vec![Vec::new(); self.state_count()];
        for state in State::range(self.state_count()) {
            for action in self.used_rules(state, usage).filter_map(|rule| rule?.action()) {
                sources[action.target.index()].push(state.index());
            }
        }
        let mut live = self.accepting.clone();
        let mut stack: Vec<_> = (0..live.len()).filter(|&state| live[state]).collect();
        while let Some(state) = stack.pop() {
            let sources = sources[state].iter();
            stack.extend(sources.filter(|&&source| !std::mem::replace(&mut live[source], true)));
        }
        live
    }
}
